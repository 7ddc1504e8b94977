"""The scheduler's switch, over how the wall ran with it on and with it off."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from arcade.games.wall.backdrop import Patch
from arcade.games.wall.readouts import SCORES
from arcade.games.wall.timeline import LATE
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, fade, mix
from arcade.ui import theme
from arcade.ui.widgets import Toggle

PANEL = Rect(717, 312, 219, 214)
SWITCH = Rect(PANEL.x + 8, PANEL.y + 8, PANEL.w - 16, 54)
_TABLE = Rect(PANEL.x + 12, PANEL.y + 90, PANEL.w - 24, 120)
_COLUMNS = Rect(_TABLE.x + 89, _TABLE.y - 22, _TABLE.w - 89, _TABLE.h + 22).grid(2)


@dataclass(eq=False)
class Switch(Toggle):
    def draw(self, canvas: Canvas) -> None:
        canvas.rect(self.rect, theme.LIME if self.value else LATE, theme.RADIUS)
        canvas.rect(self.rect.inset(-2), fade(theme.TEXT, self.glow), theme.RADIUS + 2, outline=2)
        now, other = ("on", "off") if self.value else ("off", "on")
        canvas.text(f"Scheduler {now}", self.rect.at(0.5, 0.36), 22, theme.NIGHT, align="centre", weight="display")
        canvas.text(f"Space switches it {other}", self.rect.at(0.5, 0.76), 12, theme.INK, align="centre", weight="bold")


def draw_frame(canvas: Canvas) -> None:
    theme.panel(canvas, PANEL)
    for name, row in zip(SCORES, _TABLE.grid(1, len(SCORES)), strict=True):
        canvas.rect(row._replace(h=1), theme.RAISED)
        canvas.text(name, row.at(0, 0.5), 12, theme.MUTED)


def patches(scores: Mapping[bool, Sequence[str]], enabled: bool) -> list[Patch]:
    columns = ((on, on == enabled, scores.get(on, "-" * len(SCORES))) for on in (True, False))
    return [
        Patch(rect, theme.PANEL, column, partial(_paint_column, rect, *column))
        for rect, column in zip(_COLUMNS, columns, strict=True)
    ]


def _paint_column(rect: Rect, on: bool, current: bool, figures: Sequence[str], canvas: Canvas) -> None:
    colour = mix(theme.PANEL, theme.LIME if on else LATE, 1 if current else 0.75)
    canvas.text("On" if on else "Off", (rect.right - 1, rect.y + 10), 12, colour, align="right", weight="bold")
    for row, figure in zip(_TABLE.grid(1, len(SCORES)), figures, strict=True):
        canvas.rect(row._replace(h=1), theme.RAISED)
        canvas.text(figure, (rect.right - 1, row.centre[1]), 13, colour, align="right", weight="bold")
