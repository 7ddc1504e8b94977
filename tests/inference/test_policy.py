"""The policy and the measured costs, on a fake clock."""

import math
from collections import defaultdict, deque
from itertools import count, pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade.inference.policy import PATIENCE_S, RESCUE, LaneKind, Policy, Priority, Queue, Request, Slot

URGENT, NORMAL, BACKGROUND = Priority
STEP_S = 0.001


class Simulation:
    """One lane of each kind, stepped a millisecond at a time."""

    def __init__(self):
        self.policy = Policy()
        self.now = 0.0
        self.ids = count()
        self.cost_s = {}
        self.feeds = {}
        self.running = {}
        self.batches = []
        self.started = defaultdict(list)  # By queue: (time, request).
        self.offered, self.ended = [], []

    def model(self, cost_s, slow=False):
        slot = Slot(slow=slow, free=True)
        self.cost_s[slot] = cost_s if callable(cost_s) else lambda size: cost_s * size
        self.policy.slots.append(slot)
        return slot

    def stream(self, slot, rate_hz, priority=NORMAL, deadline_s=0.25, at=None):
        """It is fed at the times `at`, or else at every step."""
        queue = Queue(slot, priority, rate_hz, deadline_s)
        slot.queues.append(queue)
        self.feeds[queue] = None if at is None else deque(at)
        return queue

    def job(self, slot, size):
        queue = Queue(slot, NORMAL, math.inf, 3600, deque(), self.now)
        slot.queues.append(queue)
        queue.pending.extend(self.request(queue) for _ in range(size))
        return queue

    def request(self, queue):
        self.offered.append(Request(next(self.ids), queue, None, self.now, self.now))
        return self.offered[-1]

    def run(self, seconds):
        for _ in range(round(seconds / STEP_S)):
            self.now += STEP_S
            for queue, times in self.feeds.items():
                if times is None or (times and times[0] <= self.now and times.popleft() is not None):
                    self.ended += filter(None, [self.policy.offer(self.request(queue))])
            for lane in LaneKind:
                self.work(lane)

    def work(self, lane):
        if batch := self.running.get(lane):
            if self.now + 1e-9 < batch.started + self.cost_s[batch.slot](len(batch.requests)):
                return
            self.policy.finish(self.running.pop(lane), self.now, "cpu", len(batch.requests))
        due = self.policy.next_start(lane) <= self.now
        batch = self.policy.claim(lane, self.now)
        assert bool(batch) == due
        if batch:
            assert all(other.slot is not batch.slot for other in self.running.values())
            self.running[lane] = batch
            self.batches.append(batch)
            self.ended += batch.requests
            for request in batch.requests:
                self.started[request.queue].append((self.now, request))

    def waits_s(self, queue):
        return [time - request.submitted for time, request in self.started[queue]]


streams = st.lists(
    st.tuples(
        st.sampled_from([0.002, 0.008, 0.02]),
        st.sampled_from([5, 30, 300]),
        st.sampled_from(Priority),
        st.sampled_from([0.05, 0.25, 5]),
        st.booleans(),
    ),
    min_size=1,
    max_size=6,
)


@settings(max_examples=20)
@given(streams, st.sampled_from([0.25, 1.0]), st.integers(0, 40))
def test_under_any_load_rates_hold_none_starves_and_no_request_is_lost(terms, share, job_size):
    sim, slot, queues = Simulation(), None, []
    sim.policy.share = share
    for cost_s, rate_hz, priority, deadline_s, same_model in terms:
        slot = slot if slot and same_model else sim.model(cost_s)
        queues.append(sim.stream(slot, rate_hz, priority, deadline_s))
    job = sim.job(slot, job_size)
    sim.run(4)
    one_round_s = (1 + 1 / RESCUE) * max(cost_s for cost_s, *_ in terms) * 2 * (len(queues) + 1) / share
    for queue in queues:
        times = [0, *(time for time, _ in sim.started[queue]), sim.now]
        assert len(times) - 2 <= 4 * queue.rate_hz + 2
        assert max(b - a for a, b in pairwise(times)) <= 1 / queue.rate_hz + PATIENCE_S + one_round_s
        assert len(queue.pending) <= 1
    job_ids = [request.id for _, request in sim.started[job]]
    assert job_ids == list(range(len(job_ids))) and bool(job_ids) == bool(job_size)
    waiting = [request for queue in (*queues, job) for request in queue.pending]
    assert sorted(request.id for request in sim.ended + waiting) == [request.id for request in sim.offered]


