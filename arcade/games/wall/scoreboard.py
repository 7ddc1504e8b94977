"""The scheduler's switch, over how the wall ran with it on and with it off."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from arcade.games.wall.timeline import LATE
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, fade, mix
from arcade.ui import theme
from arcade.ui.widgets import Toggle

_ROWS = ("Frame rate", "Late frames", "Slowest frame", "Pose to screen")


@dataclass(eq=False)
class Switch(Toggle):
    def draw(self, canvas: Canvas) -> None:
        self.accent = theme.LIME if self.value else LATE
        self.draw_plate(canvas, filled=True)
        title, hint = ("Scheduler on", "off") if self.value else ("Scheduler off", "on")
        canvas.text(title, self.rect.at(0.5, 0.36), 22, theme.NIGHT, align="centre", weight="display")
        hint = f"Space switches it {hint}"
        canvas.text(hint, self.rect.at(0.5, 0.76), 12, fade(theme.NIGHT, 0.8), align="centre", weight="bold")


class Scoreboard:
    def __init__(self, rect: Rect) -> None:
        self.rect = rect
        self.switch_rect = Rect(rect.x + 8, rect.y + 8, rect.w - 16, 54)
        self.columns: dict[bool, tuple[str, ...]] = {}  # By whether the scheduler was on.
        self._rows = Rect(rect.x + 12, rect.y + 90, rect.w - 24, rect.h - 96).grid(1, len(_ROWS))

    def note(self, enabled: bool, live: Mapping[str, Any]) -> None:
        frames, pose = live["frames"], live["streams"].get("pose")
        if frames["count"]:
            self.columns[enabled] = (
                f"{frames['fps']:.0f}",
                f"{frames['late'] / frames['count']:.0%}",
                _duration(frames["frame_ms"]["max"]),
                _duration(pose["age_ms"]["p95"] if pose else 0),
            )

    def draw_frame(self, canvas: Canvas) -> None:
        theme.panel(canvas, self.rect)
        for name, row in zip(_ROWS, self._rows, strict=True):
            canvas.rect(row._replace(h=1), fade(theme.LINE, 0.6))
            canvas.text(name, row.at(0, 0.5), 12, theme.MUTED)

    def draw_figures(self, canvas: Canvas, enabled: bool) -> None:
        for on, right, colour in ((True, 0.72, theme.LIME), (False, 1, LATE)):
            shade = colour if on == enabled else mix(theme.PANEL, colour, 0.65)
            x = self._rows[0].at(right, 0)[0]
            canvas.text("On" if on else "Off", (x, self.rect.y + 78), 12, shade, align="right", weight="bold")
            for row, figure in zip(self._rows, self.columns.get(on, "----"), strict=True):
                canvas.text(figure, (x, row.centre[1]), 14, shade, align="right", weight="bold")


def _duration(ms: float) -> str:
    return "-" if not ms else f"{ms:.0f} ms" if ms < 99.5 else f"{ms / 1000:.1f} s"
