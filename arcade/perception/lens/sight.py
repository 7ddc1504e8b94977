"""Runs the networks on a picture. The game and `arcade look` both see through this."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import cv2
import numpy as np

from arcade.devices.pixels import Pixels
from arcade.inference.runtime import Runtime
from arcade.perception.features import Features, ImageFeatures, squeezed, unit
from arcade.perception.lens.objects import Box, Found, open_detector
from arcade.perception.pose.types import Floats

SURE_SCORE = 0.5  # Of the best label.
CERTAIN_SCORE = 0.75  # Enough to put it in alt text, or to rule out waste.
SURE_BOX_SCORE = 0.9

_SQUARE_SIDE = 256  # MobileNet sees the middle 224 of this.
_MIDDLE = 224 / _SQUARE_SIDE
_TURNS = cv2.ROTATE_90_CLOCKWISE, cv2.ROTATE_180, cv2.ROTATE_90_COUNTERCLOCKWISE
_UNCHANGED = 0.85  # The cosine between two frames' features.
_FAINTEST = 0.002
_SCENE_BOXES = 3
_BACKING = 0.05
_ANIMAL_BACKING = 0.3
_LAST_ANIMAL = 397  # ImageNet's list starts with the animals.
_ANIMALS = frozenset({"bird", "cat", "dog", "horse", "sheep", "cow", "elephant", "bear", "zebra", "giraffe"})
_SMALLEST_CROP_PX = 48

Scores = Mapping[str, float]
"""By ImageNet label, without the faint ones."""


class Shot(NamedTuple):
    pixels: Pixels
    live: bool = False  # A camera frame, soon to be replaced.


@dataclass(frozen=True)
class Thing(Found):
    sure: bool  # It scores well, and is either part of a scene or seen by MobileNet too.
    scores: Scores  # What MobileNet makes of its box.


@dataclass(frozen=True, eq=False)
class Sight:
    size: tuple[int, int]  # The picture's width and height.
    labels: list[tuple[str, float]]  # The best five.
    turned: Scores  # The mean over four quarter turns, as rubbish lies any way up.
    look: Floats  # (1280,), of length 1, and alike however the thing is turned.
    things: list[Thing] | None = None  # None where no detector has looked.

    @property
    def sure(self) -> bool:
        return self.labels[0][1] >= SURE_SCORE

    @property
    def certain(self) -> bool:
        return self.labels[0][1] >= CERTAIN_SCORE

    def after(self, earlier: "Sight", share: float) -> "Sight":
        """This frame steadied by the ones before it, which make up `share` of the result."""

        def mixed(old: Scores, new: Scores) -> dict[str, float]:
            scores = {name: share * old.get(name, 0) + (1 - share) * new.get(name, 0) for name in {**new, **old}}
            return {name: score for name, score in scores.items() if score >= _FAINTEST or name in new}

        labels = sorted(mixed(dict(earlier.labels), dict(self.labels)).items(), key=lambda pair: -pair[1])
        return replace(self, labels=labels[:5], turned=mixed(earlier.turned, self.turned))


def middle(size: tuple[int, int]) -> Box:
    """The square that MobileNet sees of a picture of that size."""
    across, down = (_MIDDLE * min(size) / length / 2 for length in size)
    return 0.5 - across, 0.5 - down, 0.5 + across, 0.5 + down


class Looker:
    """`detector` names a transformers model to use for the boxes in place of ours."""

    def __init__(self, runtime: Runtime, boxes: bool = False, detector: str | None = None) -> None:
        self._features = ImageFeatures(runtime)
        self._detect = open_detector(runtime, detector) if boxes else None
        self._turns: dict[int, tuple[Floats, Features]] = {}  # Each with its frame's upright look, oldest first.

    def __call__(self, batch: Sequence[Shot]) -> list[Sight]:
        return [self._see(*shot) for shot in batch]

    def _see(self, picture: Pixels, live: bool) -> Sight:
        height, width = picture.shape[:2]
        upright, square = self._view(picture), _square(picture, (0.5, 0.5), min(width, height))
        if live:
            views = [upright, *self._recent_turns(upright, square)]
        else:
            views = [upright, *(self._view(cv2.rotate(square, turn)) for turn in _TURNS)]
        look = np.sum([view.pooled for view in views], axis=0)
        turned = self._named(np.mean([view.scores for view in views], axis=0))
        things = self._things(picture, self._detect(picture, live), upright) if self._detect else None
        return Sight((width, height), upright.best(), turned, unit(look), things)

    def _recent_turns(self, upright: Features, square: Pixels) -> list[Features]:
        """While the camera sees much the same, only the oldest turn is run again, which halves a frame's cost."""
        look = unit(upright.pooled)
        kept = {turn: pair for turn, pair in list(self._turns.items())[1:] if pair[0] @ look >= _UNCHANGED}
        fresh = {turn: (look, self._view(cv2.rotate(square, turn))) for turn in _TURNS if turn not in kept}
        self._turns = kept | fresh
        return [view for _, view in self._turns.values()]

    def _things(self, picture: Pixels, found: list[Found], whole: Features) -> list[Thing]:
        """DETR learned from busy scenes. Shown one thing close up, it will call a tin a surfboard and be sure of it."""
        height, width = picture.shape[:2]
        likely = [each.label for each in found if each.score >= SURE_BOX_SCORE]
        scene = len(likely) >= _SCENE_BOXES or "person" in likely
        things = []
        for each in found:
            left, top, right, bottom = each.box
            side = max((right - left) * width, (bottom - top) * height) / _MIDDLE
            scores = np.zeros_like(whole.scores)
            if each.label != "person" and side >= _SMALLEST_CROP_PX:
                scores = self._view(_square(picture, ((left + right) / 2, (top + bottom) / 2), side)).scores
            trusted = scene or self._backs(each.label, np.maximum(scores, whole.scores))
            things.append(
                Thing(each.label, each.score, each.box, trusted and each.score >= SURE_BOX_SCORE, self._named(scores))
            )
        return things

    def _backs(self, label: str, scores: Floats) -> bool:
        """Whether MobileNet sees something of that name too."""
        if label in _ANIMALS:
            return bool(scores[: _LAST_ANIMAL + 1].sum() >= _ANIMAL_BACKING)
        noun, names = label.rpartition(" ")[2].lower(), self._features.synonyms
        return any(noun in " ".join(names[index]).lower().split() for index in np.flatnonzero(scores >= _BACKING))

    def _view(self, picture: Pixels) -> Features:
        return self._features([picture])[0]

    def _named(self, scores: Floats) -> Scores:
        return {self._features.labels[index]: float(scores[index]) for index in np.flatnonzero(scores >= _FAINTEST)}


def _square(picture: Pixels, centre: tuple[float, float], side: float) -> Pixels:
    """`centre` is in fractions and `side` in pixels. Where the square leaves the picture, the rest is stretched."""
    height, width = picture.shape[:2]
    x, y = max(int(centre[0] * width - side / 2), 0), max(int(centre[1] * height - side / 2), 0)
    crop = picture[y : y + round(side), x : x + round(side)]
    return squeezed(crop, _SQUARE_SIDE)
