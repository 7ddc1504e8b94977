"""What the game's screens share, and what a screen is."""

from arcade.devices.input import Input
from arcade.game import Host
from arcade.games.poses import figure
from arcade.games.poses.library import BUILT_IN, Pose
from arcade.games.poses.own import OwnPoses
from arcade.games.poses.stage import DUO, SOLO, Stage
from arcade.games.poses.watch import Watch
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Point, Rect, fade
from arcade.perception.posture import Match
from arcade.ui import theme
from arcade.ui.best_scores import BestScores

DECKS = {"built-in": "Built-in", "all": "Built-in and mine", "own": "Only mine"}


class Booth:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.watch = Watch(host, host.options.players)
        self.seated = False
        self.deck_name = "built-in"
        self.scores = BestScores(host, "poses")
        self.own = OwnPoses()
        with host.reporting("Your poses were not read"):
            self.own.load()

    @property
    def players(self) -> int:
        return len(self.watch.performers)

    def set_players(self, players: int) -> None:
        self.watch.stream.close()
        self.watch = Watch(self.host, players)

    @property
    def stage(self) -> Stage:
        return SOLO if self.players == 1 else DUO

    @property
    def deck(self) -> list[Pose]:
        own = list(self.own.poses.values())
        return {"built-in": [*BUILT_IN], "all": [*own, *BUILT_IN], "own": own}[self.deck_name]

    @property
    def mode(self) -> str:
        """The name under which a best score is kept."""
        return f"{'seated' if self.seated else 'standing'} {self.deck_name}"

    @property
    def best(self) -> int:
        return round(self.scores.best.get(self.mode, 0))

    def draw_player(
        self, canvas: Canvas, blend: float, id: int, floor: Point, match: Match | None = None, smiling: bool = True
    ) -> None:
        performer = self.watch.performers[id]
        colour = theme.PLAYERS[id] if performer.posture else theme.LINE
        smiling = smiling and performer.posture is not None
        figure.draw_player(canvas, performer.at(blend), self.seated, floor, colour, match, smiling)

    def draw_advice(self, canvas: Canvas, at: Point, size: float = 18) -> None:
        if advice := self.watch.advice(self.seated):
            plate = Rect.around(at, fonts.text_width(advice, size, "bold") + 2 * size, 2 * size)
            canvas.rect(plate, fade(theme.NIGHT, 0.9), size)
            canvas.text(advice, at, size, theme.GOLD, align="centre", weight="bold")


class Screen:
    def __init__(self, booth: Booth) -> None:
        self.booth, self.host = booth, booth.host
        self.done = False  # The lobby takes over.

    def update(self, input: Input) -> None: ...

    def draw(self, canvas: Canvas, blend: float) -> None: ...

    def back(self) -> None:
        self.done = True

    def close(self) -> None:
        """Keep whatever would be lost."""
