"""The game: one screen at a time over a shared camera."""

from arcade.devices.input import Input
from arcade.game import Game, Host
from arcade.games.poses.booth import Booth, Screen
from arcade.games.poses.lobby import Lobby
from arcade.games.poses.play import Play
from arcade.gfx.canvas import Canvas


class PoseMatch(Game):
    help = (
        ("Strike the pose", "Fit through the hole. Three crashes end the run."),
        ("Your limbs", "Green fits, yellow is close, and hollow red is far off."),
        ("Three in a row", "Raises your multiplier, up to five."),
        ("Raise one hand", "Point at a button, and hold still to press it."),
        ("Space, or walk away", "Pause."),
        ("R", "Record a pose, in Record your own poses."),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.booth = Booth(host)
        self.screen: Screen = Play(self.booth) if host.options.demo else Lobby(self.booth, self._show)

    def _show(self, screen: Screen) -> None:
        self.screen.close()
        self.screen = screen

    def update(self, input: Input) -> None:
        self.booth.watch.update(self.booth.seated)
        if self.screen.done:
            self._show(Lobby(self.booth, self._show))
        self.screen.update(input)

    def draw(self, canvas: Canvas, blend: float) -> None:
        self.screen.draw(canvas, blend)

    def back(self) -> bool:
        if isinstance(self.screen, Lobby) or self.host.options.demo:
            return False
        self.screen.back()
        return True

    def close(self) -> None:
        self.screen.close()
