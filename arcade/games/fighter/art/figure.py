"""Hangs a costume's parts on a pose and draws them."""

import math
from typing import NamedTuple

from arcade.games.fighter.art import anatomy
from arcade.games.fighter.art.anatomy import Costume, Mood
from arcade.games.fighter.art.poses import Pose
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WHITE, Colour, Point, Rect

FAR_SIDE = 0.8  # The brightness of the limbs that are away from the viewer.


class Piece(NamedTuple):
    sprite: str
    joint: Point
    angle: float  # Clockwise radians, for a fighter who faces right.
    light: float = 1.0


class Figure(NamedTuple):
    pieces: list[Piece]  # Back to front.
    lead_fist: Point
    rear_fist: Point
    lead_foot: Point
    rear_foot: Point
    head: Point


def _turned(origin: Point, angle: float, x: float, y: float) -> Point:
    cos, sin = math.cos(angle), math.sin(angle)
    return origin[0] + x * cos + y * sin, origin[1] - x * sin + y * cos


def _reach(root: Point, target: Point, upper: float, lower: float, bend: int) -> tuple[float, Point, float, Point]:
    """Two bones from `root` towards `target`: the first's angle, the middle joint, the second's angle and the tip."""
    dx, dy = target[0] - root[0], target[1] - root[1]
    span = min(max(math.hypot(dx, dy), abs(upper - lower) + 4), upper + lower - 0.01)
    aim = math.atan2(-dx, -dy)
    first = aim + bend * math.acos((upper**2 + span**2 - lower**2) / (2 * upper * span))
    second = aim - bend * math.acos((lower**2 + span**2 - upper**2) / (2 * lower * span))
    middle = _turned(root, first, 0, -upper)
    return first, middle, second, _turned(middle, second, 0, -lower)


def _arm(shoulder: Point, x: float, y: float, light: float) -> tuple[list[Piece], Point]:
    target = shoulder[0] + x, shoulder[1] + y
    first, elbow, second, _ = _reach(shoulder, target, anatomy.UPPER_ARM_CM, anatomy.FOREARM_CM, 1)
    pieces = [Piece("upper arm", shoulder, first, light), Piece("forearm", elbow, second, light)]
    return pieces, _turned(elbow, second, 0, -anatomy.FOREARM_CM - 5)


def _leg(hip: Point, target: Point, light: float) -> tuple[list[Piece], Point]:
    first, knee, second, ankle = _reach(hip, target, anatomy.THIGH_CM, anatomy.SHIN_CM, -1)
    lifted = min(1, max(0, ankle[1] - anatomy.ANKLE_CM - 1) / 14, ankle[1] / 9)
    lifted = max(lifted, hip[1] < 25)
    foot = Piece("foot", ankle, (second + 0.6) * lifted, light)
    return [Piece("thigh", hip, first, light), Piece("shin", knee, second, light), foot], ankle


def assemble(costume: Costume, pose: Pose, mood: Mood, tail_angle: float) -> Figure:
    hip, spine, nod, wide = (pose.hip_x, pose.hip_y), math.radians(pose.spine), math.radians(pose.head), costume.bulk
    neck = _turned(hip, spine, 1, anatomy.SPINE_CM + 2)
    lead_shoulder = _turned(hip, spine, (13 - 16 * pose.twist) * wide, 44)
    rear_shoulder = _turned(hip, spine, (-14 + 24 * pose.twist) * wide, 44)
    lead_arm, lead_fist = _arm(lead_shoulder, pose.lead_x, pose.lead_y, FAR_SIDE)
    rear_arm, rear_fist = _arm(rear_shoulder, pose.rear_x, pose.rear_y, 1)
    lead_leg, lead_foot = _leg((hip[0] + 5 * wide, hip[1]), (pose.lead_foot_x, pose.lead_foot_y), FAR_SIDE)
    rear_leg, rear_foot = _leg((hip[0] - 5 * wide, hip[1]), (pose.rear_foot_x, pose.rear_foot_y), 1)
    anchor = (
        _turned(neck, nod, *costume.tail_anchor) if costume.tail_on_head else _turned(hip, spine, *costume.tail_anchor)
    )
    pieces = [
        Piece("tail", anchor, tail_angle),
        *lead_arm,
        *lead_leg,
        *rear_leg,
        Piece("chest", hip, spine),
        Piece("belt", hip, spine * 0.8),
        Piece("head", neck, nod),
        Piece(mood, neck, nod),
        *rear_arm,
    ]
    return Figure(pieces, lead_fist, rear_fist, lead_foot, rear_foot, _turned(neck, nod, 2, 18))


def draw(
    canvas: Canvas, costume: Costume, pieces: list[Piece], feet: Point, scale: float, facing: int, tint: Colour = WHITE
) -> None:
    """`feet` is the place on the canvas and `scale` is canvas units a centimetre. A tint above 1 makes it blaze."""
    atlas = anatomy.atlas(costume)
    red, green, blue, opacity = tint
    for name, joint, angle, light in pieces:
        sprite = atlas.sprites[name]
        x, y = _turned(joint, angle, *sprite.centre)
        w, h = sprite.size[0] * scale, sprite.size[1] * scale
        canvas.image(
            atlas.pixels,
            Rect(feet[0] + x * scale * facing - w / 2, feet[1] - y * scale - h / 2, w, h),
            tint=(red * light, green * light, blue * (light + 1) / 2, opacity),
            angle=angle * facing,
            part=sprite.part,
            mirror=facing < 0,
        )


def draw_face(canvas: Canvas, costume: Costume, mood: Mood, centre: Point, scale: float, facing: int) -> None:
    pieces = [Piece("head", (-2, -20), 0), Piece(mood, (-2, -20), 0)]
    draw(canvas, costume, pieces, centre, scale, facing)
