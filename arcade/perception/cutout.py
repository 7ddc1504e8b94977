"""Turns the pose network's masks into a steady matte, with the colours that a shader needs to refine its edge."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arcade.devices.pixels import Pixels, shrunk
from arcade.inference.runtime import Runtime
from arcade.perception.pose.tracker import make_tracker
from arcade.perception.pose.types import Floats

_TRACKED_SIDE, _MATTE_SIDE, _COLOUR_SIDE = 960, 480, 160
_MEMORY_S = 0.15  # Of the matte, where the picture is still.
_NOISE_LEVELS, _MOVED_LEVELS = 3, 14  # Changes in the picture at which that memory starts to go, and is gone.
_EDGE_BLUR = 1 / 300  # Of the longer side: how far the shader may move the edge.
_COLOUR_BLUR = 1 / 55


@dataclass(frozen=True, eq=False)
class Cutout:
    """All but `picture` are smaller copies of the whole picture."""

    t: float
    picture: Pixels
    matte: Pixels  # (h, w): 255 on the people.
    front: Pixels  # (h, w, 3): the people's colours, spread outwards.
    behind: Pixels  # (h, w, 3): the room's colours, spread over the people.
    box: tuple[float, float, float, float] | None  # x, y, width and height of the matte, as fractions.


class Cutter:
    """Takes frames in order, as seconds and RGB pixels. With `stills`, each picture is unrelated to the last."""

    def __init__(self, runtime: Runtime, tracker: str = "arcade", players: int = 1, stills: bool = False) -> None:
        self._tracker = make_tracker(runtime, tracker, players, mask=True, stills=stills)
        self._stills = stills
        self._last: tuple[float, Pixels, Pixels] | None = None  # A time, its small picture, and its mask.

    def __call__(self, batch: Sequence[tuple[float, Pixels]]) -> list[Cutout]:
        return [self._cut(t, picture) for t, picture in batch]

    def _cut(self, t: float, picture: Pixels) -> Cutout:
        tracked = shrunk(picture, _TRACKED_SIDE)
        small = shrunk(tracked, _MATTE_SIDE)
        mask = np.zeros(small.shape[:2], np.uint8)
        for person in self._tracker([(t, tracked)])[0].people:
            assert person.mask is not None
            mask = cv2.add(mask, shrunk(person.mask, _MATTE_SIDE))
        if self._last and not self._stills and self._last[1].shape == small.shape and t > self._last[0]:
            mask = steadied(mask, self._last[2], cv2.absdiff(small, self._last[1]), t - self._last[0])
        self._last = t, small, mask

        height, width = small.shape[:2]
        matte = cv2.GaussianBlur(mask, (0, 0), max(height, width) * _EDGE_BLUR)
        x, y, w, h = cv2.boundingRect(cv2.compare(matte, 16, cv2.CMP_GT))
        colours, share = shrunk(small, _COLOUR_SIDE), shrunk(matte, _COLOUR_SIDE).astype(np.float32) / 255
        front, behind = (_spread(colours, np.square(np.square(weights))) for weights in (share, 1 - share))
        return Cutout(t, picture, matte, front, behind, (x / width, y / height, w / width, h / height) if w else None)


def steadied(mask: Pixels, previous: Pixels, change: Pixels, step_s: float) -> Pixels:
    """Average the mask over time where the picture is still. Where it moves, the new mask counts alone."""
    moved = cv2.blur(cv2.cvtColor(change, cv2.COLOR_RGB2GRAY), (7, 7))
    shares = np.interp(np.arange(256), (_NOISE_LEVELS, _MOVED_LEVELS), (math.exp(-step_s / _MEMORY_S), 0))
    kept = cv2.LUT(moved, shares.astype(np.float32))
    return cv2.blendLinear(previous, mask, kept, 1 - kept)


def _spread(colours: Pixels, weights: Floats) -> Pixels:
    """A weighted blur. Far from any weight it becomes a plain one."""
    weighted = cv2.cvtColor(colours, cv2.COLOR_RGB2RGBA).astype(np.float32)
    weighted *= cv2.merge([weights + 0.002] * 4)
    window = (2 * round(max(weights.shape) * _COLOUR_BLUR) + 1,) * 2
    sums = cv2.blur(cv2.blur(weighted, window), window)
    totals = cv2.merge([cv2.extractChannel(sums, 3)] * 4)
    return cv2.cvtColor(cv2.divide(sums, totals, scale=255, dtype=cv2.CV_8U), cv2.COLOR_RGBA2RGB)
