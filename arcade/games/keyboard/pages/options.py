"""How a profile senses, types and keeps time."""

from functools import partial
from typing import Any

from arcade.devices.input import Input
from arcade.game import TICK_S
from arcade.games.keyboard.desk import ACCENT, MAIN, Desk, Page
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.teach.types import Method, Sense
from arcade.ui import theme
from arcade.ui.widgets import Choice, Slider, Toggle, Widget

_ROWS = Rect(MAIN.x, MAIN.y, 420, MAIN.h).grid(1, 7, 14)
_METHODS = {Method.gestures: "gestures", Method.scanning: "scanning", Method.pointer: "head pointer"}
_NOTES = (
    "Scanning needs a single gesture, and the head pointer none.",
    "Auto tests each sense on your examples, and takes the clearest.",
    "Offers words, and gives likely keys the fewest gestures.",
    "How often a held gesture counts again.",
    "How long scanning stays on each choice.",
    "How long the head pointer rests before it clicks.",
    "How far the pointer goes for a turn of the head.",
)


_TRIAL_S = 15


class Options(Page):
    """A sense that was chosen by gesture is on trial: if it cannot see the gestures, nobody could change it back."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._proven: Sense | None = None
        self._trial_s: float | None = None

    def widgets(self) -> list[Widget]:
        now, rows = self.watcher.settings, _ROWS
        senses: dict[Sense | None, str] = {None: "auto", **{sense: sense.value for sense in Sense}}
        slider = partial(Slider, accent=ACCENT)
        seconds = partial(slider, format="{:.1f} s")

        def sets(option: str) -> Any:
            return partial(self._change, option)

        return [
            Choice(rows[0], "Work it by", _METHODS, now.method, sets("method"), accent=ACCENT),
            Choice(rows[1], "Sense", senses, now.sense, self._try_sense, accent=ACCENT),
            Toggle(rows[2], "Word prediction", now.prediction, sets("prediction"), accent=ACCENT),
            seconds(rows[3], "Repeat", now.repeat_s, sets("repeat_s"), low=0.1, high=1.5, step=0.1),
            seconds(rows[4], "Scan", now.scan_s, sets("scan_s"), low=0.6, high=4.0, step=0.2),
            seconds(rows[5], "Dwell click", now.click_s, sets("click_s"), low=0.4, high=3.0, step=0.2),
            slider(rows[6], "Pointer speed", now.pointer_speed, sets("pointer_speed"), low=0.4, high=3, step=0.2),
        ]

    def update(self, input: Input) -> None:
        steering = self.desk.steering
        if (input.gestures.pressed and self._trial_s) or steering.hands_on or steering.method is Method.pointer:
            self._trial_s = None
        elif self._trial_s is not None and not self.watcher.learning:
            self._trial_s += TICK_S
            if self._trial_s > _TRIAL_S:
                self._trial_s = None
                self.host.toast(f"No gesture was seen, so the sense is {self._proven or 'auto'} again.")
                self._sense(self._proven)

    def draw(self, canvas: Canvas) -> None:
        for row, note in zip(_ROWS, _NOTES, strict=True):
            colour = theme.MUTED
            if row is _ROWS[1] and self._trial_s is not None:
                note, colour = (
                    f"Make any gesture within {_TRIAL_S - self._trial_s:.0f} s to keep this sense.",
                    theme.GOLD,
                )
            canvas.paragraph(note, Rect(row.right + 16, row.y + 9, MAIN.right - row.right - 16, row.h), 13, colour)

    def _change(self, option: str, value: Any) -> None:
        self.desk.configure(**{option: value})

    def _try_sense(self, sense: Sense | None) -> None:
        self._proven, self._trial_s = self.watcher.settings.sense, 0.0
        self._sense(sense)

    def _sense(self, sense: Sense | None) -> None:
        self.desk.edit(lambda profile: profile.configure(sense=sense))
