"""The stages: a sky, a far layer, a near layer and a floor, baked once and slid past each other as the view pans."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from random import Random

from arcade.games.fighter.art import scenery
from arcade.games.fighter.art.scenery import FLOOR, LEFT, RIGHT
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import HEIGHT, WIDTH, Point, Rect, fade, rgb
from arcade.gfx.textures import Layer

FEET_Y = 490
MARGIN = 12  # Beyond the screen, for the shake.
BACKDROP = Rect(LEFT, -MARGIN, RIGHT - LEFT, FLOOR + MARGIN)
GROUND = Rect(-300, FLOOR, WIDTH + 600, HEIGHT - FLOOR + MARGIN)
FAR_RATE, NEAR_RATE = 0.25, 0.6  # Of the fighters' own movement across the screen.
VANISHING = (FEET_Y - FLOOR) * NEAR_RATE / (1 - NEAR_RATE)
_MOTES = [(dice.random(), dice.random(), dice.uniform(0.5, 1)) for dice in map(Random, range(48))]

Painter = Callable[[Canvas], None]


class Detail(IntEnum):
    LEAST = 0  # Frames are running late.
    PLAIN = 1  # Software GL: one backdrop layer, and glows in place of bloom.
    FULL = 2

    @classmethod
    def affordable(cls, canvas: Canvas, render_scale: float) -> "Detail":
        return cls(cls.FULL - canvas.software - (render_scale < 1))


@dataclass(frozen=True, eq=False)
class Stage:
    name: str
    sky: tuple[str, str, str]  # From the top down.
    light: str
    far: Painter
    near: Painter
    floor: tuple[str, str]  # Its slabs and its seams.
    slab: Point
    mote: str  # Petals, snow or sparks.
    wind: Point  # Canvas units a second.
    sun: tuple[float, float, float] | None = None
    land: str = "#000000"
    peaks: float = 0
    stars: float = 0
    clouds: float = 0
    aurora: float = 0
    stagger: float = 0


# fmt: off
DOJO = Stage("Sunrise Dojo", ("#5f7fd0", "#f0a9b4", "#ffdca8"), "#fff4d0", scenery.garden, scenery.dojo,
             ("#b5703f", "#4a2424"), (52, 330), "#ffe9b8", (9, -5), sun=(600, 232, 44), land="#6a68ac", peaks=130,
             clouds=0.6, stagger=1)
ROOFTOP = Stage("Rooftop Gym", ("#2d1d6b", "#cf4d86", "#ffb060"), "#ffe9a8", scenery.skyline, scenery.rooftop,
                ("#7c5688", "#35204f"), (150, 95), "#ffc890", (26, -7), sun=(560, 268, 78), clouds=0.65)
SHRINE = Stage("Moon Shrine", ("#141a52", "#35579f", "#8fbce0"), "#eef4ff", scenery.valley, scenery.shrine,
               ("#7480b4", "#2c3068"), (120, 110), "#ffb8d8", (-46, 34), sun=(480, 215, 96), land="#232c6c", peaks=120,
               stars=1, clouds=0.3, stagger=1)
ARENA = Stage("Thunder Arena", ("#0d0720", "#2c1450", "#3a1a60"), "#ffe6c0", scenery.crowd, scenery.ring,
              ("#4f6cc4", "#3a50a0"), (420, 400), "#ffd75e", (7, 44))
SUMMIT = Stage("Aurora Summit", ("#0a1238", "#1a4678", "#62a8c8"), "#d8f4ff", scenery.halo, scenery.ruins,
               ("#7896c8", "#40589c"), (170, 120), "#ffffff", (-30, 52), land="#2c4488", peaks=210, stars=1,
               aurora=0.75, stagger=1)
CORE = Stage("The Core", ("#0c0620", "#38104e", "#8a1f62"), "#ff5c9e", scenery.network, scenery.racks,
             ("#2c2058", "#3ee0e8"), (110, 70), "#ff7ab0", (0, -30), stars=0.5)
# fmt: on


def draw_stage(canvas: Canvas, stage: Stage, pan: float, detail: Detail) -> None:
    """`pan` is how far the view has moved to the right, in canvas units at the fighters' feet."""
    if detail is Detail.FULL:
        _slide(canvas, _baked(canvas, stage, BACKDROP, _paint_far), pan * FAR_RATE, detail, opaque=True)
        _slide(canvas, _baked(canvas, stage, BACKDROP, _paint_near), pan * NEAR_RATE, detail, opaque=False)
    else:
        _slide(canvas, _baked(canvas, stage, BACKDROP, _paint_both), pan * NEAR_RATE, detail, opaque=True)
    shown = Rect(-MARGIN, FLOOR, WIDTH + 2 * MARGIN, GROUND.h)
    rates = NEAR_RATE, NEAR_RATE * (1 + GROUND.h / VANISHING)
    slide = shown.w / GROUND.w, *((shown.x - GROUND.x + pan * rate) / GROUND.w for rate in rates)
    canvas.shader("fighter_floor", shown, opaque=True, ground=_baked(canvas, stage, GROUND, _paint_ground), slide=slide)


