"""Decides which shape, if any, a drawing is.

Geometry alone accepts a neat shape at any angle. The doodle network knows what people's rough shapes look like, so
its belief in a shape widens that shape's tolerances, and settles whether a blunt polygon is a circle or a hexagon.
"""

import math
from collections.abc import Sequence
from itertools import compress

import numpy as np

from arcade.inference.runtime import Runtime
from arcade.perception.doodles.recognizer import Guess, Recognizer
from arcade.perception.shapes import perfect
from arcade.perception.shapes.geometry import (
    Fit,
    Points,
    Samples,
    area,
    fit_edges,
    fit_ellipse,
    hull,
    loop,
    main_corners,
    roots,
    to_complex,
    to_stroke,
    unit,
)
from arcade.perception.shapes.perfect import Shape
from arcade.perception.strokes import QUICK_DRAW_SIZE, Drawing, bounds, lengths, simplified

Belief = dict[str, float]
"""How sure the network is, 0..1, of each kind of outline."""

MAX_STROKES = 16
_DOT = 8  # Strokes shorter than this, in a drawing 255 across, are slips of the pen.
_SURE = 0.6
_LIKELY = 0.2
_STRAY_SHARE = 0.5
_KIN = {
    "line": ("line",),
    "round": ("circle",),
    "triangle": ("triangle",),
    "four-sided": ("square",),
    "hexagon": ("hexagon", "octagon"),
    "star": ("star",),
}
_NAMES = _KIN | {"round": ("circle", "ellipse"), "four-sided": ("square", "rectangle", "diamond")}
_CORNERS = {"triangle": 3, "four-sided": 4, "hexagon": 6}
_LEAST_COVERED = {"round": 0.7, "triangle": 0.8, "four-sided": 0.84, "hexagon": 0.55}  # A V or a U is not yet a shape.
_HANDICAP = {"round": 0.0, "triangle": 0.0, "four-sided": 0.12, "hexagon": 0.3}  # More corners fit anything better.


class Snapper:
    """Gives the perfect shape, in each drawing's own coordinates, or None."""

    def __init__(self, runtime: Runtime) -> None:
        self._recognizer = Recognizer(runtime)

    def __call__(self, batch: Sequence[Drawing]) -> list[Shape | None]:
        return [self._snap(drawing) for drawing in batch]

    def _snap(self, drawing: Drawing) -> Shape | None:
        if not 0 < len(drawing) <= MAX_STROKES:
            return None
        strokes = simplified(drawing)
        sizes = np.array([lengths(stroke)[-1] for stroke in strokes])
        if not (lines := list(compress(strokes, sizes > _DOT))):
            return None
        if len(strokes) == len(lines) + 1:
            strokes = lines
        as_drawn, squared, based = (_belief(it.guesses) for it in self._recognizer([strokes, *_straightened(lines)]))
        belief = as_drawn | {
            kind: max(as_drawn[kind], view[kind])
            for kind, view in (("round", squared), ("four-sided", squared), ("triangle", based))
        }
        belief["hexagon"] *= 1 - squared["four-sided"]  # It takes a box on its corner for a hexagon.
        sure = max(as_drawn.values()) > _SURE or belief["four-sided"] > _SURE
        shape = _fit(lines, belief) if sure or len(lines) == len(strokes) else None  # Two dots may be eyes.
        shape = shape or _fit_without_strays(lines, as_drawn | {"four-sided": belief["four-sided"]}, belief)
        if not shape:
            return None
        corner, extent = bounds(drawing)
        return Shape(shape.name, complex(*corner.tolist()) + shape.points * float(extent.max()) / QUICK_DRAW_SIZE)


def _belief(guesses: Sequence[Guess]) -> Belief:
    return {kind: sum(score for label, score in guesses if label in kin) for kind, kin in _KIN.items()}


def _straightened(drawing: Drawing) -> list[Drawing]:
    """The network has seen mostly upright, even shapes. These views turn and stretch a box and a triangle into such."""
    rim = hull(to_complex(np.concatenate(drawing)))
    views = []
    for upright in (roots(4) * np.exp(1j * np.pi / 4), roots(3) * -1j):
        corners = main_corners(rim, len(upright))
        mapping = np.linalg.lstsq(to_stroke(corners - corners.mean()), to_stroke(upright), rcond=0.05)[0]
        views.append([stroke @ mapping for stroke in drawing])
    return views


def _fit(drawing: Drawing, belief: Belief) -> Shape | None:
    ink, points = Samples.of(drawing), to_complex(np.concatenate(drawing))
    rim = hull(points)
    line = _line(ink, points, 2 * belief["line"])  # To the network, a wobbly line is partly a squiggle.
    if area(rim) < 100:
        return line
    return _arrow(ink, rim) or line or _convex(ink, rim, belief) or _star(ink, rim, belief["star"])


def _fit_without_strays(drawing: Drawing, whole: Belief, belief: Belief) -> Shape | None:
    """The shape of the longer strokes, if the drawing as a `whole` still looks like that shape."""
    likely = {name for kind, names in _NAMES.items() if whole[kind] > _LIKELY for name in names}
    ascending = sorted(drawing, key=lambda stroke: lengths(stroke)[-1])
    ink = np.cumsum([lengths(stroke)[-1] for stroke in ascending])
    for strays in range(1, 1 + int((ink < _STRAY_SHARE * ink[-1]).sum()) if likely else 0):
        if (shape := _fit(ascending[strays:], belief)) and shape.name in likely:
            return shape
    return None


def _slack(belief: float, neat: float, rough: float) -> float:
    return neat + (rough - neat) * min(1.0, belief / _SURE)


