"""The usual alternative to a scheduler: a thread for each model, which runs on the newest input as soon as it can."""

import threading
import time
from itertools import count
from typing import Any

from arcade.inference.policy import Priority, Queue, Slot
from arcade.inference.requests import In, Model, Out, Result, Source, Stream
from arcade.inference.runtime import Runtime
from arcade.inference.scheduler import Scheduler
from arcade.stats.recorder import Recorder
from arcade.stats.records import Ended, Shown

_ids = count(1)


class _Worker:
    """A stream's desk, with no rates, priorities or deadlines."""

    def __init__(self, model: Model[Any, Any], recorder: Recorder) -> None:
        self.unshown: list[Result[Any, Any]] = []
        self.name = model.name
        self.stream = Stream[Any, Any](self, model.name, Queue(Slot(), Priority.NORMAL, 30, 1))
        self.stream.loaded()
        self._call = model.load(Runtime())
        self._recorder = recorder
        self._newest: tuple[Any, float, float] | None = None
        self._arrived = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def offer(self, source: Source[Any, Any], value: Any, stamp: float | None) -> None:
        now = time.perf_counter()
        self._newest = value, stamp or now, now
        self._arrived.set()

    def taken(self, source: Source[Any, Any], result: Result[Any, Any]) -> None:
        self.unshown.append(result)

    def retune(self, source: Source[Any, Any], rate_hz: float, priority: Priority) -> None:
        """It runs freely."""

    def release(self, source: Source[Any, Any]) -> None:
        self._closed = True
        self._arrived.set()
        self._thread.join()

    def _work(self) -> None:
        while self._arrived.wait() and not self._closed and self._newest:
            self._arrived.clear()
            (value, stamp, submitted), started, id = self._newest, time.perf_counter(), next(_ids)
            self.stream.deliver(Result(self._call([value])[0], value, stamp, id))
            times = stamp, submitted, started
            self._recorder.request(
                Ended(time.perf_counter(), id, self.name, "done", *times, False, self.name, "cpu", 1)
            )


class ThreadEach(Scheduler):
    """Stands in for a game's scheduler, and keeps the same stats."""

    def __init__(self, recorder: Recorder, target_fps: float) -> None:
        super().__init__(recorder, "cpu", target_fps)
        self._workers: list[_Worker] = []

    def stream(
        self, model: Model[In, Out], rate_hz: float = 30, priority: Priority = Priority.NORMAL, deadline_ms: float = 250
    ) -> Stream[In, Out]:
        self._workers.append(_Worker(model, self.recorder))
        self.recorder.target(model.name, rate_hz)
        return self._workers[-1].stream

    @property
    def render_scale(self) -> float:
        return 1.0

    def frame_presented(self, now: float, work_s: float) -> None:
        for worker in self._workers:
            for result in worker.unshown:
                self.recorder.shown(Shown(now, result.id, worker.name, (now - result.stamp) * 1000))
            worker.unshown.clear()
        super().frame_presented(now, work_s)

    def close(self) -> None:
        for worker in self._workers:
            worker.stream.close()
        super().close()
