"""A model that the scheduler has loaded, in this process or in a child, and how it answers a batch."""

import functools
import logging
import math
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from arcade.errors import ArcadeError
from arcade.inference.child import Child, ChildError, Progress, describe_error
from arcade.inference.policy import Request
from arcade.inference.requests import Model
from arcade.inference.runtime import Runtime
from arcade.inference.trial import refuse_nan

SAME_FRAME_S = 0.01

log = logging.getLogger(__name__)


class Answer(NamedTuple):
    value: Any = None
    error: str | None = None
    shared: bool = False  # It came from another consumer's run.


class Loaded:
    """The model itself, on whichever side of the process boundary it runs."""

    def __init__(self, model: Model[Any, Any], device: str, threads: int, progress: Progress) -> None:
        self._runtime = Runtime(device, threads, progress)
        self._model = model.load(self._runtime)

    def __call__(self, inputs: list[Any]) -> tuple[Sequence[Any], str, str | None]:
        """The outputs, the device that gave them, and why it is no longer the GPU if it was."""
        outputs = list(self._model(inputs))
        if len(outputs) != len(inputs):
            raise ValueError(f"the model gave {len(outputs)} outputs for {len(inputs)} inputs")
        refuse_nan(outputs)
        return outputs, self._runtime.placed, self._runtime.gpu_fault

    def close(self) -> None:
        self._runtime.close()
        with suppress(Exception):  # The game is over: there is nobody to tell.
            getattr(self._model, "close", lambda: None)()


class Hosted:
    """One copy of a model. A copy that has been given up is never used again; a fresh one may take its place."""

    def __init__(self, model: Model[Any, Any], device: str, earlier_copies: int = 0) -> None:
        self.model = model
        self.asked_device = device
        self.earlier_copies = earlier_copies
        self.device = "cpu"
        self.gpu_fault: str | None = None
        self.loaded = False
        self.error: str | None = None  # Why it has been given up.
        self.replace_at = math.inf
        self.progress: tuple[str, float | None] = (f"Loading {model.name}", None)
        self.crashed = False
        self._call: Loaded | Child | None = None
        self._recent: list[tuple[Request, Any]] = []
        self._logged = False

    def load(self, threads: int) -> None:
        build = functools.partial(Loaded, self.model, self.asked_device, threads)
        if self.model.slow:
            self._call = child = Child(self._report)
            child.start(build)
        else:
            self._call = build(self._report)

    def answer(self, requests: list[Request]) -> list[Answer]:
        """Run each distinct input once. An input that another consumer has just run is not run again."""
        known = [next((pair for pair in self._recent if _same_frame(pair[0], new)), None) for new in requests]
        fresh: list[Request] = []
        leaders = {}
        for request, pair in zip(requests, known, strict=True):
            if pair is None:
                leaders[request] = next((other for other in fresh if _same_frame(other, request)), request)
                if leaders[request] is request:
                    fresh.append(request)
        answers = dict(zip(fresh, self._run([request.value for request in fresh]), strict=True))
        if fresh:
            self._recent = [(request, answer.value) for request, answer in answers.items() if answer.error is None]
        return [
            Answer(pair[1], shared=True) if pair else answers[leaders[request]]._replace(shared=request not in answers)
            for request, pair in zip(requests, known, strict=True)
        ]

    def interrupt(self) -> None:
        """End a child process now, whatever it is doing. A thread cannot be ended."""
        if isinstance(self._call, Child):
            self._call.kill()

    def unload(self) -> None:
        call, self._call, self._recent = self._call, None, []
        if call:
            call.close()

    def explain(self, error: BaseException) -> str:
        """A line for the player. The first unforeseen error also goes to the log, with its traceback."""
        if isinstance(error, ArcadeError) and not isinstance(error, ChildError):
            return str(error)
        if not self._logged and not isinstance(error, ChildError):
            self._logged = True
            log.error("The %s model failed", self.model.name, exc_info=error)
        return f"The {self.model.name} model failed: {describe_error(error)}"

    def _report(self, text: str, fraction: float | None) -> None:
        self.progress = (text, fraction)

    def _run(self, inputs: list[Any]) -> list[Answer]:
        if not inputs:
            return []
        try:
            assert self._call
            outputs, self.device, self.gpu_fault = self._call(inputs)
        except BaseException as error:  # Even SystemExit: a lane must outlive its model.
            self.crashed = isinstance(error, ChildError)
            if len(inputs) == 1 or self.crashed:
                return [Answer(error=self.explain(error))] * len(inputs)
            return [self._run([value])[0] for value in inputs]  # One bad input must not fail its neighbours.
        return [Answer(output) for output in outputs]


def _same_frame(a: Request, b: Request) -> bool:
    return a.queue is not b.queue and abs(a.stamp - b.stamp) < SAME_FRAME_S and _same(a.value, b.value)


def _same(a: Any, b: Any) -> bool:
    """The same object, or tuples of the same objects and numbers. Pixels are never compared."""
    if a is b:
        return True
    if isinstance(a, tuple) and isinstance(b, tuple):
        return len(a) == len(b) and all(map(_same, a, b))
    return type(a) is type(b) and isinstance(a, int | float | str) and a == b
