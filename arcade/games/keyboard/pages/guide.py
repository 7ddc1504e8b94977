"""Teaching with no hands: a welcome that a turn of the head accepts, and a countdown for each class."""

import math
from collections.abc import Sequence
from concurrent.futures import Future
from functools import partial

import cv2

from arcade.devices.camera import Frame
from arcade.devices.input import Input
from arcade.game import TICK_S
from arcade.games.keyboard.desk import ACCENT, Desk, Page
from arcade.games.keyboard.sidebar import draw_view
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, clamp
from arcade.perception.teach.profile import Profile, folder, to_jpeg
from arcade.perception.teach.types import is_rest
from arcade.ui import theme
from arcade.ui.taught.badges import colour_of, draw_badge
from arcade.ui.widgets import Button, Widget

FIRST_CLASSES = ("left", "right", "down", "neutral")
COUNTDOWN_S = 3.0
EXAMPLES = 12
EXAMPLE_GAP_S = 0.2

_VIEW = Rect(27, 84, 512, 384)
_WORDS = Rect(572, 84, 364, 384)
_BUTTONS = Rect(_WORDS.x, _WORDS.bottom - 42, _WORDS.w, 42)
_TURN = 0.3
_TURN_HELD_S = 0.4
_TURNS_WITHIN_S = 6.0
_DIRECTIONS = {
    "left": "Turn your head to your left",
    "right": "Turn your head to your right",
    "down": "Look down",
    "up": "Look up",
}


def draw_privacy(canvas: Canvas, rect: Rect) -> None:
    text = f"Teaching stores its example pictures on this machine only, in {folder()}"
    canvas.paragraph(text, rect, 13, theme.MUTED)


class Welcome(Page):
    """Nothing is stored until the user agrees, with a button or by turning the head to one side and the other.

    The head must be near, and face the screen too, so that a passer-by agrees to nothing.
    """

    tabbed = sidebar = gesture_goes_back = False

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._turned: dict[str, float] = {}  # How long ago the head was turned each way.
        self._side: str | None = None
        self._side_s = 0.0

    def widgets(self) -> list[Widget]:
        begin, skip = _BUTTONS.grid(2, gap=10)
        return [
            Button(begin, "Teach now", self._begin, accent=ACCENT, filled=True, enabled=self.desk.has_camera),
            Button(skip, "Skip", partial(self.desk.show, "type"), accent=ACCENT),
        ]

    def update(self, input: Input) -> None:
        turn = self.watcher.reading.turn
        side = None if turn is None else "front" if abs(turn) <= _TURN else "right" if turn > 0 else "left"
        self._side, self._side_s = side, self._side_s + TICK_S if side == self._side else 0.0
        self._turned = {side: age_s + TICK_S for side, age_s in self._turned.items() if age_s < _TURNS_WITHIN_S}
        if side and self._side_s > _TURN_HELD_S:
            if side not in (*self._turned, "front"):
                self.host.audio.play("ok")
            self._turned[side] = 0.0
        if len(self._turned) == 3:
            self._begin()

    def draw(self, canvas: Canvas) -> None:
        draw_view(canvas, self.desk, _VIEW)
        canvas.text("Type with your head", (_WORDS.x, _WORDS.y + 18), 32, ACCENT, weight="display")
        pitch = "Show the camera four poses: left, right, down and at rest. It takes about twenty seconds. "
        pitch += "Afterwards you can teach any gesture of the head, a hand or the body."
        canvas.paragraph(pitch, _WORDS.moved(0, 52), 16, theme.TEXT)
        box = Rect(_WORDS.x, _WORDS.y + 178, _WORDS.w, 146)
        theme.panel(canvas, box)
        if not self.desk.has_camera:
            text = "Teaching needs a camera. Without one, choose Skip and type with the arrow keys or the mouse."
            canvas.paragraph(text, box.inset(24), 16, theme.GOLD, align="centre")
        else:
            turn = self.watcher.reading.turn
            how = (
                "come close and face the screen" if turn is None else "turn your head to one side and then to the other"
            )
            text = f"No hands? To begin, {how}."
            canvas.paragraph(text, box.inset(16), 16, theme.TEXT, align="centre", weight="bold")
            for side, across in (("left", 0.25), ("right", 0.75)):
                draw_badge(canvas, side, box.at(across, 0.72), 22, ACCENT if side in self._turned else theme.LINE)
            lean = clamp((turn or 0) / _TURN, -1, 1)
            canvas.line(box.at(0.34, 0.72), box.at(0.66, 0.72), theme.RAISED, 6)
            canvas.circle(box.at(0.5 + 0.16 * lean, 0.72), 8, theme.TEXT)
        draw_privacy(canvas, Rect(24, 484, 912, 40))

    def _begin(self) -> None:
        self._turned = {}
        self.desk.show(Guide(self.desk, FIRST_CLASSES, first_run=True))


