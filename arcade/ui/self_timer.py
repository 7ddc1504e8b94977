"""A camera's self-timer, for a player who must walk back into the picture after pressing a button."""

import math
from collections.abc import Callable

from arcade.devices.audio import Audio
from arcade.game import TICKS_PER_S
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, fade
from arcade.ui import theme
from arcade.ui.widgets import Toggle

_SECONDS = 3


class SelfTimer:
    """Put `toggle` in the screen's form."""

    def __init__(self, rect: Rect, accent: Colour, audio: Audio) -> None:
        self.toggle = Toggle(rect, f"{_SECONDS} s timer", False, accent=accent, key="t")
        self._audio = audio
        self._action: Callable[[], object] | None = None
        self._ticks = 0

    def start(self, action: Callable[[], object]) -> None:
        """Do that after the count, or at once if the timer is switched off."""
        if self.toggle.value:
            self._action, self._ticks = action, _SECONDS * TICKS_PER_S
        else:
            action()

    def cancel(self) -> bool:
        """True if it was counting."""
        action, self._action = self._action, None
        return action is not None

    def update(self) -> None:
        if action := self._action:
            if not self._ticks:
                self._action = None
                action()
            elif self._ticks % TICKS_PER_S == 0:
                self._audio.play("tick")
            self._ticks -= 1

    def draw(self, canvas: Canvas, at: Point) -> None:
        if self._action:
            seconds = (self._ticks + 1) / TICKS_PER_S
            canvas.circle(at, 62, fade(theme.NIGHT, 0.6))
            canvas.arc(at, 62, seconds % 1, self.toggle.accent, 6)
            theme.banner(canvas, str(math.ceil(seconds)), at, 72, theme.TEXT)
