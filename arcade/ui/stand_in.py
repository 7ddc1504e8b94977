"""The drawn dancer, who takes the camera's place in a demo that has no picture."""

import time
from collections.abc import Callable

from arcade.devices.camera import STARTING, Frame
from arcade.game import TICK_S, Host
from arcade.perception import dancer


class StandIn:
    def __init__(self, host: Host, submit: Callable[[Frame, float], object]) -> None:
        self.frame: Frame | None = None  # The newest picture, while the dancer stands in.
        self._host = host
        self._submit = submit
        self._ticks = 0

    @property
    def sees(self) -> bool:
        """Whether there are pictures, of either kind."""
        return bool(self.frame or self._host.camera.latest)

    def update(self) -> None:
        self._ticks += 1
        if not self._host.options.demo or self._host.camera.problem in (None, STARTING):
            self.frame = None
        elif self._ticks % 2:
            self.frame = Frame(time.perf_counter(), dancer.picture(self._ticks * TICK_S))
            self._submit(self.frame, self.frame.t)
