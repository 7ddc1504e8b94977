"""How perfect is your circle? One stroke round a given centre, marked out of 100."""

import math
from dataclasses import dataclass

import numpy as np

from arcade.perception.shapes.geometry import Floats, Points, spaced
from arcade.perception.strokes import Stroke

SMALLEST_RADIUS = 60
_WHOLE_TURN = 0.95
_BACKWARD_TURN = 0.04
_STRICTNESS = 2.0


@dataclass(frozen=True)
class Attempt:
    points: Points
    misses: Floats
    """Each point's distance from the perfect circle, in radii."""
    radius: float
    fault: str | None

    @property
    def score(self) -> float:
        return round(100 * max(0.0, 1 - _STRICTNESS * math.sqrt(np.square(self.misses).mean())), 1)


def judge(stroke: Stroke, centre: complex) -> Attempt:
    """Points are taken at even distances, so lingering on a good part earns nothing."""
    points = spaced(stroke, 120)
    offsets = points - centre
    radius = float(np.abs(offsets).mean())
    turns = np.angle(offsets[1:] * offsets[:-1].conj()) / (2 * np.pi)
    fault = None
    if radius < SMALLEST_RADIUS:
        fault = "Too small: give the dot more room"
    elif (np.abs(turns).sum() - abs(turns.sum())) / 2 > _BACKWARD_TURN:
        fault = "Keep going one way round the dot"
    elif abs(turns.sum()) < _WHOLE_TURN:
        fault = "Go all the way round the dot"
    return Attempt(points, np.abs(np.abs(offsets) / max(radius, 1) - 1), radius, fault)


def verdict(score: float) -> str:
    ranks = ((97, "Are you a compass?"), (94, "Superb!"), (90, "Very round"), (82, "Not bad"), (65, "A fine potato"))
    return next((words for least, words in ranks if score >= least), "Abstract art")
