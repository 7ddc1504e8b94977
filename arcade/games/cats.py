"""Draw on the left, and a cat appears on the right while the pen is still moving."""

import random
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count
from pathlib import Path

import cv2
import numpy as np

from arcade.devices.input import Input
from arcade.game import Game, Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, fade
from arcade.inference.requests import Model, Priority
from arcade.inference.runtime import Runtime
from arcade.perception.cats.painter import CatPainter, Sketch
from arcade.perception.cats.starters import starters
from arcade.perception.pictures import Pixels
from arcade.perception.strokes import Drawing
from arcade.ui import theme
from arcade.ui.pad import Pad
from arcade.ui.pad_ink import fitted, page_of
from arcade.ui.saving import save_png
from arcade.ui.widgets import Button, Form

ACCENT = theme.CORAL
PAPER = Rect(24, 64, 392, 392)
EASEL = Rect(428, 64, 392, 392)
COATS = Rect(832, 64, 104, 272)
PICTURE_PX = 392
SWATCH_PX = 96
FADE_TICKS = 10
DEMO_REST_TICKS = 50


@dataclass(eq=False)
class Card(Button):
    """A button that shows a picture, or a drawing."""

    picture: Pixels | None = None
    drawing: Drawing = field(default_factory=list)

    def draw(self, canvas: Canvas) -> None:
        canvas.cached(self, self.rect, self._paint)
        if self.filled or self.glow:
            ring = self.accent if self.filled else fade(theme.TEXT, self.glow)
            canvas.rect(self.rect.inset(-2.5), ring, 10, outline=3)

    def _paint(self, canvas: Canvas) -> None:
        canvas.rect(self.rect, theme.RAISED, 8)
        if self.picture is not None:
            canvas.image(self.picture, self.rect, radius=8)
        for stroke in fitted(self.drawing, self.rect.inset(6)):
            canvas.polyline(stroke, theme.TEXT, 1.2)


class Fade:
    """A picture that glides to each new one from wherever it is, so that results never flicker."""

    def __init__(self, picture: Pixels) -> None:
        self.shown = self.goal = picture
        self._ticks_left = 0

    def aim(self, goal: Pixels) -> None:
        self.goal, self._ticks_left = goal, FADE_TICKS

    def update(self) -> None:
        if self._ticks_left:
            share = 2 / (self._ticks_left + 1)
            self.shown = cv2.addWeighted(self.shown, 1 - share, self.goal, share, 0)
            self._ticks_left -= 1


