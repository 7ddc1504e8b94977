"""Maps the frame onto the atlas: the upright, standard face in which every coat is kept."""

import cmath
import math
from functools import cache

import cv2
import numpy as np
import numpy.typing as npt

from arcade.perception.cats.layout import GUIDE_PX, PLAIN_EYE, SIDE_PX, Face, Floats, Mark, Number

ATLAS_MARKS = np.array(  # In the order of `Mark`, and a little inside a real head's outline.
    [
        *[(95, 138), (160, 138), (127.5, 184), (127.5, 223), (127.5, 66), (55, 146), (200, 146)],
        *[(55, 104), (47, 29), (94, 69), (200, 104), (208, 29), (161, 69)],
    ],
    np.float32,
)
ATLAS_EYE_GAP_PX = 65
_SPLINE_CELLS = 32


@cache
def cell_centres(cells: int = SIDE_PX) -> Floats:
    """(cells, cells, 2) x, y in the frame's pixels."""
    steps = (np.arange(cells, dtype=np.float32) + 0.5) * SIDE_PX / cells - 0.5
    return np.dstack(np.meshgrid(steps, steps))


@cache
def _spline_cells() -> Floats:
    """(n, 3) 1, x and y of a coarse grid that reaches one cell beyond each edge, as shares of the frame."""
    steps = (np.arange(-1, _SPLINE_CELLS + 1, dtype=np.float32) + 0.5) / _SPLINE_CELLS - 0.5 / SIDE_PX
    return np.dstack([np.ones((len(steps),) * 2, np.float32), *np.meshgrid(steps, steps)]).reshape(-1, 3)


def thin_plate(points: Floats, images: Floats, side_px: int = SIDE_PX) -> Floats:
    """(side, side, 2): the smoothest map of the frame that takes the (n, 2) `points` to their `images`."""
    count = len(points)
    knots = np.hstack([np.ones((count, 1), np.float32), points / SIDE_PX], dtype=np.float32)

    def bends(at: Floats) -> Floats:
        squared = (knots[:, 1:2] - at[:, 1].copy()) ** 2 + (knots[:, 2:] - at[:, 2].copy()) ** 2
        return (squared * np.log(squared + 1e-12)).T

    system = np.eye(count + 3) * 1e-9
    system[:count, :count] = bends(knots) + np.eye(count) * (0.004 * knots.var(axis=0).sum() + 1e-9)  # Knots may meet.
    system[:count, count:], system[count:, :count] = knots, knots.T
    weights = np.linalg.solve(system, np.vstack([images, np.zeros((3, 2))])).astype(np.float32)
    coarse = bends(_spline_cells()) @ weights[:count] + _spline_cells() @ weights[count:]
    zoom = side_px // _SPLINE_CELLS
    return cv2.resize(coarse.reshape(_SPLINE_CELLS + 2, -1, 2), None, fx=zoom, fy=zoom)[zoom:-zoom, zoom:-zoom]