class Guide(Page):
    """Sounds mark each step, because a turned head cannot see the screen. It waits while there is no picture."""

    tabbed = sidebar = gesture_goes_back = False

    def __init__(self, desk: Desk, names: Sequence[str], first_run: bool = False) -> None:
        super().__init__(desk)
        self.listening = True
        self.names = names
        self.step = 0
        self.taken = 0
        self._first_run = first_run
        self._wait_s = COUNTDOWN_S
        self._last: Frame | None = None
        self._saving: Future[bool] | None = None
        self._saved = False

    def widgets(self) -> list[Widget]:
        return [Button(_BUTTONS.grid(3)[1], "Stop", self.back, accent=ACCENT)]

    def back(self) -> bool:
        self.desk.show("teach")
        return True

    def update(self, input: Input) -> None:
        if self._saving and self._saving.done() and not self._saving.result():
            self.back()
            return
        if self.taken == EXAMPLES:
            self._finish()
            return
        frame = self.host.camera.latest
        if frame is None:
            self._wait_s = COUNTDOWN_S
            return
        seconds, self._wait_s = math.ceil(self._wait_s), self._wait_s - TICK_S
        if 0 < math.ceil(self._wait_s) < seconds:
            self.host.audio.play("tick")
        if self._wait_s <= 0 and frame is not self._last:
            self._last = frame
            self._take(frame)

    def _take(self, frame: Frame) -> None:
        desk, profile = self.desk, None
        with self.host.reporting("Nothing can be taught"):
            profile = desk.profile()
        if not profile:
            desk.show("teach")
            return
        store = partial(self._store, profile, self.names[self.step], frame)
        self._saving = desk.later("The example was not saved", store)
        self.taken, self._wait_s = self.taken + 1, EXAMPLE_GAP_S
        self.host.audio.play("shutter" if self.taken < EXAMPLES else "win", 0.5)
        if self.taken == EXAMPLES and self.step + 1 < len(self.names):
            self.step, self.taken, self._wait_s = self.step + 1, 0, COUNTDOWN_S + 0.9

    def _finish(self) -> None:
        """Once the last example has been learned: to typing, unless there is something to mend."""
        if self._saved and not self.watcher.learning:
            ready = self._first_run and not (self.watcher.fault or self.watcher.lesson.warnings)
            self.desk.show("type" if ready else "teach")
            self.desk.page.listening = ready
        self._saved = bool(self._saving and self._saving.done())

    def _store(self, profile: Profile, name: str, frame: Frame) -> None:
        profile.add({name: [to_jpeg(cv2.flip(frame.pixels, 1) if profile.settings.mirrored else frame.pixels)]})
        self.watcher.relearn()

    def draw(self, canvas: Canvas) -> None:
        name, x = self.names[self.step], _WORDS.centre[0]
        colour = colour_of(name, FIRST_CLASSES[:3] if self._first_run else self.watcher.roles.branches)
        draw_view(canvas, self.desk, _VIEW)
        if self.taken:
            canvas.rect(_VIEW.inset(-4), colour, 8, outline=5)
        if len(self.names) > 1:
            canvas.text(f"{self.step + 1} of {len(self.names)}", (x, _WORDS.y + 6), 14, theme.MUTED, align="centre")
        canvas.text(name, (x, _WORDS.y + 46), 44, colour, align="centre", weight="display", max_width=_WORDS.w)
        usual = "Rest, and look at the screen" if is_rest(name) else "Make the gesture"
        how = _DIRECTIONS.get(name, usual) if self._first_run else usual
        how = "Done. You can relax." if self.taken == EXAMPLES else how
        canvas.text(how, (x, _WORDS.y + 94), 20, theme.TEXT, align="centre", weight="bold")
        centre = x, _WORDS.y + 194
        canvas.circle(centre, 68, theme.RAISED, outline=10)
        if self.taken:
            canvas.arc(centre, 63, self.taken / EXAMPLES, colour, 10)
            draw_badge(canvas, name, centre, 40, colour)
        else:
            theme.banner(canvas, str(min(max(math.ceil(self._wait_s), 1), 3)), centre, 72, colour)
        advice = "Hold it, and sway a little, until the tune plays." if self.taken else "Get ready…"
        advice = "Learning…" if self.taken == EXAMPLES else advice
        canvas.text(advice, (x, _WORDS.y + 294), 15, theme.MUTED, align="centre")
        draw_privacy(canvas, Rect(24, 484, 912, 40))
