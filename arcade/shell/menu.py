"""The front of the arcade: a card for each game."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from arcade.devices.input import Input
from arcade.game import TICK_S, Game, Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import SCREEN, WIDTH, Point, Rect, ease, fade, mix
from arcade.shell import catalog, emblems
from arcade.shell.hand_steering import HandSteering
from arcade.ui import theme
from arcade.ui.widgets import Button, Form, Widget

_CARDS = Rect(32, 106, 896, 338)
_SWING_S = 2.4  # A newly chosen card moves for this long; then the menu rests, and so does the CPU.


@dataclass(eq=False)
class Card(Widget):
    entry: catalog.Entry
    on_press: Callable[[catalog.Entry], object]
    swing: float = 0.0

    def press(self, at: Point | None) -> None:
        self.on_press(self.entry)

    def draw(self, canvas: Canvas) -> None:
        """The card at rest is part of the menu's baked backdrop."""
        if self.glow:
            lift = ease(self.glow)
            self.paint(canvas, self.rect.inset(-4 * lift), lift)

    def paint(self, canvas: Canvas, rect: Rect, lift: float) -> None:
        emblem, accent = emblems.EMBLEMS.get(self.entry.id, (emblems.add_on, theme.CYAN))
        if lift:
            canvas.rect(rect.inset(-5), fade(accent, 0.55 * lift), 20, outline=9, blur=12, glow=True)
        canvas.rect(rect, mix(theme.RAISED, accent, 0.12 + 0.14 * lift), 14, to=theme.PANEL)
        canvas.rect(rect, mix(theme.LINE, accent, lift), 14, outline=1 + 1.5 * lift)
        with canvas.moved(*rect.at(0.5, 0.36), scale=min(rect.w / 168, rect.h / 160)):
            emblem(canvas, self.swing * lift)
        x, y = self.rect.at(0.5, 1)
        canvas.text(self.label, (x, y - 37), 17, theme.TEXT, align="centre", weight="bold", max_width=rect.w - 12)
        canvas.text(self.entry.uses, (x, y - 17), 12, mix(theme.MUTED, accent, lift), align="centre")


@dataclass(frozen=True)
class Doors:
    """Where the menu leads."""

    play: Callable[[catalog.Entry], object]
    stats: Callable[[], object]
    settings: Callable[[], object]
    quit: Callable[[], object]


class Menu(Game):
    help = (
        ("Arrows, mouse or gamepad", "Choose a game"),
        ("Enter, click or A", "Play"),
        ("H", "Switch the camera on, raise one hand and hold it over a card"),
    )

    def __init__(self, host: Host, doors: Doors, chosen: str | None = None, by_hand: bool = False) -> None:
        super().__init__(host)
        entries = catalog.entries()
        rows = max(2, math.ceil(len(entries) / 7))
        cells = _CARDS.grid(math.ceil(len(entries) / rows), rows, 14)
        self.cards = [Card(cell, entry.title, entry, doors.play) for cell, entry in zip(cells, entries, strict=False)]
        exits = {"By hand": self._switch_hand, "Stats": doors.stats, "Settings": doors.settings, "Quit": doors.quit}
        places = Rect(564, 38, 364, 34).grid(4, gap=8)
        self.buttons = [Button(at, *way, size=14) for at, way in zip(places, exits.items(), strict=True)]
        self.form = Form([*self.cards, *self.buttons], host.audio)
        self.form.focus = next((card for card in self.cards if card.entry.id == chosen), self.form.focus)
        self._focused_s = 0.0
        self.buttons[0].key = "h"
        self.hand: HandSteering | None = None
        if by_hand:
            self._switch_hand()

    def _switch_hand(self) -> None:
        if self.hand:
            self.hand.close()
        self.hand = None if self.hand else HandSteering(self.host)
        self.buttons[0].filled = self.hand is not None

    def update(self, input: Input) -> None:
        before = self.form.focus
        if self.hand:
            self.hand.steer(self.form, input)
        else:
            self.form.update(input)
        if self.hand and self.hand.abandoned:
            self._switch_hand()
        self._focused_s = self._focused_s + TICK_S if self.form.focus is before else 0.0
        if isinstance(card := self.form.focus, Card) and not self.host.settings.reduced_motion:
            share = min(self._focused_s / _SWING_S, 1)
            card.swing = math.sin(share * math.tau * 3) * (1 - share**2)

    def back(self) -> bool:
        self.form.focus = self.buttons[-1]
        return True

    @property
    def still(self) -> bool:
        return self.form.still and self._focused_s > _SWING_S and not self.hand

    def draw(self, canvas: Canvas, blend: float) -> None:
        canvas.cached("menu", SCREEN, self._paint_backdrop, opaque=True)
        self.form.draw(canvas)
        if isinstance(card := self.form.focus, Card):
            colour = fade(theme.TEXT, ease(card.glow))
            canvas.text(card.entry.blurb, (WIDTH / 2, 482), 19, colour, align="centre", weight="bold", max_width=900)
        if self.hand:
            self.hand.draw(canvas)

    def _paint_backdrop(self, canvas: Canvas) -> None:
        canvas.shader("menu", SCREEN, opaque=True)
        x = 32.0
        for word, colour in (("NEURAL", theme.CYAN), ("ARCADE", theme.PINK)):
            canvas.rect(Rect(x + 10, 42, 190, 26), fade(colour, 0.22), 13, blur=70, glow=True)
            canvas.text(word, (x + 3, 58), 50, mix(colour, theme.NIGHT, 0.65), weight="display")
            x += canvas.text(word, (x, 55), 50, colour, weight="display") + 14
        for card in self.cards:
            card.paint(canvas, card.rect, 0)
        hint = "F1 help   ·   F3 timings   ·   F11 full screen   ·   Your camera's pictures stay on this machine"
        canvas.text(hint, (WIDTH / 2, 518), 12, theme.MUTED, align="centre")
