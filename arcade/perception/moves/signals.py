"""Small filters over a measurement in time. All are set in seconds, so the frame rate does not matter."""

from collections import deque

from arcade.perception.tracking.timing import blend


class Latch:
    """Turns on once its condition has held for a moment, and off by a looser one, so that it does not flicker."""

    def __init__(self, hold_s: float) -> None:
        self._hold_s = hold_s
        self._since_s: float | None = None
        self.on = False

    def update(self, t: float, enter: bool, stay: bool) -> bool:
        """True in the one frame that turns it on."""
        was_on = self.on
        self._since_s = (t if self._since_s is None else self._since_s) if enter else None
        self.on = stay if was_on else self._since_s is not None and t - self._since_s >= self._hold_s
        return self.on and not was_on


class Baseline:
    """A resting level that follows the measurement at one pace upwards and another downwards."""

    def __init__(self, rise_s: float, fall_s: float) -> None:
        self._rise_s, self._fall_s = rise_s, fall_s
        self._level: float | None = None

    def offset(self, value: float, elapsed_s: float) -> float:
        """How far the value is above the level, which then moves towards it."""
        level = value if self._level is None else self._level
        self._level = level + (value - level) * blend(elapsed_s, self._rise_s if value > level else self._fall_s)
        return value - level


class Speed:
    """Change a second, over the shortest span of frames that lasts `span_s`."""

    def __init__(self, span_s: float) -> None:
        self._span_s = span_s
        self._past: deque[tuple[float, float]] = deque()

    def update(self, t: float, value: float) -> float:
        self._past.append((t, value))
        while len(self._past) > 2 and t - self._past[1][0] >= self._span_s:
            self._past.popleft()
        then, earlier = self._past[0]
        return (value - earlier) / max(t - then, self._span_s)


def direction(value: float, held: int, enter: float, stay: float) -> int:
    """-1, 0 or +1, with hysteresis."""
    sign = 1 if value > 0 else -1
    return sign if abs(value) > (stay if sign == held else enter) else 0
