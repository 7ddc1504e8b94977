"""Names the pose that you are striking, and records, names and deletes your own."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arcade.devices.input import Input
from arcade.games.poses import figure
from arcade.games.poses.booth import Booth, Screen
from arcade.games.poses.library import BUILT_IN, Pose
from arcade.games.poses.own import MAX_NAME
from arcade.games.poses.stage import SOLO
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Point, Rect
from arcade.perception.posture import Namer, Posture
from arcade.ui import theme
from arcade.ui.camera_view import draw_camera
from arcade.ui.widgets import Button, Form, TextField, Widget

NAMED_ABOVE = 0.6
COUNTDOWN_TICKS = 300  # Time to walk back from the keyboard.
HOLD_TICKS = 40
_STEADY_TICKS = 8  # A new name must last this long before it is shown.
_OWN_BONUS = 1.1  # A pose that you recorded wins over a built-in one that is much the same.

_CAMERA = Rect(752, 24, 184, 138)
_SHELF = Rect(552, 178, 384, 232)
_TILES = _SHELF.grid(4, 2, 8)


@dataclass(eq=False)
class Tile(Widget):
    on_press: Callable[[], object]
    pose: Pose
    chosen: bool

    def press(self, at: Point | None) -> None:
        self.on_press()

    def draw(self, canvas: Canvas) -> None:
        self.draw_plate(canvas, self.chosen)
        x, y, w, h = self.rect
        figure.draw_thumbnail(
            canvas, self.pose.posture, Rect(x, y + 6, w, h - 32), theme.NIGHT if self.chosen else theme.CYAN
        )
        ink = theme.NIGHT if self.chosen else theme.TEXT
        canvas.text(self.label, (x + w / 2, y + h - 13), 12, ink, align="centre", weight="bold", max_width=w - 6)


class Studio(Screen):
    def __init__(self, booth: Booth) -> None:
        super().__init__(booth)
        self.striking = ""
        self._candidate, self._candidate_ticks = "", 0
        self._recording_ticks: int | None = None  # Counts down through the countdown and the hold.
        self._held: list[Posture] = []
        self._chosen: str | None = None
        self._page = 0
        self._record = Button(
            Rect(552, 24, 188, 84), "Record a pose", self._begin, filled=True, accent=theme.PINK, size=21, key="r"
        )
        self._leave = Button(Rect(552, 116, 188, 46), "Back", super().back, size=17)
        self._more = Button(Rect(552, 418, 384, 36), "", self._turn_page)
        self._name = TextField(Rect(552, 468, 256, 48), "Type its name", limit=MAX_NAME, size=18, accent=theme.PINK)
        self._delete = Button(Rect(816, 468, 120, 48), "", self._ask_or_delete, accent=theme.CORAL, size=17)
        self.form = Form([self._record], self.host.audio)
        self._built_in = Namer(BUILT_IN)
        self._choose(None)

    def _choose(self, id: str | None) -> None:
        """Lay the shelf out again, with this pose chosen."""
        poses = self.booth.own.poses
        self._chosen = id if id in poses else None
        self._own = Namer(list(poses.values())) if poses else None
        pages = max(1, -(-len(poses) // len(_TILES)))
        self._page %= pages
        shown = list(reversed(poses))[self._page * len(_TILES) :]
        tiles = [
            Tile(rect, poses[each].name, partial(self._choose, each), poses[each], each == id, accent=theme.PINK)
            for rect, each in zip(_TILES, shown, strict=False)
        ]
        self._more.label, self._more.visible = f"Page {self._page + 1} of {pages}: show the next", pages > 1
        self._name.value = poses[self._chosen].name if self._chosen else ""
        self._name.visible = self._delete.visible = self._chosen is not None
        self._delete.label, self._delete.filled = "Delete", False
        self.form.widgets = [self._record, self._leave, *tiles, self._more, self._name, self._delete]
        if isinstance(self.form.focus, Tile):
            self.form.focus = next((tile for tile in tiles if tile.rect == self.form.focus.rect), self._record)

    def _turn_page(self) -> None:
        self._page += 1
        self._choose(None)

    def _begin(self) -> None:
        if self.host.camera.problem:
            self.host.toast("Recording a pose needs a camera.")
        else:
            self._recording_ticks, self._held = COUNTDOWN_TICKS + HOLD_TICKS, []

    def _ask_or_delete(self) -> None:
        if self._delete.filled and self._chosen:
            with self.host.reporting("Not deleted"):
                self.booth.own.delete(self._chosen)
            self._choose(None)
        else:
            self._delete.label, self._delete.filled = "Really?", True

    def update(self, input: Input) -> None:
        posture = self.booth.watch.performers[self._id].posture
        self._recognise(posture)
        if self._recording_ticks is not None:
            self._recording_ticks -= 1
            self._go_on_recording(self._recording_ticks, posture)
            return
        if self._name.editing and input.pointer.pressed and not self._name.rect.contains(input.pointer.position):
            self.close()  # Before the click can choose another pose.
        typing = self._name.editing
        self.form.update(input)
        if typing and not self._name.editing:
            self.close()

    @property
    def _id(self) -> int:
        """Of two players, the one who is seen."""
        return next((id for id, performer in enumerate(self.booth.watch.performers) if performer.posture), 0)

    def _recognise(self, posture: Posture | None) -> None:
        name = ""
        if posture:
            name, score = self._built_in(posture)
            own_name, own_score = self._own(posture) if self._own else ("", 0)
            name = own_name if own_score * _OWN_BONUS > score else name
            name = name if max(score, own_score) > NAMED_ABOVE else ""
        self._candidate_ticks = self._candidate_ticks + 1 if name == self._candidate else 0
        self._candidate = name
        if self._candidate_ticks == _STEADY_TICKS and name != self.striking:
            self.striking = name
            self.host.audio.play("pop", 0.5 * bool(name))

    def _go_on_recording(self, left: int, posture: Posture | None) -> None:
        if left > HOLD_TICKS and (left - HOLD_TICKS) % 60 == 59:
            self.host.audio.play("tick")
        if left < HOLD_TICKS and posture:
            self._held.append(posture)
        if left:
            return
        self._recording_ticks = None
        if len(self._held) < HOLD_TICKS / 2:
            self.host.toast("I saw no one, so nothing was recorded. Try again.")
            return
        with self.host.reporting("The pose was not saved"):
            self._page = 0
            self._choose(self.booth.own.add(Posture.held(self._held)))
            self.host.audio.play("shutter")
            self._name.value, self._name.editing, self.form.focus = "", True, self._name

    def close(self) -> None:
        """Keep the name that is being typed."""
        self._name.editing, name = False, self._name.value.strip()
        if self._chosen and name not in ("", self.booth.own.poses[self._chosen].name):
            with self.host.reporting("The name was not saved"):
                self.booth.own.rename(self._chosen, name)
        self._choose(self._chosen)

    def back(self) -> None:
        if self._recording_ticks is not None:
            self._recording_ticks = None
        elif self._name.editing:
            self.close()
        else:
            super().back()

    def draw(self, canvas: Canvas, blend: float) -> None:
        booth, x = self.booth, SOLO.lanes[0]
        SOLO.draw(canvas)
        booth.draw_player(canvas, blend, self._id, SOLO.floor(0), smiling=bool(self.striking))
        if self._recording_ticks is None:
            above, words = (
                ("You are striking", self.striking) if self.striking else ("I'll tell you its name", "Strike a pose")
            )
        else:
            seconds = (self._recording_ticks - HOLD_TICKS + 59) // 60
            above, words = "Step back and strike your pose", str(seconds) if seconds > 0 else "Hold it!"
        canvas.text(above, (x, 32), 19, theme.MUTED, align="centre", weight="bold")
        size = int(52 * 500 / max(500, fonts.text_width(words, 52, "display")))
        theme.banner(canvas, words, (x, 78), size, theme.GOLD if self.striking or self._recording_ticks else theme.TEXT)
        if booth.players == 1:
            booth.draw_advice(canvas, (x, 132), 16)
        draw_camera(canvas, self.host, _CAMERA, booth.watch.poses)
        if not booth.own.poses:
            theme.panel(canvas, _SHELF)
            about = (
                "Your poses are kept here, and can come at you as walls. Only the angles are stored, never a picture."
            )
            canvas.paragraph(about, _SHELF.inset(44).moved(0, 22), 18, theme.MUTED, align="centre")
        self.form.draw(canvas)
