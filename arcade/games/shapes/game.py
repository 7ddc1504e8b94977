"""One pad, and two things to do on it."""

from functools import partial

from arcade.devices.input import Input
from arcade.game import Game, Host
from arcade.games.shapes.challenge import Challenge
from arcade.games.shapes.demo import rough_drawings
from arcade.games.shapes.whiteboard import ACCENT, PAPER, ColourPad, Whiteboard
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.strokes import Drawing
from arcade.ui import theme
from arcade.ui.pad import Pad
from arcade.ui.widgets import Button, Form

_DEMO_PEN_SPEED = 700


class Shapes(Game):
    help = (
        ("Draw, then rest", "A rough shape turns perfect; undo brings yours back"),
        ("S", "Snapping on or off"),
        ("1, 2", "The whiteboard, the circle challenge"),
        ("Ctrl+S, Ctrl+E", "Save as PNG, as SVG"),
        *Pad.help,
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.pad = ColourPad(host, PAPER)
        self.whiteboard, self.challenge = Whiteboard(host, self.pad), Challenge(host, self.pad)
        first, second = Rect(636, 16, 300, 36).grid(2, 1, 6)
        self._tabs = [
            Button(first, "Whiteboard", partial(self._show, self.whiteboard), key="1", accent=ACCENT),
            Button(second, "Perfect circle", partial(self._show, self.challenge), key="2", accent=ACCENT),
        ]
        self.form = Form([], host.audio, focus_first=False)
        self.mode: Whiteboard | Challenge = self.challenge
        self._script: list[Drawing] = []
        self._show(self.whiteboard)

    def update(self, input: Input) -> None:
        self.form.update(input)
        if self.host.options.demo and self.mode is self.whiteboard:
            self._play_demo()
        self.pad.update(input)
        self.mode.update()

    def draw(self, canvas: Canvas, blend: float) -> None:
        theme.page(canvas, "Shape Snap", ACCENT)
        canvas.text("F1: help", (616, 33), 13, theme.MUTED, align="right")
        self.mode.draw(canvas, blend)
        self.form.draw(canvas)

    def close(self) -> None:
        self.pad.close()

    def _show(self, mode: Whiteboard | Challenge) -> None:
        if mode is not self.mode:
            self.mode, self.form.widgets = mode, [*self._tabs, *mode.open()]
            self._tabs[0].filled, self._tabs[1].filled = mode is self.whiteboard, mode is self.challenge

    def _play_demo(self) -> None:
        if self.pad.scripted or not self.whiteboard.settled:
            return
        if self._script:
            self.pad.perform(self._script.pop(0), _DEMO_PEN_SPEED)
        elif not self.whiteboard.morphs:
            self.pad.reset()
            self._script = rough_drawings(PAPER)
