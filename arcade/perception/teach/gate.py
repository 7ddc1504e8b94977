"""Turns flickering scores into gestures that start, last and end."""

import math
from collections.abc import Iterable, Mapping

from arcade.perception.teach.types import Gesture

_RELEASE_S = 0.06  # One bad frame does not end a gesture.
_STALE_S = 0.5  # With no news for this long the camera has stopped, and nothing is held.


class Gate:
    """At most one gesture is held at a time, and a resting class never is.

    One starts when its score has stayed at its threshold for its dwell, and ends when the score falls below the
    threshold by its hysteresis. One that is under way in the first frame belongs to the screen before, and is ignored.
    """

    def __init__(self, gestures: Iterable[Gesture]) -> None:
        self._gestures = [gesture for gesture in gestures if not gesture.rests]
        self._held: Gesture | None = None
        self._rising: Gesture | None = None
        self._rising_since = 0.0
        self._low_since: float | None = None
        self._t = -math.inf

    def held(self, t: float) -> str | None:
        """The class that is being made at a time in seconds."""
        return self._held.name if self._held and t - self._t <= _STALE_S else None

    def hear(self, t: float, scores: Mapping[str, float]) -> None:
        """Take one frame's scores."""
        first, stale, self._t = self._t == -math.inf, t - self._t > _STALE_S, t
        if stale:
            self._held = None
        best = max(self._gestures, key=lambda gesture: scores.get(gesture.name, 0), default=None)
        rising = best if best and scores.get(best.name, 0) >= best.threshold else None
        if rising != self._rising or (stale and self._rising_since < math.inf):
            self._rising, self._rising_since = rising, math.inf if first else t

        if self._held and scores.get(self._held.name, 0) > max(self._held.threshold - self._held.hysteresis, 0.05):
            self._low_since = None
        elif self._low_since is None:
            self._low_since = t
        if self._low_since is not None and t - self._low_since >= _RELEASE_S:
            self._held = None
        if rising and not self._held and t - self._rising_since >= rising.dwell_s:
            self._held, self._low_since = rising, None


class Repeater:
    """Beats by the clock while something is held: first after twice the interval, as a keyboard does."""

    def __init__(self) -> None:
        self._beats = 0

    def __call__(self, held_s: float, interval_s: float) -> bool:
        beats = max(0, int(held_s / interval_s) - 1)
        due, self._beats = beats > self._beats, beats
        return due
