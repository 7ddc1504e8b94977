"""Sparks, dust, trails and bloom. An effect is a function of its age, so slow motion needs nothing extra."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from arcade.games.fighter.art.stages import Detail
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import HEIGHT, SCREEN, WHITE, WIDTH, Colour, Point, Rect, clamp, ease, fade, mix

BLOOM_DETAIL = 0.25
_SCATTER = [(dice.uniform(-1, 1), dice.uniform(0.35, 1)) for dice in map(Random, range(64))]


@dataclass(frozen=True)
class Effect:
    born: int  # The tick.
    life: int
    at: Point  # In canvas units, with the view at the middle of the stage.
    colour: Colour

    def draw(self, canvas: Canvas, age: float, detail: Detail) -> None:
        """`age` runs from 0 to 1."""
        raise NotImplementedError

    def scatter(self, count: int) -> list[tuple[float, float]]:
        """That many pairs of a direction in -1..1 and a strength."""
        return [_SCATTER[(self.born * 7 + i) % len(_SCATTER)] for i in range(count)]


@dataclass(frozen=True)
class Burst(Effect):
    radius: float
    spiked: bool = True

    def draw(self, canvas: Canvas, age: float, detail: Detail) -> None:
        box = Rect.around(self.at, self.radius * (2 if self.spiked else 1.2), self.radius * 2)
        canvas.shader("fighter_burst", box, glow=self.colour, age=age, seed=self.born % 97, spikes=self.spiked)


@dataclass(frozen=True)
class Sparks(Effect):
    reach: float  # Negative throws them to the left.

    def draw(self, canvas: Canvas, age: float, detail: Detail) -> None:
        colour = mix(WHITE, self.colour, clamp(age * 3))
        for turn, strength in self.scatter((5, 11, 24)[detail]):
            dx, dy = math.cos(turn * 1.5) * strength * self.reach, math.sin(turn * 1.5) * strength * abs(self.reach)
            ends = [(self.at[0] + dx * ease(t), self.at[1] + dy * ease(t) + 46 * t * t) for t in (age * 0.78, age)]
            canvas.line(ends[0], ends[1], colour, 5 * strength * (1 - age) + 0.3)


@dataclass(frozen=True)
class Dust(Effect):
    reach: float

    def draw(self, canvas: Canvas, age: float, detail: Detail) -> None:
        for side, strength in self.scatter((3, 6, 12)[detail]):
            at = self.at[0] + side * self.reach * (0.3 + ease(age)), self.at[1] - 20 * strength * age - 4
            canvas.circle(at, (7 + 13 * ease(age)) * strength, fade(self.colour, 0.5 * (1 - age)), blur=3)


@dataclass(frozen=True)
class Flare(Effect):
    """A projectile that spends itself on a fighter. At close range, this is all that is seen of it."""

    radius: float
    facing: int

    def draw(self, canvas: Canvas, age: float, detail: Detail) -> None:
        at = self.at[0] - self.facing * self.radius / 2, self.at[1]
        draw_orb(canvas, at, self.radius * (1.1 - age**3), self.facing, self.colour, age / 2)


def draw_trail(canvas: Canvas, points: Sequence[Point], colour: Colour) -> None:
    """A ribbon that widens and brightens towards its last point."""
    path = np.array(points)
    along = np.gradient(path, axis=0)
    share = np.linspace(0, 1, len(path))[:, None]
    across = along[:, ::-1] * (-1, 1) / (np.hypot(*along.T)[:, None] + 2) * (4 + 15 * share)
    edges = np.stack([path + across, path - across], axis=1).reshape(-1, 2)
    colours = np.repeat(
        np.array(fade(colour, 0.15)) * (1 - share) + np.array(mix(colour, WHITE, 0.6)) * share, 2, axis=0
    )
    strip = (np.arange(len(edges) - 2)[:, None] + np.arange(3)).ravel()
    canvas.triangles(edges[strip], colours[strip] * (1, 1, 1, 0.75))


def draw_orb(canvas: Canvas, at: Point, radius: float, facing: int, colour: Colour, time_s: float) -> None:
    box = Rect.around((at[0] - facing * radius * 1.8, at[1]), radius * 7.2, radius * 3.6)
    canvas.shader("fighter_orb", box, glow=colour, time=time_s % 600, facing=facing)


def draw_with_bloom(canvas: Canvas, paint: Callable[[], None]) -> None:
    """Paint the whole screen, and let its brightest parts bleed."""
    scene = blurred = canvas.layer("fighter scene", SCREEN)
    with canvas.onto(scene.target):
        paint()
    for stride, threshold in (((4 / WIDTH, 0), 0.72), ((0, 4 / HEIGHT), 0)):
        source, blurred = blurred, canvas.layer(("fighter bloom", stride), SCREEN, BLOOM_DETAIL)
        with canvas.onto(blurred.target):
            canvas.shader("fighter_bloom", SCREEN, opaque=True, scene=source, stride=stride, threshold=threshold)
    canvas.image(scene, SCREEN, opaque=True)
    canvas.image(blurred, SCREEN, tint=fade(WHITE, 0.3), glow=True)
