"""What a game holds: models, and the streams and jobs that feed them."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from arcade.inference.policy import Priority, Queue

if TYPE_CHECKING:
    from arcade.inference.runtime import Runtime

In = TypeVar("In")
Out = TypeVar("Out")

FAILURES_IN_A_ROW = 3


@dataclass(frozen=True)
class Model(Generic[In, Out]):
    """How to load a model. Streams and jobs that are given the same `Model` share one loaded copy."""

    name: str  # Its name in the stats.
    load: Callable[["Runtime"], Callable[[Sequence[In]], Sequence[Out]]]
    slow: bool = False  # Run it in a low-priority child process. `load`, inputs and outputs must then pickle.


@dataclass(frozen=True, slots=True)
class Result(Generic[In, Out]):
    value: Out
    input: In
    stamp: float  # `time.perf_counter()` of the capture or pen event.
    id: int = 0  # Of its request, in the stats.


class Desk(Protocol):
    """The scheduler, as its streams and jobs see it."""

    def offer(self, source: "Source[Any, Any]", value: Any, stamp: float | None) -> None: ...
    def taken(self, source: "Source[Any, Any]", result: Result[Any, Any]) -> None: ...
    def retune(self, source: "Source[Any, Any]", rate_hz: float, priority: Priority) -> None: ...
    def release(self, source: "Source[Any, Any]") -> None: ...


class Source(Generic[In, Out]):
    """What streams and jobs have in common."""

    def __init__(self, desk: Desk, name: str, queue: Queue) -> None:
        self.name = name
        self.queue = queue
        self.ready = False  # Its model has loaded, and has not been given up since.
        self.error: str | None = None
        self._desk = desk

    @property
    def priority(self) -> Priority:
        return self.queue.priority

    @priority.setter
    def priority(self, priority: Priority) -> None:
        self._desk.retune(self, self.queue.rate_hz, Priority(priority))

    def close(self) -> None:
        """Drop whatever is waiting. Later inputs are ignored."""
        self._desk.release(self)

    def loaded(self) -> None:
        self.ready = True

    def deliver(self, result: Result[In, Out]) -> None:
        raise NotImplementedError

    def fail(self, message: str) -> None:
        raise NotImplementedError

    def stall(self, message: str) -> None:
        """A run is taking far too long, though it may yet answer."""


class Stream(Source[In, Out]):
    """Live input, where only the newest matters. The last input is always answered, however late.

    `error` is set while the model cannot load, has yet to succeed, has stopped answering, or has failed three
    times in a row. The next result clears it.
    """

    def __init__(self, desk: Desk, name: str, queue: Queue) -> None:
        super().__init__(desk, name, queue)
        self._newest: deque[Result[In, Out]] = deque(maxlen=1)
        self._failures = FAILURES_IN_A_ROW

    @property
    def rate_hz(self) -> float:
        """The most runs a second. 0 pauses the stream."""
        return self.queue.rate_hz

    @rate_hz.setter
    def rate_hz(self, rate_hz: float) -> None:
        self._desk.retune(self, checked_rate(rate_hz), self.queue.priority)

    def submit(self, value: In, stamp: float | None = None) -> None:
        """Offer an input, from any thread. It is not copied, so do not change it afterwards."""
        self._desk.offer(self, value, stamp)

    def take(self) -> Result[In, Out] | None:
        """The newest result that has not been taken."""
        if not self._newest:
            return None
        result = self._newest.pop()
        self._desk.taken(self, result)
        return result

    def loaded(self) -> None:
        self.ready, self.error = True, None

    def deliver(self, result: Result[In, Out]) -> None:
        self._newest.append(result)
        self._failures, self.error = 0, None

    def fail(self, message: str) -> None:
        self._failures += 1
        if self._failures >= FAILURES_IN_A_ROW:
            self.error = message

    def stall(self, message: str) -> None:
        self.error = message


class Job(Source[In, Out]):
    """A list of inputs, none of which is dropped. One that fails gives no result, sets `error` and stops no other."""

    def __init__(self, desk: Desk, name: str, queue: Queue, total: int) -> None:
        super().__init__(desk, name, queue)
        self.total = total
        self.done = 0
        self.failed = 0
        self._results: deque[Result[In, Out]] = deque()

    @property
    def finished(self) -> bool:
        """Every input has ended. Results may still wait to be taken."""
        return self.done + self.failed == self.total

    def take(self) -> list[Result[In, Out]]:
        """The results that have not been taken, in the order of their inputs."""
        return [self._results.popleft() for _ in range(len(self._results))]

    def deliver(self, result: Result[In, Out]) -> None:
        self._results.append(result)
        self.done += 1

    def fail(self, message: str) -> None:
        self.error = message
        self.failed += 1


def checked_rate(rate_hz: float) -> float:
    if not 0 <= rate_hz < math.inf:
        raise ValueError(f"rate_hz must be finite and at least 0, not {rate_hz}")
    return float(rate_hz)
