"""Fits outlines to ink. A point is a complex number, x + iy."""

from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from arcade.perception.strokes import Drawing, Stroke, lengths

Points = npt.NDArray[np.complex128]
Floats = npt.NDArray[np.float64]
Edges = npt.NDArray[np.intp]
"""(edges, 2): the corners that each edge joins."""

SAMPLES = 96
_ROUNDS = 4


def to_complex(stroke: Stroke) -> Points:
    return stroke.astype(np.float64) @ np.array([1, 1j])


def to_stroke(points: Points) -> Stroke:
    return np.column_stack([points.real, points.imag]).astype(np.float32)


def unit(vectors: Points) -> Points:
    return vectors / (np.abs(vectors) + 1e-12)


def roots(count: int) -> Points:
    """The corners of a regular polygon."""
    return np.exp(2j * np.pi * np.arange(count) / count)


def loop(count: int, step: int = 1) -> Edges:
    return np.column_stack([np.arange(count), (np.arange(count) + step) % count])


def spaced(stroke: Stroke, count: int) -> Points:
    """`count` points at equal distances from one end of the stroke to the other."""
    along = lengths(stroke)
    return np.interp(np.linspace(0, along[-1], count), along, to_complex(stroke))


@dataclass(frozen=True)
class Samples:
    """Points spread evenly over the ink."""

    points: Points
    headings: Points
    strokes: npt.NDArray[np.intp]
    length: float

    @classmethod
    def of(cls, drawing: Drawing) -> "Samples":
        sizes = [float(lengths(stroke)[-1]) for stroke in drawing]
        runs = [spaced(it, 2 + int(SAMPLES * size / sum(sizes))) for it, size in zip(drawing, sizes, strict=True)]
        return cls(
            np.concatenate([(run[1:] + run[:-1]) / 2 for run in runs]),
            unit(np.concatenate([np.diff(run) for run in runs])),
            np.arange(len(runs)).repeat([len(run) - 1 for run in runs]),
            sum(sizes),
        )


@dataclass(frozen=True)
class Fit:
    """An outline, and how far the ink is from it. Distances are in the ink's units."""

    corners: Points
    distance: float  # The ink's mean distance from the outline.
    worst: float  # What all but a twentieth of the ink is within.
    astray: float  # The mean distance of the farthest stroke.
    angle: float  # The mean angle between ink and outline, in degrees.
    gaps: Floats  # From points spread over the outline to the nearest ink.

    def covered(self, reach: float) -> float:
        """The share of the outline that has ink within reach."""
        return float((self.gaps < reach).mean())


def _nearest(points: Points, corners: Points, edges: Edges) -> tuple[npt.NDArray[np.intp], Floats, Floats]:
    """For each point: the nearest edge, how far along it (0..1), and the distance."""
    start = corners[edges[:, 0]]
    span = corners[edges[:, 1]] - start + 1e-9
    offsets = points[:, None] - start
    along = (offsets / span).real.clip(0, 1)
    distances = np.abs(offsets - along * span)
    edge = distances.argmin(axis=1)
    each = np.arange(len(points))
    return edge, along[each, edge], distances[each, edge]


def judge(ink: Samples, corners: Points, edges: Edges) -> Fit:
    edge, _, distances = _nearest(ink.points, corners, edges)
    starts, ends = corners[edges.T]
    turn = ink.headings * unit(ends - starts)[edge].conj()
    sizes = np.abs(ends - starts) + 1e-9
    places = np.interp(np.linspace(0, sizes.sum(), 48, endpoint=False), [0, *sizes.cumsum()], np.arange(len(edges) + 1))
    whole = places.astype(int)
    outline = starts[whole] + (ends - starts)[whole] * (places - whole)
    return Fit(
        corners,
        float(distances.mean()),
        float(np.sort(distances)[len(distances) * 19 // 20]),
        float((np.bincount(ink.strokes, distances) / np.bincount(ink.strokes)).max()),
        float(np.degrees(np.arcsin(np.abs(turn.imag).clip(max=1)).mean())),
        np.abs(outline[:, None] - ink.points).min(axis=1),
    )


def fit_edges(ink: Samples, corners: Points, edges: Edges) -> Fit:
    """Move the corners until the edges run through the ink nearest to them. Far ink, a tail say, counts for less."""
    each = np.arange(len(ink.points))
    for _ in range(_ROUNDS):
        edge, along, distances = _nearest(ink.points, corners, edges)
        first, second = edges[edge].T
        normals = 1j * unit(corners[second] - corners[first])
        weights = 1 / np.hypot(1, distances / (3 * distances.mean() + 1e-9)) ** 2
        pulls = np.zeros((len(each), len(corners)), np.complex128)
        pulls[each, first], pulls[each, second] = (1 - along) * normals * weights, along * normals * weights
        slopes = pulls.view(np.float64)
        misses = ((ink.points - corners[first]) * normals.conj()).real * weights
        moves = np.linalg.solve(slopes.T @ slopes + 0.5 * np.eye(2 * len(corners)), slopes.T @ misses)
        corners = corners + moves.view(np.complex128)
    return judge(ink, corners, edges)


def fit_ellipse(ink: Samples, rim: Points) -> Fit:
    """Start from the ellipse with the spread of `rim`, the ink's convex hull, and draw it through the ink."""
    even = spaced(to_stroke(np.append(rim, rim[0])), 49)[:-1]
    centre, major, minor = affine(even, roots(48))
    for _ in range(_ROUNDS):
        offsets = ink.points - centre
        phases = unit(offsets * major.conjugate() - offsets.conj() * minor)
        terms = np.column_stack([np.ones(len(phases)), phases, phases.conj()])
        damping = 2 * np.eye(3)
        misses = terms.conj().T @ (offsets - major * phases - minor * phases.conj())
        moves = np.linalg.solve(terms.conj().T @ terms + damping, misses)
        centre, major, minor = np.add((centre, major, minor), moves)
    return judge(ink, centre + major * roots(48) + minor * roots(48).conj(), loop(48))


def affine(corners: Points, regular: Points) -> tuple[complex, complex, complex]:
    """(centre, a, b) such that centre + a * w + b * conj(w) takes the regular polygon's w nearest to `corners`.

    a is its size and angle; b is its stretch.
    """
    return complex(corners.mean()), complex((corners * regular.conj()).mean()), complex((corners * regular).mean())


def hull(points: Points) -> Points:
    """The convex hull, in the turning order of `roots`."""
    import cv2

    return points[cv2.convexHull(to_stroke(points), returnPoints=False).ravel()]


def area(corners: Points) -> float:
    return float((corners.conj() * np.roll(corners, -1)).imag.sum() / 2)


def main_corners(rim: Points, count: int) -> Points:
    """The `count` corners of a hull that matter most to its area. A hull with fewer has its longest sides split."""
    corners: list[complex] = rim.tolist()
    while len(corners) > count:
        losses = [
            ((corners[at - 1] - corners[at - 2]).conjugate() * (corner - corners[at - 1])).imag
            for at, corner in enumerate(corners)
        ]
        del corners[losses.index(min(losses)) - 1]
    while len(corners) < count:
        at = max(range(len(corners)), key=lambda at: abs(corners[at] - corners[at - 1]))
        corners.insert(at, (corners[at] + corners[at - 1]) / 2)
    return np.array(corners)
