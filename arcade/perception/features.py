"""What MobileNetV3 sees in a picture: features to teach with, and ImageNet's 1,000 labels."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from arcade.devices.pixels import Pixels
from arcade.inference.runtime import Runtime
from arcade.perception.pose.types import Floats

_SIDE = 224
_SHORT_SIDE = 256  # What timm scales a picture to, before it cuts out the middle.


@dataclass(frozen=True, eq=False)
class Features:
    pooled: Floats  # (1280,): the last layer before the labels. It says what is there, but not where.
    grid: Floats  # (112, 2, 2): a middle layer, averaged over each quarter of the picture.
    scores: Floats  # (1000,): they sum to 1.
    labels: Sequence[str]  # The name of each score.

    def best(self, count: int = 5) -> list[tuple[str, float]]:
        """The likeliest labels with their scores, best first."""
        return [(self.labels[index], float(self.scores[index])) for index in np.argsort(-self.scores)[:count]]


class ImageFeatures:
    """Takes (height, width, 3) RGB pictures of any size.

    It sees the middle of each, cut as in the network's training; or, with `whole`, all of it squeezed to a square.
    `synonyms` holds all the names of each label, and `labels` the first of them.
    """

    def __init__(self, runtime: Runtime, whole: bool = False) -> None:
        self._network = runtime.open("mobilenet")
        self._prepare = squeezed if whole else _middle
        self.synonyms = tuple(tuple(names.split(", ")) for names in json.loads(self._network.metadata["labels"]))
        self.labels = tuple(names[0] for names in self.synonyms)

    def __call__(self, batch: Sequence[Pixels]) -> list[Features]:
        if not batch:
            return []
        outputs = self._network(np.stack([self._prepare(picture) for picture in batch]))
        return [Features(pooled, grid, scores, self.labels) for pooled, grid, scores in zip(*outputs, strict=True)]


def _middle(picture: Pixels) -> Pixels:
    """timm's bicubic resize and centre crop, computing only the pixels that the crop keeps."""
    height, width = picture.shape[:2]
    edges = []
    for length in (width, height):
        scaled = int(_SHORT_SIDE * length / min(width, height))
        start = round((scaled - _SIDE) / 2)
        edges.append((start * length / scaled, (start + _SIDE) * length / scaled))
    (left, right), (top, bottom) = edges
    box = left, top, right, bottom
    return np.asarray(Image.fromarray(picture).resize((_SIDE, _SIDE), Image.Resampling.BICUBIC, box))


def squeezed(picture: Pixels, side: int = _SIDE) -> Pixels:
    """Each pixel is the mean of 2 x 2 bilinear samples, which is several times quicker than a true area mean."""
    return cv2.resize(cv2.resize(picture, (2 * side, 2 * side)), (side, side), interpolation=cv2.INTER_AREA)


def unit(values: Floats) -> Floats:
    """The values as one vector of length 1."""
    return values.ravel() / max(float(np.linalg.norm(values)), 1e-6)
