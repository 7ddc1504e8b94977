"""A pointer that the head moves, and that clicks where it rests."""

import math

from arcade.devices.input import Input, Pointer
from arcade.game import TICK_S
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import HEIGHT, SCREEN, WIDTH, Point, clamp, fade
from arcade.perception.pose.types import Floats
from arcade.perception.teach.types import Settings
from arcade.perception.tracking.smoothing import OneEuro
from arcade.ui import theme

_GAIN = 900  # A turn of about 15 degrees reaches the edge.
_RESTING_RADIUS = 24


class HeadPointer:
    """It moves as a mouse does, so pushing it against an edge brings it back in line with the head.

    After a click it has to move away before it clicks again: a head at rest presses nothing.
    """

    def __init__(self) -> None:
        self.position: Point = SCREEN.centre
        self._last: Floats | None = None
        self._smooth = OneEuro(rest_hz=1.5, beta=4)
        self._anchor = self.position
        self._dwelt: float | None = None  # As a share of the time to a click.

    def steer(self, input: Input, aim: Floats | None, settings: Settings) -> None:
        """Put it in the mouse's place, unless the mouse is in use."""
        if aim is None or input.pointer.moved or input.pointer.down or input.pointer.released:
            self._last = self._dwelt = None
            return
        smooth = self._smooth(aim, TICK_S)
        if self._last is not None:
            across, down = ((smooth - self._last) * _GAIN * settings.pointer_speed).tolist()
            self.position = clamp(self.position[0] + across, 0, WIDTH), clamp(self.position[1] + down, 0, HEIGHT)
        self._last = smooth
        if math.dist(self.position, self._anchor) > _RESTING_RADIUS:
            self._anchor, self._dwelt = self.position, 0.0
        elif self._dwelt is not None:
            self._dwelt += TICK_S / settings.click_s
        moved = self._dwelt is not None
        if click := (self._dwelt or 0) >= 1:
            self._anchor, self._dwelt = self.position, None
        input.pointer = Pointer(self.position, pressed=click, released=click, moved=moved)

    def draw(self, canvas: Canvas) -> None:
        if self._last is not None:
            canvas.circle(self.position, 17, fade(theme.NIGHT, 0.55))
            canvas.circle(self.position, 5, theme.TEXT)
            canvas.arc(self.position, 14, self._dwelt or 0, theme.GOLD, 4)
