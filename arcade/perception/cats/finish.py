"""Puts the generator's fur on white paper: a soft, hairy outline, and the drawn whiskers."""

from functools import cache

import cv2
import numpy as np

from arcade.perception.cats.guide import Guide
from arcade.perception.cats.layout import SIDE_PX, Floats, Layout, Mark, doubled
from arcade.perception.pictures import Pixels


@cache
def _hairs() -> Floats:
    """(512, 512) streaks of unit spread that run outwards from the middle."""
    noise = np.random.default_rng(0).standard_normal((2, 2 * SIDE_PX, 2 * SIDE_PX), np.float32)
    tufts = cv2.GaussianBlur(noise[0], (3, 3), 0.55) + 1.3 * cv2.blur(noise[1], (4, 4))
    outwards = np.dstack(np.meshgrid(*[np.arange(2 * SIDE_PX, dtype=np.float32) - SIDE_PX + 0.5] * 2))
    step = outwards / cv2.magnitude(*cv2.split(outwards))[..., None]
    for reach in (1.5, 3, 6):
        tufts = tufts + cv2.remap(tufts, outwards + SIDE_PX + step * reach, None, cv2.INTER_LINEAR)
    return tufts / tufts.std()


def _threads(whiskers: Pixels) -> Floats:
    """Strokes of any width as fine, smooth lines along their middles."""
    smooth = cv2.GaussianBlur(whiskers.astype(np.float32), (9, 9), 1.6)
    crest = cv2.dilate(smooth, np.ones((5, 5), np.uint8))
    ridge = smooth / (crest + 8)
    for _ in range(2):
        ridge *= ridge
    return ridge * ridge**0.5


def on_paper(fur: Floats, guide: Guide, layout: Layout) -> Pixels:
    """(256, 256, 3) RGB, from the (3, 256, 256) fur in 0..1."""
    x, y = (SIDE_PX - layout.face.marks[Mark.NOSE]).clip(0, SIDE_PX).astype(int) // 8 * 8
    height = cv2.extractChannel(guide.places, 1)
    ears = guide.head * ((110 - height) / 30).clip(0, 1)
    sleek, fluffy = cv2.GaussianBlur(layout.cat, (7, 7), 1.3), cv2.GaussianBlur(layout.cat, (11, 11), 2.3)
    ruff = guide.head * (1 - 0.45 * ears)
    edge = cv2.blendLinear(fluffy * 1.45 - 0.3, sleek * 1.8 - 0.42, ruff, 1 - ruff)
    shagginess = (0.6 - 0.4 * ears) * fluffy * (1 - fluffy)
    alpha = (doubled(edge) + _hairs()[y : y + SIDE_PX, x : x + SIDE_PX] * doubled(shagginess)).clip(0, 1)
    paper = 1 - alpha
    if cv2.hasNonZero(layout.whiskers):
        eyes = guide.head * ((172 - height) / 16).clip(0, 1) * (sleek * 2 - 1).clip(0)
        thread = _threads(layout.whiskers) * doubled(0.95 * (1 - eyes))
        paper += (0.6 + 0.34 * alpha - paper) * thread  # Pale on fur, and grey on paper.
        alpha *= 1 - thread
    alpha *= doubled(1 - 0.34 * guide.head * (1 - cv2.blur(sleek, (15, 15))))  # A head darkens as it turns away.
    return cv2.merge([cv2.addWeighted(plane * alpha, 255, paper, 255, 0, dtype=cv2.CV_8U) for plane in fur])
