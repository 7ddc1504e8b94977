"""The 1 euro filter (Casiez, Roussel and Vogel, 2012): steady at rest, with little lag in motion."""

import math

import numpy as np

from arcade.perception.pose.types import Floats

_SPEED_CUTOFF_HZ = 1.0


class OneEuro:
    """Smooths each element of an array. The cutoff is `rest_hz`, plus `beta` times the element's speed."""

    def __init__(self, rest_hz: float, beta: float) -> None:
        self._rest_hz = rest_hz
        self._beta = beta
        self._state: tuple[Floats, Floats, Floats] | None = None  # The last input, its speed and the last output.

    def __call__(self, values: Floats, step_s: float, scale: float = 1.0) -> Floats:
        """Speed is measured in `scale`s a second."""
        if self._state is None:
            self._state = values, np.zeros_like(values), values
            return values
        previous, speed, smooth = self._state
        turn = 2 * math.pi * step_s
        share = turn * _SPEED_CUTOFF_HZ / (1 + turn * _SPEED_CUTOFF_HZ)
        speed = speed * (1 - share) + (values - previous) * (share / (step_s * scale))
        smooth = values + (smooth - values) / (1 + turn * self._rest_hz + (turn * self._beta) * np.abs(speed))
        self._state = values, speed, smooth
        return smooth
