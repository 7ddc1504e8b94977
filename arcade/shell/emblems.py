"""The picture on each game's card, drawn around the origin within about 75 by 45 units each way."""

import math
from collections.abc import Callable, Sequence

import numpy as np

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, fade, mix
from arcade.ui.theme import CORAL, CYAN, GOLD, LIME, NIGHT, PINK, SKY, TEXT, VIOLET

Emblem = Callable[[Canvas, float], None]
"""Its second argument swings between -1 and 1 while the card is chosen, and rests at 0."""


def _figure(canvas: Canvas, head: Point, limbs: Sequence[Sequence[Point]], colour: Colour, width: float) -> None:
    for limb in limbs:
        canvas.polyline(limb, colour, width)
    canvas.circle(head, width * 0.95, colour)


def _ring(centre: Point, radius: float, points: int, inner: float = 1, turn: float = 0) -> list[Point]:
    steps = [(turn + i * math.tau / points, radius * (inner if i % 2 else 1)) for i in range(points)]
    return [(centre[0] + r * math.sin(angle), centre[1] - r * math.cos(angle)) for angle, r in steps]


def _fighter(canvas: Canvas, swing: float) -> None:
    fist = 24 + swing * 7, -15
    canvas.polygon(_ring((44, -15), 23 + swing * 4, 16, 0.55, 0.2), GOLD)
    canvas.polygon(_ring((44, -15), 12, 16, 0.55), TEXT)
    canvas.polyline([(-18, -12), (-27, 1), (-12, -2)], mix(TEXT, PINK, 0.4), 8)
    legs = [(-50, 38), (-38, 24), (-26, 11), (-8, 20), (-9, 38)]
    _figure(canvas, (-13, -29), [legs, [(-26, 10), (-17, -13), fist]], TEXT, 10)
    canvas.polyline([(-5, -32), (-22, -33), (-34, -38 + swing * 3)], PINK, 3.5)
    canvas.circle(fist, 9, PINK)
    canvas.circle((-8, -3), 7, PINK)


def _cats(canvas: Canvas, swing: float) -> None:
    cheek = [(38 * math.sin(a), 6 - 30 * math.cos(a)) for a in np.linspace(1.15, math.pi, 12)]
    half = [(0, -23), (12, -22), (33, -39), *cheek]
    with canvas.moved(angle=swing * 0.08):
        canvas.polygon([*half[:2], *cheek, (0, 0)], GOLD)
        canvas.polygon([half[1], half[2], cheek[0]], GOLD)
        canvas.polygon([(20, -20), (30, -29), (31, -13)], CORAL)
        canvas.polyline([(-x, y) for x, y in half], TEXT, 3)
        canvas.circle((-16, 0), 3.5, TEXT)
        canvas.circle((16, 0), 7.5, LIME)
        canvas.line((16, -4), (16, 4), NIGHT, 4)
        canvas.polygon([(-5, 10), (5, 10), (0, 16)], PINK)
        for side, colour in ((-1, TEXT), (1, NIGHT)):
            canvas.polyline([(0, 16), (4 * side, 22), (10 * side, 21)], colour, 2)
            for rise in (-7, 2, 11):
                canvas.line((24 * side, 14 + rise / 3), (56 * side, 13 + rise), TEXT, 1.6)


def _doodle(canvas: Canvas, swing: float) -> None:
    boat = [(-62, 16), (-4, 18), (-16, 34), (-51, 33), (-62, 16)], [(-34, 16), (-33, -32), (-8, 7), (-33, 8)]
    for stroke in (*boat, [(-40, -18), (-57, 8), (-40, 8)]):
        canvas.polyline(stroke, TEXT, 3.5)
    with canvas.moved(34, -18, angle=swing * 0.1):
        canvas.rect(Rect(-33, -15, 68, 30), LIME, 12)
        canvas.polygon([(-22, 13), (-8, 13), (-26, 25)], LIME)
        canvas.text("boat!", (0, 0), 17, NIGHT, align="centre", weight="display")
    for row, share in enumerate((0.9, 0.45, 0.2)):
        canvas.rect(Rect(14, 14 + row * 9, 52 * share + swing * 4, 5), fade(LIME, 1 - row * 0.3), 2.5)


def _shapes(canvas: Canvas, swing: float) -> None:
    turn = np.linspace(0.3, 6.9, 40)
    wobble = 23 + 2.2 * np.sin(turn * 3.4) + turn * 0.5
    canvas.polyline(np.c_[-42 + wobble * np.cos(turn), wobble * np.sin(turn)], fade(TEXT, 0.75), 3)
    canvas.polyline([(-5, -7), (2, 0), (-5, 7)], TEXT, 3)
    canvas.circle((40, 0), 28, SKY, outline=5)
    canvas.polygon(_ring((40, 1), 16, 10, 0.45, swing * 0.4), GOLD)


