"""A drawn person who stands in for a camera. The pose networks find and track them from the pixels alone."""

import math
from functools import cache

import cv2
import numpy as np

from arcade.devices.pixels import Pixels

LOOP_S = 4.0

_Rgb = tuple[int, int, int]
_SKIN, _SHADE, _HAIR, _LIPS = (214, 158, 122), (178, 122, 92), (52, 34, 28), (158, 74, 70)
_TROUSERS, _WHITE = (40, 46, 84), (244, 242, 240)
_SHIRTS = ((232, 72, 128), (240, 178, 56))
_BITS = 4  # Of a pixel, in OpenCV's fixed point.


def picture(t: float, height_px: int = 480, people: int = 1) -> Pixels:
    """One or two dancers at `t` seconds, as 4:3 RGB."""
    pixels = _room(height_px).copy()
    for number in range(people):
        middle = (number + 0.5) / people * 4 / 3
        _Dancer(pixels, middle).draw(math.tau * (t / LOOP_S + 0.3 * number), _SHIRTS[number])
    return pixels


@cache
def _room(height_px: int) -> Pixels:
    heights = 0, 0.78, 0.785, 1
    shades = np.array([(84, 72, 168), (150, 126, 214), (88, 70, 140), (122, 98, 170)])
    rows = np.stack([np.interp(np.linspace(0, 1, height_px), heights, channel) for channel in shades.T], axis=1)
    return rows.astype(np.uint8)[:, None].repeat(height_px * 4 // 3, axis=1)


def _down(angle: float, length: float) -> complex:
    """A bone that hangs straight down at angle 0, and swings to the picture's right as that grows."""
    return length * complex(math.sin(angle), math.cos(angle))


class _Dancer:
    """Places are complex numbers, in heights of the picture: x from the dancer's spot, and y from the top."""

    def __init__(self, pixels: Pixels, middle: float) -> None:
        self._pixels, self._middle = pixels, middle
        self._scale = len(pixels) * 2**_BITS

    def draw(self, turn: float, shirt: _Rgb) -> None:
        hips = complex(0.04 * math.sin(2 * turn), 0.545 + 0.012 * math.cos(4 * turn))
        neck = hips - _down(0.13 * math.sin(2 * turn), 0.26)
        for side in (-1, 1):
            hip, ankle = hips + side * 0.042, complex(side * 0.11, 0.9)
            knee = (hip + ankle) / 2 + side * (0.016 + 0.016 * math.cos(4 * turn))
            self._limb(hip, knee, 0.041, 0.03, _TROUSERS)
            self._limb(knee, ankle, 0.03, 0.02, _TROUSERS)
            self._limb(ankle + 0.018j, ankle + side * 0.034 + 0.036j, 0.019, 0.016, _WHITE)
        self._limb(neck, neck - 0.05j, 0.024, 0.021, _SHADE)
        half = [neck + 0.026, neck + 0.088 + 0.018j, hips + 0.068 - 0.09j, hips + 0.082]
        other = [hips - 0.082, hips - 0.068 - 0.09j, neck - 0.088 + 0.018j, neck - 0.026]
        self._fill([*half, *other], shirt)
        self._oval(neck, 0.024, 0.018, _SHADE)
        for side in (-1, 1):
            lift = 1.25 + 0.85 * math.sin(2 * turn + side * 1.4 * math.sin(turn))
            bend = lift + 0.75 + 0.5 * math.sin(4 * turn)
            shoulder = neck + side * 0.082 + 0.036j
            elbow = shoulder + _down(side * lift, 0.135)
            wrist = elbow + _down(side * bend, 0.115)
            self._limb(shoulder, elbow, 0.023, 0.019, _SKIN)
            self._limb(elbow, wrist, 0.019, 0.013, _SKIN)
            self._limb(wrist, wrist + _down(side * bend, 0.034), 0.015, 0.018, _SKIN)
            self._limb(shoulder, shoulder + _down(side * lift, 0.05), 0.028, 0.026, shirt)
        self._face(neck - 0.085j)

    def _face(self, centre: complex) -> None:
        self._oval(centre - 0.014j, 0.049, 0.054, _HAIR)
        self._oval(centre + 0.006j, 0.05, 0.012, _SHADE)
        self._oval(centre + 0.004j, 0.042, 0.052, _SKIN)
        self._oval(centre - 0.044j, 0.036, 0.015, _HAIR)
        for eye in (centre - 0.018, centre + 0.018):
            self._oval(eye, 0.009, 0.0045, _WHITE)
            self._oval(eye, 0.0042, 0.0042, _HAIR)
            self._oval(eye - 0.012j, 0.011, 0.002, _HAIR)
        self._oval(centre + 0.018j, 0.007, 0.004, _SHADE)
        self._oval(centre + 0.034j, 0.014, 0.0045, _LIPS)

    def _at(self, place: complex) -> tuple[int, int]:
        return round((self._middle + place.real) * self._scale), round(place.imag * self._scale)

    def _oval(self, centre: complex, across: float, down: float, colour: _Rgb) -> None:
        axes = round(across * self._scale), round(down * self._scale)
        cv2.ellipse(self._pixels, self._at(centre), axes, 0, 0, 360, colour, cv2.FILLED, cv2.LINE_AA, _BITS)

    def _fill(self, corners: list[complex], colour: _Rgb) -> None:
        cv2.fillPoly(self._pixels, [np.array(list(map(self._at, corners)), np.int32)], colour, cv2.LINE_AA, _BITS)

    def _limb(self, start: complex, end: complex, thick: float, thin: float, colour: _Rgb) -> None:
        across = 1j * (end - start) / abs(end - start)
        self._fill([start + thick * across, end + thin * across, end - thin * across, start - thick * across], colour)
        self._oval(start, thick, thick, colour)
        self._oval(end, thin, thin, colour)