@settings(max_examples=15)
@given(st.lists(st.floats(-0.007, 0.007), min_size=45, max_size=45))
def test_pose_never_waits_for_a_jittery_camera_or_for_other_models(jitters_s):
    sim = Simulation()
    frames = [0.02 + number / 30 + jitter_s for number, jitter_s in enumerate(jitters_s)]
    pose = sim.stream(sim.model(0.008), 30, URGENT, 0.1, at=frames)
    sim.stream(sim.model(0.02), 300)
    sim.stream(sim.model(0.5, slow=True), 30, URGENT)
    sim.policy.share = 0.25
    sim.run(1.6)
    assert sim.waits_s(pose) == [0] * 45


@pytest.mark.parametrize("cause", ["a slow run", "a late frame", "a quick camera"])
def test_no_delay_lasts_on_a_stream_that_is_fed_at_its_rate(cause):
    sim = Simulation()
    times = [0.1 + number / (30.3 if cause == "a quick camera" else 30) for number in range(90)]
    times[10] += 0.03 * (cause == "a late frame")
    slot = sim.model(lambda size: 0.06 if cause == "a slow run" and len(sim.batches) == 10 else 0.002)
    pose = sim.stream(slot, 30, URGENT, at=times)
    sim.run(3.2)
    assert len(sim.started[pose]) == 90
    assert sim.waits_s(pose)[25:] == [0] * 65


def test_under_tenfold_overload_priority_still_counts_and_the_background_still_runs():
    sim = Simulation()
    sim.policy.share = 0.5
    slot = sim.model(0.02)
    wanted = sim.stream(slot, 10)
    crowd = [sim.stream(slot, 30, BACKGROUND) for _ in range(16)]
    sim.run(4)
    assert len(sim.started[wanted]) >= 0.85 * 10 * 4  # An equal share of the time would give it 6 runs.
    assert min(len(sim.started[queue]) for queue in crowd) >= 3


def test_priority_comes_first_and_then_the_earliest_deadline():
    sim = Simulation()
    terms = [(BACKGROUND, 0.01), (NORMAL, 0.3), (NORMAL, 0.1)]
    queues = [sim.stream(sim.model(0.01), 30, priority, deadline_s, at=[0]) for priority, deadline_s in terms]
    sim.run(0.1)
    assert [batch.requests[0].queue for batch in sim.batches] == queues[::-1]


def test_of_two_equal_deadlines_the_model_measured_to_be_longer_starts_first():
    sim = Simulation()
    times = [0, 0.2, 0.4, 0.6]
    short, long = (sim.stream(sim.model(cost_s), 30, at=times) for cost_s in (0.005, 0.05))
    sim.run(0.7)
    assert sim.started[short][0][0] < sim.started[long][0][0]
    assert sim.started[short][-1][0] > sim.started[long][-1][0]


@pytest.mark.parametrize(
    ("cost_s", "batching", "size"),
    [
        (lambda size: 0.004, True, 32),
        (lambda size: 0.004, False, 1),
        (lambda size: 0.004 * size, True, 1),
        (lambda size: 0.004 if size <= 4 else 0.004 * size, True, 4),
        (lambda size: 0.012 + 0.002 * size, True, 8),
    ],
    ids=["gpu", "switched off", "cpu", "cache cliff", "time budget"],
)
def test_batches_grow_only_while_they_are_measured_to_pay(cost_s, batching, size):
    sim = Simulation()
    sim.policy.batching = batching
    sim.job(sim.model(cost_s), 10_000)
    sim.run(1)
    assert [len(batch.requests) for batch in sim.batches[-5:]] == [size] * 5


def test_streams_of_one_model_batch_but_a_lone_request_never_waits_for_company():
    sim = Simulation()
    slot = sim.model(lambda size: 0.004)
    together = [n / 10 for n in range(10)]
    first = sim.stream(slot, 30, at=[*together, 1.5])
    for _ in range(3):
        sim.stream(slot, 30, at=together)
    sim.run(1.6)
    assert [len(batch.requests) for batch in sim.batches[-2:]] == [4, 1]
    assert sim.waits_s(first)[-1] == 0


def test_a_job_on_an_urgent_model_delays_its_stream_by_at_most_a_third_of_the_deadline():
    sim = Simulation()
    slot = sim.model(lambda size: 0.004 + 0.001 * size)
    pose = sim.stream(slot, 30, URGENT, 0.06, at=[n / 30 for n in range(30)])
    job = sim.job(slot, 5000)
    sim.run(1.1)
    assert len(sim.started[pose]) == 30 and len(sim.started[job]) > 300
    assert max(sim.waits_s(pose)) <= 0.02


@pytest.mark.parametrize("share", [0.25, 0.5, 1])
def test_the_governed_share_of_the_time_is_kept(share):
    sim = Simulation()
    sim.policy.share = share
    for cost_s in (0.02, 0.004):
        sim.stream(sim.model(cost_s), 300)
    sim.run(4)
    assert sim.policy.governed_s / 4 == pytest.approx(share, abs=0.03)
