"""The scheduler with real threads and processes. Models wait on events, so no test depends on speed."""

import importlib
import os
import sys
import threading
import time

import numpy as np
import psutil
import pytest
from waiting import until

from arcade.errors import ArcadeError
from arcade.inference import dispatch
from arcade.inference.network import Network
from arcade.inference.requests import Model, Priority
from arcade.inference.scheduler import MAX_JOB_INPUTS, Scheduler
from arcade.stats.recorder import Recorder
from arcade.stats.records import OUTCOMES
from arcade.stats.summary import summarise_file


class Rig:
    def __init__(self, path, device="cpu"):
        self.path = path
        self.skipped_s = 0.0
        self.recorder = Recorder(path, "test", 60, self.now)
        self.news = []
        self.scheduler = Scheduler(self.recorder, device, 60, self.now, self.news.append)

    def now(self):
        return time.perf_counter() + self.skipped_s

    def skip(self, seconds, frames_s=1):
        for _ in range(round(seconds / frames_s)):
            self.skipped_s += frames_s
            self.scheduler.frame_presented(self.now(), 0.001)

    def streams(self):
        self.scheduler.close()
        self.recorder.close()
        return summarise_file(self.path)["streams"]


class Gated:
    """Doubles its inputs, once the test lets it."""

    def __init__(self, name="gated", is_open=False):
        self.entered, self.gate, self.batches, self.closed = threading.Event(), threading.Event(), [], False
        self.model = Model(name, lambda runtime: self)
        if is_open:
            self.gate.set()

    def __call__(self, batch):
        self.batches.append(list(batch))
        self.entered.set()
        assert self.gate.wait(20)
        return [2 * value for value in batch]

    def close(self):
        self.closed = True


def mapping(function, name="model"):
    return Model(name, lambda runtime: lambda batch: [function(value) for value in batch])


def outcomes(stream):
    return {outcome: stream[outcome] for outcome in OUTCOMES if stream[outcome]}


@pytest.fixture
def rig(tmp_path):
    rig = Rig(tmp_path / "run.jsonl")
    yield rig
    rig.streams()


def test_the_newest_input_wins_and_a_stale_one_counts_as_late(rig):
    gated = Gated()
    stream = rig.scheduler.stream(gated.model, rate_hz=1000, deadline_ms=30_000)
    stream.submit(1)
    gated.entered.wait()
    stream.submit(2)
    stream.submit(3, stamp=rig.now() - 40)
    stream.submit(4, stamp=rig.now() - 40)
    gated.gate.set()
    until(lambda: (result := stream.take()) and result.value == 8)
    assert stream.take() is None
    assert gated.batches == [[1], [4]]
    summary = rig.streams()["gated"]
    assert outcomes(summary) == {"done": 2, "replaced": 1, "late": 1}
    assert summary["overdue"] == 1


def test_age_runs_from_the_stamp_to_the_frame_after_the_result_is_taken(rig):
    stream = rig.scheduler.stream(mapping(str))
    stamp = rig.now()
    stream.submit(7, stamp)
    result = until(stream.take)
    assert (result.value, result.input, result.stamp) == ("7", 7, stamp)
    rig.scheduler.frame_presented(stamp + 0.040, 0.001)
    rig.scheduler.frame_presented(stamp + 0.056, 0.001)
    assert rig.streams()["model"]["age_ms"]["max"] == pytest.approx(40)


def test_loading_blocks_neither_the_caller_nor_other_models(rig):
    gate = threading.Event()
    stream = rig.scheduler.stream(Model("heavy", lambda runtime: gate.wait() and list))
    stream.submit("kept")
    other = rig.scheduler.stream(mapping(str))
    other.submit(1)
    until(other.take)
    assert (stream.ready, rig.scheduler.ready, rig.scheduler.progress) == (False, False, ("Loading heavy", None))
    gate.set()
    assert until(stream.take).value == "kept"
    assert (stream.ready, rig.scheduler.ready, rig.scheduler.progress) == (True, True, None)


