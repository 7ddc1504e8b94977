"""The board as SVG or as a picture."""

import cmath
import math

import numpy as np

from arcade.games.shapes.marks import colour_of, kind_of
from arcade.gfx.geometry import Rect
from arcade.perception.pictures import Pixels
from arcade.perception.shapes.geometry import affine, roots, to_complex
from arcade.perception.strokes import Drawing, Stroke
from arcade.ui.pad_ink import rasterised

_PICTURE_SCALE = 2


def _rgb(stroke: Stroke) -> bytes:
    return bytes(round(255 * part) for part in colour_of(stroke)[:3])


def svg(drawing: Drawing, paper: Rect, pen_width: float) -> str:
    """Perfect shapes become SVG's own circles, ellipses and polygons, which stay editable elsewhere."""
    elements = "".join(f'  <{_element(it - paper[:2])} stroke="#{_rgb(it).hex()}"/>\n' for it in drawing)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{paper.w:g}" height="{paper.h:g}" '
        f'viewBox="0 0 {paper.w:g} {paper.h:g}" fill="none" stroke-width="{pen_width:g}" '
        f'stroke-linecap="round" stroke-linejoin="round">\n{elements}</svg>\n'
    )


def _element(stroke: Stroke) -> str:
    kind = kind_of(stroke)
    if kind == "round":
        centre, a, b = affine(to_complex(stroke[:-1]), roots(len(stroke) - 1))
        place = f'cx="{centre.real:.2f}" cy="{centre.imag:.2f}"'
        if abs(b) < 0.01:
            return f'circle {place} r="{abs(a):.2f}"'
        turn = f"rotate({math.degrees(cmath.phase(a * b) / 2):.2f} {centre.real:.2f} {centre.imag:.2f})"
        return f'ellipse {place} rx="{abs(a) + abs(b):.2f}" ry="{abs(a) - abs(b):.2f}" transform="{turn}"'
    closed = kind not in (None, "line", "arrow")
    points = stroke[:-1] if closed else stroke if len(stroke) > 1 else stroke[[0, 0]]  # A dot needs two points.
    listed = " ".join(f"{x:.2f},{y:.2f}" for x, y in points.tolist())
    return f'{"polygon" if closed else "polyline"} points="{listed}"'


def picture(drawing: Drawing, paper: Rect, pen_width: float) -> Pixels:
    """RGB on white."""
    page = np.full((round(paper.h * _PICTURE_SCALE), round(paper.w * _PICTURE_SCALE), 3), 255, np.uint8)
    colours = [_rgb(stroke) for stroke in drawing]
    for colour in dict.fromkeys(colours):
        strokes = [stroke for stroke, its in zip(drawing, colours, strict=True) if its == colour]
        ink = rasterised(strokes, paper, page.shape[1], pen_width)
        inked = ink.nonzero()
        cover = ink[inked][:, None] / 255
        page[inked] = (page[inked] * (1 - cover) + cover * list(colour)).round()
    return page
