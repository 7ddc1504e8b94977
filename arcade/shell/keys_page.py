"""The page of the settings on which each player's keys are chosen."""

from collections.abc import Callable
from functools import partial

from arcade.devices.input import Action, Input
from arcade.devices.sdl import key_label
from arcade.game import Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.settings import CONTROLS, Settings
from arcade.ui import theme
from arcade.ui.widgets import Button, Form

_TAKEN = frozenset({"escape", "return", "f1", "f3", "f9", "f11"})  # The shell's own.
_TABLE = Rect(340, 104, 440, 360)


class KeysPage:
    def __init__(self, host: Host, on_change: Callable[[], object], on_done: Callable[[], object]) -> None:
        self._host, self._on_change = host, on_change
        self.waiting: tuple[int, str] | None = None  # The player and the control that get the next key.
        slots = [(player, control) for control in CONTROLS for player in (0, 1)]
        self.buttons = {
            slot: Button(cell, "", partial(setattr, self, "waiting", slot), accent=theme.PLAYERS[slot[0]])
            for slot, cell in zip(slots, _TABLE.grid(2, len(CONTROLS), 8), strict=True)
        }
        left, right = _TABLE._replace(y=480, h=40).grid(2, gap=8)
        ends = Button(left, "Restore the defaults", self._restore), Button(right, "Done", on_done, filled=True)
        self.form = Form([*self.buttons.values(), *ends], host.audio)
        self._relabel()

    def update(self, input: Input) -> None:
        if not self.waiting:
            self.form.update(input)
        elif place := next((place for place in input.places.pressed if place not in _TAKEN), None):
            self._host.settings.bind(*self.waiting, place)
            self.waiting = None
            self._on_change()
        elif input.pointer.pressed or Action.OK in input.actions:
            self.waiting = None
        self._relabel()

    def _restore(self) -> None:
        self._host.settings.keys = Settings().keys
        self._on_change()

    def _relabel(self) -> None:
        for (player, control), button in self.buttons.items():
            button.filled = self.waiting == (player, control)
            button.label = "Press a key…" if button.filled else key_label(self._host.settings.keys[player][control])

    def draw(self, canvas: Canvas) -> None:
        theme.page(canvas, "Fighter keys", theme.CYAN, "Choose a move, then press its new key")
        self.form.draw(canvas)
        for player, colour in enumerate(theme.PLAYERS):
            at = self.buttons[player, CONTROLS[0]].rect.centre[0], _TABLE.y - 20
            canvas.text(f"Player {player + 1}", at, 17, colour, align="centre", weight="bold")
        for control in CONTROLS:
            at = _TABLE.x - 20, self.buttons[0, control].rect.centre[1]
            canvas.text(control.title(), at, 17, theme.TEXT, align="right", weight="bold")
