"""Pages that ask one thing and then go back to where they came from."""

from collections.abc import Callable
from functools import partial

from arcade.devices.input import Input
from arcade.errors import ArcadeError, explained
from arcade.game import TICK_S
from arcade.games.keyboard.board import Board
from arcade.games.keyboard.desk import ACCENT, MAIN, Desk, Page
from arcade.games.keyboard.typing.typist import Command, Typist
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.ui import theme
from arcade.ui.widgets import Button, Widget

_BOX = Rect.around(MAIN.at(0.5, 0.45), 560, 240)
BUTTON = Rect.around(_BOX.at(0.5, 0.8), 180, 42)
_WAKE_TIMES = 3
_WAKE_WITHIN_S = 5.0


class Dialog(Page):
    tabbed = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._before = desk.page

    def back(self) -> bool:
        self.desk.show(self._before)
        return True

    def draw_box(self, canvas: Canvas, title: str, text: str) -> None:
        theme.panel(canvas, _BOX, ACCENT)
        at = _BOX.at(0.5, 0.2)
        canvas.text(title, at, 26, theme.TEXT, align="centre", weight="display", max_width=_BOX.w - 40)
        canvas.paragraph(text, Rect(_BOX.x + 36, _BOX.y + 84, _BOX.w - 72, 70), 16, theme.MUTED, align="centre")


class ConfirmDelete(Dialog):
    def __init__(self, desk: Desk, name: str, delete: Callable[[], object]) -> None:
        super().__init__(desk)
        self._name, self._delete = name, delete

    def widgets(self) -> list[Widget]:
        return [
            Button(BUTTON.moved(-96, 0), "Keep", self.back, accent=ACCENT),
            Button(BUTTON.moved(96, 0), "Delete", lambda: self.back() and self._delete(), accent=theme.CORAL),
        ]

    def draw(self, canvas: Canvas) -> None:
        self.draw_box(canvas, f"Delete {self._name}?", "Its example pictures go too, and cannot be brought back.")


class Paused(Dialog):
    """A rest: gestures do nothing, but for a run of them that nobody makes by chance."""

    gesture_goes_back = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.listening = True
        self._ages_s: list[float] = []

    def widgets(self) -> list[Widget]:
        return [Button(BUTTON, "Carry on", self.back, accent=ACCENT)]

    def update(self, input: Input) -> None:
        window_s = _WAKE_WITHIN_S + _WAKE_TIMES * max((each.dwell_s for each in self.watcher.gestures), default=0)
        self._ages_s = [age_s + TICK_S for age_s in self._ages_s if age_s < window_s]
        if input.gestures.pressed:
            self._ages_s = [*self._ages_s, 0.0] if self.watcher.roles.choose in input.gestures.pressed else []
        if len(self._ages_s) >= _WAKE_TIMES or "return" in input.keys.pressed:
            self.host.audio.play("ok")
            self.back()

    def draw(self, canvas: Canvas) -> None:
        name = self.watcher.roles.choose
        how = f'\nTo carry on, make "{name}" {_WAKE_TIMES} times in a row.' if name else ""
        self.draw_box(canvas, "Paused", f"Gestures do nothing now.{how}")
        for step in range(_WAKE_TIMES if name else 0):
            colour = ACCENT if step < len(self._ages_s) else theme.RAISED
            canvas.circle((BUTTON.centre[0] + 24 * (step - 1), BUTTON.y - 22), 7, colour)


class Prompt(Dialog):
    """A line of text, from the gestures or from a real keyboard. `accept` may refuse it with an `ArcadeError`."""

    def __init__(self, desk: Desk, title: str, hint: str, accept: Callable[[str], object]) -> None:
        super().__init__(desk)
        self.listening = True
        self.board = Board(desk, Typist(desk.predictor, discreet=True))
        self._title, self._hint, self._accept = title, hint, accept

    def widgets(self) -> list[Widget]:
        done, cancel = Rect(MAIN.right - 207, MAIN.y, 207, 32).grid(2, gap=7)
        button = partial(Button, accent=ACCENT, size=14)
        return [button(done, "Done", self._submit, filled=True), button(cancel, "Cancel", self.back)]

    def update(self, input: Input) -> None:
        key = self.board.update(input, listening=True)
        self.board.take_text(input)
        if key is Command.enter or "return" in input.keys.pressed:
            self._submit()
        elif key is Command.menu:
            self.back()
        elif key:
            self.board.press(key)

    def draw(self, canvas: Canvas) -> None:
        at = MAIN.x + 4, MAIN.y + 16
        canvas.text(self._title, at, 18, theme.TEXT, weight="bold", max_width=MAIN.w - 230)
        self.board.draw(canvas, True, f"{self._hint} The enter key accepts it, and the menu key cancels.")

    def _submit(self) -> None:
        try:
            self._accept(self.board.typist.text.strip())
        except (ArcadeError, OSError) as error:
            self.host.toast(explained(error))
        else:
            if self.desk.page is self:
                self.back()
