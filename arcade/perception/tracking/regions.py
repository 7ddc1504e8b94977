"""Turned square regions of a picture, and the way between a picture and a region's crop."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np
import numpy.typing as npt

from arcade.devices.pixels import Pixels
from arcade.perception.pose.types import Floats


@dataclass(frozen=True)
class Region:
    """In the picture's pixels. It may reach beyond the picture."""

    x: float
    y: float
    side: float
    angle: float = 0.0  # Radians, clockwise on the screen.

    @classmethod
    def around(cls, picture: Pixels) -> Self:
        """The smallest upright region that holds the whole picture."""
        height, width = picture.shape[:2]
        return cls(width / 2, height / 2, max(width, height))

    @cached_property
    def axes(self) -> Floats:
        """(2, 2): the crop's right and down as unit vectors in the picture, one a row."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return np.array([[cos, sin], [-sin, cos]], np.float32)

    def paste(self, crop: Pixels, size: tuple[int, int]) -> Pixels:
        """A black picture of `size` (width, height), with a crop put back where it came from."""
        return cv2.warpAffine(crop, self.matrix(len(crop)), size)

    def to_picture(self, points: Floats) -> Floats:
        """(..., 2) points as fractions of the crop, in the picture's pixels."""
        return (points - 0.5) @ (self.axes * self.side) + np.array([self.x, self.y], np.float32)

    def to_crop(self, points: Floats) -> Floats:
        """(..., 2) points in the picture's pixels, as fractions of the crop."""
        return ((points - (self.x, self.y)) @ self.axes.T / self.side + 0.5).astype(np.float32)

    def unturn(self, vectors: Floats) -> Floats:
        """(n, 3) vectors along the crop's axes, along the picture's."""
        return np.concatenate([vectors[:, :2] @ self.axes, vectors[:, 2:]], axis=1)

    def matrix(self, crop_side: int) -> npt.NDArray[np.float64]:
        """(2, 3): from a crop's pixels to the picture's."""
        cos, sin = self.side * math.cos(self.angle), self.side * math.sin(self.angle)
        return np.array(
            [
                [cos / crop_side, -sin / crop_side, self.x - (cos - sin) / 2],
                [sin / crop_side, cos / crop_side, self.y - (sin + cos) / 2],
            ]
        )


def crop_all(picture: Pixels, regions: Sequence[Region], side: int, border: int = cv2.BORDER_REPLICATE) -> Pixels:
    """(regions, side, side, 3): a batch for a network."""
    crops = np.empty((len(regions), side, side, 3), np.uint8)
    for region, crop in zip(regions, crops, strict=True):
        cv2.warpAffine(
            picture, region.matrix(side), (side, side), crop, cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, border
        )
    return crops


def lean(base: Floats, tip: Floats) -> float:
    """The angle of a region in whose crop `tip` lies straight above `base`."""
    return math.atan2(tip[0] - base[0], base[1] - tip[1])
