"""The runway, and the walls that come down it."""

import math
from typing import NamedTuple

from arcade.games.poses import figure
from arcade.gfx.canvas import Canvas, Picture
from arcade.gfx.geometry import HEIGHT, SCREEN, WHITE, WHOLE, WIDTH, Colour, Point, Rect, clamp, fade, lerp
from arcade.perception.posture import Posture

FLOOR_Y = 512
HORIZON_Y = 236
WALL = Rect(-196, -412, 392, 412)  # From the floor below the player.
FARTHEST = 0.3  # A wall's scale as it sets off.
_SHARDS = list(zip(WALL.grid(4, 4), WHOLE.grid(4, 4), strict=True))


class Stage(NamedTuple):
    lanes: tuple[float, ...]  # Where the players stand.
    vanishing_x: float
    camera: Rect

    def draw(self, canvas: Canvas) -> None:
        def paint(canvas: Canvas) -> None:
            canvas.shader(
                "poses_stage",
                SCREEN,
                opaque=True,
                size=(WIDTH, HEIGHT),
                vanishing=(self.vanishing_x, HORIZON_Y),
                floor_y=FLOOR_Y,
                lanes=(self.lanes[0], self.lanes[-1]),
                half_lane=WALL.w / 2,
            )

        canvas.cached("poses stage", SCREEN, paint, self, opaque=True)

    def floor(self, lane: int, scale: float = 1) -> Point:
        """The middle of a lane, where things appear at this scale."""
        return lerp(self.vanishing_x, self.lanes[lane], scale), lerp(HORIZON_Y, FLOOR_Y, scale)

    def draw_wall(self, canvas: Canvas, wall: Picture, lane: int, scale: float, tint: Colour) -> None:
        """Past a scale of 1, it grows round the player who has gone through it."""
        x, y = self.floor(lane, min(scale, 1))
        y += max(scale - 1, 0) * WALL.h / 2
        canvas.image(wall, Rect(*(side * scale for side in WALL)).moved(x, y), tint=tint)

    def draw_shards(self, canvas: Canvas, wall: Picture, lane: int, age: float) -> None:
        """A wall that has been hit, `age` of the way to gone."""
        x, y = self.floor(lane)
        for n, (shard, part) in enumerate(_SHARDS):
            spin = math.sin(n * 12.9)
            dx = (shard.centre[0] * 0.7 + 40 * spin) * age
            dy = (shard.centre[1] + 150) * 0.6 * age + (420 + 120 * spin) * age**2
            place = shard.inset(3 + 26 * age).moved(x + dx, y + dy)
            canvas.image(wall, place, part=part, angle=2.5 * spin * age, tint=fade(WHITE, clamp(2 - 2 * age)))


SOLO = Stage((270,), 640, Rect(696, 336, 240, 180))
DUO = Stage((206, 754), 480, Rect(412, 420, 136, 102))


def scale_at(progress: float) -> float:
    """A wall's scale, that share of the way through its approach. It grows from the start, and ever faster."""
    return FARTHEST ** (1 - clamp(progress))


def bake_wall(canvas: Canvas, posture: Posture, seated: bool, colour: Colour) -> Picture:
    def paint(canvas: Canvas) -> None:
        rows = figure.capsules(posture, seated).tolist()
        ends, radii = [tuple(row[:4]) for row in rows], [row[4] for row in rows]
        canvas.shader("poses_wall", WALL, opaque=True, ends=ends, radii=radii, size=WALL[2:], neon=colour[:3])

    return canvas.bake("poses wall", WALL, paint, (posture, seated, colour))