def _within(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def feline(marks: Floats) -> Floats:
    """The landmarks with the eyes and the nose moved just enough to make a face that a cat could have."""
    left_eye, right_eye, nose, chin, crown, left, right = (complex(x, y) for x, y in marks[:7].tolist())
    centre = (left + right + chin + crown) / 4
    turn = cmath.rect(1, _within(cmath.phase(right - left), -0.6, 0.6))
    width, height = (max(abs(span) / 2, 6) for span in (right - left, chin - crown))
    between, apart, nose = (
        ((left_eye + right_eye) / 2 - centre) / turn,
        (right_eye - left_eye) / turn,
        (nose - centre) / turn,
    )
    natural_gap = 0.84 * min(width**0.6 * height**0.4, width * 1.08)
    gap = _within(apart.real, natural_gap * 0.92, natural_gap * 1.12)
    half = complex(gap, _within(apart.imag, -0.1 * gap, 0.1 * gap)) / 2
    x, y = _within(between.real, -0.12 * width, 0.12 * width), _within(between.imag, -0.2 * height, 0.08 * height)
    nose = complex(_within(nose.real - x, -0.06 * gap, 0.06 * gap), _within(nose.imag - y, 0.58 * gap, 0.76 * gap))
    between = complex(x, min(y, height - nose.imag - 0.42 * gap))  # Leave room for a chin.
    features = (np.array([-half, half, nose]) + between) * turn + centre
    return np.vstack([np.column_stack([features.real, features.imag]), marks[3:]], dtype=np.float32)


@cache
def _expressions() -> tuple[Floats, Floats]:
    """(4, 128, 128, 2) moves in the atlas for larger eyes, each eye shut and a smile.

    And (4, 128, 128) dark lines for each eye shut, a smile and a frown.
    """
    cells = cell_centres(GUIDE_PX)
    moves, lines = np.zeros((4, *cells.shape), np.float32), np.zeros((4, GUIDE_PX, GUIDE_PX), np.float32)
    for index, (eye, slant) in enumerate(zip(ATLAS_MARKS[:2], (0.2, -0.2), strict=True)):
        x, y = (cells - eye).transpose(2, 0, 1)
        moves[0] -= (cells - eye) * np.exp(-((np.hypot(x, y) / 27) ** 3))[..., None]
        y = y - slant * x - 5 * (1 - (x / 18) ** 2).clip(0)
        reach = np.exp(-((x / 21) ** 4) - np.abs(y) / 19)
        moves[1 + index, ..., 1] = np.tanh(y / 1.2) * np.where(y < 0, 24, 14) * reach
        lines[index] = 0.9 * np.exp(-((y / 2.3) ** 4) - (x / 17) ** 6)
    x, y = (cells - ATLAS_MARKS[Mark.NOSE] - (0, 21)).transpose(2, 0, 1)
    moves[3, ..., 1] = 10 * (x / 22) ** 2 * np.exp(0.7 - (x / 24) ** 2 - (y / 19) ** 2)
    lobes = 4.5 * np.sin(np.abs(x) / 6.5) - 6.5 - (x / 13) ** 2
    for index, lips in ((2, lobes), (3, np.abs(x / 5) ** 1.6 - 5)):
        lines[index] = 0.55 * np.exp(-(((y - lips) / 1.9) ** 2) - (x / 23) ** 6)
    return moves, lines


def face_map(face: Face) -> tuple[Floats, float, Floats]:
    """(128, 128, 2) places in the atlas, the face's size over the atlas's, and the shade of its lids and lips."""
    marks = feline(face.marks)
    around = ATLAS_MARKS[[0, 0, 1, 1, 2, 2]] + np.array(
        [[-18, 8], [2, -20], [18, 8], [-2, -20], [-22, 14], [22, 14]], np.float32
    )
    rigid = cv2.transform(around[None], cv2.getAffineTransform(ATLAS_MARKS[:3], marks[:3]))[0]
    places = thin_plate(np.vstack([marks, rigid]), np.vstack([ATLAS_MARKS, around]), GUIDE_PX)
    widening = np.interp(face.eye_size, [0.04, PLAIN_EYE, 0.26], [0, 0.12, 0.42])
    (moves, lines), cells = _expressions(), places * 0.5 - 0.25
    move = np.tensordot(np.array([widening, *face.shut, face.smile], np.float32), moves, 1)
    strengths = [face.shut[0] ** 4, face.shut[1] ** 4, max(0, face.smile), max(0, -face.smile)]
    shade = 1 - np.tensordot(np.array(strengths, np.float32), lines, 1)
    return places + sample(move, cells), math.dist(*marks[:2]) / ATLAS_EYE_GAP_PX, sample(shade, cells)


def sample(picture: npt.NDArray[Number], places: Floats, interpolation: int = cv2.INTER_LINEAR) -> npt.NDArray[Number]:
    return cv2.remap(picture, places, None, interpolation, borderMode=cv2.BORDER_REPLICATE)
