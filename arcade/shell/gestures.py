"""Lets the profile given with --profile work any game or menu."""

from arcade.devices.input import Input
from arcade.game import Game
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import HEIGHT, Rect
from arcade.perception.teach.profile import Profile
from arcade.ui import theme
from arcade.ui.taught import badges
from arcade.ui.taught.steering import Steering
from arcade.ui.taught.watcher import Watcher


class Gestures:
    def __init__(self, game: Game) -> None:
        assert game.host.options.profile
        self._host = game.host
        self.steering = Steering(Watcher(game.host, Profile.open(game.host.options.profile)))

    def apply(self, input: Input) -> None:
        self.steering.sense(input)
        self.steering.navigate(input)

    def draw(self, canvas: Canvas) -> None:
        """A strip in the bottom corner: what each gesture does, and what is seen now."""
        rows, camera = badges.legend(self.steering), self._host.camera
        seen = "no camera" if camera.problem else self.steering.watcher.verdict.label or "none of these"
        strip = Rect(4, HEIGHT - 16, 104 + sum(34 + fonts.text_width(effect, 12) for _, effect in rows), 16)
        canvas.rect(strip, theme.PANEL, 8)
        x, y = strip.x + 98, strip.centre[1]
        canvas.text(seen, (strip.x + 10, y), 12, theme.TEXT, weight="bold", max_width=84)
        for name, effect in rows:
            x += badges.draw_legend_entry(canvas, self.steering, name, effect, (x, y))
        self.steering.draw_pointer(canvas)

    def close(self) -> None:
        self.steering.watcher.close()
