"""When to draw, and how many ticks to run first. The time is passed in."""

import math
from collections import deque

from arcade.game import TICK_S

MAX_TICKS_A_FRAME = 8
UNEVEN_S = 0.001  # Frames may be shown this much out of step. Evening that out too would only add delay.
_LATEST_SHOWING = 0.92  # Of a frame's time.
_EPSILON_S = 1e-6


class Pacer:
    def __init__(self, now_s: float) -> None:
        self.frame_s = now_s  # When the coming frame is due. Ticks count from this, so the clock's jitter drops none.
        self._ticked_s = now_s - TICK_S
        self._drawn_after_s: deque[float] = deque(maxlen=60)

    def ticks(self) -> int:
        """How many ticks bring the game up to this frame. The debt of a long stall is dropped."""
        owed = max(0, math.ceil((self.frame_s - self._ticked_s - _EPSILON_S) / TICK_S))
        self._ticked_s += owed * TICK_S
        return min(owed, MAX_TICKS_A_FRAME)

    @property
    def blend(self) -> float:
        """Where this frame lies between the last two ticks: 1 is the last."""
        return min(max(1 - (self._ticked_s - self.frame_s) / TICK_S, 0.0), 1.0)

    def hold(self, now_s: float, fps: float) -> float:
        """The seconds to keep back a frame that has just been drawn, so that quick and slow ones appear evenly."""
        self._drawn_after_s.append(now_s - self.frame_s)
        slow_s = sorted(self._drawn_after_s)[-2:][0]  # One stall alone holds nothing back.
        return max(self.frame_s + min(slow_s - UNEVEN_S, _LATEST_SHOWING / fps) - now_s, 0.0)

    def advance(self, now_s: float, fps: float) -> float:
        """Move on to the next frame, and return the seconds until it is due. Missed frames are skipped."""
        self.frame_s += max(1, math.floor((now_s - self.frame_s) * fps)) / fps
        return max(self.frame_s - now_s, 0.0)
