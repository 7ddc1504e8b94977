"""What a pose tracker reports, and the names of BlazePose's 33 points. Left and right are the person's own."""

from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np
import numpy.typing as npt

Floats = npt.NDArray[np.float32]

_VISIBLE = 0.5
_EDGE = 0.02  # How far outside the picture a joint may lie and still count as seen.


class Joint(IntEnum):
    """Row numbers in `Person.image` and `Person.world`."""

    NOSE = 0
    LEFT_EYE_INNER = 1
    LEFT_EYE = 2
    LEFT_EYE_OUTER = 3
    RIGHT_EYE_INNER = 4
    RIGHT_EYE = 5
    RIGHT_EYE_OUTER = 6
    LEFT_EAR = 7
    RIGHT_EAR = 8
    LEFT_MOUTH = 9
    RIGHT_MOUTH = 10
    LEFT_SHOULDER = 11
    RIGHT_SHOULDER = 12
    LEFT_ELBOW = 13
    RIGHT_ELBOW = 14
    LEFT_WRIST = 15
    RIGHT_WRIST = 16
    LEFT_PINKY = 17
    RIGHT_PINKY = 18
    LEFT_INDEX = 19
    RIGHT_INDEX = 20
    LEFT_THUMB = 21
    RIGHT_THUMB = 22
    LEFT_HIP = 23
    RIGHT_HIP = 24
    LEFT_KNEE = 25
    RIGHT_KNEE = 26
    LEFT_ANKLE = 27
    RIGHT_ANKLE = 28
    LEFT_HEEL = 29
    RIGHT_HEEL = 30
    LEFT_TOE = 31
    RIGHT_TOE = 32


JOINT_COUNT = len(Joint)

_BONES_OF_A_SIDE = (
    ("SHOULDER", "ELBOW"),
    ("ELBOW", "WRIST"),
    ("WRIST", "INDEX"),
    ("SHOULDER", "HIP"),
    ("HIP", "KNEE"),
    ("KNEE", "ANKLE"),
    ("ANKLE", "HEEL"),
    ("HEEL", "TOE"),
    ("ANKLE", "TOE"),
)

BONES: tuple[tuple[Joint, Joint], ...] = (
    (Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER),
    (Joint.LEFT_HIP, Joint.RIGHT_HIP),
    *((Joint[f"{side}_{a}"], Joint[f"{side}_{b}"]) for side in ("LEFT", "RIGHT") for a, b in _BONES_OF_A_SIDE),
)
"""The pairs of joints that a skeleton drawing connects, from the shoulders down."""


@dataclass(frozen=True, eq=False)
class Person:
    id: int  # The player: 0 or 1. It stays with the person for as long as they are tracked.
    image: Floats  # (33, 3): x and y as fractions of the upright, unmirrored picture, and visibility 0..1.
    world: Floats  # (33, 3): metres from the hips; x to the picture's right, y down, z away from the camera.
    mask: npt.NDArray[np.uint8] | None = None  # (height, width) of the picture: 255 on the person, soft at the edge.

    @cached_property
    def seen(self) -> npt.NDArray[np.bool_]:
        """(33,): which joints are in view. Trackers give high visibility to joints far outside the picture."""
        x, y, visibility = self.image.T
        return (visibility > _VISIBLE) & (np.maximum(np.abs(x - 0.5), np.abs(y - 0.5)) < 0.5 + _EDGE)

    def shows(self, *joints: Joint) -> bool:
        """Whether any of these joints is in view."""
        return any(self.seen[joint] for joint in joints)


@dataclass(frozen=True, eq=False)
class Poses:
    t: float  # The frame's time in seconds.
    size: tuple[int, int]  # The picture's width and height in pixels.
    people: tuple[Person, ...]  # In order of id. Someone who is not seen in this frame is left out.

    def person(self, id: int) -> Person | None:
        """The player with this id, if they are in the frame."""
        return next((person for person in self.people if person.id == id), None)
