"""Each model on the wall: its stream, its newest answer, and the extra streams that overload it."""

import time
from collections import deque
from collections.abc import Callable
from typing import Generic

from arcade.inference.requests import In, Model, Out, Priority, Result, Stream
from arcade.inference.scheduler import Scheduler

EXTRA_RATE_HZ = 60
_RATE_WINDOW_S = 2.0


class Feed(Generic[In, Out]):
    def __init__(self, stream: Stream[In, Out]) -> None:
        self.stream = stream
        self.latest: Result[In, Out] | None = None
        self.offered: In | None = None
        self._answered_at: deque[float] = deque(maxlen=256)

    def submit(self, value: In, stamp: float | None = None) -> None:
        self.offered = value
        self.stream.submit(value, stamp)

    def update(self) -> None:
        if result := self.stream.take():
            self.latest = result
            self._answered_at.append(time.perf_counter())

    @property
    def hz(self) -> float:
        """The answers a second of its own stream, without the extra ones."""
        now = time.perf_counter()
        recent = [at for at in self._answered_at if at > now - _RATE_WINDOW_S]
        return (len(recent) - 1) / (recent[-1] - recent[0]) if len(recent) > 2 else len(recent) / _RATE_WINDOW_S


class Crowd(Generic[In, Out]):
    """Background streams that ask a feed's model for its input again at every tick.

    `copy` makes each its own input, as streams that are given the same object would share one run.
    """

    def __init__(
        self, scheduler: Scheduler, model: Model[In, Out], feed: Feed[In, Out], copy: Callable[[In], In]
    ) -> None:
        self.streams: list[Stream[In, Out]] = []
        self._scheduler = scheduler
        self._model = model
        self._feed = feed
        self._copy = copy

    def resize(self, count: int) -> None:
        while len(self.streams) > count:
            self.streams.pop().close()
        while len(self.streams) < count:
            self.streams.append(self._scheduler.stream(self._model, EXTRA_RATE_HZ, Priority.BACKGROUND, 1000))

    def submit(self) -> None:
        if self._feed.offered is not None:
            for stream in self.streams:
                stream.submit(self._copy(self._feed.offered))
