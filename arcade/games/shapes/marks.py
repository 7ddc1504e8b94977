"""Tells perfect shapes from rough strokes by their points alone, so that undo and the kept page need nothing more."""

import numpy as np

from arcade.gfx.geometry import Colour, mix
from arcade.perception.shapes.geometry import affine, roots, to_complex
from arcade.perception.shapes.perfect import CURVE_POINTS
from arcade.perception.strokes import Stroke
from arcade.ui import theme

_BY_CORNERS = {3: "triangle", 4: "box", 5: "star", 6: "hexagon", 10: "star"}
_HUES = {
    "arrow": theme.VIOLET,
    "round": theme.PINK,
    "triangle": theme.LIME,
    "box": theme.SKY,
    "hexagon": theme.CORAL,
    "star": theme.GOLD,
}


def kind_of(stroke: Stroke) -> str | None:
    """`line`, `arrow`, `round`, `triangle`, `box`, `hexagon` or `star`; None for a rough stroke."""
    if len(stroke) == 2:
        return "line"
    if len(stroke) == 5 and (stroke[1] == stroke[3]).all():
        return "arrow"
    if (stroke[0] != stroke[-1]).any():
        return None
    if len(stroke) == CURVE_POINTS + 1:
        points, turn = to_complex(stroke[:-1]), roots(CURVE_POINTS)
        centre, a, b = affine(points, turn)
        return "round" if np.abs(centre + a * turn + b * turn.conj() - points).max() < 0.1 else None
    return _BY_CORNERS.get(len(stroke) - 1)


def colour_of(stroke: Stroke) -> Colour:
    """Each kind of shape has its own, dark enough for white paper."""
    return mix(_HUES.get(kind_of(stroke) or "", theme.INK), theme.INK, 0.14)
