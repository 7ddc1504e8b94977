"""The screen of "How perfect is your circle?"."""

from itertools import pairwise

from arcade.game import Host
from arcade.games.shapes.circle import SMALLEST_RADIUS, Attempt, judge, verdict
from arcade.games.shapes.whiteboard import ACCENT, PAPER
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, clamp, fade, mix
from arcade.perception.shapes.geometry import to_stroke
from arcade.ui import theme
from arcade.ui.best_scores import BestScores
from arcade.ui.pad import Pad
from arcade.ui.widgets import Widget

_SCORE = "circle"
_AIR = Rect(PAPER.right - 84, 476, 84, 44)
_FAR_MISS = 0.12  # Of the radius.


def _colour(miss: float) -> Colour:
    """Green on the circle, through gold, to pink far from it."""
    share = 2 * clamp(miss / _FAR_MISS)
    hue = mix(theme.LIME, theme.GOLD, share) if share < 1 else mix(theme.GOLD, theme.PINK, share - 1)
    return mix(hue, theme.INK, 0.18)


class Challenge:
    def __init__(self, host: Host, pad: Pad) -> None:
        self.attempt: Attempt | None = None
        self._host = host
        self._pad = pad
        self.scores = BestScores(host, "shapes")
        self._record = False

    def open(self) -> list[Widget]:
        self._pad.open(None)
        self.attempt = None
        return [self._pad.air.button(_AIR, ACCENT)]

    def update(self) -> None:
        pad = self._pad
        if (pad.busy and pad.changed) or pad.finished is not None:
            self.attempt, self._record = judge(pad.drawing[-1], complex(*PAPER.centre)), False
        if pad.finished is not None and self.attempt:
            self._record = not self.attempt.fault and self.scores.submit(_SCORE, self.attempt.score)
            self._host.audio.play("error" if self.attempt.fault else "win" if self._record else "pop")
        if pad.strokes:
            pad.reset()

    def draw(self, canvas: Canvas, blend: float) -> None:
        attempt, drawing = self.attempt, self._pad.busy
        self._pad.draw(canvas)
        canvas.circle(PAPER.centre, 6, theme.INK)
        said, colour = "Draw a circle round the dot, in one stroke", theme.TEXT
        if attempt:
            self._draw_attempt(canvas, attempt, drawing)
        if attempt and attempt.fault and not drawing:
            said, colour = attempt.fault, theme.PINK
        elif attempt and not drawing:
            said, colour = verdict(attempt.score), theme.GOLD
        canvas.text(said, (PAPER.x, 498), 26, colour, weight="display")
        if best := self.scores.best.get(_SCORE):
            said, colour = ("A new best!", theme.LIME) if self._record else (f"Best: {best:.1f}%", theme.MUTED)
            canvas.text(said, (_AIR.x - 20, 498), 20, colour, align="right", weight="bold")

    def _draw_attempt(self, canvas: Canvas, attempt: Attempt, drawing: bool) -> None:
        if not (drawing or attempt.fault):
            with canvas.clipped(PAPER):
                canvas.arc(PAPER.centre, attempt.radius, 1, mix(theme.PAPER, theme.INK, 0.2), 1.5)
        for (start, end), miss in zip(pairwise(to_stroke(attempt.points).tolist()), attempt.misses, strict=False):
            canvas.line(start, end, _colour(float(miss)), 8)
        if attempt.radius >= SMALLEST_RADIUS and (drawing or not attempt.fault):
            x, y = PAPER.centre
            ink = fade(theme.INK, 0.35 if drawing else 1)
            canvas.text(f"{attempt.score:.1f}%", (x, y - 30), 40, ink, align="centre", weight="display")
