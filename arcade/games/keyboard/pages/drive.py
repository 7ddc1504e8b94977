"""Binds gestures to real keys, and arms them."""

from functools import partial
from typing import Any

from arcade.devices.input import Input
from arcade.devices.keys import parse_chord
from arcade.games.keyboard.desk import ACCENT, MAIN, Desk, Page
from arcade.games.keyboard.pages.dialogs import Prompt
from arcade.games.keyboard.pages.picker import Picker
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.teach.types import Gesture, Press
from arcade.ui import theme
from arcade.ui.taught.badges import colour_of, draw_badge
from arcade.ui.widgets import Button, Choice, Slider, Widget

_USUAL_KEYS = ("", "left", "right", "up", "down", "space", "enter", "tab", "esc", "pageup", "pagedown", *"wasd")
_EDITOR = Rect(MAIN.x, 116, 400, 330)
_SUMMARY = Rect(MAIN.x + 414, 116, MAIN.w - 414, 330)
_ARM = Rect(MAIN.x, 460, MAIN.w, 60)
_SUMMARY_ROWS = 7


class Drive(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._picker = Picker()

    @property
    def _gestures(self) -> list[Gesture]:
        return [each for each in self.watcher.gestures if not each.rests]

    def widgets(self) -> list[Widget]:
        desk, gestures = self.desk, self._gestures
        if desk.arming.keys:
            return [Button(_ARM, "Disarm", desk.arming.disarm, accent=theme.CORAL, size=22, filled=True)]
        if not gestures:
            return []
        chosen = desk.chosen if desk.chosen and desk.chosen in gestures else gestures[0]
        bound = any(each.keys for each in gestures)
        label = "Arm: send these keys to other programs"
        arm = Button(_ARM, label, self._arm, accent=theme.CORAL, size=19, enabled=bound, visible=bound)
        return [arm, *self._picker.classes(desk, gestures, chosen), *self._editor(chosen)]

    def _editor(self, gesture: Gesture) -> list[Widget]:
        rows = _EDITOR.grid(1, 6, 8)
        keys = {each: each or "nothing" for each in (*_USUAL_KEYS, gesture.keys)}
        presses = {Press.tap: "tap once", Press.hold: "hold down", Press.repeat: "repeat"}

        def sets(option: str) -> Any:
            return partial(self._change, gesture, option)

        slider = partial(Slider, accent=ACCENT, step=0.05)
        return [
            Choice(rows[0], "Presses", keys, gesture.keys, sets("keys"), accent=ACCENT),
            Button(rows[1], "Another key or chord…", partial(self._ask_keys, gesture), accent=ACCENT),
            Choice(rows[2], "How", presses, gesture.press, sets("press"), accent=ACCENT),
            slider(rows[3], "Threshold", gesture.threshold, sets("threshold"), low=0.4, high=0.95),
            slider(rows[4], "Dwell", gesture.dwell_s, sets("dwell_s"), high=1.5, step=0.1, format="{:.1f} s"),
            slider(rows[5], "Hysteresis", gesture.hysteresis, sets("hysteresis"), high=0.5),
        ]

    def update(self, input: Input) -> None:
        self.listening = self.desk.arming.keys is not None

    def draw(self, canvas: Canvas) -> None:
        gestures, armed = self._gestures, self.desk.arming.keys is not None
        if not gestures:
            text = "Teach a gesture first. Here it can then press a real key, in any program."
            canvas.paragraph(text, MAIN.inset(150), 17, theme.MUTED, align="centre")
            return
        box, size = (Rect(MAIN.x, MAIN.y, MAIN.w, _SUMMARY.bottom - MAIN.y), 20) if armed else (_SUMMARY, 14)
        theme.panel(canvas, box)
        if not any(each.keys for each in gestures):
            canvas.text("Give a gesture a key, and you can arm it here.", _ARM.centre, 16, theme.MUTED, align="centre")
        roles = self.watcher.roles
        shown = sorted(gestures, key=lambda each: not each.keys)[:_SUMMARY_ROWS]
        for gesture, row in zip(shown, box.inset(12).grid(1, _SUMMARY_ROWS), strict=False):
            colour, y = colour_of(gesture.name, roles.branches), row.centre[1]
            if gesture.name == self.desk.steering.held:
                canvas.rect(row, theme.RAISED, 9)
            draw_badge(canvas, gesture.name, (row.x + size + 4, y), size * 0.75, colour)
            name_at = row.x + 2 * size + 10, y
            canvas.text(gesture.name, name_at, size, theme.TEXT, weight="bold", max_width=row.w * 0.34)
            effect = f"{gesture.press} {gesture.keys}" if gesture.keys else "nothing"
            effect = "disarms" if gesture.name == roles.back else effect
            ink = theme.MUTED if effect == "nothing" else colour
            canvas.text(effect, (row.right - 10, y), size, ink, align="right", weight="bold", max_width=row.w * 0.48)

    def _arm(self) -> None:
        with self.host.reporting("Not armed"):
            self.desk.arming.arm(self._gestures)
            self.listening = True

    def _change(self, gesture: Gesture, option: str, value: Any) -> None:
        self.desk.edit(lambda profile: profile.change(gesture.id, **{option: value}), relearn=False)

    def _ask_keys(self, gesture: Gesture) -> None:
        def bind(text: str) -> None:
            self._change(gesture, "keys", "+".join(parse_chord(text)))

        hint = "Write a key or a chord, such as m, f5, alt+tab or ctrl+shift+z."
        self.desk.show(Prompt(self.desk, f"What does {gesture.name} press?", hint, bind))
