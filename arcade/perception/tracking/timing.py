"""Arithmetic on the times of frames, which may come at any rate, and unevenly."""

import math
from collections.abc import Sequence

import numpy as np


def blend(seconds: float, time_constant_s: float) -> float:
    """The share of the way that a smoothed value moves in this time."""
    return 1 - math.exp(-seconds / time_constant_s)


def usual_fps(times_s: Sequence[float]) -> float | None:
    """The usual rate of frames, whatever was dropped between them. None if no time passes."""
    steps = np.diff(times_s)
    steps = np.sort(steps[steps > 0])
    if not len(steps):
        return None
    return 1 / float(steps[np.abs(steps / steps[len(steps) // 2] - 1) < 0.25].mean())
