"""A ball that leaves a dot wherever a frame showed it. Even dots are smooth play; a red gap is a stutter."""

import math
from collections.abc import Sequence

from arcade.games.wall.timeline import LATE
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Point, Rect, fade
from arcade.stats.records import Frame
from arcade.ui import theme

TRAIL_S = 1.0
_CROSSING_S = 1.3
_HOPS = 3  # In one crossing. The way back takes one more, so that the trail does not lie on itself.


def place(track: Rect, t: float) -> Point:
    lap, share = divmod(t / _CROSSING_S, 1)
    back = int(lap) % 2
    return track.at(1 - share if back else share, 1 - abs(math.sin(math.pi * (_HOPS + back) * share)))


def draw(canvas: Canvas, track: Rect, frames: Sequence[Frame], t: float) -> None:
    for frame in frames:
        left, at = 1 - (t - frame.t) / TRAIL_S, place(track, frame.t)
        if 0 < left <= 1 and frame.late:
            canvas.line(place(track, frame.t - min(frame.frame_ms / 1000, 0.1)), at, fade(LATE, 0.5 * left), 2)
            canvas.circle(at, 2 + 2 * left, fade(LATE, left))
        elif 0 < left <= 1:
            canvas.circle(at, 1 + 2 * left, fade(theme.VIOLET, left))
    canvas.circle(place(track, t), 10, fade(theme.VIOLET, 0.8), blur=6, glow=True)
    canvas.circle(place(track, t), 7, theme.TEXT)
