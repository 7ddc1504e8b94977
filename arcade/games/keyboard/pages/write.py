"""Typing: onto the keyboard's own page, or into the program that has the focus."""

import sys
from functools import partial

from arcade.devices.input import Input
from arcade.game import TICKS_PER_S
from arcade.games.keyboard.board import Board
from arcade.games.keyboard.desk import ACCENT, MAIN, Desk, Page
from arcade.games.keyboard.typing.sheet import Sheet, save_text
from arcade.games.keyboard.typing.typist import Command, Typist
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.teach.types import Method
from arcade.ui import clipboard, theme
from arcade.ui.widgets import Button, Widget

_HINTS = {
    Method.gestures: "Find the word or letter that you want, and make the gesture of its first badge. "
    "Carry on until it is typed. Likely keys take the fewest gestures.",
    Method.scanning: "Make your gesture whenever the key that you want is lit. Likely keys light up first.",
    Method.pointer: "Move the pointer with your head, and rest it on a key.",
}
_STOPPED = "Choose Start typing to type with gestures or the arrow keys. The mouse and a real keyboard work too."
_ELSEWHERE = (
    "Give another program the focus. What you type goes there. With no hands: the menu key, then Switch program."
)
_SWITCH = "cmd" if sys.platform == "darwin" else "alt", "tab"
_WORDS_EVERY_TICKS = 30 * TICKS_PER_S


class Write(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._sheet, self._stored = Sheet(), ""
        with self.host.reporting("The page was not read"):
            self._stored = self._sheet.load()
        self.own = Board(desk, Typist(desk.predictor, self._stored))
        self._remote = self.own
        self._ticks = 0

    @property
    def board(self) -> Board:
        return self._remote if self.desk.arming.keys else self.own

    def widgets(self) -> list[Widget]:
        first, second = Rect(MAIN.x, MAIN.y, 150, 32), Rect(MAIN.x + 157, MAIN.y, 260, 32)
        toggle = partial(setattr, self, "listening", not self.listening)
        start = Button(first, "Stop typing" if self.listening else "Start typing", toggle, accent=ACCENT, size=14)
        start.filled = not self.listening
        third = Rect(second.right + 7, MAIN.y, MAIN.right - second.right - 7, 32)
        if keys := self.desk.arming.keys:
            return [
                start,
                Button(second, "Disarm", self.desk.arming.disarm, accent=theme.CORAL, size=14, filled=True),
                Button(third, "Switch program", partial(keys.tap, _SWITCH), accent=ACCENT, size=14),
            ]
        tools = {"Copy": self._copy, "Save": self._save, "Clear": self._clear}
        return [
            start,
            Button(second, "Arm: type into other programs", self._arm, accent=theme.CORAL, size=14),
            *(
                Button(place, *tool, accent=ACCENT, size=14, enabled=bool(self.own.typist.text))
                for place, tool in zip(third.grid(3, gap=7), tools.items(), strict=True)
            ),
        ]

    def update(self, input: Input) -> None:
        board, keys = self.board, self.desk.arming.keys
        if board is self.own and self._remote is not self.own:  # It has been disarmed, and the next gesture is no key.
            self._remote, self.listening = self.own, False
        key = board.update(input, self.listening)
        board.take_text(input)
        if self.listening and "return" in input.keys.pressed:
            key = Command.enter
        if key:
            edit = board.press(key)
            self.listening &= key is not Command.menu
            if keys and any(edit):
                keys.type(edit.text, edit.erase)
        self._store()
        self._ticks += 1
        if self._ticks % _WORDS_EVERY_TICKS == 0:
            self.desk.store_words()

    def _store(self) -> None:
        if (text := self.own.typist.text) != self._stored:
            self._stored = text
            self.desk.later("The page was not saved", partial(self._sheet.store, text))

    def back(self) -> bool:
        was_listening, self.listening = self.listening, False
        return was_listening

    def draw(self, canvas: Canvas) -> None:
        method = self.desk.steering.method
        hint = _HINTS[method] if self.listening or method is Method.pointer else _STOPPED
        self.board.draw(canvas, self.listening, _ELSEWHERE if self.desk.arming.keys else hint)

    def _arm(self) -> None:
        with self.host.reporting("Not armed"):
            self.desk.arming.arm()
            self._remote, self.listening = Board(self.desk, Typist(self.desk.predictor, discreet=True)), True

    def _copy(self) -> None:
        with self.host.reporting("Not copied"):
            clipboard.copy(self.own.typist.text)
            self.host.toast("Copied.")

    def _save(self) -> None:
        with self.host.reporting("Not saved"):
            self.host.toast(f"Saved as {save_text(self.own.typist.text)}")

    def _clear(self) -> None:
        self.own.typist.clear()
        self.host.toast("Cleared. The undo key brings it back.")
