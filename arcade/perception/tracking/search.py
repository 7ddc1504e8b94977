"""Decides when and where the detector looks, as it costs more than following a subject does."""

import math

import cv2

from arcade.devices.pixels import Pixels
from arcade.perception.tracking.regions import Region

_EAGER_S = 0.5  # For this long after a loss, or the start, the search is more frequent.
_EAGER_GAP_S = 0.06
_GAP_S = 0.3  # Between searches while someone else is being followed.
_UNCHANGED_GAP_S = 0.5  # Between searches of an empty picture in which nothing moves.
_THUMBNAIL_SIZE = (48, 36)
_CHANGED_LEVELS = 12


class Search:
    """With `halves`, every other search is of one end of a wide picture, where a small subject is larger."""

    def __init__(self, halves: bool) -> None:
        self._halves = halves
        self._turn = 0
        self._wanted_s = 0.0
        self._waited_s = math.inf
        self._searched: Pixels | None = None  # A thumbnail of the picture that was last searched.

    def rest(self) -> None:
        """Everyone is found."""
        self._turn, self._wanted_s, self._waited_s = 0, 0.0, math.inf

    def window(self, picture: Pixels, step_s: float, followed: list[Region]) -> Region | None:
        """Where to look for someone who is missing from this frame, or None to leave it for a later one."""
        self._wanted_s += step_s
        self._waited_s += step_s
        eager = self._wanted_s < _EAGER_S
        if followed:
            if self._waited_s < (_EAGER_GAP_S if eager else _GAP_S):
                return None
            self._searched = None
        else:
            thumbnail = _thumbnail(picture)
            if not eager and self._waited_s < _UNCHANGED_GAP_S and not self._differs(thumbnail):
                return None
            self._searched = thumbnail
        windows = self._windows(picture, followed)
        self._turn, self._waited_s = self._turn + 1, 0.0
        return windows[(self._turn - 1) % len(windows)]

    def _differs(self, thumbnail: Pixels) -> bool:
        return self._searched is None or cv2.norm(thumbnail, self._searched, cv2.NORM_INF) > _CHANGED_LEVELS

    def _windows(self, picture: Pixels, followed: list[Region]) -> list[Region]:
        height, width = picture.shape[:2]
        whole = Region.around(picture)
        if not self._halves or width <= height:
            return [whole]
        if followed:
            return [whole, far_end(picture, followed[0].x)]
        return [whole, far_end(picture, width), whole, far_end(picture, 0)]


def far_end(picture: Pixels, x: float) -> Region:
    """The end of a wide picture that lies away from `x`."""
    height, width = picture.shape[:2]
    side = max(height, width / 2)
    return Region(width - side / 2 if x < width / 2 else side / 2, height / 2, side)


def _thumbnail(picture: Pixels) -> Pixels:
    """Each pixel is the mean of 4 x 4 samples, which evens out a camera's noise at any picture size."""
    width, height = _THUMBNAIL_SIZE
    return cv2.resize(cv2.resize(picture, (4 * width, 4 * height)), _THUMBNAIL_SIZE, interpolation=cv2.INTER_AREA)
