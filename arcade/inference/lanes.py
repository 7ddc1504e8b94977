"""The threads that run batches. Urgent models have lanes of their own, so nothing else can hold them up."""

import math
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from arcade.inference import system
from arcade.inference.policy import LaneKind, Policy

STUCK_S = 1.0

Run = Callable[[], None]
Claim = Callable[[LaneKind, str, float], Run | None]  # For a kind of lane, its name and the time.


@dataclass(eq=False)
class Lane:
    kind: LaneKind
    name: str
    busy_since: float | None = None
    retired: bool = False  # It ends after its batch.


class Lanes:
    """Call every method with the lock held. What `claim` returns is run without it."""

    def __init__(self, policy: Policy, lock: threading.Lock, clock: Callable[[], float], claim: Claim) -> None:
        self.paused = False
        self._policy = policy
        self._clock = clock
        self._claim = claim
        self._lanes: dict[Lane, threading.Thread] = {}
        self._wakers = {kind: threading.Condition(lock) for kind in LaneKind}
        cores = system.cores()
        self._limits = {LaneKind.URGENT: 2, LaneKind.SHARED: min(max(cores // 2 - 1, 1), 3), LaneKind.SLOW: 2}

    def wake(self, kind: LaneKind) -> None:
        self._wakers[kind].notify_all()

    def fit(self) -> None:
        """Keep a lane for each model in use, within what the cores allow."""
        models = Counter(slot.lane for slot in self._policy.slots if slot.queues)
        for kind in LaneKind:
            wanted = min(models[kind], self._limits[kind])
            working = [lane for lane in self._lanes if lane.kind is kind and not lane.retired]
            for lane in working[wanted:]:
                lane.retired = True
            for _ in range(wanted - len(working)):
                self._start(kind)
            self.wake(kind)

    def replace_stuck(self, now: float) -> None:
        """Give the other models a new lane when one run has held theirs for far too long."""
        for lane in [lane for lane in self._lanes if not lane.retired and lane.kind is not LaneKind.SLOW]:
            if lane.busy_since is not None and now - lane.busy_since > STUCK_S:
                lane.retired = True
                self.fit()

    def threads(self) -> list[threading.Thread]:
        return list(self._lanes.values())

    def _start(self, kind: LaneKind) -> None:
        taken = {lane.name for lane in self._lanes if lane.busy_since or not lane.retired}
        names = (f"{kind} {number}" if number > 1 else str(kind) for number in count(1))
        lane = Lane(kind, next(name for name in names if name not in taken))
        self._lanes[lane] = system.start_thread(lane.name, lambda: self._work(lane))

    def _work(self, lane: Lane) -> None:
        if lane.kind is LaneKind.SHARED:
            system.yield_to_others()
        while run := self._wait_for_batch(lane):
            run()

    def _wait_for_batch(self, lane: Lane) -> Run | None:
        waker = self._wakers[lane.kind]
        with waker:
            lane.busy_since = None
            while not lane.retired:
                now = self._clock()
                start = math.inf if self.paused else self._policy.next_start(lane.kind)
                if start <= now:
                    lane.busy_since = now
                    return self._claim(lane.kind, lane.name, now)
                waker.wait(min(start - now, 60))
            del self._lanes[lane]
            return None
