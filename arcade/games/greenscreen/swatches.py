"""The buttons that choose a backdrop, each a small picture of it."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from arcade.games.greenscreen.backdrops import CLEAR, Backdrop
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Point, Rect, fade
from arcade.perception.cutout import Cutout
from arcade.ui import theme
from arcade.ui.widgets import Widget

_CHECKS = (58 + 26 * (np.indices((24, 32)).sum(axis=0) % 2))[:, :, None].repeat(3, axis=2).astype(np.uint8)
_SMUDGE = np.array(
    [[(150, 130, 170), (226, 196, 168), (110, 140, 190)], [(70, 60, 110), (150, 104, 120), (64, 86, 120)]], np.uint8
)
BLANK = Cutout(0, np.zeros((480, 640, 3), np.uint8), _SMUDGE[:, :, 0], _SMUDGE, _SMUDGE, None)
"""What a backdrop is given while there is no picture."""


def draw_checks(canvas: Canvas, rect: Rect, side: float) -> None:
    """The usual sign of transparency."""
    part = Rect(0, 0, min(rect.w / side / 32, 1), min(rect.h / side / 24, 1))
    canvas.image(_CHECKS, rect, part=part, opaque=True, smooth=False)


@dataclass(eq=False)
class Swatch(Widget):
    backdrop: Backdrop | None  # None until the player has dropped a file.
    on_press: Callable[["Swatch"], object]
    chosen: bool = False

    def press(self, at: Point | None) -> None:
        self.on_press(self)

    def draw(self, canvas: Canvas) -> None:
        layer = canvas.bake(self, self.rect, self._paint, self.backdrop)
        canvas.image(layer, self.rect, radius=9)
        at = self.rect.centre[0], self.rect.bottom - 9.5
        canvas.text(self.label, at, 12, theme.TEXT, align="centre", weight="bold", max_width=self.rect.w - 6)
        if self.chosen or self.glow:
            colour = self.accent if self.chosen else fade(theme.TEXT, self.glow)
            canvas.rect(self.rect.inset(-3), colour, 12, outline=3 if self.chosen else 2)

    def _paint(self, canvas: Canvas) -> None:
        rect = self.rect
        if self.backdrop is None:
            canvas.clear(theme.RAISED)
            canvas.text("+", rect.at(0.5, 0.36), 26, theme.MUTED, align="centre", weight="bold")
        elif self.backdrop is CLEAR:
            draw_checks(canvas, rect, 10)
        else:
            self.backdrop.paint(canvas, rect, BLANK, 0, draft=False)
        canvas.rect(Rect(rect.x, rect.bottom - 19, rect.w, 19), fade(theme.NIGHT, 0.62))
