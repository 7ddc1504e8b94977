"""The moment in which rough strokes slide into their perfect shape, and its name appears."""

import numpy as np

from arcade.games.shapes.marks import colour_of
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, clamp, ease, fade, mix
from arcade.perception.shapes.geometry import spaced, to_stroke
from arcade.perception.strokes import Drawing, Stroke, bounds
from arcade.ui import theme

SLIDE_TICKS = 16
NAME_TICKS = 90


class Morph:
    def __init__(self, rough: Drawing, perfect: Stroke, name: str, at_once: bool) -> None:
        self.perfect = perfect
        self.name = name
        self.ticks = SLIDE_TICKS if at_once else 0
        outline = spaced(perfect, 400)
        self._runs = [spaced(stroke, 90) for stroke in rough]
        self._goals = [outline[np.abs(run[:, None] - outline).argmin(axis=1)] for run in self._runs]

    @property
    def sliding(self) -> bool:
        return self.ticks < SLIDE_TICKS

    def draw(self, canvas: Canvas, blend: float, paper: Rect, pen_width: float) -> None:
        ticks, colour = self.ticks + blend, colour_of(self.perfect)
        if self.sliding:
            share = ease(ticks / SLIDE_TICKS)
            for run, goal in zip(self._runs, self._goals, strict=True):
                canvas.polyline(to_stroke(run + (goal - run) * share), mix(theme.INK, colour, share), pen_width)
        (left, top), (width, height) = (it.tolist() for it in bounds([self.perfect]))
        at = clamp(left + width / 2, paper.x + 54, paper.right - 54), min(top + height + 22, paper.bottom - 18)
        opacity = clamp(min(ticks, NAME_TICKS - ticks) / 12)
        canvas.rect(Rect.around(at, 96, 24), fade(theme.NIGHT, opacity), 12)
        canvas.text(self.name, at, 14, fade(theme.TEXT, opacity), align="centre", weight="bold")