def _line(ink: Samples, points: Points, belief: float) -> Shape | None:
    centre = ink.points.mean()
    axis = np.sqrt(unit(np.square(ink.points - centre).sum()))
    along = ((points - centre) * axis.conj()).real
    span = np.ptp(along)
    across = ((ink.points - centre) * axis.conj()).imag
    wander = np.abs((ink.headings * axis.conj()).imag).mean()
    if (
        np.abs(across).mean() > _slack(belief, 0.016, 0.05) * span
        or np.abs(across).max() > _slack(belief, 0.045, 0.15) * span
        or wander > _slack(belief, 0.13, 0.28)
        or ink.length < 0.8 * span
    ):
        return None
    start, end = sorted((along.min(), along.max()), key=lambda it: abs(it - along[0]))
    return perfect.line(centre + axis * start, centre + axis * end)


def _arrow(ink: Samples, rim: Points) -> Shape | None:
    """A shaft between the two farthest points, with a barb on each side of one end. The head may be closed."""
    ends = rim[list(np.unravel_index(np.abs(rim[:, None] - rim).argmax(), (len(rim), len(rim))))]
    sideways = ((rim - ends[0]) / (ends[1] - ends[0])).imag
    if not 0.02 < min(sideways.max(), -sideways.min()) < 0.5:
        return None
    barbs = rim[[sideways.argmax(), sideways.argmin()]]
    tail, tip = sorted(ends.tolist(), key=lambda end: -abs(end - barbs.mean()))
    edges = np.array([[0, 1], [1, 2], [1, 3], [2, 3]])
    for count in (3, 4):
        fit = fit_edges(ink, np.array([tail, tip, *barbs]), edges[:count])
        shaft = fit.corners[0] - fit.corners[1]
        left, right = sorted(((fit.corners[2:] - fit.corners[1]) / shaft).tolist(), key=lambda it: it.imag)
        if (
            left.imag < 0 < right.imag
            and all(0.05 < abs(it) < 0.7 and 0.3 < it.real / abs(it) < 0.985 for it in (left, right))
            and 0.4 < abs(left / right) < 2.5
            and fit.angle < 14
            and fit.worst < 0.05 * abs(shaft)
            and fit.covered(0.05 * abs(shaft)) > 0.85
        ):
            return perfect.arrow(fit)
    return None


def _convex(ink: Samples, rim: Points, belief: Belief) -> Shape | None:
    if ink.length > 2.6 * np.abs(rim - np.roll(rim, 1)).sum():
        return None
    fits = {kind: fit_edges(ink, main_corners(rim, count), loop(count)) for kind, count in _CORNERS.items()}
    fits["round"] = fit_ellipse(ink, rim)
    boxy = belief["four-sided"] > _LIKELY and area(main_corners(rim, 4)) > 0.86 * area(main_corners(rim, 6))
    if boxy or fits["four-sided"].distance < 1.7 * fits["hexagon"].distance:
        del fits["hexagon"]  # Two of its corners are idle.
    costs = {
        kind: math.log(fit.angle + 3) + _HANDICAP[kind] - 0.25 * math.log(belief[kind] + 0.03)
        for kind, fit in fits.items()
    }
    best, second, *_ = sorted(costs, key=costs.__getitem__)
    radius = math.sqrt(area(rim) / math.pi)
    shape = _perfected(best, fits[best], belief[best], ink, radius)
    if not shape and belief[second] > _SURE > belief[best] and costs[second] < costs[best] + 0.3:
        return _perfected(second, fits[second], belief[second], ink, radius)
    return shape


def _perfected(kind: str, fit: Fit, belief: float, ink: Samples, radius: float) -> Shape | None:
    """The shape, if the ink keeps close enough to the fitted outline and goes most of the way round."""
    if (
        fit.angle > _slack(belief, 13, 27)
        or fit.worst > _slack(belief, 0.15, 0.65) * radius
        or fit.astray > _slack(belief, 0.1, 0.4) * radius
        or fit.covered(0.2 * radius) < _slack(belief, 0.9, _LEAST_COVERED[kind])
        or area(fit.corners) < radius**2
    ):
        return None
    if kind == "round":
        return perfect.round_shape(fit)
    if kind == "triangle":
        return perfect.triangle(fit)
    shape = perfect.four_sided(fit, ink) if kind == "four-sided" else perfect.hexagon(fit)
    return shape if _stays_put(fit, shape, belief) else None


def _stays_put(fit: Fit, shape: Shape, belief: float) -> bool:
    """Whether the corners move only a little, which those of a trapezium, a kite or a house do not."""
    moved = np.abs(fit.corners[:, None] - shape.points).min(axis=1).mean()
    return bool(
        moved
        < _slack(belief, 0.22, 0.6 if shape.name == "hexagon" else 0.3)
        * np.abs(fit.corners - fit.corners.mean()).mean()
    )


def _star(ink: Samples, rim: Points, belief: float) -> Shape | None:
    tips = main_corners(rim, 5)
    centre = tips.mean()
    radius = np.abs(tips - centre).mean()
    waist = centre + 0.25 * (tips + np.roll(tips, -1) - 2 * centre)
    crossed = fit_edges(ink, tips, loop(5, step=2))
    outline = fit_edges(ink, np.column_stack([tips, waist]).ravel(), loop(10))
    is_crossed = crossed.distance < outline.distance and crossed.covered(0.1 * radius) > 0.85
    fit = crossed if is_crossed else outline
    spokes = np.abs(outline.corners - centre)
    neat = (
        fit.angle < 12
        and fit.worst < 0.08 * radius
        and fit.covered(0.1 * radius) > 0.92
        and (is_crossed or spokes[1::2].max() < 0.75 * spokes[::2].min())
    )
    return perfect.star(tips, is_crossed) if neat or belief > 0.3 else None
