"""What the screens share."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from arcade.devices.input import Input
from arcade.game import TICK_S, Host
from arcade.games.fighter.art import figure
from arcade.games.fighter.art.acting import breathing, fluttering
from arcade.games.fighter.art.anatomy import Costume, Mood
from arcade.games.fighter.art.poses import STANCE, Pose
from arcade.games.fighter.art.scene import draw_shadow
from arcade.games.fighter.art.stages import Detail, Stage, draw_stage, draw_weather
from arcade.games.fighter.controls.seats import Seats
from arcade.games.fighter.rules.bots import Difficulty
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import SCREEN, Point, Rect, fade
from arcade.ui import theme
from arcade.ui.camera_view import draw_camera
from arcade.ui.hand_pointer import HandPointer
from arcade.ui.widgets import Button, Form, Widget

Go = Callable[[], object]
CAMERA_CORNER = Rect(14, 430, 128, 96)


@dataclass
class Table:
    """What lasts from screen to screen."""

    host: Host
    seats: Seats
    difficulty: Difficulty

    @property
    def calm(self) -> bool:
        return self.host.settings.reduced_motion


class Screen:
    def __init__(self, table: Table, on_back: Go) -> None:
        self.table, self.host, self.seats, self.bodies = table, table.host, table.seats, table.seats.bodies
        self.back = on_back
        self.ticks = 0

    def update(self, input: Input) -> None:
        self.ticks += 1

    def draw(self, canvas: Canvas, blend: float) -> None:
        raise NotImplementedError

    def draw_camera(self, canvas: Canvas, rect: Rect = CAMERA_CORNER) -> None:
        if self.bodies.players and self.host.camera.latest:
            draw_camera(canvas, self.host, rect, self.bodies.poses)

    def draw_backdrop(self, canvas: Canvas, stage: Stage, dim: float) -> None:
        """The stage at rest and darkened, as one picture."""

        def paint(canvas: Canvas) -> None:
            draw_stage(canvas, stage, 0, Detail.PLAIN)
            canvas.rect(SCREEN.inset(-4), fade(theme.NIGHT, dim), to=fade(theme.NIGHT, dim * 0.75))

        canvas.cached("fighter backdrop", SCREEN, paint, (stage, dim), opaque=True)
        if not self.table.calm:
            draw_weather(
                canvas, stage, 0, self.ticks * TICK_S, Detail.affordable(canvas, self.host.scheduler.render_scale)
            )

    def draw_posing(
        self,
        canvas: Canvas,
        costume: Costume,
        feet: Point,
        scale: float,
        facing: int,
        pose: Pose = STANCE,
        mood: Mood = Mood.CALM,
    ) -> None:
        ticks = self.ticks + 14 * facing
        draw_shadow(canvas, feet, 110 * scale)
        pieces = figure.assemble(costume, breathing(pose, ticks), mood, fluttering(ticks)).pieces
        figure.draw(canvas, costume, pieces, feet, scale, facing)


class Menu(Screen):
    """A screen of widgets, which a raised hand works too."""

    def __init__(self, table: Table, on_back: Go, widgets: Iterable[Widget]) -> None:
        super().__init__(table, on_back)
        self.form = Form(widgets, table.host.audio)
        self._hand = HandPointer()
        self._light_focus()

    def update(self, input: Input) -> None:
        super().update(input)
        self._hand.steer(self.form, input, self.bodies.poses)
        self._light_focus()

    def _light_focus(self) -> None:
        """From across the room an outline does not show which button is chosen."""
        for widget in self.form.widgets:
            if isinstance(widget, Button):
                widget.filled = widget is self.form.focus

    def draw_form(self, canvas: Canvas) -> None:
        self.form.draw(canvas)
        self._hand.draw(canvas)


def buttons(choices: Mapping[str, Go], area: Rect, across: bool = False) -> list[Widget]:
    """Buttons large enough for a hand to hit from across the room."""
    cells = area.grid(len(choices), 1, 12) if across else area.grid(1, len(choices), 10)
    return [
        Button(cell, label, go, accent=theme.GOLD, size=22)
        for cell, (label, go) in zip(cells, choices.items(), strict=True)
    ]


def seconds(ticks: int | None) -> str:
    return f"{ticks * TICK_S:.1f} s" if ticks else "—"
