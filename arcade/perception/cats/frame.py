"""Fits a drawing on any page into the networks' square frame, and puts the result back where it was drawn."""

from dataclasses import dataclass

import cv2
import numpy as np

from arcade.perception.cats.layout import DRAWING_PX, SIDE_PX, disc
from arcade.perception.pictures import Pixels

INK_LEVEL = 60
WIDEST_STROKE_PX = 9  # In the frame. The layout network has seen none wider.


@dataclass(frozen=True)
class Frame:
    """A square of the page, in its pixels. It may reach beyond the page."""

    left: int
    top: int
    side: int

    @staticmethod
    def around(ink: Pixels) -> "Frame | None":
        """None for a blank page."""
        left, top, width, height = cv2.boundingRect((ink > INK_LEVEL).view(np.uint8))
        if not width:
            return None
        side = round(max(width, height, 12) * SIDE_PX / DRAWING_PX)
        return Frame(left + (width - side) // 2, top + (height - side) // 2, side)

    def cut(self, ink: Pixels) -> Pixels:
        """(256, 256) ink, with strokes of an ordinary width whatever the pen."""
        shift = np.array([[1, 0, -self.left], [0, 1, -self.top]], np.float32)
        square = cv2.warpAffine(ink, shift, (self.side, self.side), flags=cv2.INTER_NEAREST)
        square = cv2.resize(
            square, (SIDE_PX, SIDE_PX), interpolation=cv2.INTER_AREA if self.side > SIDE_PX else cv2.INTER_LINEAR
        )
        level = min(110, 90 * SIDE_PX / self.side)
        strokes = cv2.compare(square, level, cv2.CMP_GT)
        rim = cv2.subtract(strokes, cv2.erode(strokes, disc(3)))
        width_px = 2 * cv2.countNonZero(strokes) / max(1, cv2.countNonZero(rim))
        if width_px > 4 * WIDEST_STROKE_PX:  # A solid shape.
            return cv2.dilate(rim, disc(3))
        if width_px > WIDEST_STROKE_PX:
            middles = cv2.ximgproc.thinning(np.ascontiguousarray(strokes[::2, ::2]))
            return cv2.compare(cv2.resize(middles, (SIDE_PX, SIDE_PX)), 40, cv2.CMP_GT)
        return cv2.addWeighted(square, 150 / level, square, 0, -25)

    def paste(self, picture: Pixels, page_shape: tuple[int, ...]) -> Pixels:
        """The frame's (256, 256, 3) picture on a white page of this (height, width)."""
        scaled = cv2.resize(
            picture, (self.side, self.side), interpolation=cv2.INTER_AREA if self.side < 200 else cv2.INTER_CUBIC
        )
        page = np.full((*page_shape, 3), 255, np.uint8)
        top, left = max(self.top, 0), max(self.left, 0)
        window = page[top : self.top + self.side, left : self.left + self.side]
        window[:] = scaled[top - self.top :, left - self.left :][: window.shape[0], : window.shape[1]]
        return page
