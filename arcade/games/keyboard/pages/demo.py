"""A scripted typist, who shows how the gestures reach the keys."""

from arcade.devices.input import Input
from arcade.games.keyboard.board import Board
from arcade.games.keyboard.desk import MAIN, Desk, Page
from arcade.games.keyboard.typing.effort import next_key
from arcade.games.keyboard.typing.typist import Typist
from arcade.gfx.canvas import Canvas
from arcade.ui import theme
from arcade.ui.taught.badges import draw_badge

_TEXT = "I am typing this with my head. It takes only three gestures, and the keyboard knows what I want to say."
_GESTURE_TICKS = 24


class Demo(Page):
    tabbed = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.listening = True
        self.board = Board(desk, Typist(desk.predictor))
        self._ticks = 0
        self._made: list[int] = []

    def update(self, input: Input) -> None:
        board, typist = self.board, self.board.typist
        board.update(Input(), listening=True)
        self._ticks += 1
        if self._ticks % _GESTURE_TICKS:
            return
        if not (wanted := next_key(typist, _TEXT)):
            typist.clear()
            return
        self._made = [*self._made[-15:], typist.remaining(wanted)[0]]
        if key := board.choose(self._made[-1]):
            board.press(key)

    def draw(self, canvas: Canvas) -> None:
        self.board.draw(canvas, True, "")
        x, y = MAIN.x + 4, MAIN.y + 16
        x += 26 + canvas.text("A demo, with scripted gestures:", (x, y), 15, theme.MUTED, weight="bold")
        for step, branch in enumerate(self._made):
            radius = 13 if step == len(self._made) - 1 else 9
            draw_badge(canvas, self.board.branches[branch], (x + 27 * step, y), radius, theme.ACCENTS[branch])
