"""What stands on each stage. It is painted once, in canvas units, over `stages.BACKDROP`, with the floor at y = 400."""

import math
from itertools import pairwise
from random import Random

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WHITE, Colour, Point, Rect, fade, lerp, mix, rgb

LEFT, RIGHT, FLOOR = -150, 1110, 400


def _lamp(canvas: Canvas, at: Point, radius: float, colour: Colour) -> None:
    canvas.circle(at, radius * 2.6, fade(colour, 0.45), blur=radius * 5, glow=True)
    canvas.circle(at, radius, mix(colour, WHITE, 0.6))


def _sag(a: Point, b: Point, drop: float, count: int) -> list[Point]:
    shares = [i / count for i in range(count + 1)]
    return [(lerp(a[0], b[0], t), lerp(a[1], b[1], t) + drop * 4 * t * (1 - t)) for t in shares]


def _beam(canvas: Canvas, source: Point, x: float, half_width: float, colour: Colour) -> None:
    clear = fade(colour, 0)
    for side in (-1, 1):
        canvas.triangles([source, (x, FLOOR), (x + side * half_width, FLOOR)], [colour, fade(colour, 0.35), clear])


def _lantern(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    dark = rgb("#2a1424")
    canvas.line((x, y - 70), (x, y), dark, 2)
    canvas.circle((x, y), 40, fade(colour, 0.4), blur=70, glow=True)
    canvas.rect(Rect.around((x, y), 16, 50), dark, 2)
    canvas.rect(Rect.around((x, y), 36, 42), mix(colour, rgb("#fff2c0"), 0.65), 16, to=colour)
    for dy in (-10, 0, 10):
        canvas.line((x - 16, y + dy), (x + 16, y + dy), fade(dark, 0.22), 1)


def _blossom(canvas: Canvas, x: float, y: float, spread: float, colours: tuple[str, ...], dice: Random) -> None:
    for shade, code in enumerate(colours):
        for _ in range(34):
            turn, far = dice.uniform(0, math.tau), dice.random() ** 0.5 * spread
            at = x + math.cos(turn) * far, y + math.sin(turn) * far * 0.42 - shade * 9
            canvas.circle(at, dice.uniform(12, 26) - shade * 4, rgb(code))


def _pagoda(canvas: Canvas, x: float, colour: Colour, windows: Colour) -> None:
    for storey in range(4):
        y, half = 352 - storey * 40, 46 - storey * 7
        canvas.rect(Rect(x - half * 0.6, y - 6, half * 1.2, 56), colour)
        canvas.polygon(
            [(x - half - 16, y - 6), (x, y - 24), (x + half + 16, y - 6), (x + half, y + 3), (x - half, y + 3)], colour
        )
        for dx in (-9, 3):
            canvas.rect(Rect(x + dx, y + 7, 6, 9), windows)
    canvas.line((x, 215), (x, 180), colour, 3)


def garden(canvas: Canvas) -> None:
    dice = Random(2)
    _pagoda(canvas, 330, rgb("#7a6aa8"), rgb("#ffe2b0"))
    for x in range(LEFT, RIGHT, 130):
        _blossom(canvas, x, 392, 80, ("#4f7f8c", "#6aa396"), dice)


def dojo(canvas: Canvas) -> None:
    wood, dark, paper = rgb("#6b3530"), rgb("#3a1c28"), rgb("#f0c08c")
    for x in (-150, 10, 790, 950):
        canvas.rect(Rect(x, 60, 160, 340), mix(paper, dark, 0.4), to=mix(paper, dark, 0.12))
        for i in range(1, 4):
            canvas.line((x + i * 40, 60), (x + i * 40, 340), wood, 2.5)
        for y in range(100, 340, 48):
            canvas.line((x, y), (x + 160, y), wood, 2.5)
        canvas.rect(Rect(x, 336, 160, 64), wood, to=dark)
    for x in range(190, 790, 29):
        canvas.rect(Rect(x, 356, 6, 44), dark)
    for y in (348, 384):
        canvas.rect(Rect(170, y, 620, 9), wood, to=dark)
    for x in (-150, 10, 170, 790, 950, 1110):
        canvas.rect(Rect(x - 13, 0, 26, FLOOR), dark, to=wood)
        canvas.rect(Rect(x + 8, 0, 4, FLOOR), fade(paper, 0.3))
    canvas.rect(Rect(LEFT, -20, RIGHT - LEFT, 90), rgb("#1e1020"), to=dark)
    canvas.rect(Rect(LEFT, 66, RIGHT - LEFT, 20), wood, to=dark)
    for x in (90, 870):
        canvas.rect(Rect(x - 34, 118, 68, 180), rgb("#27305e"), 2)
        canvas.rect(Rect(x - 27, 132, 54, 150), rgb("#fbeed6"))
        canvas.arc((x, 176), 18, 0.9, dark, 5)
        canvas.polyline([(x - 20, 256), (x - 7, 226), (x + 2, 244), (x + 9, 234), (x + 20, 256)], dark, 3)
        canvas.rect(Rect(x + 10, 266, 9, 9), rgb("#d9364f"), 1)
    for x in (236, 724):
        _lantern(canvas, x, 136, rgb("#ff7040"))


def skyline(canvas: Canvas) -> None:
    dice = Random(5)
    for code, foot, tallest, lit in (
        ("#c9588a", "#f59a70", 190, 0),
        ("#80387c", "#c85c7c", 150, 0.2),
        ("#44245f", "#71336e", 105, 0.3),
    ):
        x: float = LEFT
        while x < RIGHT:
            w, h = dice.uniform(38, 78), 50 + dice.uniform(0.2, 1) * tallest * min(1, 0.45 + abs(x - 560) / 420)
            canvas.rect(Rect(x, FLOOR - h, w, h), rgb(code), to=rgb(foot))
            canvas.rect(Rect(x + w * 0.25, FLOOR - h - 8, w * 0.45, 9), rgb(code))
            if dice.random() < 0.3:
                canvas.line((x + w / 2, FLOOR - h), (x + w / 2, FLOOR - h - 34), rgb(code), 2)
            for column in range(7, int(w) - 8, 10):
                for row in range(10, int(h), 14):
                    if dice.random() < lit:
                        canvas.rect(Rect(x + column, FLOOR - h + row, 4, 6), rgb("#ffd98a", dice.uniform(0.4, 1)))
            x += w + dice.uniform(-4, 10)


def rooftop(canvas: Canvas) -> None:
    dice, dark, rim = Random(1), rgb("#26163f"), rgb("#ff9d70")
    for a, b in (((20, 230), (8, 360)), ((120, 230), (132, 360)), ((20, 240), (130, 345)), ((120, 240), (10, 345))):
        canvas.line(a, b, dark, 6)
    canvas.rect(Rect(5, 128, 130, 106), rgb("#5d3055"), 5, to=rgb("#3a2049"))
    canvas.rect(Rect(126, 130, 8, 102), fade(rim, 0.55), 3)
    for y in (150, 182, 214):
        canvas.line((5, y), (135, y), dark, 3)
    canvas.polygon([(-6, 130), (70, 92), (146, 130)], dark)
    for x in (830, 960):
        canvas.line((x, 230), (x, 360), dark, 7)
    sign = Rect(796, 140, 198, 100)
    canvas.rect(sign, dark, 10)
    canvas.rect(sign, rgb("#3ee0e8", 0.22), 20, blur=60, glow=True)
    canvas.rect(sign.inset(8), rgb("#8ffaff"), 8, outline=3)
    canvas.text("GYM", sign.at(0.5, 0.4), 54, rgb("#ff8fc4"), align="centre", weight="display")
    canvas.text("OPEN ALL NIGHT", sign.at(0.5, 0.76), 14, rgb("#8ffaff"), align="centre", weight="bold")
    for a, b in (((135, 150), (796, 160)), ((LEFT, 120), (5, 150)), ((994, 160), (RIGHT, 130))):
        wire = _sag(a, b, (b[0] - a[0]) / 14, max(3, (b[0] - a[0]) // 44))
        canvas.polyline(wire, dark, 1.6)
        for x_at, y_at in wire[1:-1]:
            _lamp(canvas, (x_at, y_at + 5), 3.2, rgb("#ffc860"))
    canvas.rect(Rect(LEFT, 352, RIGHT - LEFT, 48), dark)
    for row in range(4):
        for x in range(LEFT - row % 2 * 17, RIGHT, 34):
            canvas.rect(
                Rect(x, 356 + row * 11, 32, 9.5), mix(rgb("#7a3552"), dark, dice.uniform(0.1, 0.45) + row * 0.08), 1
            )
    canvas.rect(Rect(LEFT, 344, RIGHT - LEFT, 11), rim, to=rgb("#6b3a68"))


def valley(canvas: Canvas) -> None:
    _pagoda(canvas, 760, rgb("#2f3f7e"), rgb("#ffd98a"))
    canvas.rect(Rect(LEFT, 310, RIGHT - LEFT, 90), rgb("#b9d8f5", 0), to=rgb("#b9d8f5", 0.55))


def shrine(canvas: Canvas) -> None:
    dice, red, dark, stone = Random(4), rgb("#d8404e"), rgb("#221a42"), rgb("#6671a5")
    shaded = mix(red, dark, 0.5)
    for x in range(LEFT, RIGHT, 56):
        canvas.rect(Rect(x, 350, 8, 50), shaded, 2)
    for y in (358, 380):
        canvas.rect(Rect(LEFT, y, RIGHT - LEFT, 6), mix(red, dark, 0.3), to=shaded)
    for x in (330, 630):
        canvas.rect(Rect(x - 12, 120, 24, 280), red, to=shaded)
        canvas.rect(Rect(x - 15, 366, 30, 34), dark, 3)
    canvas.rect(Rect(292, 160, 376, 16), red, 2, to=shaded)
    canvas.rect(Rect(470, 124, 20, 38), shaded)
    canvas.polyline(_sag((284, 112), (676, 112), 10, 14), red, 18)
    canvas.polyline(_sag((264, 94), (696, 94), 16, 14), dark, 13)
    for x, side in ((-10, 1), (970, -1)):
        for width, path in (
            (34, ((0, 400), (14, 310), (-4, 230))),
            (18, ((-4, 235), (50, 170), (120, 140))),
            (15, ((-4, 235), (-60, 150))),
        ):
            canvas.polyline([(x + dx * side, y) for dx, y in path], dark, width)
        _blossom(canvas, x + 20 * side, 128, 175, ("#8f4590", "#d870ac", "#ffb0d2"), dice)
    for x in (176, 784):
        canvas.rect(Rect(x - 9, 330, 18, 62), stone, to=dark)
        canvas.rect(Rect(x - 24, 386, 48, 14), stone, 3, to=dark)
        canvas.rect(Rect(x - 18, 298, 36, 36), mix(stone, dark, 0.4), 3)
        canvas.polygon([(x - 32, 301), (x, 278), (x + 32, 301)], stone)
        _lamp(canvas, (x, 316), 10, rgb("#ffb84d"))


def crowd(canvas: Canvas) -> None:
    dice, haze = Random(3), rgb("#2c1450")
    shirts = [rgb(code) for code in ("#ff5c9e", "#3ee0e8", "#ffca4f", "#7df29a", "#a289ff", "#ff7a5c")]
    skins = [rgb(code) for code in ("#f6bf94", "#dd9560", "#a5643c", "#7a4630")]
    for row in range(9):
        y, size, dim = 150 + row * 19 + row**2 * 1.1, 5 + row * 0.85, 0.86 - row * 0.026
        canvas.rect(Rect(LEFT, y + size, RIGHT - LEFT, 60), mix(haze, rgb("#0d0720"), 0.4))
        x: float = LEFT
        while x < RIGHT:
            top, shirt, skin = (
                y + dice.uniform(-3, 3),
                mix(dice.choice(shirts), haze, dim),
                mix(dice.choice(skins), haze, dim),
            )
            for side in (-1, 1):
                if dice.random() < 0.22:
                    canvas.line(
                        (x + side * size, top + size * 1.4), (x + side * size * 1.7, top - size * 1.5), skin, size * 0.6
                    )
            canvas.rect(Rect(x - size * 1.3, top + size * 0.8, size * 2.6, size * 4), shirt, size)
            canvas.circle((x, top), size * 0.9, skin)
            if dice.random() < 0.035:
                _lamp(canvas, (x + size, top - size), 1.6, rgb("#cfe6ff"))
            x += size * dice.uniform(2.6, 3.3)
    for x, target, code in ((-20, 250, "#ff5c9e"), (250, 430, "#fff0c8"), (710, 530, "#fff0c8"), (980, 710, "#3ee0e8")):
        _beam(canvas, (x, 10), target, 210, rgb(code, 0.55))
        _lamp(canvas, (x, 14), 11, rgb(code))


def ring(canvas: Canvas) -> None:
    flags = ("#ff5c9e", "#ffca4f", "#3ee0e8", "#7df29a")
    for start in (-150, 270, 690):
        wire = _sag((start, 84), (start + 420, 84), 40, 13)
        canvas.polyline(wire, rgb("#120a28"), 2)
        for i, ((x, y), (x2, y2)) in enumerate(pairwise(wire)):
            canvas.polygon(
                [(x + 3, y), (x2 - 3, y2), ((x + x2) / 2, y + 27)], mix(rgb(flags[i % 4]), rgb("#2c1450"), 0.3)
            )
    for y, code in ((272, "#f0455e"), (314, "#e8e2ff"), (356, "#3f8cf0")):
        canvas.polyline(_sag((-60, y + 2), (1020, y + 2), 6, 12), mix(rgb(code), rgb("#120a28"), 0.6), 8)
        canvas.polyline(_sag((-60, y), (1020, y), 6, 12), rgb(code), 4.5)
    for x, code in ((-60, "#3f8cf0"), (1020, "#f0455e")):
        canvas.rect(Rect(x - 8, 240, 16, 160), rgb("#b8b4d8"), 4, to=rgb("#4a4570"))
        canvas.rect(Rect(x - 18, 254, 36, 120), rgb(code), 12, to=mix(rgb(code), rgb("#120a28"), 0.5))
    canvas.rect(Rect(LEFT, 392, RIGHT - LEFT, 8), rgb("#ffca4f"), to=rgb("#a06a28"))


def halo(canvas: Canvas) -> None:
    for radius in (92, 104):
        canvas.circle((480, 250), radius, rgb("#bffcff", 0.5), outline=2, glow=True)
    canvas.circle((480, 250), 98, rgb("#56d8ff", 0.4), outline=14, blur=34, glow=True)
    for i in range(24):
        turn = i * math.tau / 24
        canvas.rect(
            Rect.around((480 + 98 * math.sin(turn), 250 - 98 * math.cos(turn)), 2 + i % 3 * 2, 6),
            rgb("#e0ffff", 0.7),
            angle=turn,
        )


def ruins(canvas: Canvas) -> None:
    dice, stone, dark, snow, ice = Random(8), rgb("#56679f"), rgb("#222a5c"), rgb("#cfe2fa"), rgb("#7dfcff")
    for x, top in ((-90, 150), (60, 96), (215, 262), (750, 220), (900, 96), (1050, 96)):
        canvas.rect(Rect(x - 24, top, 48, FLOOR - top), stone, to=dark)
        for dx in (-14, -2, 10):
            canvas.rect(Rect(x + dx, top, 4, FLOOR - top), fade(dark, 0.45))
        canvas.rect(Rect(x - 32, top - 6, 64, 18), stone, 3, to=mix(stone, dark, 0.5))
        canvas.rect(Rect(x - 34, top - 12, 68, 10), snow, 5)
        canvas.rect(Rect(x - 32, 372, 64, 28), mix(stone, dark, 0.4), 3)
        if top > 200:
            canvas.circle((x, top - 52), 30, fade(ice, 0.5), blur=70, glow=True)
            canvas.polygon([(x, top - 88), (x + 15, top - 50), (x, top - 24), (x - 15, top - 50)], rgb("#3fb6e8"))
            canvas.polygon([(x, top - 88), (x + 15, top - 50), (x, top - 24)], rgb("#d2ffff"))
    canvas.rect(Rect(856, 62, 260, 28), stone, 3, to=dark)
    canvas.rect(Rect(852, 55, 264, 11), snow, 5)
    for x in range(LEFT, RIGHT, 60):
        canvas.rect(Rect.around((x, 408), dice.uniform(90, 150), dice.uniform(34, 62)), snow, 40, to=stone)


def network(canvas: Canvas) -> None:
    dice, pink = Random(6), rgb("#ff4f8b")
    for radius, opacity in ((150, 0.5), (215, 0.25), (300, 0.12)):
        canvas.circle((480, 225), radius, fade(pink, opacity), outline=2, glow=True)
    layers = [
        [(480 + (i - 3) * 112, 225 + (j - (n - 1) / 2) * 50) for j in range(n)]
        for i, n in enumerate((3, 5, 6, 4, 6, 5, 3))
    ]
    for before, after in pairwise(layers):
        for a in before:
            for b in after:
                canvas.line(a, b, fade(pink, 0.06 + 0.4 * dice.random() ** 4), 1.4, glow=True)
    for at in (node for layer in layers for node in layer):
        canvas.circle(at, 9, rgb("#2a0c3a"))
        canvas.circle(at, 9, fade(pink, 0.7), outline=1.5)
        if dice.random() < 0.5:
            _lamp(canvas, at, 4.5, pink)


def racks(canvas: Canvas) -> None:
    dice, dark, cyan = Random(7), rgb("#120a26"), rgb("#3ee0e8")
    for x, top in ((-140, 40), (-45, 90), (50, 160), (820, 160), (915, 90), (1010, 40)):
        canvas.rect(Rect(x, top, 90, FLOOR - top + 6), rgb("#33265e"), 6, to=dark)
        canvas.rect(Rect(x, top, 90, FLOOR - top + 6), fade(cyan, 0.45), 6, outline=1.5)
        for y in range(top + 12, 380, 22):
            canvas.rect(Rect(x + 8, y, 74, 16), dark, 2)
            canvas.rect(Rect(x + 44, y + 7, dice.uniform(8, 32), 2), fade(cyan, 0.5))
            for dx in (16, 25, 34):
                if dice.random() < 0.55:
                    _lamp(canvas, (x + dx, y + 8), 1.6, dice.choice((cyan, cyan, rgb("#ff4f8b"), rgb("#ffca4f"))))
    canvas.rect(Rect(LEFT, 384, RIGHT - LEFT, 16), rgb("#33265e"), to=dark)
    canvas.line((LEFT, 385), (RIGHT, 385), fade(cyan, 0.5), 10, blur=22, glow=True)
    canvas.line((LEFT, 385), (RIGHT, 385), rgb("#c8ffff"), 2)
