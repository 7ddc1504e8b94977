"""The bar that plays and scrubs a take, and shows where the tracking was unsure."""

from dataclasses import dataclass, field

from arcade.game import TICK_S
from arcade.games.mocap.mannequin import GUESSED
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, clamp, mix
from arcade.perception.mocap.take import Take
from arcade.ui import theme
from arcade.ui.widgets import Widget

_CELLS = 60


def clock(seconds: float) -> str:
    minutes, tenths = divmod(int(seconds * 10), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


@dataclass(eq=False)
class Timeline(Widget):
    take: Take = field(default_factory=Take)
    seconds: float = 0.0
    playing: bool = False
    _cells: list[Colour] = field(default_factory=list)

    def load(self, take: Take) -> None:
        self.take, self.seconds, self.playing = take, 0.0, True
        self._cells = [self._colour((n + 0.5) / _CELLS * take.seconds) for n in range(_CELLS)]

    def _colour(self, seconds: float) -> Colour:
        t = self.take.frames[self.take.index(seconds)].t
        stance = self.take.stance(t)
        return mix(GUESSED, self.accent, float(stance.sure.mean()) ** 2) if stance.t == t else theme.NIGHT

    def advance(self) -> None:
        if self.playing:
            self.seconds = self.seconds + TICK_S if self.seconds < self.take.seconds else 0.0

    @property
    def _track(self) -> Rect:
        return Rect(self.rect.x + 52, self.rect.centre[1] - 7, self.rect.w - 184, 14)

    def press(self, at: Point | None) -> None:
        if at is None or at[0] < self._track.x - 10:
            self.playing = not self.playing

    def drag(self, at: Point) -> None:
        if at[0] >= self._track.x - 10:
            self.seconds, self.playing = clamp((at[0] - self._track.x) / self._track.w) * self.take.seconds, False

    def step(self, frames: int) -> None:
        index = min(max(self.take.index(self.seconds) + frames, 0), len(self.take.frames) - 1)
        self.seconds, self.playing = self.take.frames[index].t - self.take.frames[0].t, False

    def nudge(self, step: int) -> bool:
        self.step(step * max(1, len(self.take.frames) // 30))
        return True

    def draw(self, canvas: Canvas) -> None:
        self.draw_plate(canvas)
        x, y, track = self.rect.x + 25, self.rect.centre[1], self._track
        if self.playing:
            for side in (-4, 4):
                canvas.rect(Rect.around((x + side, y), 4, 15), theme.TEXT, 1)
        else:
            canvas.polygon([(x - 5, y - 8), (x + 8, y), (x - 5, y + 8)], theme.TEXT)
        for cell, colour in zip(track.grid(_CELLS, gap=2), self._cells, strict=True):
            canvas.rect(cell, colour, 1.5)
        head = track.at(clamp(self.seconds / max(self.take.seconds, 1e-6)), 0.5)
        canvas.rect(Rect.around(head, 5, 28), theme.TEXT, 2.5)
        times = f"{clock(min(self.seconds, self.take.seconds))} / {clock(self.take.seconds)}"
        canvas.text(times, (track.right + 14, y), 14, theme.TEXT, weight="bold", max_width=114)
