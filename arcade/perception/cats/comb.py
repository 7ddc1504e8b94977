"""Combs a body: coordinates that run with the fur, from the neck along the back, down each leg and up the tail."""

from functools import cache

import cv2
import numpy as np

from arcade.perception.cats.layout import GUIDE_PX, SIDE_PX, Floats

COMB_CELLS = 48
_GAP_COST = 5  # A step over bare paper, against one through the cat.
_ROUNDS = 8


def _distance_from(head: Floats, cat: Floats) -> Floats:
    """The length of the shortest way from the head that keeps to the cat where it can, in cells."""
    step = 1 + (_GAP_COST - 1) * (1 - cat * 2).clip(0)
    neighbours = [cv2.getStructuringElement(shape, (3, 3)) for shape in (cv2.MORPH_CROSS, cv2.MORPH_RECT)]
    distance = np.where(head >= head.max() / 2, np.float32(0), np.float32(2 * COMB_CELLS))
    for near in neighbours * (COMB_CELLS * 5 // 8):  # In turns, so that the front is nearly round.
        np.minimum(distance, cv2.erode(distance, near) + step, out=distance)
    return distance


@cache
def _cosines() -> tuple[Floats, Floats, Floats]:
    """The grid's cosine waves, their slopes, and the inverse of the Laplacian's effect on each pair of them."""
    waves = cv2.dct(np.eye(COMB_CELLS, dtype=np.float32), flags=cv2.DCT_ROWS)
    slopes = np.diff(waves, axis=0, append=waves[-1:])
    strain = (slopes**2).sum(0)
    return waves, slopes, 1 / (strain + strain[:, None] + 1e-4)


def comb(cat: Floats, head: Floats) -> Floats:
    """(128, 128, 2) pixels along and across the fur, from masks of any size. Both start from 0 at the neck.

    They are the least-squares fit, within the body, to unit slopes along and across the way from the head.
    """
    cat, head = (cv2.resize(mask, (COMB_CELLS, COMB_CELLS), interpolation=cv2.INTER_AREA) for mask in (cat, head))
    body = (cat * 2).clip(0, 1) * (1 - head)
    distance = _distance_from(head * cat, cat)
    down, right = np.gradient(distance)
    inside = cv2.erode(cat, None) + 0.01 * cat
    down, right = (cv2.GaussianBlur(slope.clip(-1, 1) * inside, (0, 0), 1.2) for slope in (down, right))
    flow = np.stack([right, down]) / (cv2.magnitude(right, down) + 1e-6)
    rightwards, downwards = np.stack([flow[0], -flow[1]]), flow[::-1]
    waves, slopes, softness = _cosines()
    spectrum = np.zeros_like(flow)
    for _ in range(_ROUNDS):
        miss_x, miss_y = rightwards - waves @ spectrum @ slopes.T, downwards - slopes @ spectrum @ waves.T
        spectrum += 1.7 * softness * (waves.T @ (miss_x * body) @ slopes + slopes.T @ (miss_y * body) @ waves)
    places = cv2.merge(list(waves @ spectrum @ waves.T))
    neck = body**2 * np.exp(-distance) + 1e-9
    along, across = cv2.split((places - np.tensordot(neck, places) / neck.sum()) * np.float32(SIDE_PX / COMB_CELLS))
    ripples = 1.6 * np.sin(along / 8 + across / 11) + 1.2 * np.sin(along / 5.5 - across / 7)  # No cat is quite sleek.
    return cv2.resize(cv2.merge([along, across + ripples]), (GUIDE_PX, GUIDE_PX))
