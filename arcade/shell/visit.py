"""One stay in a game or on a screen of the shell, with everything that it holds."""

import ctypes
import gc
import sys
from collections.abc import Callable
from contextlib import ExitStack

from arcade.devices.input import Action, Input
from arcade.game import Game, Host
from arcade.gfx.canvas import Canvas


def give_back_memory() -> None:
    """Free what earlier visits held. glibc would keep each thread's freed memory, and grow with every game."""
    gc.collect()
    if sys.platform == "linux":
        ctypes.CDLL(None).malloc_trim(0)


class Visit:
    def __init__(self, host: Host, make: Callable[[Host], Game]) -> None:
        self.host = host
        self.ready_s: float | None = None  # When its models had loaded.
        self._reported: set[str] = set()
        with ExitStack() as held:
            held.callback(host.close)
            self.game = make(host)
            held.callback(self.game.close)
            self._gestures = None
            if host.options.profile and not self.game.reads_gestures:
                from arcade.shell.gestures import Gestures

                with host.reporting("Gestures are off"):  # The profile may have been deleted since the start.
                    self._gestures = Gestures(self.game)
                    held.callback(self._gestures.close)
            self._held = held.pop_all()

    def sense(self, input: Input) -> None:
        """Add taught gestures to a tick's input."""
        if self._gestures:
            self._gestures.apply(input)

    def update(self, input: Input) -> None:
        if Action.BACK in input.actions:
            input.actions = [action for action in input.actions if action is not Action.BACK]
            if not self.game.back():
                self.host.audio.play("back")
                self.host.leave()
                return
        self.game.update(input)

    def draw(self, canvas: Canvas, blend: float) -> None:
        self.game.draw(canvas, blend)
        if self._gestures:
            self._gestures.draw(canvas)

    @property
    def still(self) -> bool:
        return self.game.still and not self._gestures

    def check(self, now_s: float) -> None:
        """Start the stats once the models are ready, and tell the player of each new fault."""
        if self.ready_s is None and self.host.scheduler.ready:
            self.ready_s = now_s
            self.host.recorder.begin()
        faults = self.faults
        for fault in faults - self._reported:
            self.host.toast(fault)
        self._reported = faults

    @property
    def faults(self) -> set[str]:
        return set(filter(None, (self.host.recorder.error, *(stream.error for stream in self.host.streams))))

    def close(self) -> None:
        self._held.close()
