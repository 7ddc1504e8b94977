"""What the demo's pen draws: each shape by a shaky hand, and a fish that is left alone."""

import numpy as np

from arcade.gfx.geometry import Rect
from arcade.perception.shapes.geometry import Points, roots, spaced, to_stroke
from arcade.perception.strokes import Drawing


def _closed(corners: Points) -> Points:
    return np.append(corners, corners[0])


def rough_drawings(paper: Rect) -> list[Drawing]:
    rng = np.random.default_rng(0)
    turn = _closed(roots(40)) * -1j
    body = np.linspace(-0.9, 1.0, 20)
    back = body + 0.55j * np.sin((body + 0.9) * 2.05)
    outlines = [
        [turn],
        [np.array([-1, 1 + 0j]), np.array([0.55 - 0.35j, 1, 0.55 + 0.35j])],
        [_closed(np.array([-1.15 - 0.6j, -1.15 + 0.6j, 1.15 + 0.6j, 1.15 - 0.6j]))],
        [_closed(roots(5)[[3, 0, 2, 4, 1]] * -1j)],
        [_closed(roots(3) * -1j + 0.25j)],
        [np.concatenate([back.conj(), back[::-1]]), -0.5 - 0.1j + 0.05 * turn],
        [_closed(roots(6))],
        [_closed(np.array([-1j, -0.75, 1j, 0.75]))],
    ]

    def shaky(line: Points, cell: Rect) -> Points:
        wobble = np.interp(np.linspace(0, 10, 60), np.arange(11), rng.normal(0, 0.03, (11, 2)) @ [1, 1j])
        tiny = np.ptp(line.real) < 0.2
        return complex(*cell.centre) + (spaced(to_stroke(line), 60) + wobble * (not tiny)) * cell.h * 0.38

    cells = paper.inset(12).grid(4, 2)
    return [[to_stroke(shaky(line, cell)) for line in lines] for lines, cell in zip(outlines, cells, strict=True)]
