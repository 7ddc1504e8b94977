"""The wall's screen: four tiles with their controls, the timeline, and the scheduler's switches."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from arcade.devices.input import Input
from arcade.game import TICK_S, Game, Host
from arcade.games.wall import backdrop, ball, scoreboard, tiles
from arcade.games.wall.backdrop import Patch
from arcade.games.wall.exhibits import Exhibits
from arcade.games.wall.readouts import Readouts
from arcade.games.wall.scoreboard import Switch
from arcade.games.wall.timeline import Timeline
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Point, Rect
from arcade.inference.requests import Priority
from arcade.ui import theme
from arcade.ui.widgets import Choice, Form, Toggle

LOADS = {0: "None", 6: "6 streams", 24: "24 streams", 48: "48 streams"}  # Extra streams.
RATES = {0: "Pause", 5: "5 Hz", 10: "10 Hz", 15: "15 Hz", 30: "30 Hz"}
PRIORITIES: dict[int, str] = {Priority.BACKGROUND: "Low", Priority.NORMAL: "Normal", Priority.URGENT: "Urgent"}
FRAME_RATES = (30, 60, 120, 144)

_TRACK = Rect(226, 16, 700, 30)
_LANES = Rect(24, 312, 681, 176)
_NOTE = Rect(_LANES.x + 12, _LANES.bottom - 39, _LANES.w - 24, 34)


class Wall(Game):
    help = (
        ("Space", "Scheduler off: the game loop then runs the models itself"),
        ("The ball", "It leaves a dot for each frame. A red gap is a stutter"),
        ("L", "Add load: more streams, each asking for 60 answers a second"),
        ("B, F", "Batching on or off; the frame-rate target"),
        ("Under each tile", "Its rate and its priority. Try pose at Low"),
        ("H", "Hold the timeline. Point at a bar to read it"),
        ("Draw, C", "Your own doodle in the third tile; clear it"),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.exhibits = Exhibits(host, tiles.PAPER)
        colours = {feed.stream.name: tile.colour for feed, tile in zip(self.exhibits.feeds, tiles.TILES, strict=True)}
        self.timeline = Timeline(host.recorder, Rect(_NOTE.x, _LANES.y + 12, _NOTE.w, 120), colours)
        self.readouts = Readouts(host, self.exhibits.feeds)
        self._controls = [*self._tile_controls(), *self._scheduler_controls()]
        self.form = Form(self._controls, host.audio, focus_first=False)
        self._now = time.perf_counter()
        self._pointer: Point = (-1, -1)
        self._ran_in_frame = -1

    def update(self, input: Input) -> None:
        scheduler = self.host.scheduler
        self.form.update(input)
        self.exhibits.submit(input)
        if not scheduler.enabled and self._ran_in_frame != scheduler.frames_presented:
            self._ran_in_frame = scheduler.frames_presented  # Once a frame, however many ticks it has to catch up.
            scheduler.run_here()
        self.exhibits.take()
        self._now, self._pointer = time.perf_counter(), input.pointer.position
        self.timeline.update(self._now)
        self.readouts.update(self._now)

    def draw(self, canvas: Canvas, blend: float) -> None:
        backdrop.draw(canvas, self._paint_fixed, self._patches())
        tiles.draw_views(canvas, self.host, self.exhibits)
        early_s = (1 - blend) * TICK_S
        if not self.host.settings.reduced_motion:
            ball.draw(canvas, _TRACK, self.host.recorder.recent_frames(self._now - ball.TRAIL_S), self._now - early_s)
        self.timeline.draw(canvas, self._pointer, early_s)

    def close(self) -> None:
        self.exhibits.pad.close()

    def _paint_fixed(self, canvas: Canvas) -> None:
        theme.page(canvas, "Model Wall", theme.VIOLET)
        for tile in tiles.TILES:
            tile.draw_frame(canvas)
        theme.panel(canvas, _LANES)
        self.timeline.draw_frame(canvas)
        scoreboard.draw_frame(canvas)

    def _patches(self) -> Iterator[Patch]:
        readouts = self.readouts
        for control in self._controls:
            ground = theme.NIGHT if control.rect.y > _LANES.bottom else theme.PANEL
            yield Patch(control.rect.inset(-2.5), ground, (control.value, control.glow), control.draw)
        for tile, rate, cost in zip(tiles.TILES, readouts.rates, readouts.costs, strict=True):
            yield from tile.patches(rate, cost)
        yield from tiles.view_patches(self.exhibits)
        yield from scoreboard.patches(readouts.scores, self.host.scheduler.enabled)
        yield Patch(_NOTE, theme.PANEL, readouts.note, lambda it: it.paragraph(readouts.note, _NOTE, 12, theme.TEXT))

    def _setter(self, change: Callable[[Any], object], comparable: bool = False) -> Callable[[Any], None]:
        def apply(value: Any) -> None:
            change(value)
            self.readouts.restart(time.perf_counter(), comparable)

        return apply

    def _tile_controls(self) -> list[Choice[Any]]:
        controls: list[Choice[Any]] = []
        for tile, feed in zip(tiles.TILES, self.exhibits.feeds, strict=True):
            for rect, name, options in zip(tile.controls, ("rate_hz", "priority"), (RATES, PRIORITIES), strict=True):
                change = self._setter(partial(setattr, feed.stream, name))
                controls.append(
                    Choice(rect, "", options, getattr(feed.stream, name), change, accent=tile.colour, size=12)
                )
        return controls

    def _scheduler_controls(self) -> list[Choice[Any] | Toggle]:
        scheduler = self.host.scheduler
        load, fps, batching, hold = (Rect(x, 496, w, 30) for x, w in ((24, 219), (255, 176), (443, 134), (589, 116)))
        rates = {rate: f"{rate:g}" for rate in sorted({*FRAME_RATES, scheduler.target_fps})}
        style: dict[str, Any] = {"accent": theme.VIOLET, "size": 13}

        def setting(name: str) -> Callable[[Any], None]:
            return self._setter(partial(setattr, scheduler, name), comparable=name == "enabled")

        return [
            Switch(scoreboard.SWITCH, "Scheduler", True, setting("enabled"), key="space"),
            Choice(load, "Load", LOADS, 0, self._setter(self.exhibits.set_load), key="l", **style),
            Choice(fps, "Frame rate", rates, scheduler.target_fps, setting("target_fps"), key="f", **style),
            Toggle(batching, "Batching", True, setting("batching"), key="b", **style),
            Toggle(hold, "Hold", False, partial(setattr, self.timeline, "held"), key="h", **style),
        ]
