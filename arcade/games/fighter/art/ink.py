"""Paints inked, cel-shaded body parts and packs them into one picture. Lengths are centimetres, x forwards and y up."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import numpy.typing as npt

from arcade.gfx.geometry import Point, Rect, rgb
from arcade.gfx.textures import Pixels

INK = "#171026"
PX_PER_CM = 3
OVERSAMPLE = 2
LINE_CM = 1.0
SHEET = Rect(-45, -75, 90, 150)  # What a part may cover, around its joint.
ATLAS_WIDTH_PX = 640
_SCALE = PX_PER_CM * OVERSAMPLE
_SHADOW = np.array([0.66, 0.6, 0.78])
Outline = Sequence[Point] | npt.NDArray[np.float64]


def curve(*numbers: float) -> npt.NDArray[np.float64]:
    """A smooth closed curve inside the polygon x, y, x, y... A point given twice is a corner."""
    points = polygon(*numbers)
    for _ in range(3):
        following = np.roll(points, -1, axis=0)
        points = np.stack([0.75 * points + 0.25 * following, 0.25 * points + 0.75 * following], axis=1).reshape(-1, 2)
    return points


def polygon(*numbers: float) -> npt.NDArray[np.float64]:
    return np.array(numbers, np.float64).reshape(-1, 2)


def oval(x: float, y: float, half_w: float, half_h: float | None = None) -> npt.NDArray[np.float64]:
    turn = np.linspace(0, math.tau, 28, endpoint=False)
    return np.c_[x + half_w * np.cos(turn), y + (half_h or half_w) * np.sin(turn)]


def band(top: float, bottom: float, slant: float = 0) -> npt.NDArray[np.float64]:
    """A strip across the whole sheet, to be trimmed to a shape."""
    return polygon(-40, top - slant, 40, top + slant, 40, bottom + slant, -40, bottom - slant)


def _levels(code: str) -> npt.NDArray[np.float64]:
    return np.multiply(rgb(code)[:3], 255)


def _pixels(points: Outline) -> npt.NDArray[np.int32]:
    return np.round((np.asarray(points) * (1, -1) - (SHEET.x, SHEET.y)) * _SCALE).astype(np.int32)


class Part:
    """One sheet, with the joint that it turns about at the origin."""

    def __init__(self) -> None:
        shape = round(SHEET.h * _SCALE), round(SHEET.w * _SCALE)
        self._colour = np.zeros((*shape, 3), np.uint8)
        self._covered = np.zeros(shape, np.uint8)
        self._box = (slice(0, 0), slice(0, 0))
        self._solid = self._shadow = self._light = self._covered[self._box]

    def solid(self, outline: Outline, colour: str, *, shadow_cm: float = 3.2, seam: float | None = None) -> None:
        """An inked shape, lit from the front and above. Above the height `seam` it has no ink, to join its parent."""
        points = _pixels(outline)
        line_px = round(2 * LINE_CM * _SCALE)
        x, y, w, h = cv2.boundingRect(points)
        corner = np.maximum((x - line_px, y - line_px), 0)
        self._box = slice(corner[1], y + h + line_px), slice(corner[0], x + w + line_px)
        self._corner, points = corner, points - corner
        ink = self._mask(points)
        cv2.polylines(ink, [points], True, 255, line_px)
        if seam is not None:
            ink[: max(0, _pixels([(0, seam)])[0, 1] - corner[1])] = 0
        self._paint(ink, _levels(INK))
        self._solid = self._mask(points)
        towards_light = np.array([1.0, -0.55 if seam is None else 0]) * _SCALE
        self._shadow = self._solid & ~self._mask(points + np.round(towards_light * shadow_cm))
        self._light = self._solid & ~self._mask(points - np.round(towards_light * min(shadow_cm, 1.1)))
        self._shade(self._solid, colour)

    def trim(self, outline: Outline, colour: str, *, inked: bool = True) -> None:
        """A patch on the last solid, cut to its edge and sharing its shadow."""
        points = _pixels(outline) - self._corner
        self._shade(self._mask(points) & self._solid, colour)
        if inked:
            edge = np.zeros_like(self._solid)
            cv2.polylines(edge, [points], True, 255, round(0.6 * LINE_CM * _SCALE))
            self._paint(edge & self._solid, _levels(INK))

    def flat(self, outline: Outline, colour: str) -> None:
        points = _pixels(outline)
        cv2.fillPoly(self._colour, [points], _levels(colour).tolist())
        cv2.fillPoly(self._covered, [points], 255)

    def stroke(self, *numbers: float, colour: str = INK, width_cm: float = 0.7) -> None:
        points, width_px = _pixels(polygon(*numbers)), round(width_cm * _SCALE)
        cv2.polylines(self._colour, [points], False, _levels(colour).tolist(), width_px)
        cv2.polylines(self._covered, [points], False, 255, width_px)

    def finish(self) -> tuple[Pixels, Point]:
        """The painted area as RGBA with a clear margin, and its centre in centimetres."""
        x, y, w, h = cv2.boundingRect(self._covered)
        margin = 2 * OVERSAMPLE
        x, y = max(0, x - margin), max(0, y - margin)
        size = w // OVERSAMPLE + 4, h // OVERSAMPLE + 4
        box = slice(y, y + size[1] * OVERSAMPLE), slice(x, x + size[0] * OVERSAMPLE)
        covered = cv2.resize(self._covered[box], size, interpolation=cv2.INTER_AREA)
        colour = cv2.resize(self._colour[box], size, interpolation=cv2.INTER_AREA)
        colour = cv2.divide(colour, cv2.merge([covered] * 3), scale=255)
        centre = SHEET.x + x / _SCALE + size[0] / PX_PER_CM / 2, -(SHEET.y + y / _SCALE + size[1] / PX_PER_CM / 2)
        return np.dstack([colour, covered]), centre

    def _mask(self, points: npt.NDArray[np.generic]) -> Pixels:
        mask = np.zeros_like(self._covered[self._box])
        cv2.fillPoly(mask, [points.astype(np.int32)], 255)
        return mask

    def _shade(self, mask: Pixels, colour: str) -> None:
        base = _levels(colour)
        self._paint(mask, base)
        self._paint(mask & self._light, base + (255 - base) * 0.34)
        self._paint(mask & self._shadow, base * _SHADOW)

    def _paint(self, mask: Pixels, colour: npt.NDArray[np.float64]) -> None:
        area = self._colour[self._box]
        cv2.subtract(area, area, area, mask)
        cv2.add(area, (*colour.tolist(), 0), area, mask)
        self._covered[self._box] |= mask


@dataclass(frozen=True)
class Sprite:
    part: Rect  # Of the atlas, in fractions.
    centre: Point  # From the joint.
    size: Point


@dataclass(frozen=True)
class Atlas:
    pixels: Pixels
    sprites: Mapping[str, Sprite]


def pack(parts: Mapping[str, tuple[Pixels, Point]]) -> Atlas:
    """Finished parts on shelves, tallest first."""
    places, x, y, bottom = {}, 0, 0, 0
    for name, (pixels, _) in sorted(parts.items(), key=lambda item: -len(item[1][0])):
        h, w = pixels.shape[:2]
        if x + w > ATLAS_WIDTH_PX:
            x, y = 0, bottom
        places[name] = x, y, w, h
        x, bottom = x + w, max(bottom, y + h)
    atlas, sprites = np.zeros((bottom, ATLAS_WIDTH_PX, 4), np.uint8), {}
    for name, (x, y, w, h) in places.items():
        atlas[y : y + h, x : x + w], centre = parts[name]
        part = Rect(x / ATLAS_WIDTH_PX, y / bottom, w / ATLAS_WIDTH_PX, h / bottom)
        sprites[name] = Sprite(part, centre, (w / PX_PER_CM, h / PX_PER_CM))
    return Atlas(atlas, sprites)