def _keyboard(canvas: Canvas, swing: float) -> None:
    canvas.circle((-38, 0), 27, TEXT)
    x = -32 + swing * 6
    for eye in (-8, 8):
        canvas.circle((x + eye, -5), 3.2, NIGHT)
    canvas.polyline([(x - 8, 8), (x - 3, 12), (x + 3, 12), (x + 8, 8)], NIGHT, 2.5)
    for cell, letter in zip(Rect(4, -31, 62, 62).grid(2, 2, 6), "HEY!", strict=True):
        lit = letter == "HE"[swing >= 0]
        canvas.rect(cell, VIOLET if lit else fade(TEXT, 0.2), 7)
        canvas.text(letter, cell.centre, 16, NIGHT if lit else TEXT, align="centre", weight="bold")


def _poses(canvas: Canvas, swing: float) -> None:
    canvas.rect(Rect(-54, -42, 108, 84), CORAL, 8)
    for colour, width, off in ((NIGHT, 14, 0), (TEXT, 6.5, swing * 6)):
        arms = [(-34, -28 + off), (-17, -13), (0, -11), (20, -8), (14, 5)]
        _figure(
            canvas, (1, -25), [arms, [(0, -11), (0, 10), (-9, 33)], [(0, 10), (18, 18), (34, 28 - off)]], colour, width
        )


def _greenscreen(canvas: Canvas, swing: float) -> None:
    edge = swing * 14
    canvas.rect(Rect(-62, -38, 124, 76), LIME, 8)
    with canvas.clipped(Rect(edge, -40, 70, 80)):
        canvas.rect(Rect(-62, -38, 124, 76), VIOLET, 8, to=CORAL)
        canvas.circle((40, -14), 10, GOLD)
        canvas.polygon([(-20, 38), (30, 0), (58, 38)], mix(NIGHT, VIOLET, 0.35))
    with canvas.clipped(Rect(-62, -38, 124, 76)):
        canvas.circle((0, -9), 14, NIGHT)
        canvas.rect(Rect(-26, 9, 52, 60), NIGHT, 20)


def _mocap(canvas: Canvas, swing: float) -> None:
    for x in range(-3, 4):
        canvas.line((x * 14, 24), (x * 22, 42), fade(CYAN, 0.35), 1)
    for y, reach in ((24, 42), (32, 52), (42, 66)):
        canvas.line((-reach, y), (reach, y), fade(CYAN, 0.35), 1)
    arms = [(-30, -2 + swing * 5), (-19, -17), (3, -18), (17, -6), (32, -17 - swing * 5)]
    legs = [(-34, 18), (-15, 24), (-4, 6), (17, 13), (12, 34)]
    _figure(canvas, (7, -31), [arms, legs, [arms[2], legs[2]]], CYAN, 3.5)
    canvas.circle((7, -31), 8, CYAN)
    for joint in (*arms, *legs):
        canvas.circle(joint, 3.8, TEXT)


def _lens(canvas: Canvas, swing: float) -> None:
    canvas.rect(Rect(-41, -12, 24, 44), SKY, 8)
    canvas.rect(Rect(-34, -27, 10, 20), SKY, 3)
    canvas.rect(Rect(-35, -32, 12, 6), TEXT, 2)
    canvas.rect(Rect(-41, 2, 24, 15), TEXT)
    for across in (-1, 1):
        for down in (-1, 1):
            x, y = -29 + across * (27 + swing * 3), down * (38 + swing * 2)
            canvas.polyline([(x - across * 10, y), (x, y), (x, y - down * 10)], GOLD, 3)
    for y, word, colour in ((-14, "bottle", GOLD), (13, "recycle", LIME)):
        canvas.rect(Rect(8, y - 10, 60, 21), colour, 10)
        canvas.text(word, (38, y), 13, NIGHT, align="centre", weight="bold")


def _wall(canvas: Canvas, swing: float) -> None:
    for row, (colour, width, step) in enumerate(((CYAN, 11, 17), (GOLD, 30, 44), (LIME, 6, 26), (PINK, 19, 35))):
        for x in range(-64 + row * 3, 66 - width, step):
            canvas.rect(Rect(x, -34 + row * 18, width, 13), colour, 3)
    canvas.line((22 + swing * 30, -40), (22 + swing * 30, 39), TEXT, 2.5)


def add_on(canvas: Canvas, swing: float) -> None:
    canvas.polygon(_ring((0, 2), 36, 10, 0.5, swing * 0.3), GOLD)


EMBLEMS: dict[str, tuple[Emblem, Colour]] = {
    "fighter": (_fighter, PINK),
    "cats": (_cats, GOLD),
    "doodle": (_doodle, LIME),
    "shapes": (_shapes, SKY),
    "keyboard": (_keyboard, VIOLET),
    "poses": (_poses, CORAL),
    "greenscreen": (_greenscreen, LIME),
    "mocap": (_mocap, CYAN),
    "lens": (_lens, GOLD),
    "wall": (_wall, PINK),
}
