"""A posture as a figure of rounded limbs: the player's own, a thumbnail, or the hole in a wall."""

from itertools import pairwise

import numpy as np

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, fade, mix
from arcade.perception.pose.types import Floats
from arcade.perception.posture import LEGS, STANDING, Match, Posture
from arcade.ui import theme

UNIT = 92  # Canvas units from hips to neck.
SEAT = 0.62  # The stool's height, in those units.

# The rows of `capsules`, back to front: four of the legs, four of the trunk, the head, and four of the arms.
_LIMB = [5, 6, 7, 8, 0, 0, 0, 0, 0, 1, 2, 3, 4]  # Which of `LIMBS` each belongs to.
_RADII = np.array([0.14, 0.115, 0.14, 0.115, 0.15, 0.15, 0.17, 0.13, 0.255, 0.11, 0.095, 0.11, 0.095], np.float32)
_HEAD = 8
_PARTS = 0, 2, 4, 9, 11, 13  # The rows between two of these share an outline.
_FITS = 0.6
_NEAR = 0.2


def capsules(posture: Posture, seated: bool) -> Floats:
    """(13, 5) of two ends and a radius, in canvas units from the floor below the hips."""
    directions = np.where(posture.seen[:, None], posture.directions, STANDING.directions)
    if seated:
        directions[LEGS] = np.array([(-0.16, 0.14), (0.05, 0.62), (0.16, 0.14), (-0.05, 0.62)])
    left_arm, right_arm, left_leg, right_leg = Posture(directions, posture.seen).chains()
    neck = (left_arm[0] + right_arm[0]) / 2
    ends = np.array(
        [
            *(leg[part : part + 2] for leg in (left_leg, right_leg) for part in (0, 1)),
            (neck * 0.9 + (left_arm[0] - neck) * 0.6, left_leg[0] * 0.8),
            (neck * 0.9 + (right_arm[0] - neck) * 0.6, right_leg[0] * 0.8),
            (neck * 0.85, neck * 0.05),
            (left_arm[0], right_arm[0]),
            (neck * 1.4, neck * 1.44),
            *(arm[part : part + 2] for arm in (left_arm, right_arm) for part in (0, 1)),
        ],
        np.float32,
    )
    ends[..., 1] -= ends[:4, :, 1].max() + _RADII[1]
    return np.c_[ends.reshape(-1, 4), _RADII] * UNIT


def limb_colour(fit: float) -> Colour:
    return theme.LIME if fit > _FITS else theme.GOLD if fit > _NEAR else theme.CORAL


def draw_player(
    canvas: Canvas, posture: Posture, seated: bool, floor: Point, colour: Colour, match: Match | None, smiling: bool
) -> None:
    """Each limb takes the colour of its fit. One that is far off is hollow too, for the colour-blind."""
    x, y = floor
    rows = np.add(capsules(posture, seated), (x, y, x, y, 0)).tolist()
    canvas.rect(Rect.around(floor, 190, 16), fade(colour, 0.45), 8, blur=16, glow=True)
    if seated:
        top = y - SEAT * UNIT
        canvas.rect(Rect(x - 5, top, 10, y - top), theme.LINE)
        canvas.rect(Rect(x - 34, y - 6, 68, 8), theme.LINE, 4)
        canvas.rect(Rect(x - 52, top - 8, 104, 18), theme.LINE, 9)
    for first, end in pairwise(_PARTS):
        part = slice(first, end)
        for x1, y1, x2, y2, radius in rows[part]:
            canvas.line((x1, y1), (x2, y2), theme.NIGHT, 2 * radius + 6)
        for limb, (x1, y1, x2, y2, radius) in zip(_LIMB[part], rows[part], strict=True):
            fit = match.limbs[limb] if match and match.judged[limb] else None
            paint = limb_colour(fit) if fit is not None and (limb or fit <= _FITS) else colour
            canvas.line((x1, y1), (x2, y2), paint if posture.seen[limb] else mix(theme.PANEL, colour, 0.3), 2 * radius)
            if limb and fit is not None and fit <= _NEAR:
                canvas.line((x1, y1), (x2, y2), theme.NIGHT, radius)
    _draw_face(canvas, rows[_HEAD], float(np.arcsin(posture.directions[0, 0].clip(-1, 1))), colour, smiling)


def _draw_face(canvas: Canvas, head: list[float], angle: float, colour: Colour, smiling: bool) -> None:
    with canvas.moved(head[2], head[3], scale=head[4] / 24, angle=angle):
        canvas.rect(Rect(-18, -10, 36, 17), theme.NIGHT, 8.5)
        for x in (-8, 8):
            eye = [(x - 4, 0), (x, -4), (x + 4, 0)] if smiling else [(x, -4), (x, 1)]
            canvas.polyline(eye, mix(colour, theme.TEXT, 0.6), 3 if smiling else 4.5)
        canvas.polyline([(-7, 13), (-3, 17), (3, 17), (7, 13)] if smiling else [(-4, 15), (4, 15)], theme.NIGHT, 3)


def draw_thumbnail(canvas: Canvas, posture: Posture, rect: Rect, colour: Colour) -> None:
    (x, y), scale = rect.at(0.5, 1), rect.h / (4.1 * UNIT)
    for x1, y1, x2, y2, radius in (capsules(posture, not posture.seen[LEGS].any()) * scale).tolist():
        canvas.line((x + x1, y + y1), (x + x2, y + y2), colour, 2 * radius)
