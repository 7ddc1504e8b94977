"""Invented cat doodles whose layout is known exactly: what the layout network learns from."""

from dataclasses import dataclass

import cv2
import numpy as np

from arcade.perception.cats.layout import DRAWING_PX, PLAIN_EYE, SIDE_PX, Face
from arcade.perception.pictures import Pixels
from arcade.train.cats.lines import Line, Rng, heading
from arcade.train.cats.parts import Parts, add_body, add_eyes, add_head, add_muzzle, add_stick_body

SUBPIXEL_BITS = 3


@dataclass(frozen=True)
class Doodle:
    """Each picture is (256, 256), 0 or 255."""

    ink: Pixels
    cat: Pixels
    head: Pixels
    whiskers: Pixels
    face: Face


def fleshed(line: Line, widths_px: tuple[int, ...]) -> Pixels:
    """A stick with a shape round it, such as a haunch, a shank and a paw."""
    page, shares = np.zeros((SIDE_PX, SIDE_PX), np.uint8), np.linspace(0, 1, 17)
    x, y, widths = (
        np.interp(shares, np.linspace(0, 1, len(one)), one).round().astype(int) for one in (*line.T, widths_px)
    )
    for step in range(16):
        cv2.line(page, (x[step], y[step]), (x[step + 1], y[step + 1]), 255, widths[step + 1] - 1)
    return page


def draw(lines: list[Line], width_px: int = 0) -> Pixels:
    """The lines at this width, or without one as filled polygons."""
    page = np.zeros((SIDE_PX, SIDE_PX), np.uint8)
    for line in lines:
        points = [np.round(line * 2**SUBPIXEL_BITS).astype(np.int32)]
        if width_px:
            cv2.polylines(page, points, False, 255, width_px, shift=SUBPIXEL_BITS)
        else:
            cv2.fillPoly(page, points, 255, shift=SUBPIXEL_BITS)
    return page


def invent(rng: Rng) -> Doodle:
    parts, height, whole = Parts(), float(np.exp(rng.normal(-0.09, 0.24))), rng.random() < 0.5
    rim = add_head(rng, parts, height)
    outline_strokes = len(parts.strokes)
    if whole:
        (add_stick_body if rng.random() < 0.1 else add_body)(rng, parts, height)
    elif rng.random() < 0.03:  # A face with ears and no outline.
        del parts.strokes[: max(0, outline_strokes - 2)]
    one_line = bool(parts.body) and rng.random() < 0.28
    if one_line:
        parts.strokes.clear()
    detail = rng.choice([0, 0.5, 0.9] if whole else [0.5, 0.7, 0.95])
    centre = np.array([rng.normal(0, 0.09), 0])
    nose = centre + np.array([rng.normal(0, 0.04), height * rng.normal(0.25, 0.12)])
    eyes = np.array([[-0.4, -0.15 * height], [0.4, -0.15 * height]]) + centre
    eye_size, shut = PLAIN_EYE, (0.0, 0.0)
    if rng.random() < detail:
        eyes = eyes * [rng.uniform(0.65, 1.25), 1] + [0, rng.normal(-0.08, 0.12) * height] + rng.normal(0, 0.04, (2, 2))
        nose[1] = max(nose[1], eyes[:, 1].mean() + 0.2)
        eye_size, shut = add_eyes(rng, parts, eyes)
    smile = add_muzzle(rng, parts, nose, detail)
    if not one_line and 2 < outline_strokes <= len(parts.strokes) and rng.random() < 0.05:  # One ear so far.
        del parts.strokes[outline_strokes - 1]

    turn = rng.normal(0, 0.15)
    rotation = np.array([heading(turn), heading(turn + np.pi / 2) + np.array([rng.normal(0, 0.07), 0])])
    extent = np.vstack(parts.strokes + parts.whiskers + parts.sticks + (parts.head + parts.body) * one_line) @ rotation
    scale = DRAWING_PX / np.ptp(extent, axis=0).max() * rng.uniform(0.95, 1.02)
    offset = SIDE_PX / 2 - (extent.min(axis=0) + extent.max(axis=0)) / 2 * scale

    waves, phases, sway_px = rng.normal(0, 0.03, (2, 4)), rng.uniform(0, 7, 4), rng.normal(0, 3, (4, 2))

    def framed(lines: list[Line], shake_px: float = 0) -> list[Line]:
        placed = [line @ rotation * scale + offset + rng.normal(0, shake_px, line.shape) for line in lines]
        return [line + np.sin(line @ waves + phases) @ sway_px for line in placed]

    pen_px, shake_px, stride = rng.choice([1, 2, 2, 2, 2, 3, 4, 6]), rng.uniform(0, 1.3), rng.integers(1, 4)
    head = draw(framed(parts.head))
    solid = head | draw(framed(parts.body))
    whiskers = draw(framed(parts.whiskers), pen_px)
    strokes = [np.vstack([line[:-1:stride], line[-1:]]) if len(line) > 24 else line for line in parts.strokes]
    ink = whiskers | draw(framed(strokes + parts.sticks, shake_px), pen_px)
    if one_line:
        smooth = cv2.compare(cv2.blur(solid, (7, 7)), 110, cv2.CMP_GT)
        for contour in cv2.findContours(smooth, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0]:
            line = np.roll(contour[:, 0], rng.integers(len(contour)), axis=0)[rng.choice([0, 0, 15, 50]) :: 5]
            ink |= draw([line + rng.normal(0, shake_px, line.shape)] if len(line) else [], pen_px)
    limbs = draw(framed(parts.body[1:]), 6)
    for line, widths_px in parts.flesh:
        limbs |= fleshed(framed([line])[0], widths_px)
    if whole:
        throat = head & draw(framed([parts.head[0][:25] * 0.98]))
        limbs |= cv2.morphologyEx(throat | draw(framed(parts.body[:1])), cv2.MORPH_CLOSE, np.ones((15, 15), np.uint8))
    marks = framed([np.vstack([eyes, nose, rim])])[0].astype(np.float32)
    return Doodle(ink, solid | limbs, head, whiskers, Face(marks, eye_size, shut, smile))
