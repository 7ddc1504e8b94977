"""Follows small movements of the head. Landmarks tremble too much to point with, so they only say where to look."""

import cv2
import numpy as np

from arcade.devices.pixels import Pixels
from arcade.perception.pose.types import Floats

_GRID = np.mgrid[-0.6:0.6:4j, -0.6:0.6:4j].reshape(2, -1).T  # In radii, round the nose.


class Aim:
    """Sums the optical flow of the middle of the face."""

    def __init__(self) -> None:
        self._sum = np.zeros(2, np.float32)
        self._last: tuple[Pixels, Floats] | None = None

    def __call__(self, picture: Pixels, nose: Floats, radius: float) -> Floats:
        """(2,): how far the face has moved to the picture's right and down, in its own radii of about 5 cm."""
        grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
        last, self._last = self._last, (grey, (nose + radius * _GRID).astype(np.float32))
        if last and last[0].shape == grey.shape:
            moved, found, _ = cv2.calcOpticalFlowPyrLK(last[0], grey, last[1], None, maxLevel=2)
            if found.any():
                self._sum = self._sum + np.median((moved - last[1])[found[:, 0] == 1], axis=0) / radius
        return self._sum
