"""A skeleton with bones of constant length, and the joint rotations that make it follow a take.

At rest it stands in a T, facing +z with its left hand towards +x.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from arcade.perception.pose.types import Joint

Array = npt.NDArray[np.float64]
Vector = tuple[float, float, float]
Place = tuple[Joint, ...]
"""The mean of some landmarks."""

_HIPS = Joint.LEFT_HIP, Joint.RIGHT_HIP
_NECK = Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER
_EARS = Joint.LEFT_EAR, Joint.RIGHT_EAR
_EYES = Joint.LEFT_EYE, Joint.RIGHT_EYE
_LEFT, _RIGHT, _UP, _DOWN, _FRONT, _BACK = (1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0), (0, 0, 1), (0, 0, -1)
_CROWN_M = 0.12
_MIN_BONE_M = 0.001
_STRAIGHT = 0.3  # The sine of a bend below which a knee or elbow says nothing of its limb's twist.


class Aim(NamedTuple):
    """The line between two places, and the way that it points at rest."""

    start: Place
    end: Place
    rest: Vector

    def vectors(self, points: Array) -> Array:
        return place(points, self.end) - place(points, self.start)


class Bone(NamedTuple):
    """It starts where its parent ends, unless it has a `link` from its parent's start."""

    name: str
    parent: str | None
    aim: Aim  # Followed exactly.
    twist: Aim | None = None  # Followed as far as turning about the aim allows.
    hinge: bool = False  # The twist comes from the next bone's bend.
    link: Aim | None = None


def _limbs(side: str, out: Vector) -> Iterator[Bone]:
    def at(*names: str) -> Place:
        return tuple(Joint[f"{side.upper()}_{name}"] for name in names)

    hip, knee, ankle, shoulder, elbow, wrist = map(at, ("HIP", "KNEE", "ANKLE", "SHOULDER", "ELBOW", "WRIST"))
    pelvis = Aim(_HIPS, hip, out)
    yield Bone(f"{side}UpLeg", "Hips", Aim(hip, knee, _DOWN), Aim(knee, ankle, _BACK), True, pelvis)
    yield Bone(f"{side}Leg", f"{side}UpLeg", Aim(knee, ankle, _DOWN))
    yield Bone(f"{side}Foot", f"{side}Leg", Aim(ankle, at("TOE"), (0, -0.6, 0.8)))
    yield Bone(f"{side}Shoulder", "Spine", Aim(_NECK, shoulder, out))
    yield Bone(f"{side}Arm", f"{side}Shoulder", Aim(shoulder, elbow, out), Aim(elbow, wrist, _FRONT), True)
    yield Bone(f"{side}ForeArm", f"{side}Arm", Aim(elbow, wrist, out))
    yield Bone(f"{side}Hand", f"{side}ForeArm", Aim(wrist, at("INDEX", "PINKY"), out))


def _across(pair: Place) -> Aim:
    return Aim(pair[1:], pair[:1], _LEFT)


_SPINE = Aim(_HIPS, _NECK, _UP)
BONES = (
    Bone("Hips", None, _across(_HIPS), _SPINE),
    Bone("Spine", "Hips", _SPINE, _across(_NECK), link=Aim(_HIPS, _HIPS, _UP)),
    Bone("Neck", "Spine", Aim(_NECK, _EARS, _UP), _across(_EARS)),
    Bone("Head", "Neck", _across(_EARS), Aim(_EARS, _EYES, _FRONT)),
    *_limbs("Left", _LEFT),
    *_limbs("Right", _RIGHT),
)


@dataclass(frozen=True, eq=False)
class Motion:
    """Each mapping is by bone, and lengths are in metres."""

    offsets: dict[str, Array]  # (3,): from the parent's start, at rest.
    tips: dict[str, Array]  # (3,): from the bone's start to its end, at rest.
    rotations: dict[str, Array]  # (frames, 3, 3): relative to the parent.
    root: Array  # (frames, 3): the hips.


def place(points: Array, landmarks: Place) -> Array:
    return points[:, landmarks].mean(axis=1)


def solve(points: Array, sure: npt.NDArray[np.bool_], footing: Array) -> Motion:
    """Fit the skeleton to (frames, 33, 3) points. A bone's length is its median in the frames that show it."""

    def at_rest(aim: Aim) -> Array:
        shown = sure[:, aim.start + aim.end].all(axis=1)
        lengths = np.linalg.norm(aim.vectors(points[shown] if shown.any() else points), axis=1)
        return np.multiply(aim.rest, np.median(lengths))

    offsets, tips, rotations = {}, {}, {}
    turns: dict[str | None, Array] = {None: np.broadcast_to(np.eye(3), (len(points), 3, 3))}
    starts: dict[str | None, Array] = {None: place(points, _HIPS)}
    soles = []
    for bone in BONES:
        name, parent = bone.name, turns[bone.parent]
        tips[name] = np.multiply(_UP, _CROWN_M) if name == "Head" else at_rest(bone.aim)
        offsets[name] = at_rest(bone.link) if bone.link else tips[bone.parent] if bone.parent else np.zeros(3)
        turns[name] = _turn(bone, points, parent)
        rotations[name] = parent.mT @ turns[name]
        starts[name] = starts[bone.parent] + parent @ offsets[name]
        if name.endswith("Foot"):
            soles += [starts[name][:, 1], (starts[name] + turns[name] @ tips[name])[:, 1]]

    # Constant bones would lift the feet off the floor, or push them through it, by what the measured legs vary.
    measured = points[:, [Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE, Joint.LEFT_TOE, Joint.RIGHT_TOE], 1].min(axis=1)
    return Motion(offsets, tips, rotations, starts[None] + np.outer((measured - np.min(soles, axis=0)) * footing, _UP))


def _turn(bone: Bone, points: Array, parent: Array) -> Array:
    """(frames, 3, 3): from the bone at rest to the bone on the stage."""
    carried = parent @ np.array(bone.aim.rest)
    aim = _unit(bone.aim.vectors(points), carried)
    swung = _shortest_turn(carried, aim, parent @ np.cross(bone.aim.rest, (0.6, 0, 0.8))) @ parent
    if bone.twist is None:
        return swung
    untwisted = swung @ np.array(bone.twist.rest)
    wanted = _off_axis(_unit(bone.twist.vectors(points), untwisted), aim)
    if bone.hinge:
        bend = np.linalg.norm(wanted, axis=1, keepdims=True)
        wanted = untwisted + wanted * 40 * np.maximum(bend - _STRAIGHT, 0) ** 2
    second = _unit(wanted, untwisted)
    rest = np.array([bone.aim.rest, bone.twist.rest, np.cross(bone.aim.rest, bone.twist.rest)])
    return np.stack([aim, second, np.cross(aim, second)], axis=2) @ rest


def _shortest_turn(start: Array, end: Array, sideways: Array) -> Array:
    """As two reflections. Between opposite vectors it goes by way of `sideways`, which is square to `start`."""
    halfway = _unit(start + end, sideways / np.linalg.norm(sideways, axis=1, keepdims=True))
    first, second = (np.eye(3) - 2 * normal[:, :, None] * normal[:, None, :] for normal in (start, halfway))
    return second @ first


def _off_axis(vectors: Array, axis: Array) -> Array:
    return vectors - axis * (vectors * axis).sum(axis=1, keepdims=True)


def _unit(vectors: Array, fallback: Array) -> Array:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.where(lengths > _MIN_BONE_M, vectors / np.maximum(lengths, _MIN_BONE_M), fallback)
