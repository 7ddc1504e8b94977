"""What a doodle says about its cat, and how the doodle is shown to the network that reads it."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any, TypeVar

import cv2
import numpy as np
import numpy.typing as npt

from arcade.perception.pictures import Pixels

Floats = npt.NDArray[np.floating[Any]]  # float32, wherever it is a picture.
Number = TypeVar("Number", bound=np.number[Any])

SIDE_PX = 256  # The frame that the networks work in.
DRAWING_PX = 216  # A drawing's longer side in that frame. The rest is room for ears and fur.
LAYOUT_PX = 96
GUIDE_PX = SIDE_PX // 2
PLAIN_EYE = 0.1  # The eye size of a drawing that shows none.


class Mark(IntEnum):
    """Landmarks of a head. Left and right are the picture's."""

    LEFT_EYE = 0
    RIGHT_EYE = 1
    NOSE = 2
    CHIN = 3
    CROWN = 4
    LEFT_CHEEK = 5
    RIGHT_CHEEK = 6
    LEFT_EAR_OUTER = 7
    LEFT_EAR_TIP = 8
    LEFT_EAR_INNER = 9
    RIGHT_EAR_OUTER = 10
    RIGHT_EAR_TIP = 11
    RIGHT_EAR_INNER = 12


@dataclass(frozen=True)
class Face:
    marks: Floats  # (13, 2) x, y in the frame's pixels, in the order of `Mark`.
    eye_size: float = PLAIN_EYE  # A drawn eye's radius over half the head's width.
    shut: tuple[float, float] = (0.0, 0.0)  # The left and right eye: 0 open, 1 shut.
    smile: float = 0.0  # -1 a frown, 1 a smile.


def disc(diameter_px: int) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (diameter_px, diameter_px))


def halved(picture: npt.NDArray[Number]) -> npt.NDArray[Number]:
    return cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)


def doubled(picture: Floats) -> Floats:
    return cv2.resize(picture, None, fx=2, fy=2)


def fill_outline(ink: Pixels, gap_px: int) -> Pixels:
    """255 on the ink (0 or 255) and on all that it encloses, once gaps narrower than the odd `gap_px` are closed."""
    walls = cv2.dilate(cv2.copyMakeBorder(ink, *[gap_px] * 4, cv2.BORDER_CONSTANT), disc(gap_px))
    cv2.floodFill(walls, None, (0, 0), 1)
    return cv2.erode(cv2.compare(walls, 1, cv2.CMP_NE), disc(gap_px))[gap_px:-gap_px, gap_px:-gap_px]


def layout_input(ink: Pixels) -> Floats:
    """(2, 96, 96) in 0..1, the ink and its filled outline, from (256, 256) ink."""
    small = cv2.resize(ink, (LAYOUT_PX, LAYOUT_PX), interpolation=cv2.INTER_AREA)
    filled = fill_outline(cv2.compare(small, 40, cv2.CMP_GT), 5)
    return np.stack([small, filled]).astype(np.float32) / 255


@dataclass(frozen=True)
class Layout:
    """Each picture but the whiskers is (128, 128) in 0..1."""

    cat: Floats
    head: Floats  # With the ears.
    whiskers: Pixels  # (256, 256): the strokes that are whiskers.
    creases: Floats  # All other strokes.
    face: Face
