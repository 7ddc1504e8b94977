"""Carries requests from streams and jobs to the lanes and back, and ends each in exactly one counted way."""

import math
import threading
from collections import deque
from collections.abc import Callable, Sequence
from itertools import count
from typing import Any, TypeVar

from arcade.inference import system
from arcade.inference.hosted import Answer, Hosted
from arcade.inference.lanes import Lanes
from arcade.inference.policy import Batch, LaneKind, Policy, Priority, Queue, Request, Slot
from arcade.inference.requests import Model, Result, Source
from arcade.stats.recorder import Recorder
from arcade.stats.records import LOOP_LANE, Ended

STALLED_S, HUNG_S = 5.0, 30.0  # The player is told; the model is given up.
SLOW_PATIENCE = 12  # A slow model gets this many times as long.
REPLACE_AFTER_S = (1.0, 5.0, 15.0, 60.0, 300.0)  # For each fresh copy. They are few, as a hung thread never ends.
CLOSE_WAIT_S = 0.3

AnySource = Source[Any, Any]
Opened = TypeVar("Opened", bound=AnySource)


class Dispatcher:
    """Thread-safe. One lock guards everything, and is never held while a model loads or runs."""

    def __init__(self, recorder: Recorder, device: str, clock: Callable[[], float]) -> None:
        self.policy = Policy()
        self.unshown: deque[tuple[str, int, float]] = deque(maxlen=1024)  # Stream, request and stamp.
        self.news: deque[str] = deque(maxlen=8)  # For the player.
        self._recorder = recorder
        self._device = device
        self._clock = clock
        self._lock = threading.Lock()
        self._lanes = Lanes(self.policy, self._lock, clock, self._claim)
        self._ids = count(1)
        self._models: dict[Slot, Hosted] = {}
        self._sources: dict[Queue, AnySource] = {}
        self._running: dict[Batch, Hosted] = {}
        self._closed = False

    def open(self, model: Model[Any, Any], make: Callable[[Slot], Opened], inputs: Sequence[Any] = ()) -> Opened:
        """Admit the stream or job that `make` builds. A model that is new, or was given up, starts to load."""
        with self._lock:
            if self._closed:
                raise RuntimeError("the scheduler is closed")
            slot = self._slot_for(model)
            source = make(slot)
            queue, now = source.queue, self._clock()
            self._sources[queue] = source
            slot.queues.append(queue)
            queue.pending.extend(Request(next(self._ids), queue, value, now, now) for value in inputs)
            queue.waiting_since = now
            source.ready = self._models[slot].loaded
            self._retarget(source.name)
            return source

    def offer(self, source: AnySource, value: Any, stamp: float | None) -> None:
        with self._lock:
            queue, now = source.queue, self._clock()
            if queue not in self._sources:
                return
            stamp = float(stamp) if stamp is not None and math.isfinite(stamp) else now
            request = Request(next(self._ids), queue, value, stamp, now)
            if self._models[queue.slot].error:
                self._end_unrun(source.name, request, now, "failed")
            elif replaced := self.policy.offer(request):
                self._end_unrun(source.name, replaced, now)
            elif queue.slot.free:
                self._lanes.wake(queue.slot.lane)

    def taken(self, source: AnySource, result: Result[Any, Any]) -> None:
        self.unshown.append((source.name, result.id, result.stamp))

    def retune(self, source: AnySource, rate_hz: float, priority: Priority) -> None:
        with self._lock:
            queue = source.queue
            if (rate_hz, priority) != (queue.rate_hz, queue.priority):
                queue.rate_hz, queue.priority = rate_hz, priority
                queue.last_turn = min(queue.last_turn, self._clock())
                self._retarget(source.name)

    def release(self, source: AnySource) -> None:
        with self._lock:
            queue, now = source.queue, self._clock()
            if self._sources.pop(queue, None):
                queue.slot.queues.remove(queue)
                while queue.pending:
                    self._end_unrun(source.name, queue.pending.popleft(), now)
                self._retarget(source.name)

    def loading(self) -> list[Hosted]:
        """The models that an open stream or job waits for."""
        with self._lock:
            return [
                hosted for slot, hosted in self._models.items() if slot.queues and not (hosted.loaded or hosted.error)
            ]

    def watch(self, now: float, elapsed_s: float) -> None:
        """Route around runs that take far too long, and replace the models that have been given up."""
        with self._lock:
            self._lanes.replace_stuck(now)
            for batch in [batch for batch in self._running if batch.slot in self._models]:
                batch.watched_s += elapsed_s
                self._check_on(batch)
            for slot, hosted in list(self._models.items()):
                if now >= hosted.replace_at and any(math.isfinite(queue.rate_hz) for queue in slot.queues):
                    # A driver is the likeliest cause of a hang or a crash, so the new copy keeps off the GPU.
                    device = "cpu" if hosted.loaded else hosted.asked_device
                    self._start_loading(slot, Hosted(hosted.model, device, hosted.earlier_copies + 1))

    def pause_lanes(self, paused: bool) -> None:
        with self._lock:
            self._lanes.paused = paused
            self._lanes.fit()

    def run_here(self) -> None:
        """Run on the calling thread whatever is ready now."""
        now = self._clock()
        for kind in LaneKind:
            for _ in range(len(self._sources)):
                with self._lock:
                    run = self._claim(kind, LOOP_LANE, now)
                if run:
                    run()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            sources = list(self._sources.values())
        for source in sources:
            self.release(source)
        with self._lock:
            threads = self._lanes.threads()
            for hosted in self._models.values():
                hosted.interrupt()
        system.join_all(threads, CLOSE_WAIT_S)
        with self._lock:
            for batch in list(self._running):
                self._abandon(batch, "late")
            for slot in list(self._models):
                self._forget(slot)

    def _slot_for(self, model: Model[Any, Any]) -> Slot:
        for slot, hosted in list(self._models.items()):
            if hosted.model == model and not hosted.error:
                return slot
            if hosted.model.name == model.name and not slot.queues:
                self._forget(slot)
        self.policy.slots.append(Slot(model.slow))
        self._start_loading(self.policy.slots[-1], Hosted(model, self._device))
        return self.policy.slots[-1]

    def _start_loading(self, slot: Slot, hosted: Hosted) -> None:
        self._models[slot] = hosted
        system.start_thread(f"load {hosted.model.name}", lambda: self._load(slot, hosted))

    def _forget(self, slot: Slot) -> None:
        """Drop a model. If it is loading or running, that thread unloads it afterwards."""
        hosted = self._models.pop(slot)
        self.policy.slots.remove(slot)
        if slot.free:
            system.start_thread(f"unload {hosted.model.name}", hosted.unload)

    def _load(self, slot: Slot, hosted: Hosted) -> None:
        error = None
        try:
            hosted.load(min(max(system.cores() // 4, 1), 4))
        except BaseException as fault:
            error = hosted.explain(fault)
        with self._lock:
            if slot in self._models and error:
                self._give_up(slot, error)
            elif slot in self._models:
                hosted.loaded = slot.free = True
                for queue in slot.queues:
                    self._sources[queue].loaded()
                    queue.waiting_since = self._clock()
                self._lanes.wake(slot.lane)
                return
        hosted.unload()

    def _claim(self, kind: LaneKind, lane: str, now: float) -> Callable[[], None] | None:
        batch = self.policy.claim(kind, now)
        if batch is None:
            return None
        hosted = self._running[batch] = self._models[batch.slot]
        return lambda: self._run(batch, hosted, lane)

    def _run(self, batch: Batch, hosted: Hosted, lane: str) -> None:
        batch.started = self._clock()
        known_fault = hosted.gpu_fault
        answers = hosted.answer(batch.requests)
        with self._lock:
            if batch in self._running:
                self._settle(batch, answers, lane)
            if hosted.gpu_fault and not known_fault:
                self.news.append(f"The GPU failed, so the {hosted.model.name} model now runs on the CPU.")
                self._recorder.fault(hosted.model.name, f"The GPU failed ({hosted.gpu_fault}), and the CPU took over.")
            if batch.slot in self._models and not hosted.error:
                return
        hosted.unload()

    def _settle(self, batch: Batch, answers: list[Answer], lane: str) -> None:
        hosted, slot, now = self._running[batch], batch.slot, self._clock()
        name, errors = hosted.model.name, [answer.error for answer in answers if answer.error]
        if hosted.crashed:
            if not self._closed and slot in self._models:
                self._give_up(slot, errors[0])
            else:
                self._abandon(batch, "late")
            return
        del self._running[batch]
        computed = sum(not answer.shared for answer in answers)
        self.policy.finish(batch, now, hosted.device, 0 if errors else computed)
        for request, answer in zip(batch.requests, answers, strict=True):
            outcome, size = "failed" if answer.error else "done", 0 if answer.shared else computed
            times = request.stamp, request.submitted, batch.started, request.overdue(now)
            self._recorder.request(Ended(now, request.id, name, outcome, *times, lane, hosted.device, size))
            source = self._sources.get(request.queue)
            if source and answer.error:
                source.fail(answer.error)
            elif source:
                source.deliver(Result(answer.value, request.value, request.stamp, request.id))
        if errors:
            self._recorder.fault(name, errors[0])
        if any(queue.pending for queue in slot.queues):
            self._lanes.wake(slot.lane)

    def _check_on(self, batch: Batch) -> None:
        name, waited_s = self._running[batch].model.name, batch.watched_s / (SLOW_PATIENCE if batch.slot.slow else 1)
        if waited_s > HUNG_S:
            self._give_up(batch.slot, f"The {name} model gave no answer for {batch.watched_s:.0f} s, and was stopped.")
        elif waited_s > STALLED_S:
            for queue in batch.slot.queues:
                self._sources[queue].stall(f"The {name} model has stopped answering.")

    def _give_up(self, slot: Slot, message: str) -> None:
        """Fail the model's requests, and all that follow until a fresh copy starts to load."""
        hosted, now = self._models[slot], self._clock()
        hosted.error = message
        if hosted.earlier_copies < len(REPLACE_AFTER_S):
            hosted.replace_at = now + REPLACE_AFTER_S[hosted.earlier_copies]
        hosted.interrupt()
        self._recorder.fault(hosted.model.name, message)
        for queue in slot.queues:
            source = self._sources[queue]
            source.ready, source.error = False, message
        for batch in [batch for batch in self._running if batch.slot is slot]:
            self._abandon(batch, "failed")
        for queue in slot.queues:
            while queue.pending:
                self._end_unrun(hosted.model.name, queue.pending.popleft(), now, "failed")

    def _abandon(self, batch: Batch, outcome: str) -> None:
        name = self._running.pop(batch).model.name
        for request in batch.requests:
            self._end_unrun(name, request, self._clock(), outcome)

    def _end_unrun(self, name: str, request: Request, now: float, outcome: str | None = None) -> None:
        """Count a request that gave no result: by default as replaced, or as late once its deadline has passed."""
        outcome = outcome or ("late" if request.overdue(now) else "replaced")
        self._recorder.request(Ended(now, request.id, name, outcome, request.stamp, request.submitted, now))
        if outcome == "failed" and (source := self._sources.get(request.queue)):
            source.fail(self._models[request.queue.slot].error or "")

    def _retarget(self, name: str) -> None:
        rates_hz = [queue.rate_hz for queue, source in self._sources.items() if source.name == name]
        if not self._closed:
            self._recorder.target(name, sum(filter(math.isfinite, rates_hz)))
        self._lanes.fit()
