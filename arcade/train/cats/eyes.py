"""Retouches the eyes of the training faces. Most were taken with a flash, and would teach milky pupils."""

import cv2
import numpy as np

from arcade.perception.cats.layout import SIDE_PX, Floats
from arcade.perception.cats.warp import cell_centres

_LEFT_PUPIL = np.s_[138:142, 93:97]  # Where to look for it in the atlas.


def _oval(x: float, y: float, across: float, down: float, softness_px: float) -> Floats:
    """(256, 256, 1): 1 inside."""
    reach = np.linalg.norm((cell_centres() - np.array([x, y])) / [across, down], axis=2, keepdims=True)
    return ((1 - reach) * across / softness_px + 0.5).clip(0, 1).astype(np.float32)


def retouching(average: Floats) -> tuple[Floats, Floats]:
    """`face * keep + add` gives any face of this coat its iris, a dark pupil and a glint."""
    grey = average.max(2)
    dip = cv2.GaussianBlur(grey, (0, 0), 2) - cv2.GaussianBlur(grey, (0, 0), 4)
    y, x = np.add(cv2.minMaxLoc(dip[_LEFT_PUPIL])[2][::-1], [axis.start for axis in _LEFT_PUPIL])
    iris = average[y + 2 : y + 6, [x - 6, x - 5, x + 5, x + 6]].mean((0, 1))
    iris = (iris.mean() + (iris - iris.mean()) * 1.35) * max(1, 0.66 / (iris.max() + 0.02)) ** 0.8
    lit = iris * np.interp(cell_centres()[..., 1:], [y - 8, y + 4], [0.6, 1.08])  # The lid shades it.
    keep, add = np.ones_like(average), np.zeros_like(average)
    for centre in (x, SIDE_PX - 1 - x):
        for share, colour in (
            (0.8 * _oval(centre, y + 0.5, 9, 8, 2.5), lit),
            (_oval(centre, y - 0.5, 4.3, 6.8, 1), 0.025),
            (0.9 * _oval(centre - 2.8, y - 3.6, 1.8, 1.6, 1), 1),
        ):
            keep, add = keep * (1 - share), add + (colour - add) * share
    return keep, add.astype(np.float32)