@pytest.mark.parametrize("priority", [Priority.URGENT, Priority.NORMAL])
def test_a_running_model_does_not_hold_up_an_urgent_one(rig, priority):
    cat = Gated("cat")
    rig.scheduler.stream(cat.model, priority=priority).submit(1)
    cat.entered.wait()
    pose = rig.scheduler.stream(mapping(str), priority=Priority.URGENT)
    pose.submit(5)
    assert until(pose.take).value == "5"
    cat.gate.set()


def test_a_hung_model_loses_its_lane_and_is_then_given_up(rig):
    hung = Gated("hung")
    stream = rig.scheduler.stream(hung.model)
    stream.submit(1)
    hung.entered.wait()
    other = rig.scheduler.stream(mapping(str))
    other.submit(2)
    rig.skip(2)
    assert until(other.take).value == "2"
    assert stream.error is None
    rig.skip(dispatch.HUNG_S - 1)
    assert "The hung model gave no answer" in stream.error
    stream.submit(3)
    hung.gate.set()
    until(lambda: hung.closed)
    assert stream.take() is None
    assert outcomes(rig.streams()["hung"]) == {"failed": 2}


def test_a_model_that_stalls_is_reported_until_it_answers_and_a_suspend_is_no_stall(rig):
    gated = Gated("cat")
    stream = rig.scheduler.stream(gated.model)
    stream.submit(1)
    gated.entered.wait()
    rig.skip(3600, frames_s=3600)
    assert stream.error is None
    rig.skip(dispatch.STALLED_S)
    assert stream.error == "The cat model has stopped answering."
    gated.gate.set()
    assert until(stream.take).value == 2
    assert stream.error is None


def test_a_hung_model_is_replaced_by_a_copy_on_the_cpu_which_its_late_return_leaves_alone(tmp_path):
    rig, hung, devices = Rig(tmp_path / "run.jsonl", "auto"), Gated(), []

    def load(runtime):
        devices.append(runtime.device)
        return hung if len(devices) == 1 else list

    stream = rig.scheduler.stream(Model("pose", load), rate_hz=1000)
    stream.submit(1)
    hung.entered.wait()
    rig.skip(dispatch.HUNG_S + 3)
    until(lambda: stream.ready and not stream.error)
    hung.gate.set()
    until(lambda: hung.closed)
    stream.submit(5)
    assert until(stream.take).value == 5
    assert devices == ["auto", "cpu"]
    assert outcomes(rig.streams()["pose"]) == {"failed": 1, "done": 1}


@pytest.mark.parametrize(("failures", "attempts", "recovers"), [(2, 3, True), (99, 6, False)])
def test_a_stream_tries_a_few_more_times_to_load_its_model(rig, failures, attempts, recovers):
    made = []

    def load(runtime):
        made.append(rig.now())
        if len(made) <= failures:
            raise ArcadeError("No network. Connect to one.")
        return list

    stream = rig.scheduler.stream(Model("flaky", load))
    for _ in range(10):
        until(lambda: rig.scheduler.ready)
        rig.skip(400, frames_s=400)
    assert (len(made), stream.ready, stream.error is None) == (attempts, recovers, recovers)


def test_a_lost_gpu_is_news_once_and_costs_no_result(rig):
    class Doubler(Network):
        def __init__(self):
            super().__init__(lambda inputs: [2 * inputs[0]], {})
            self._gpu = lambda inputs: [2 * inputs[0]] if inputs[0][0] < 2 else 1 / 0

    def load(runtime):
        runtime._networks.append(network := Doubler())
        return lambda batch: network(np.array(batch))[0].tolist()

    stream = rig.scheduler.stream(Model("pose", load), rate_hz=1000)
    for value in (1, 2, 3):
        stream.submit(value)
        assert until(stream.take).value == 2 * value
    rig.skip(1)
    assert rig.news == ["The GPU failed, so the pose model now runs on the CPU."]
    assert [request.device for request in rig.recorder.recent_requests(0)] == ["gpu", "cpu", "cpu"]
    assert "ZeroDivisionError" in rig.streams()["pose"]["error"]


