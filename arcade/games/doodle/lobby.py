"""The first screen: a level to play, or something else to do."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from arcade.games.doodle.examples import examples
from arcade.games.doodle.match import LEVELS, ROUND_S, ROUNDS, Level
from arcade.games.doodle.studio import Screen, Studio
from arcade.games.doodle.views import ACCENT, sketch
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.strokes import Drawing
from arcade.ui import theme
from arcade.ui.widgets import Button, Form

_LOOKS = (("sun", theme.LIME), ("sailboat", theme.GOLD), ("bicycle", theme.PINK))


@dataclass(eq=False)
class _LevelCard(Button):
    blurb: str = ""
    best: float = 0
    drawing: Drawing = field(default_factory=list)

    def draw(self, canvas: Canvas) -> None:
        card = self.rect
        self.draw_plate(canvas)
        sketch(canvas, self.drawing, Rect.around(card.at(0.5, 0.3), 210, 140).inset(-5 * self.glow), self.accent, 5)
        theme.banner(canvas, self.label, card.at(0.5, 0.66), 36, theme.TEXT)
        canvas.text(self.blurb, card.at(0.5, 0.78), 14, theme.MUTED, align="centre", max_width=card.w - 16)
        best = f"Best: {self.best:,.0f}" if self.best else "No score yet"
        canvas.text(best, card.at(0.5, 0.89), 16, self.accent, align="centre", weight="bold")


class Lobby(Screen):
    def __init__(self, studio: Studio, play: Callable[[Level], None], doors: Mapping[str, Callable[[], None]]) -> None:
        studio.pad.air.rest()
        drawings, best = examples(), studio.scores.best
        cells = Rect(24, 120, 912, 328).grid(len(LEVELS), 1, 16)
        cards = [
            _LevelCard(
                cell, level.name, partial(play, level), level.blurb, best.get(level.name, 0), drawings[word], accent=hue
            )
            for cell, level, (word, hue) in zip(cells, LEVELS, _LOOKS, strict=True)
        ]
        buttons = [
            Button(cell, label, action, accent=ACCENT, size=17)
            for cell, (label, action) in zip(Rect(24, 464, 912, 56).grid(len(doors), 1, 16), doors.items(), strict=True)
        ]
        self.form = Form([*cards, *buttons], studio.host.audio)

    def draw(self, canvas: Canvas, blend: float) -> None:
        theme.page(canvas, "Quick Doodle", ACCENT, "F1: help   Esc: menu")
        pitch = (
            f"{ROUNDS} words, {ROUND_S:.0f} seconds each. Draw so that I can guess them: the sooner, the more points."
        )
        canvas.text(pitch, (480, 86), 18, theme.TEXT, align="centre")
        self.form.draw(canvas)
