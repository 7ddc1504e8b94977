"""Work on every core, for commands and imports, which have no frames to keep up."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from arcade.inference import system

In = TypeVar("In")
Out = TypeVar("Out")

_AHEAD = 4  # Items a thread.


def in_parallel(work: Callable[[In], Out], items: Iterable[In], most_threads: int = 8) -> Iterator[Out]:
    """In order, and never far ahead of the caller, so that memory stays flat and little is left to do after a stop."""
    threads = min(system.cores(), most_threads)
    pool, ahead = ThreadPoolExecutor(threads), deque[Future[Out]]()
    try:
        for item in items:
            ahead.append(pool.submit(work, item))
            if len(ahead) >= _AHEAD * threads:
                yield ahead.popleft().result()
        while ahead:
            yield ahead.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
