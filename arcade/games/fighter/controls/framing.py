"""Tells a player how to get into the picture."""

import math
from typing import NamedTuple

from arcade.perception.pose.types import Joint, Person, Poses

EDGE = 0.13  # Of the picture's width.
SMALLEST_TORSO = 0.1  # Of its height.
WIDEST_SHOULDERS = 0.62  # Of its height.
APART_TORSOS = 1.5


class Advice(NamedTuple):
    words: str
    playable: bool = False


READY = Advice("Hold still", True)
NO_FEET = Advice("Step back: I can't see your feet", True)


def middle(person: Person, size: tuple[int, int], joint: Joint) -> tuple[float, float]:
    """Between a left joint and its right one, in heights of the picture."""
    x, y = (person.image[joint : joint + 2, :2].mean(axis=0) * size / size[1]).tolist()
    return x, y


def advise(poses: Poses | None, side: int, seated: bool) -> Advice:
    person = poses.person(side) if poses else None
    if not (poses and person):
        return Advice("Sit where I can see you" if seated else "Step into view")
    shoulders = middle(person, poses.size, Joint.LEFT_SHOULDER)
    across = shoulders[0] * poses.size[1] / poses.size[0]
    torso = math.dist(shoulders, middle(person, poses.size, Joint.LEFT_HIP))
    if not EDGE < across < 1 - EDGE:
        return Advice("Move to your left" if across < 0.5 else "Move to your right")
    if not person.shows(Joint.NOSE):
        return Advice("Tilt the camera up: I can't see your head")
    if torso < SMALLEST_TORSO:
        return Advice("Come closer")
    other, reach = poses.person(1 - side), APART_TORSOS * torso * (1 - 0.4 * seated)
    if other and abs(middle(other, poses.size, Joint.LEFT_SHOULDER)[0] - shoulders[0]) < reach:
        return Advice("Move apart, out of each other's reach")
    if seated:
        span = abs(float(person.image[Joint.LEFT_SHOULDER, 0] - person.image[Joint.RIGHT_SHOULDER, 0]))
        fits = span * poses.size[0] / poses.size[1] <= WIDEST_SHOULDERS
        in_view = person.shows(Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER)
        return READY if fits and in_view else Advice("Sit back: I need to see your arms")
    if not (person.shows(Joint.LEFT_HIP, Joint.RIGHT_HIP) and person.shows(Joint.LEFT_KNEE, Joint.RIGHT_KNEE)):
        return Advice("Step back, or play seated")
    return READY if person.shows(Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE) else NO_FEET
