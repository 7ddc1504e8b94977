"""From a fitted outline to the perfect shape of the same place, size and angle."""

import cmath
import math
from dataclasses import dataclass

import numpy as np

from arcade.perception.shapes.geometry import Fit, Points, Samples, affine, area, judge, loop, roots, unit

NAMES = ("line", "arrow", "circle", "ellipse", "triangle", "square", "rectangle", "diamond", "hexagon", "star")
CURVE_POINTS = 72
_LEVEL_WITHIN = math.radians(3)
_STAR_WAIST = 0.42


@dataclass(frozen=True)
class Shape:
    name: str
    points: Points
    """One line through the whole shape. A closed shape ends where it began."""

    def rounded(self) -> list[list[float]]:
        """The points as [x, y], to about a ten-thousandth of the shape's size."""
        digits = 4 - math.floor(math.log10(np.abs(self.points - self.points[0]).max()))
        return (np.column_stack([self.points.real, self.points.imag]).round(digits) + 0.0).tolist()

    def summary(self) -> str:
        x, y = self.points.real, self.points.imag
        width, height = np.ptp(x), np.ptp(y)
        return f"{self.name}, {width:.4g} x {height:.4g} around ({x.min() + width / 2:.4g}, {y.min() + height / 2:.4g})"


def _closed(name: str, corners: Points) -> Shape:
    return Shape(name, np.append(corners, corners[0]))


def _tilt(vector: complex) -> float:
    """The angle from level or upright, whichever is nearer."""
    return math.remainder(cmath.phase(vector), math.pi / 2)


def _levelled(vector: complex) -> complex:
    """Turned level or upright, if it nearly is."""
    tilt = _tilt(vector)
    return vector * cmath.rect(1, -tilt) if abs(tilt) < _LEVEL_WITHIN else vector


def _meant_equal(long: float, short: float, roughness: float) -> bool:
    """A tenth of people's squares and circles are half as long again as they are wide. A neat hand gets less slack."""
    return long < short * min(1.28 + 14 * roughness, 1.52)


def line(start: complex, end: complex) -> Shape:
    return Shape("line", (start + end) / 2 + _levelled(end - start) * np.array([-0.5, 0.5]))


def arrow(fit: Fit) -> Shape:
    """Tail, tip, barb, tip, barb."""
    tail, tip = line(*fit.corners[:2]).points
    barb = np.abs(fit.corners[2:] - fit.corners[1]).mean() * unit(tail - tip)
    spread = cmath.rect(1, math.radians(30))
    return Shape("arrow", np.array([tail, tip, tip + barb * spread, tip, tip + barb / spread]))


def round_shape(fit: Fit) -> Shape:
    centre, a, b = affine(fit.corners, roots(len(fit.corners)))
    long, short = abs(a) + abs(b), abs(a) - abs(b)
    turn = roots(CURVE_POINTS)
    if _meant_equal(long, short, fit.distance / abs(a)):
        return _closed("circle", centre + abs(a) * turn)
    axis = _levelled(cmath.rect(1, cmath.phase(a * b) / 2))
    return _closed("ellipse", centre + axis * (long * turn.real + 1j * short * turn.imag))


def triangle(fit: Fit) -> Shape:
    """Equilateral if it nearly is, and on a level base if it nearly has one."""
    centre, a, b = affine(fit.corners, roots(3))
    offsets = a * roots(3) if abs(b) < 0.07 * abs(a) else fit.corners - centre
    base = min((offsets - np.roll(offsets, 1)).tolist(), key=lambda side: abs(side.imag / side))
    return _closed("triangle", centre + offsets * _levelled(base) / base)


def four_sided(fit: Fit, ink: Samples) -> Shape:
    """A diamond stands on a corner, or is a slim rhombus at any angle."""
    centre = complex(fit.corners.mean())
    first, second = ((fit.corners[:2] - fit.corners[2:]) / 2).tolist()
    sides = _at_right_angles((first + second) / 2, (second - first) / 2)
    diagonals = _at_right_angles(first, second)
    side_ratio, diagonal_ratio = (max(map(abs, pair)) / min(map(abs, pair)) for pair in (sides, diagonals))
    on_corner = abs(_tilt(diagonals[0])) < math.pi / 8
    across, down = np.array([1, 1, -1, -1]), np.array([-1, 1, 1, -1])
    box = centre + sides[0] * across + sides[1] * down
    roughness = judge(ink, box, loop(4)).distance / math.sqrt(abs(area(box)) / math.pi)
    equal = _meant_equal(side_ratio, 1, roughness)
    if (on_corner and equal) or (diagonal_ratio > 1.7 and side_ratio < 1.2):
        return _closed("diamond", centre + np.array([*diagonals, *-np.array(diagonals)]))
    if equal:
        side = math.sqrt(abs(sides[0] * sides[1])) * sides[0] / abs(sides[0])
        return _closed("square", centre + side * (across + 1j * down))
    return _closed("rectangle", box)


def _at_right_angles(first: complex, second: complex) -> tuple[complex, complex]:
    """Two vectors, the second about a quarter turn on from the first, made exactly so. The longer turns least."""
    mean = first * abs(first) - 1j * second * abs(second)
    axis = _levelled(mean / abs(mean))
    return axis * (first / axis).real, 1j * axis * (second / axis).imag


def _regular(corners: Points, template: Points) -> Points:
    """`template` placed as a regular polygon is by `corners`, and stretched only if they plainly are."""
    count = len(corners)
    centre, a, b = affine(corners, roots(count))
    upright = min((a * roots(count)).tolist(), key=lambda spoke: abs(_tilt(spoke)))
    a *= _levelled(upright) / upright
    if abs(b) < 0.17 * abs(a):
        return centre + a * template
    spokes = a * roots(count)  # Stretch along or across a spoke, so that the shape keeps a mirror line.
    axis = max(unit(np.concatenate([spokes**2, -(spokes**2)])).tolist(), key=lambda it: (a * b * it.conjugate()).real)
    return centre + a * template + abs(b) * axis * (unit(np.array(a)) * template).conj()


def hexagon(fit: Fit) -> Shape:
    return _closed("hexagon", _regular(fit.corners, roots(6)))


def star(tips: Points, crossed: bool) -> Shape:
    """A pentagram if the lines were drawn across, and otherwise the outline."""
    template = roots(5)[[0, 2, 4, 1, 3]] if crossed else roots(10) * np.tile([1, _STAR_WAIST], 5)
    return _closed("star", _regular(tips, template))