class Cats(Game):
    help = (
        ("Draw", "A head with ears, or a whole cat"),
        ("1 to 0", "Choose a coat"),
        ("Space", "Surprise me"),
        ("N", "The next starter sketch"),
        ("Ctrl+S", "Save the cat; with Shift, beside its sketch"),
        *Pad.help,
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pad = Pad(host, PAPER, "cats")
        self.cat = Fade(np.full((PICTURE_PX, PICTURE_PX, 3), 255, np.uint8))
        self.sketch = Sketch(self.pad.ink(PICTURE_PX))
        self.painted = self.sketch  # The sketch of the latest cat.
        self._starters = list(starters().items())
        self._turns = count()
        self._random = random.Random(0 if host.options.demo else random.getrandbits(64))
        self._rest_ticks = DEMO_REST_TICKS
        self._swatches: dict[str, Pixels] = {}
        self._coats: list[Card] = []
        self._sketches = [
            Card(cell, name, partial(self.pad.start_from, drawing), accent=ACCENT, drawing=drawing)
            for cell, (name, drawing) in zip(Rect(EASEL.x, 470, EASEL.w, 44).grid(8, 1, 6), self._starters, strict=True)
        ]
        surprise, save, both = Rect(COATS.x, 348, COATS.w, 108).grid(1, 3, 6)
        self._surprise = Button(surprise, "Surprise me", self._surprise_me, key="space", accent=ACCENT, size=14)
        self._saves = [
            Button(save, "Save cat", self._save_cat, key="ctrl+s", accent=ACCENT, size=14, enabled=False),
            Button(both, "Save both", self._save_both, key="ctrl+shift+s", accent=ACCENT, size=14, enabled=False),
        ]
        tools = self.pad.tools(Rect(PAPER.x, 470, PAPER.w, 44), ACCENT)
        self.form = Form([*tools, *self._sketches, self._surprise, *self._saves], host.audio, focus_first=False)
        self.stream = host.stream(Model("cat", self._load), 30, Priority.URGENT, 70)

    def _load(self, runtime: Runtime) -> CatPainter:
        """Runs on a lane. The coats' buttons show the model's own work, so they are painted here."""
        model = self.host.options.model
        painter = CatPainter(runtime, Path(model) if model else None)
        ink = page_of(dict(self._starters)["Kitten"])
        self._swatches = {
            coat.name: cv2.resize(
                painter([Sketch(ink, index)])[0], (SWATCH_PX, SWATCH_PX), interpolation=cv2.INTER_AREA
            )
            for index, coat in enumerate(painter.coats)
        }
        return painter

    def update(self, input: Input) -> None:
        if self._swatches and not self._coats:
            self._add_coats()
        before = self.sketch
        self.form.update(input)
        if input.chord("n"):
            self.pad.start_from(self._starters[next(self._turns) % len(self._starters)][1])
        if self.host.options.demo and self._coats:
            self._play_demo()
        self.pad.update(input)
        if self.pad.changed:
            self.sketch = replace(self.sketch, ink=self.pad.ink(PICTURE_PX))
        if self.sketch is not before:
            self.stream.submit(self.sketch, self.pad.stamp if self.pad.changed else None)
        if result := self.stream.take():
            self.painted = result.input
            self.cat.aim(result.value)
            for button in self._saves:
                button.enabled = bool(self.painted.ink.any())
        self.cat.update()
        self._surprise.filled = self.sketch.surprise is not None
        for index, card in enumerate(self._coats):
            card.filled = index == self.sketch.coat and not self._surprise.filled

    def draw(self, canvas: Canvas, blend: float) -> None:
        theme.page(canvas, "Sketch to Cat", ACCENT, "Draw a cat, or drop in a picture of a sketch.  F1: help")
        self.pad.draw(canvas, "Draw a cat here")
        canvas.rect(EASEL, theme.PAPER, theme.RADIUS, outline=6)
        margin = 4 / EASEL.w
        canvas.image(self.cat.shown, EASEL.inset(4), part=Rect(0, 0, 1, 1).inset(margin), opaque=True)
        self.form.draw(canvas)
        chosen = next((card for card in self._coats if card.filled), self._surprise)
        named = self.form.focus if isinstance(self.form.focus, Card) else chosen
        if self._coats:
            label = f"No. {self.sketch.surprise}" if named is self._surprise else named.label
            canvas.text(
                label, (COATS.centre[0], 492), 15, theme.MUTED, align="centre", weight="bold", max_width=COATS.w
            )

    def close(self) -> None:
        self.pad.close()

    def _add_coats(self) -> None:
        self._coats = [
            Card(cell, name, partial(self._choose, index), picture, key=str((index + 1) % 10), accent=ACCENT)
            for index, (cell, (name, picture)) in enumerate(
                zip(COATS.grid(2, 5, 6), self._swatches.items(), strict=False)
            )
        ]
        self.form.widgets += self._coats

    def _choose(self, coat: int) -> None:
        if (coat, None) != (self.sketch.coat, self.sketch.surprise):
            self.sketch = replace(self.sketch, coat=coat, surprise=None)

    def _surprise_me(self) -> None:
        """A coat that nobody has seen, on a starter sketch if the page is blank."""
        self.sketch = replace(self.sketch, surprise=self._random.randrange(100_000))
        if not self.pad.drawing:
            self.pad.start_from(self._random.choice(self._starters)[1])

    def _play_demo(self) -> None:
        self._rest_ticks += not self.pad.scripted
        if self._rest_ticks > DEMO_REST_TICKS:
            turn, self._rest_ticks = next(self._turns), 0
            self.pad.reset()
            self._choose(turn * 3 % len(self._coats))
            self.pad.perform(self.pad.fit(self._starters[turn % len(self._starters)][1]))

    def _save_cat(self) -> None:
        save_png(self.host, "cat", self.cat.goal)

    def _save_both(self) -> None:
        save_png(self.host, "sketch-and-cat", np.hstack([np.dstack([255 - self.painted.ink] * 3), self.cat.goal]))
