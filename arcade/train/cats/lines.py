"""Lines as a hand draws them: (n, 2) polylines with y down."""

import cv2
import numpy as np
import numpy.typing as npt

Line = npt.NDArray[np.float64]
Rng = np.random.Generator


def heading(angle: float | Line) -> Line:
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def blob(rng: Rng, width: float, height: float, points: int = 48) -> Line:
    """A wobbly shape between an oval and a box, clockwise from its rightmost point, with these half-axes."""
    angles = np.linspace(0, 2 * np.pi, points, endpoint=False)
    power = rng.choice([1.7, 2, 2, 2, 2.3, 2.7, 5])
    radius = (np.abs(heading(angles)) ** power).sum(axis=1) ** (-1 / power)
    for waves in (2, 3, 4):
        radius *= 1 + rng.normal(0, 0.09 / waves) * np.sin(waves * angles + rng.uniform(0, 7))
    return heading(angles) * radius[:, None] * [width, height]


def curve(rng: Rng, start: Line, angle: float, length: float, bend: float, points: int = 8) -> Line:
    """A line that sets off at `angle` and turns by about `bend` radians on the way."""
    turns = np.linspace(0, 1, points) ** rng.uniform(1, 3) * bend + rng.normal(0, 0.05, points)
    return start + np.vstack([[0, 0], np.cumsum(heading(angle + turns), axis=0)]) * length / points


def sleeve(line: Line, half_width: float, taper: float) -> Line:
    """The outline of a limb around `line`, open at its root."""
    along = np.gradient(line, axis=0)
    along /= np.linalg.norm(along, axis=1, keepdims=True)
    across = along[:, ::-1] * [1, -1] * half_width * np.linspace(1, taper, len(line))[:, None]
    return np.vstack([line + across, line[-1:] + along[-1] * half_width * taper * 0.7, (line - across)[::-1]])


def loop(rng: Rng, shape: Line) -> Line:
    """A closed shape as people draw it: from anywhere, stopping short or running on."""
    count = len(shape)
    extra = rng.choice([1, 1, 3, -1, -2, -int(rng.integers(count // 5 + 1))])
    line = shape[(rng.integers(count) + np.arange(count + extra)) % count]
    return line + np.linspace(0, 1, len(line))[:, None] ** 4 * rng.normal(0, 0.025, 2) * np.ptp(shape, axis=0)


def outside(line: Line, shapes: list[Line]) -> list[Line]:
    """The stretches of `line` that lie in none of the shapes."""
    polygons = [shape.astype(np.float32) for shape in shapes]
    hidden = [any(cv2.pointPolygonTest(shape, point, False) > 0 for shape in polygons) for point in line.tolist()]
    return [piece for piece in np.split(line, np.flatnonzero(hidden)) if len(piece) > 2]
