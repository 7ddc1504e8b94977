"""What the shell draws over every game: messages, loading, help, live timings and the fade in."""

from typing import Any

import numpy as np

from arcade.game import TICK_S, Game, Host
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import SCREEN, WIDTH, Rect, clamp, ease, fade
from arcade.shell import timings
from arcade.ui import theme

_FADE_S = 0.2
_TIMINGS_EVERY_TICKS = 15
_TIMINGS = Rect(WIDTH - 412, 8, 404, 0)
_SHELL_HELP = (("Esc", "Back"), ("F3", "Live timings"), ("F9", "Sound on or off"), ("F11", "Full screen"))


class Overlay:
    def __init__(self) -> None:
        self.show_help = False
        self.show_timings = False
        self.message = ""
        self._message_age_s = self._message_life_s = 0.0
        self._ticks = 0
        self.fading = False
        self._live: dict[str, Any] | None = None

    def toast(self, message: str) -> None:
        self.message, self._message_age_s, self._message_life_s = message, 0.0, 2 + len(message) / 18

    def begin_visit(self, fade_in: bool) -> None:
        self.show_help, self._ticks, self.fading, self._live = False, 0, fade_in, None

    @property
    def still(self) -> bool:
        return not (self.fading or self.message or self.show_timings)

    def update(self, host: Host) -> None:
        if self.show_timings and (self._live is None or self._ticks % _TIMINGS_EVERY_TICKS == 0):
            self._live = host.recorder.live()
        self._ticks += 1
        self.fading &= self._ticks * TICK_S < _FADE_S
        self._message_age_s += TICK_S
        if self._message_age_s > self._message_life_s:
            self.message = ""

    def draw(self, canvas: Canvas, game: Game) -> None:
        if self.fading:
            canvas.rect(SCREEN.inset(-4), fade(theme.NIGHT, 1 - ease(self._ticks * TICK_S / _FADE_S)))
        if progress := game.host.scheduler.progress:
            self._draw_progress(canvas, *progress)
        if self.show_help:
            self._draw_help(canvas, [*game.help, *_SHELL_HELP])
        if self.show_timings and self._live:
            self._draw_timings(canvas, self._live, game.host)
        if self.message:
            self._draw_message(canvas)

    def _draw_progress(self, canvas: Canvas, text: str, share: float | None) -> None:
        box = Rect.around((WIDTH / 2, 34), clamp(fonts.text_width(text, 14) + 48, 260, 800), 46)
        theme.panel(canvas, box, theme.VIOLET)
        canvas.text(text, box.at(0.5, 0.38), 14, theme.TEXT, align="centre", max_width=box.w - 24)
        track = Rect(box.x + 18, box.bottom - 14, box.w - 36, 4)
        theme.bar(canvas, track, share or 0, theme.VIOLET)
        if share is None:
            sweep = abs(self._ticks % 80 / 40 - 1)
            canvas.rect(Rect(track.x + sweep * (track.w - 50), track.y, 50, 4), theme.VIOLET, 2)

    def _draw_message(self, canvas: Canvas) -> None:
        lines = fonts.wrap(self.message, 760, 16)[:5]
        shown = ease(min(self._message_age_s, self._message_life_s - self._message_age_s) / _FADE_S)
        width, height = max(fonts.text_width(line, 16) for line in lines) + 40, len(lines) * 22 + 20
        box = Rect((WIDTH - width) / 2, 528 - height + 12 * (1 - shown), width, height)
        with canvas.moved(opacity=shown):
            canvas.rect(box, theme.TEXT, theme.RADIUS)
            for row, line in enumerate(lines):
                canvas.text(line, (WIDTH / 2, box.y + 21 + row * 22), 16, theme.INK, align="centre")

    def _draw_help(self, canvas: Canvas, rows: list[tuple[str, str]]) -> None:
        step = min(28, 430 / len(rows))
        box, size = Rect.around(SCREEN.centre, 800, 90 + step * len(rows)), min(15, step * 0.65)

        def paint(canvas: Canvas) -> None:
            theme.panel(canvas, box, theme.VIOLET)
            canvas.text("How to play", (WIDTH / 2, box.y + 36), 26, theme.TEXT, align="centre", weight="display")
            for row, (key, effect) in enumerate(rows):
                y = box.y + 72 + step * (row + 0.3)
                canvas.text(key, (box.x + 290, y), size, theme.GOLD, align="right", weight="bold", max_width=275)
                canvas.text(effect, (box.x + 310, y), size, theme.TEXT, max_width=475)

        canvas.cached("help", box, paint)

    def _draw_timings(self, canvas: Canvas, live: dict[str, Any], host: Host) -> None:
        box = _TIMINGS._replace(h=timings.height(live, 11) + 84)

        def paint(canvas: Canvas) -> None:
            canvas.clear(theme.PANEL)
            timings.draw(canvas, live, box.inset(10), 11)
            graph, budget_ms = Rect(box.x + 10, box.bottom - 62, box.w - 20, 52), 1000 / host.scheduler.target_fps
            canvas.rect(graph, theme.NIGHT, 4)
            canvas.line(graph.at(0, 0.6), graph.at(1, 0.6), theme.LINE, 1)
            canvas.text(f"{budget_ms:.1f} ms", graph.at(0.01, 0.8), 10, theme.MUTED)
            if len(frames_ms := np.array(host.recorder.recent_frames_ms())):
                xs = graph.right - np.arange(len(frames_ms))[::-1] * graph.w / 240
                ys = graph.bottom - graph.h * np.minimum(frames_ms / budget_ms * 0.4, 1)
                canvas.polyline(np.c_[xs, ys], theme.LIME, 1.2)

        canvas.cached("timings", box, paint, version=self._ticks // _TIMINGS_EVERY_TICKS, opaque=True)
