"""What runs next. The policy is pure: it has no threads, and every call is told the time, in seconds."""

import math
from collections import deque
from dataclasses import dataclass, field
from enum import IntEnum, StrEnum
from typing import Any

from arcade.inference.costs import Costs

PATIENCE_S = 0.4  # A queue that has waited this long is starving, and may go first whatever its priority.
RESCUE = 0.5  # The starving go first for at most this long for each second that the others run.
EARLY = 0.5  # Of a period: how early a stream may run, so that a camera's jitter adds no delay.
CATCH_UP = 0.95  # Of a period: a turn costs a stream only this while it drops nothing, so any lag drains away.
BATCH_BUDGET_S = 0.05
BURST_S = 0.1  # Unused share of the time that may be saved up.


class Priority(IntEnum):
    URGENT = 0
    NORMAL = 1
    BACKGROUND = 2


class LaneKind(StrEnum):
    URGENT = "urgent"
    SHARED = "shared"
    SLOW = "slow"


@dataclass(eq=False)
class Slot:
    """A model, as the policy sees it. It runs one batch at a time, so it may keep state between calls."""

    slow: bool = False
    free: bool = False  # Loaded and not running.
    costs: Costs = field(default_factory=Costs)
    queues: list["Queue"] = field(default_factory=list)

    @property
    def lane(self) -> LaneKind:
        if self.slow:
            return LaneKind.SLOW
        return LaneKind.URGENT if any(queue.priority is Priority.URGENT for queue in self.queues) else LaneKind.SHARED


@dataclass(eq=False)
class Queue:
    """The waiting inputs of a stream, or of a job, whose rate is infinite."""

    slot: Slot
    priority: Priority
    rate_hz: float
    deadline_s: float
    pending: deque["Request"] = field(default_factory=deque)
    waiting_since: float = 0.0  # A newer input keeps the place of the one that it replaces.
    last_turn: float = -math.inf  # When its last run was due.

    @property
    def ready_at(self) -> float:
        """When its rate lets the pending input run."""
        if not self.pending or not self.rate_hz:
            return math.inf
        return max(self.waiting_since, self.last_turn + (1 - EARLY) / self.rate_hz)

    def take_turn(self, arrived: float, now: float) -> None:
        """Turns count from the input's arrival, so that a late start delays no later input."""
        keeping_up = arrived <= self.waiting_since  # No input was replaced.
        self.last_turn = max(self.last_turn + (CATCH_UP if keeping_up else 1) / self.rate_hz, arrived)
        self.waiting_since = now

    @property
    def governed(self) -> bool:
        return self.priority is not Priority.URGENT and not self.slot.slow


@dataclass(eq=False, slots=True)
class Request:
    id: int
    queue: Queue
    value: Any
    stamp: float
    submitted: float

    def overdue(self, now: float) -> bool:
        return now > self.stamp + self.queue.deadline_s


@dataclass(eq=False, slots=True)
class Batch:
    slot: Slot
    requests: list[Request]
    started: float
    lane: LaneKind
    rescue: bool  # It went first because it was starving.
    watched_s: float = 0.0  # How long it has run, less any time for which the whole program was suspended.


class Policy:
    def __init__(self) -> None:
        self.slots: list[Slot] = []
        self.batching = True
        self.share = 1.0  # Of the time, how much the queues that are not urgent may use. 1 sets no limit.
        self.governed_s = 0.0  # How much they have used so far.
        self._rest_until = -math.inf
        self._rescue_debt_s = dict.fromkeys(LaneKind, 0.0)

    def offer(self, request: Request) -> Request | None:
        """Make this a stream's one pending input, and return the input that it replaces."""
        queue = request.queue
        replaced = queue.pending.pop() if queue.pending else None
        if replaced is None:
            queue.waiting_since = request.submitted
        queue.pending.append(request)
        return replaced

    def next_start(self, lane: LaneKind) -> float:
        """When `claim` next has work for this kind of lane, if nothing else happens."""
        return min((self._start_at(queue) for queue in self._waiting(lane)), default=math.inf)

    def claim(self, lane: LaneKind, now: float) -> Batch | None:
        """Take the most pressing ready request, with any others that are worth running beside it."""
        ready = [queue for queue in self._waiting(lane) if self._start_at(queue) <= now]
        if not ready:
            return None
        ready.sort(key=_rank)
        neediest = min(ready, key=lambda queue: queue.ready_at)
        rescue = now >= neediest.ready_at + PATIENCE_S and not self._rescue_debt_s[lane]
        if rescue:
            ready.sort(key=lambda queue: queue is not neediest)
        slot = ready[0].slot
        limit = self._batch_limit(slot)
        requests: list[Request] = []
        for queue in ready:
            if queue.slot is slot and len(requests) < limit:
                requests += [queue.pending.popleft() for _ in range(min(limit - len(requests), len(queue.pending)))]
                queue.take_turn(requests[-1].submitted, now)
        slot.free = False
        return Batch(slot, requests, now, lane, rescue)

    def finish(self, batch: Batch, now: float, device: str, computed: int) -> None:
        """Free the model. `computed` counts the inputs that it really ran, and is 0 if the time says nothing."""
        elapsed_s = now - batch.started
        batch.slot.free = True
        debt_s = self._rescue_debt_s[batch.lane] + (elapsed_s if batch.rescue else -RESCUE * elapsed_s)
        self._rescue_debt_s[batch.lane] = min(max(debt_s, 0.0), PATIENCE_S)
        if computed:
            batch.slot.costs.record(device, computed, elapsed_s)
        if batch.requests[0].queue.governed:
            self.governed_s += elapsed_s
            rest_until = max(self._rest_until, batch.started - BURST_S) + elapsed_s / self.share
            self._rest_until = min(rest_until, now + PATIENCE_S) if self.share < 1 else -math.inf

    def _waiting(self, lane: LaneKind) -> list[Queue]:
        slots = (slot for slot in self.slots if slot.free and slot.lane is lane)
        return [queue for slot in slots for queue in slot.queues if queue.pending]

    def _start_at(self, queue: Queue) -> float:
        return max(queue.ready_at, self._rest_until) if self.share < 1 and queue.governed else queue.ready_at

    def _batch_limit(self, slot: Slot) -> int:
        if not self.batching:
            return 1
        return slot.costs.batch_limit(min(BATCH_BUDGET_S, *(queue.deadline_s / 3 for queue in slot.queues)))


def _rank(queue: Queue) -> tuple[int, float]:
    """By priority, then by the last moment to start and still meet the deadline."""
    return queue.priority, queue.ready_at + queue.deadline_s - queue.slot.costs.single_s
