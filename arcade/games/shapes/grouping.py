"""Which strokes on the board are tried together as one shape."""

from collections.abc import Sequence

import numpy as np

from arcade.games.shapes.marks import kind_of
from arcade.perception.shapes.geometry import spaced
from arcade.perception.shapes.snap import MAX_STROKES
from arcade.perception.strokes import Drawing, Stroke, bounds

TOUCH = 22  # In canvas units, as is the next.
SMALLEST_SHAPE = 24
_ASTRAY = 0.12  # Of the shape's size.


def candidates(board: Drawing, fresh: Sequence[Stroke]) -> list[Drawing]:
    """The groups to try for the strokes just drawn. Of two that share a stroke, the first is the better.

    Strokes drawn in one go stand or fall together, so a quick cat keeps its round head. They are first tried with
    the earlier lines and rough strokes that they touch, so a square can be drawn a side at a time.
    """
    new = {id(stroke) for stroke in fresh}
    waiting = [at for at, stroke in enumerate(board) if id(stroke) in new]
    if not waiting:
        return []
    low, high = np.array([it.min(axis=0) for it in board]), np.array([it.max(axis=0) for it in board])
    loose = [at for at, stroke in enumerate(board) if id(stroke) not in new and kind_of(stroke) in (None, "line")]

    def near(at: int, others: list[int]) -> list[int]:
        """Those whose boxes overlap its own, as those of an eye and its face do."""
        apart = np.maximum(low[others] - high[at], low[at] - high[others]).max(axis=1)
        return [other for other, gap in zip(others, apart, strict=True) if gap < TOUCH]

    groups: list[list[int]] = []
    while waiting:
        own = [waiting.pop(0)]
        for at in own:
            own += near(at, waiting)
            waiting = [it for it in waiting if it not in own]
        joined = list(own)
        for at in joined:
            if len(joined) <= MAX_STROKES:
                joined += [it for it in near(at, loose) if it not in joined and _touch(board[at], board[it])]
        earlier = sorted(joined[len(own) :])
        part_of_drawing = any(kind_of(board[at]) is None for at in earlier)
        if len(joined) <= MAX_STROKES:
            groups += [earlier[start:] + sorted(own) for start in range(1 if part_of_drawing else len(earlier) + 1)]
    drawings = [[board[at] for at in group] for group in groups]
    return [drawing for drawing in drawings if bounds(drawing)[1].max() >= SMALLEST_SHAPE]


def along(perfect: Stroke, group: Drawing) -> Drawing:
    """The strokes that the shape stands for. A mark inside or beside it is none of them, and stays on the board."""
    outline = spaced(perfect, 200)
    apart = np.array([np.abs(spaced(it, 20)[:, None] - outline).min(axis=1).mean() for it in group])
    reach = max(_ASTRAY * float(bounds([perfect])[1].max()), 1.5 * apart.min())
    return [stroke for stroke, distance in zip(group, apart, strict=True) if distance <= reach]


def _touch(first: Stroke, second: Stroke) -> bool:
    return bool(np.abs(spaced(first, 80)[:, None] - spaced(second, 80)).min() < TOUCH)
