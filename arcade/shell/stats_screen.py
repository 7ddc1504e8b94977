"""The latest runs, and how quick each was."""

from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from arcade.devices.input import Input
from arcade.game import Game, Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.shell import timings
from arcade.stats import runs
from arcade.stats.summary import summarise_file
from arcade.ui import theme
from arcade.ui.widgets import Button, Form

_SHOWN = 9
_DETAIL = Rect(284, theme.BODY.y, 652, theme.BODY.h)


class StatsScreen(Game):
    help = (("Up, down", "Choose a run"),)

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        *cells, last = Rect(theme.MARGIN, theme.BODY.y, 244, theme.BODY.h).grid(1, _SHOWN + 1, 7)
        self._runs = {
            Button(at, f"{run.game}   {run.ended:%a %H:%M}", partial(self._show, run.path)): run.path
            for at, run in zip(cells, runs.latest(), strict=False)
        }
        self.form = Form([*self._runs, Button(last, "Back", host.leave)], host.audio)
        self._reader = ThreadPoolExecutor(1)
        self._shown: tuple[Path, Future[dict[str, Any]]] | None = None
        if self._runs:
            self._show(next(iter(self._runs.values())))

    def _show(self, path: Path) -> None:
        if self._shown and self._shown[0] == path:
            return
        self._shown = path, self._reader.submit(summarise_file, path)
        for button, its_path in self._runs.items():
            button.filled = its_path == path

    def update(self, input: Input) -> None:
        self.form.update(input)
        if input.actions and isinstance(focus := self.form.focus, Button) and focus in self._runs:
            self._show(self._runs[focus])

    @property
    def still(self) -> bool:
        return self.form.still and (self._shown is None or self._shown[1].done())

    def close(self) -> None:
        self._reader.shutdown(wait=False, cancel_futures=True)

    def draw(self, canvas: Canvas, blend: float) -> None:
        theme.page(canvas, "Stats", theme.LIME, "Every play records its frame times and each request's latency")
        self.form.draw(canvas)
        theme.panel(canvas, _DETAIL)
        inside = _DETAIL.inset(22)
        if self._shown is None:
            canvas.paragraph("Nothing here yet. Play a game, then come back.", inside, 18, theme.MUTED)
            return
        path, reading = self._shown
        if not reading.done() or reading.exception():
            canvas.paragraph(str(reading.exception()) if reading.done() else "Reading…", inside, 18, theme.MUTED)
            return
        summary = reading.result()
        timings.draw(canvas, summary, inside, 16)
        self._draw_bars(canvas, summary, inside._replace(y=inside.y + timings.height(summary, 16) - 16))
        command = f'For plots, CSV and traces: arcade stats "{path}"'
        canvas.paragraph(command, Rect(inside.x, inside.bottom - 26, inside.w, 36), 12, theme.MUTED)

    def _draw_bars(self, canvas: Canvas, summary: dict[str, Any], rect: Rect) -> None:
        ages = {name: stream["age_ms"] for name, stream in list(summary["streams"].items())[:5]}
        longest = max((age["p95"] for age in ages.values()), default=0) or 1
        for row, (name, age) in enumerate(ages.items()):
            y, colour = rect.y + row * 22, theme.ACCENTS[row + 1]
            canvas.text(name, (rect.x, y), 13, colour, weight="bold", max_width=80)
            theme.bar(canvas, Rect(rect.x + 84, y - 5, rect.w - 270, 10), age["p95"] / longest, colour)
            canvas.text(f"p95 {age['p95']:.0f} ms to the screen", (rect.right, y), 13, theme.TEXT, align="right")
