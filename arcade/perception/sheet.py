"""Finds the sheet of paper in a picture that also shows the table, or the window round a canvas."""

from dataclasses import dataclass

import cv2
import numpy as np

from arcade.perception.pictures import Pixels

_SIDE = 128  # Of the picture that is searched.
_MIDDLE = np.s_[_SIDE // 4 : -_SIDE // 4, _SIDE // 4 : -_SIDE // 4]
_LIGHT = (0.33, 1.2)  # How bright paper may be, against its brighter parts. A shadow is within this.
_TINT = 0.09  # How far its shares of red, green and blue may differ from theirs, in all.
_SMALLEST = 0.15  # Of the picture.
_WIDEST_STROKE = 12  # A narrower surround may be a drawn frame.
_MOST_CORNERS = 6  # The picture's edge may cut two of the four off.


@dataclass(frozen=True)
class Sheet:
    box: tuple[slice, slice]  # Of the picture. The other fields are of this part.
    inside: Pixels  # 255 on the sheet, short of its edge.
    picture: Pixels  # RGB, with the paper carried on over the table.


def find_sheet(picture: Pixels) -> Sheet | None:
    """A patch of an RGB picture that has straight sides and the colour of the middle, and is paler than the rest."""
    if min(picture.shape[:2]) < _SIDE:
        return None
    small = cv2.resize(picture, (_SIDE, _SIDE), interpolation=cv2.INTER_NEAREST)
    bare = cv2.medianBlur(small, 7)
    palest = cv2.min(cv2.min(bare[..., 0], bare[..., 1]), bare[..., 2])
    rank = np.argsort(palest[_MIDDLE], axis=None, kind="stable")
    paper = bare[_MIDDLE].reshape(-1, 3)[rank[len(rank) * 9 // 10]]
    alike = _alike(bare, paper)
    outlines = cv2.findContours(alike, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    hull = cv2.convexHull(max(outlines, key=cv2.contourArea))
    corners = cv2.approxPolyDP(hull, 0.015 * cv2.arcLength(hull, True), True)
    patch, area = cv2.fillConvexPoly(np.zeros((_SIDE, _SIDE), np.uint8), hull, 255), cv2.contourArea(hull)
    if not (
        area > _SMALLEST * _SIDE**2
        and cv2.contourArea(corners) > 0.92 * area
        and len(corners) <= _MOST_CORNERS
        and not cv2.dilate(patch, np.ones((2 * _WIDEST_STROKE + 1,) * 2, np.uint8)).all()
        and alike[patch > 0].mean() > 0.92
        and _alike(small, paper)[patch == 0].mean() < 0.08
        and np.median(palest[patch == 0]) < 0.9 * paper.min()
    ):
        return None
    patch = cv2.erode(patch, np.ones((5, 5), np.uint8))
    size = picture.shape[1::-1]
    inside = cv2.compare(cv2.resize(patch, size), 127, cv2.CMP_GT)
    left, top, width, height = cv2.boundingRect(inside)
    box = np.s_[top : top + height, left : left + width]
    blank = cv2.resize(cv2.inpaint(bare, ~patch, 2, cv2.INPAINT_NS), size)
    return Sheet(box, inside[box], cv2.copyTo(picture, inside, blank)[box])


def _alike(picture: Pixels, paper: Pixels) -> Pixels:
    """1 where the colour is that of the paper, in any light."""
    colour, wanted = picture + np.float32(8), paper + np.float32(8)
    light = colour @ np.ones(3, np.float32)
    tint = np.abs(colour / light[..., None] - wanted / wanted.sum()) @ np.ones(3, np.float32)
    return ((light > _LIGHT[0] * wanted.sum()) & (light < _LIGHT[1] * wanted.sum()) & (tint < _TINT)).astype(np.uint8)
