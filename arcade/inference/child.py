"""A callable that lives in a low-priority child process, where it can hold the GIL or crash."""

import os
import pickle
import queue
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

from arcade import processes
from arcade.errors import ArcadeError
from arcade.inference import system

Progress = Callable[[str, float | None], None]
"""Is told what is happening, and how much of that step is done (0..1) where that is known."""

_BOOT = "import sys; sys.path[:] = sys.argv[1:]; from arcade.inference.child import serve; serve()"


class ChildError(ArcadeError):
    """The child process is gone."""


def describe_error(error: BaseException) -> str:
    """An error in a line, for a player to read."""
    if isinstance(error, ArcadeError):
        return str(error)
    return ": ".join([type(error).__name__, *str(error).strip().splitlines()[:1]])[:300]


class Child:
    """`start(build)` makes a callable in the child, as `build(progress)`. Calling this object then calls that one."""

    def __init__(self, progress: Progress | None = None, quiet: bool = False, niceness: int = processes.NICEST) -> None:
        self._progress = progress
        self._process = processes.start(
            [sys.executable, "-P", "-c", _BOOT, *map(str, sys.path)],
            niceness,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if quiet else None,
        )
        system.children.add(self._process)
        assert self._process.stdin and self._process.stdout
        self._to, self._from = self._process.stdin, self._process.stdout

    def start(self, build: Callable[[Progress], Callable[[Any], Any]]) -> None:
        self(build)

    def __call__(self, argument: Any) -> Any:
        message = pickle.dumps(argument, pickle.HIGHEST_PROTOCOL)
        try:
            _send(self._to, message)
            kind, value = pickle.load(self._from)
            while kind == "progress":
                if self._progress:
                    self._progress(*value)
                kind, value = pickle.load(self._from)
        except (OSError, EOFError, ValueError, pickle.UnpicklingError) as error:
            self.close()
            code = self._process.returncode
            raise ChildError(f"its process ended (code {code}). It may have run out of memory.") from error
        if kind == "error":
            raise ArcadeError(value)
        return value

    def kill(self) -> None:
        """End the process without waiting. A call in progress raises `ChildError`."""
        processes.kill(self._process)

    def close(self) -> None:
        self.kill()
        self._process.wait()
        for pipe in (self._to, self._from):
            with suppress(OSError):
                pipe.close()


def _send(pipe: IO[bytes], message: Any) -> None:
    pipe.write(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
    pipe.flush()


def serve() -> None:
    """The child's side. It ends as soon as the parent does, even in the middle of a call."""
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # On Windows, importing numpy hangs while a thread reads stdin.
    os.dup2(2, 1)  # Whatever a model prints must not land in the pipe.
    messages: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                messages.put(pickle.load(orders))
        finally:
            os._exit(0)

    def progress(text: str, fraction: float | None) -> None:
        _send(replies, ("progress", (text, fraction)))

    threading.Thread(target=listen, daemon=True).start()
    call = None
    while True:
        try:
            argument = pickle.loads(messages.get())
            if call is None:
                call, answer = argument(progress), None
            else:
                answer = call(argument)
            _send(replies, ("answer", answer))
        except BrokenPipeError:
            os._exit(0)
        except Exception as error:
            _send(replies, ("error", describe_error(error)))
