"""The one rasteriser of training and play. It works on a whole batch at once, with no loop over strokes.

Lines are sorted into channels by their orientation. That is what a network's first layers would have to learn from
a plain picture twice the size, so a 32 px grid is enough.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from arcade.perception.strokes import Drawing

Floats = npt.NDArray[np.float32]
Indices = npt.NDArray[np.intp]
Flags = npt.NDArray[np.bool_]

SIZE = 32
CHANNELS = 8
"""Ink at 0, 45, 90 and 135 degrees; then what only a pen can tell: direction in x and y, time, and stroke ends."""
PEN_CHANNELS = slice(4, 8)
_SPAN = SIZE - 3.0
_ASPECT_POWER = 0.6  # Thin drawings are widened, so that they use more of the grid and still look thin.


@dataclass(frozen=True)
class Ink:
    """The points of several drawings, none empty, end to end."""

    points: Floats  # (n, 2)
    lifted: Flags  # (n,): whether a stroke begins here.
    owner: Indices  # (n,): the drawing that each point belongs to, ascending from 0.

    @classmethod
    def of(cls, drawings: Sequence[Drawing]) -> "Ink":
        strokes = [stroke for drawing in drawings for stroke in drawing]
        sizes = np.array([len(stroke) for stroke in strokes])
        lifted = np.zeros(sizes.sum(), bool)
        lifted[sizes.cumsum() - sizes] = True
        owner = np.arange(len(drawings)).repeat([len(drawing) for drawing in drawings]).repeat(sizes)
        return cls(np.concatenate(strokes, dtype=np.float32), lifted, owner)

    @property
    def count(self) -> int:
        return int(self.owner[-1]) + 1

    def starts(self) -> Indices:
        """(count,): where each drawing's points begin."""
        return np.searchsorted(self.owner, np.arange(self.count))

    def fitted(self, aspect_power: float = 1.0) -> Floats:
        """(n, 2): the points, with each drawing centred on 0 and its longer side 1."""
        starts = self.starts()
        low, high = np.minimum.reduceat(self.points, starts), np.maximum.reduceat(self.points, starts)
        longer = np.maximum((high - low).max(axis=1, keepdims=True), 1e-6)
        scale = np.maximum((high - low) / longer, 0.1) ** (aspect_power - 1) / longer
        return (self.points - ((low + high) / 2)[self.owner]) * scale[self.owner]

    def steps(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """The (n, 2) step that ends at each point, its length, and the share of its drawing's ink down by then."""
        step = np.diff(points, axis=0, prepend=points[:1])
        step[self.lifted] = 0
        length = np.hypot(step[:, 0], step[:, 1])
        along = length.cumsum(dtype=np.float64)
        starts = self.starts()
        total = np.maximum(np.add.reduceat(length, starts), 1e-6)
        return step, length, ((along - along[starts][self.owner]) / total[self.owner]).astype(np.float32)


def rasterise(ink: Ink, traced: Flags | None = None) -> Floats:
    """(count, SIZE, SIZE, CHANNELS) in -1..1. Drawings marked `traced` get no pen channels."""
    points = ink.fitted(_ASPECT_POWER) * np.float32(_SPAN) + np.float32((SIZE - 1) / 2)
    step, length, time = ink.steps(points)
    dabs = np.ceil(length - 1e-3).astype(np.intp).clip(min=1)  # One a pixel, and one where the pen lands.

    marks = np.zeros((len(points), CHANNELS), np.float32)
    eighths = np.arctan2(step[:, 1], step[:, 0]) * np.float32(4 / np.pi)
    marks[:, :4] = (np.abs((eighths[:, None] - np.arange(4, dtype=np.float32)) % 4 - 2) - 1).clip(min=0)
    marks[:, :4] *= length[:, None]
    marks[:, 4:6] = step
    marks[:, 6] = length * (2 * time - 1 - np.diff(time, prepend=np.float32(0)))
    marks /= dabs[:, None]
    marks[ink.lifted, :4] = 0.15  # A dot has no length, and still shows.

    source = np.arange(len(points)).repeat(dabs)
    back = ((dabs.cumsum()[source] - np.arange(len(source)) - 0.5) / dabs[source]).astype(np.float32)
    ends = np.concatenate([np.flatnonzero(ink.lifted), np.flatnonzero(np.roll(ink.lifted, -1))])
    end_marks = np.zeros((len(ends), CHANNELS), np.float32)
    end_marks[:, 7] = 1.5
    grid = _splat(
        np.concatenate([points[source] - step[source] * back[:, None], points[ends]]),
        np.concatenate([marks[source], end_marks]),
        ink.owner[np.concatenate([source, ends])],
        ink.count,
    )
    if traced is not None:
        grid[traced, :, :, PEN_CHANNELS] = 0
    return np.tanh(grid, out=grid)


def _splat(places: Floats, marks: Floats, owner: Indices, count: int) -> Floats:
    """Share each (CHANNELS,) mark among the four pixels around its place."""
    corner = np.floor(places)
    right, down = (places - corner).T
    pixel = (owner * SIZE + corner[:, 1].astype(np.intp)) * SIZE + corner[:, 0].astype(np.intp)
    grid = np.zeros((count, SIZE, SIZE, CHANNELS), np.float32)
    pairs = CHANNELS // 2  # Adding channels in pairs, as complex numbers, halves the slowest step.
    cells = grid.reshape(-1).view(np.complex64)
    index = (pixel[:, None] * pairs + np.arange(pairs)).ravel()
    for offset, weight in (
        (0, (1 - right) * (1 - down)),
        (1, right * (1 - down)),
        (SIZE, (1 - right) * down),
        (SIZE + 1, right * down),
    ):
        np.add.at(cells[offset * pairs :], index, (marks * weight[:, None]).view(np.complex64).ravel())
    return grid
