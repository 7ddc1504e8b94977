"""The four models and what they are fed: the camera or a dancer, and a pad on which a pen draws cats."""

import time
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np

from arcade.devices.camera import Frame
from arcade.devices.input import Input
from arcade.devices.pixels import Pixels, shrunk
from arcade.game import TICKS_PER_S, Host
from arcade.games.wall.feeds import Crowd, Feed
from arcade.gfx.geometry import Rect
from arcade.inference.requests import Model, Stream
from arcade.inference.runtime import Runtime
from arcade.perception import dancer
from arcade.perception.cats.painter import CatPainter, Sketch
from arcade.perception.cats.starters import starters
from arcade.perception.doodles.recognizer import Recognizer
from arcade.perception.features import ImageFeatures
from arcade.perception.strokes import Drawing
from arcade.ui.pad import Pad
from arcade.ui.pad_ink import rasterised

_INPUT_EVERY_S = 0.025  # Every second tick, as a 30 fps camera would, and not again in a tick that catches up.
_PICTURE_PX = 240
_CAT_PX = 256
_PEN_SPEED = 300
_REST_TICKS, _PLAYERS_TURN_TICKS = 2 * TICKS_PER_S, 12 * TICKS_PER_S


@dataclass(frozen=True)
class Order:
    """A cat to paint."""

    drawing: Drawing
    paper: Rect
    coat: int


def _load_cat(runtime: Runtime) -> Callable[[Sequence[Order]], list[Pixels]]:
    painter = CatPainter(runtime)
    return lambda batch: painter(
        [Sketch(rasterised(it.drawing, it.paper, _CAT_PX, 2.5), it.coat % len(painter.coats)) for it in batch]
    )


CAT = Model("cat", _load_cat)
DOODLE = Model("doodle", Recognizer)
FEATURES = Model("features", lambda runtime: ImageFeatures(runtime, whole=True))


class Exhibits:
    def __init__(self, host: Host, paper: Rect) -> None:
        self.pose = Feed(host.poses(host.options.players))
        self.features = Feed(host.stream(FEATURES, 15))
        self.doodle = Feed(host.stream(DOODLE, 30))
        self.cat = Feed(host.stream(CAT, 15))
        self.feeds: tuple[Feed[Any, Any], ...] = self.pose, self.features, self.doodle, self.cat
        self.pad = Pad(host, paper, pen_width=2.5)
        self.picture: Frame | None = None  # What the pose tile shows: the camera's frame made small, or the dancer.
        self.dancing = False
        self._small: Frame | None = None
        self.page_version = 0  # Counts the changes to the pad's finished strokes.
        self._host = host
        self._crowds: dict[Crowd[Any, Any], int] = {  # With its sixths of the load.
            Crowd(host.scheduler, CAT, self.cat, copy): 4,
            Crowd(host.scheduler, FEATURES, self.features, np.ndarray.view): 1,
            Crowd(host.scheduler, DOODLE, self.doodle, copy): 1,
        }
        self._starters = list(starters().values())
        self._turns = count()
        self._coat = 0
        self._wait_ticks = 0
        self._players_page = False
        self._fed_at = 0.0
        host.camera.feed(self._shrink)

    @property
    def extras(self) -> list[Stream[Any, Any]]:
        return [stream for crowd in self._crowds for stream in crowd.streams]

    def set_load(self, streams: int) -> None:
        for crowd, sixths in self._crowds.items():
            crowd.resize(streams * sixths // 6)

    def submit(self, input: Input) -> None:
        before = self.pad.strokes
        self._move_pen(input)
        self.page_version += self.pad.strokes is not before
        now, frame = time.perf_counter(), self._small if self._host.camera.latest else None
        self.dancing = frame is None
        if frame:
            self.picture = frame
            if frame.pixels is not self.features.offered:
                self.features.submit(frame.pixels, frame.t)
        elif self.cat.latest and self.cat.latest.value is not self.features.offered:
            self.features.submit(self.cat.latest.value)
        if now - self._fed_at >= _INPUT_EVERY_S:
            self._fed_at = now
            if not frame:
                self.picture = Frame(now, dancer.picture(now, _PICTURE_PX))
                self.pose.submit(self.picture, now)
            # A game would submit only what has changed. Here the models are kept busy on purpose.
            self.doodle.submit(self.pad.drawing)
            self.cat.submit(Order(self.pad.drawing, self.pad.rect, self._coat))
        for crowd in self._crowds:
            crowd.submit()

    def take(self) -> None:
        for feed in self.feeds:
            feed.update()

    def _shrink(self, frame: Frame, stamp: float) -> None:
        """On the camera's thread, so that a frame has only a tile's worth of pixels to upload."""
        self._small = Frame(stamp, shrunk(frame.pixels, 2 * _PICTURE_PX))

    def _move_pen(self, input: Input) -> None:
        """The scripted pen draws one cat after another, and leaves the pad to the player for a while if they draw."""
        if input.pointer.pressed and self.pad.rect.contains(input.pointer.position) and not self._players_page:
            self._players_page = True
            self.pad.reset()
        if input.dropped:
            self._players_page, self._wait_ticks = True, _PLAYERS_TURN_TICKS
        if input.chord("c"):
            self.pad.reset()
        self.pad.update(input)
        if self.pad.busy:
            self._wait_ticks = _PLAYERS_TURN_TICKS if self._players_page else _REST_TICKS
        elif not self.pad.scripted:
            self._wait_ticks -= 1
        if self._wait_ticks < 0:
            turn = next(self._turns)
            self._players_page, self._wait_ticks, self._coat = False, _REST_TICKS, 3 * turn
            self.pad.reset()
            self.pad.perform(self.pad.fit(self._starters[turn % len(self._starters)]), _PEN_SPEED)