def test_closing_counts_the_running_and_the_waiting_without_waiting_for_them(rig):
    hung = Gated()
    stream = rig.scheduler.stream(hung.model, deadline_ms=60_000)
    stream.submit(1)
    hung.entered.wait()
    stream.submit(2)
    assert outcomes(rig.streams()["gated"]) == {"replaced": 1, "late": 1}
    stream.submit(3)
    hung.gate.set()
    until(lambda: hung.closed)
    assert hung.batches == [[1]]


def test_a_model_that_cannot_load_says_why_and_is_tried_afresh_later(rig):
    attempts = []

    def load(runtime):
        attempts.append(1)
        if len(attempts) == 1:
            raise ArcadeError("No network. Connect to one.")
        return list

    model = Model("flaky", load)
    stream, _ = rig.scheduler.stream(model), until(lambda: rig.scheduler.ready)
    stream.submit(1)
    assert (stream.error, stream.ready) == ("No network. Connect to one.", False)
    job = rig.scheduler.job(model, [2])
    until(lambda: job.finished)
    assert outcomes(rig.streams()["flaky"]) == {"done": 1, "failed": 1}


def test_a_job_ends_when_its_model_cannot_load(rig):
    job = rig.scheduler.job(Model("broken", lambda runtime: 1 / 0), range(5))
    until(lambda: job.finished)
    assert (job.done, job.failed, job.error) == (0, 5, "The broken model failed: ZeroDivisionError: division by zero")


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (mapping(lambda value: 1 / 0), "ZeroDivisionError"),
        (mapping(lambda value: np.array([1, np.nan], np.float32)), "NaN"),
        (mapping(lambda value: float("nan")), "NaN"),
        (mapping(sys.exit), "SystemExit"),
        (Model("model", lambda runtime: lambda batch: []), "0 outputs for 1 inputs"),
    ],
)
def test_bad_answers_fail_and_never_reach_the_game(rig, model, message):
    stream = rig.scheduler.stream(model)
    stream.submit(1)
    assert message in until(lambda: stream.error)
    assert stream.take() is None
    assert outcomes(rig.streams()["model"]) == {"failed": 1}


def test_one_bad_frame_is_no_error_but_three_in_a_row_are(rig):
    stream = rig.scheduler.stream(mapping(lambda value: 1 / value), rate_hz=1000)
    errors = []
    for count, value in enumerate([1, 0, 0, 0, 1], 1):
        stream.submit(value)
        until(lambda count=count: len(rig.recorder.recent_requests(0)) == count and rig.scheduler.ready)
        errors.append(stream.error is not None)
    assert errors == [False, False, False, True, False]


def test_a_job_keeps_its_order_batches_where_that_pays_and_survives_a_bad_input(rig):
    def invert(batch):
        rig.skipped_s += 0.005
        return [1 / value for value in batch]

    inputs = [*range(1, 150), 0, *range(150, 200)]
    job = rig.scheduler.job(Model("invert", lambda runtime: invert), inputs)
    until(lambda: job.finished)
    assert [(result.input, result.value) for result in job.take()] == [(n, 1 / n) for n in range(1, 200)]
    assert (job.done, job.failed, job.total, job.take()) == (199, 1, 200, [])
    assert "ZeroDivisionError" in job.error
    assert rig.streams()["invert"]["batch_mean"] > 2


def test_limits_are_refused_at_once(rig):
    model = mapping(str)
    with pytest.raises(ArcadeError, match="at most 20,000"):
        rig.scheduler.job(model, range(MAX_JOB_INPUTS**2))
    for terms in ({"rate_hz": -1}, {"rate_hz": float("nan")}, {"deadline_ms": 0}, {"priority": 9}):
        with pytest.raises(ValueError):
            rig.scheduler.stream(model, **terms)
    assert rig.scheduler.job(model, []).finished


