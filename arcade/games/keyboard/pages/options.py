"""How a profile senses, types and keeps time."""

from functools import partial
from typing import Any

from arcade.games.keyboard.desk import ACCENT, MAIN, Page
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


class Options(Page):
    def widgets(self) -> list[Widget]:
        now, rows = self.watcher.settings, _ROWS
        senses: dict[Sense | None, str] = {None: "auto", **{sense: sense.value for sense in Sense}}
        seconds = partial(Slider, accent=ACCENT, format="{:.1f} s")

        def sets(option: str) -> Any:
            return partial(self._change, option)

        return [
            Choice(rows[0], "Work it by", _METHODS, now.method, sets("method"), accent=ACCENT),
            Choice(rows[1], "Sense", senses, now.sense, sets("sense"), accent=ACCENT),
            Toggle(rows[2], "Word prediction", now.prediction, sets("prediction"), accent=ACCENT),
            seconds(rows[3], "Repeat", now.repeat_s, sets("repeat_s"), low=0.1, high=1.5, step=0.1),
            seconds(rows[4], "Scan", now.scan_s, sets("scan_s"), low=0.6, high=4.0, step=0.2),
            seconds(rows[5], "Dwell click", now.click_s, sets("click_s"), low=0.4, high=3.0, step=0.2),
            Slider(
                rows[6],
                "Pointer speed",
                now.pointer_speed,
                sets("pointer_speed"),
                low=0.4,
                high=3,
                step=0.2,
                accent=ACCENT,
            ),
        ]

    def draw(self, canvas: Canvas) -> None:
        for row, note in zip(_ROWS, _NOTES, strict=True):
            canvas.paragraph(note, Rect(row.right + 16, row.y + 9, MAIN.right - row.right - 16, row.h), 13, theme.MUTED)

    def _change(self, option: str, value: Any) -> None:
        if option == "sense":
            self.desk.edit(lambda profile: profile.configure(sense=value))
        else:
            self.desk.configure(**{option: value})