def draw_weather(canvas: Canvas, stage: Stage, pan: float, time_s: float, detail: Detail) -> None:
    colour = rgb(stage.mote)
    for across, down, near in _MOTES[: (0, 18, len(_MOTES))[detail]]:
        sway = math.sin(time_s * 1.7 * near + across * 40)
        x = (across * WIDTH + (stage.wind[0] * time_s - pan + 14 * sway) * near) % WIDTH
        y = (down * HEIGHT + stage.wind[1] * time_s * near) % HEIGHT
        canvas.rect(Rect(x, y, 6 * near, 3.6 * near), fade(colour, 0.75 * near), 3, angle=sway * 1.5)


def _slide(canvas: Canvas, layer: Layer, shift: float, detail: Detail, opaque: bool) -> None:
    shift = round(shift) if canvas.software else shift
    canvas.image(layer, BACKDROP.moved(-shift, 0), opaque=opaque, smooth=detail is not Detail.LEAST)


def _baked(canvas: Canvas, stage: Stage, area: Rect, paint: Callable[[Canvas, Stage], None]) -> Layer:
    """Its pixels do not follow the window or the render scale, as baking again would itself make a frame late."""
    density = 1 if canvas.software else 2
    return canvas.bake(paint, area, lambda canvas: paint(canvas, stage), stage, density / canvas.density)


def _paint_far(canvas: Canvas, stage: Stage) -> None:
    high, middle, low = map(rgb, stage.sky)
    x, y, radius = stage.sun or (0, 0, 0)
    canvas.shader(
        "fighter_sky",
        BACKDROP,
        opaque=True,
        size=BACKDROP[2:],
        high=high,
        middle=middle,
        low=low,
        light=rgb(stage.light, bool(stage.sun)),
        land=rgb(stage.land),
        sun=(x - BACKDROP.x, y - BACKDROP.y, radius),
        **{name: getattr(stage, name) for name in ("stars", "clouds", "aurora", "peaks")},
    )
    stage.far(canvas)


def _paint_near(canvas: Canvas, stage: Stage) -> None:
    stage.near(canvas)


def _paint_both(canvas: Canvas, stage: Stage) -> None:
    _paint_far(canvas, stage)
    stage.near(canvas)


def _paint_ground(canvas: Canvas, stage: Stage) -> None:
    stone, seam = stage.floor
    colours = {"stone": rgb(stone), "seam": rgb(seam, 0.8), "light": rgb(stage.light)}
    shape = {"size": GROUND[2:], "vanishing": VANISHING, "slab": stage.slab, "stagger": stage.stagger}
    canvas.shader("fighter_ground", GROUND, opaque=True, **colours, **shape)
