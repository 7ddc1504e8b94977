"""The first stage: MediaPipe's single-shot detectors, which give a box and a few points for each find."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np

from arcade.devices.pixels import Pixels
from arcade.inference.runtime import Network
from arcade.perception.pose.types import Floats
from arcade.perception.tracking.regions import Region, crop_all

_MIN_LOGIT = 0.0  # A score of one half.
_MERGE_OVERLAP = 0.3


@dataclass(frozen=True, eq=False)
class Detection:
    """A face or a palm, in the picture's pixels."""

    score: float
    centre: Floats  # (2,)
    size: float  # The box's longer side.
    points: Floats  # (n, 2)


class Detector:
    """`anchors` gives the number of anchors in a cell for each stride, in the order of the network's rows."""

    def __init__(self, network: Network, side: int, anchors: Mapping[int, int]) -> None:
        self._network = network
        self._side = side
        self._anchors = np.concatenate([_cells(side // stride).repeat(n, axis=0) for stride, n in anchors.items()])

    def __call__(self, picture: Pixels, window: Region) -> list[Detection]:
        """What lies in an upright window of the picture, surest first."""
        offsets, logits = self._network(crop_all(picture, [window], self._side, cv2.BORDER_CONSTANT))
        found = np.flatnonzero(logits[0, :, 0] >= _MIN_LOGIT)
        rows = offsets[0, found].reshape(len(found), offsets.shape[2] // 2, 2) / self._side  # Centre, size, points.
        sizes = rows[:, 1].copy()
        rows += self._anchors[found, None]
        rows[:, 1] = sizes
        return [
            Detection(score, window.to_picture(row[0]), float(row[1].max()) * window.side, window.to_picture(row[2:]))
            for score, row in _merge(rows, sigmoid(logits[0, found, 0]))
        ]


def sigmoid(logits: Floats) -> Floats:
    return 1 / (1 + np.exp(np.minimum(-logits, 80)))


def _cells(count: int) -> Floats:
    """(count * count, 2): the centres of a grid's cells as fractions, row by row."""
    centres = (np.arange(count, dtype=np.float32) + 0.5) / count
    return np.stack(np.meshgrid(centres, centres), axis=-1).reshape(-1, 2)


def _merge(rows: Floats, scores: Floats) -> list[tuple[float, Floats]]:
    """Replace each cluster of overlapping boxes with its mean, weighted by score."""
    low, high, areas = rows[:, 0] - rows[:, 1] / 2, rows[:, 0] + rows[:, 1] / 2, rows[:, 1].prod(axis=1)
    waiting = (rows[:, 1, 0] > 0) & (rows[:, 1, 1] > 0)
    merged = []
    for best in np.argsort(-scores):
        if waiting[best]:
            shared = (np.minimum(high, high[best]) - np.maximum(low, low[best])).clip(0).prod(axis=1)
            cluster = waiting & (shared >= _MERGE_OVERLAP * (areas + areas[best] - shared))
            cluster[best] = True
            merged.append((float(scores[best]), np.average(rows[cluster], axis=0, weights=scores[cluster])))
            waiting &= ~cluster
    return merged