def test_two_consumers_of_one_frame_share_a_run(rig):
    gated = Gated(is_open=True)
    first, second = (rig.scheduler.stream(gated.model, rate_hz=1000) for _ in range(2))
    frame, stamp = np.ones(3), rig.now()
    first.submit((0.5, frame), stamp)
    answer = until(first.take).value
    second.submit((0.5, frame), stamp)
    assert until(second.take).value is answer
    second.submit((0.5, frame.copy()), stamp)
    until(second.take)
    assert len(gated.batches) == 2
    summary = rig.streams()["gated"]
    assert (summary["done"], summary["shared"], summary["target_hz"]) == (3, 1, 2000)


def test_a_paused_stream_keeps_its_input_until_it_resumes(rig):
    stream = rig.scheduler.stream(mapping(str), rate_hz=0)
    stream.submit(1)
    until(lambda: stream.ready)
    rig.scheduler.run_here()
    assert stream.take() is None
    stream.rate_hz, stream.priority = 30, Priority.URGENT
    assert until(stream.take).value == "1"


def test_switched_off_it_runs_models_only_on_the_callers_thread(rig):
    rig.scheduler.enabled = False
    stream = rig.scheduler.stream(mapping(lambda value: threading.current_thread()), rate_hz=1000)
    until(lambda: stream.ready)
    stream.submit(1)
    rig.scheduler.run_here()
    assert stream.take().value is threading.current_thread()
    rig.scheduler.enabled = True
    stream.submit(2)
    assert until(stream.take).value is not threading.current_thread()


def test_every_request_is_counted_once_when_threads_race(rig):
    model = mapping(lambda value: 1 / (value % 7))
    streams = [rig.scheduler.stream(model, 5000, priority, 1) for priority in Priority]

    def feed(stream):
        for value in range(500):
            stream.submit(value)
            stream.priority = Priority(value // 50 % 3)
            time.sleep(0)

    feeders = [threading.Thread(target=feed, args=(stream,)) for stream in streams]
    for feeder in feeders:
        feeder.start()
    for feeder in feeders:
        feeder.join()
    assert rig.streams()["model"]["submitted"] == 1500
    assert len({request.id for request in rig.recorder.recent_requests(0)}) == 1500


@pytest.fixture
def slow(tmp_path, monkeypatch):
    """A model for the child process, which calls the function of `os` that each input names."""
    (tmp_path / "os_model.py").write_text(
        "import os\n"
        "def load(runtime):\n"
        "    print('chatter on stdout')\n"
        "    return lambda batch: [getattr(os, name)(*arguments) for name, *arguments in batch]\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    return Model("slow", importlib.import_module("os_model").load, slow=True)


def test_a_slow_model_runs_in_a_child_whose_crash_the_game_survives(rig, slow):
    job = rig.scheduler.job(slow, [("getpid",), ("stat", "/no/such/file"), ("getpid",)])
    until(lambda: job.finished)
    pids = {result.value for result in job.take()}
    assert len(pids) == 1 and os.getpid() not in pids
    assert "FileNotFoundError" in job.error
    stream = rig.scheduler.stream(slow)
    stream.submit(("_exit", 3))
    assert "process ended" in until(lambda: stream.error)
    rig.skip(2)
    stream.submit(("getpid",))
    assert until(stream.take).value not in pids
    assert outcomes(rig.streams()["slow"]) == {"done": 3, "failed": 2}


@pytest.mark.skipif(os.name != "posix", reason="uses POSIX priorities and signals")
def test_the_child_has_a_low_priority_and_ends_with_the_scheduler(rig, slow):
    job = rig.scheduler.job(slow, [("getpid",), ("nice", 0), ("system", "exec sleep 600")])
    until(lambda: job.done == 2)
    pid, niceness = (result.value for result in job.take())
    assert niceness == 19
    family = [psutil.Process(pid), *until(psutil.Process(pid).children)]
    assert rig.streams()["slow"]["submitted"] == 3
    until(lambda: all(map(has_ended, family)))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_child_keeps_its_orders_off_standard_input(rig, slow):
    """On Windows, a library that looks at standard input as it loads would hang behind the read."""
    job = rig.scheduler.job(slow, [("read", 0, 1)])
    assert until(job.take)[0].value == b""
