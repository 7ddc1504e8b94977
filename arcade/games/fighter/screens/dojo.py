"""The dojo: a lesson for each move, with what the camera recognised and how fast."""

from arcade.devices.input import Input
from arcade.games.fighter import sounds
from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.art.stages import DOJO
from arcade.games.fighter.controls import wording
from arcade.games.fighter.controls.bodies import Player
from arcade.games.fighter.rules.lessons import REPETITIONS, Course
from arcade.games.fighter.rules.state import Build, Match, Phase, line_up
from arcade.games.fighter.screens.base import Go, Table
from arcade.games.fighter.screens.ring import Breaks, Ring
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WIDTH, Rect, fade
from arcade.ui import theme

BOARD = Rect(16, 10, WIDTH - 32, 108)
CAMERA = Rect(16, 382, 192, 144)
READOUT = Rect(704, 446, 240, 80)


def recognised(player: Player) -> tuple[str, str]:
    """The last move, and how long it took: from the limb setting off, or else from the camera's frame."""
    event = player.latest
    if event is None:
        return "Nothing yet", ""
    name = f"{event.side or ''} {event.move}".strip().capitalize()
    if event.took_s is None:
        return name, f"{player.latest_delay_s * 1000:.0f} ms after the camera saw it"
    return name, f"{(event.took_s + player.latest_delay_s) * 1000:.0f} ms after it set off"


class Dojo(Ring):
    def __init__(self, table: Table, breaks: Breaks) -> None:
        super().__init__(table, breaks, DOJO, Match(line_up(Build(), Build()), phase=Phase.FIGHT))
        self._how = wording.instructions(self.seats, 0, self.host.settings)
        self.course = Course(self._how)
        self.host.audio.music(sounds.tune(DOJO.name))

    def extra_choices(self) -> dict[str, Go]:
        def toggle_boxes() -> None:
            self.scene.show_boxes = not self.scene.show_boxes

        return {
            "Next lesson": self.course.skip,
            f"{'Hide' if self.scene.show_boxes else 'Show'} hit boxes": toggle_boxes,
        }

    def resume(self) -> None:
        """The controls may have changed meanwhile."""
        super().resume()
        how = wording.instructions(self.seats, 0, self.host.settings)
        if how.keys() != self._how.keys():
            self.course = Course(how)
        self._how = how

    def play(self, input: Input) -> None:
        if input.chord("return"):
            self.course.skip()
        self.step([self.seats.intent(0, input, self.match, close_in=False), self.course.partner(self.match)])
        self.scene.cue = f"{self.course.lesson.name.upper()}!" if self.course.lesson else None
        if self.course.mark(self.match):
            self.host.audio.play("win" if self.course.praise_ticks else "ok")

    def draw_play(self, canvas: Canvas, blend: float) -> None:
        course = self.course
        self.scene.draw(canvas, blend, self.host.scheduler.render_scale)
        canvas.cached("fighter lesson", BOARD, self._paint_lesson, (course, course.index, course.successes, self._how))
        if course.praise_ticks:
            shout(canvas, "GOOD!", (WIDTH / 2, 190), 84, theme.LIME)
        self.draw_camera(canvas, CAMERA)
        if player := self.bodies.players.get(0):
            name, delay = recognised(player)
            fresh = player.latest and self.bodies.ticks - player.latest_tick < 30
            canvas.rect(READOUT, fade(theme.NIGHT, 0.88), theme.RADIUS)
            canvas.text("Recognised", READOUT.at(0.5, 0.17), 13, theme.MUTED, align="centre")
            canvas.text(
                name, READOUT.at(0.5, 0.48), 30, theme.LIME if fresh else theme.TEXT, align="centre", weight="display"
            )
            canvas.text(delay, READOUT.at(0.5, 0.82), 15, theme.GOLD, align="centre", weight="bold")

    def _paint_lesson(self, canvas: Canvas) -> None:
        course, lesson = self.course, self.course.lesson
        theme.panel(canvas, BOARD, theme.GOLD)
        leave = "Hold a hand high to pause or skip" if self.bodies.players else "Enter skips, Esc pauses"
        name, how, why = (
            (lesson.name, self._how[lesson.name], lesson.why)
            if lesson
            else ("Free practice", "You are ready for the ladder", "")
        )
        place = f"{course.index + 1} of {len(course.lessons)}   " if lesson else ""
        canvas.text(place + name.upper(), (BOARD.x + 20, BOARD.y + 22), 22, theme.GOLD, weight="display")
        canvas.text(leave, (BOARD.right - 18, BOARD.y + 20), 14, theme.MUTED, align="right")
        canvas.text(how, (BOARD.x + 20, BOARD.y + 56), 34, theme.TEXT, weight="bold", max_width=780)
        canvas.text(why, (BOARD.x + 20, BOARD.y + 89), 17, theme.MUTED)
        for i in range(REPETITIONS if lesson else 0):
            at = BOARD.right - 36 - 44 * (REPETITIONS - 1 - i), BOARD.y + 68
            canvas.circle(
                at, 17, theme.LIME if i < course.successes else theme.LINE, outline=0 if i < course.successes else 3
            )
