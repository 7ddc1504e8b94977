"""A pose as the directions of nine limbs, which say nothing of where someone stands, how far away, or their build.

Everything here is as in a mirror: x grows towards the person's own right, and y downwards.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import numpy.typing as npt

from arcade.perception.pose.types import Floats, Joint, Person

LIMBS = (
    "body",
    *(
        f"{side} {limb}"
        for pair in (("upper arm", "forearm"), ("thigh", "shin"))
        for side in ("left", "right")
        for limb in pair
    ),
)
ARMS, LEGS = slice(1, 5), slice(5, 9)
LENGTHS = np.array([1.0, 0.6, 0.6, 0.6, 0.6, 0.85, 0.85, 0.85, 0.85], np.float32)
"""Of a usual build, in lengths of the body from hips to neck."""

_CHAINS = np.array(
    [
        [Joint[f"{side}_{joint}"] for joint in joints]
        for joints in (("SHOULDER", "ELBOW", "WRIST"), ("HIP", "KNEE", "ANKLE"))
        for side in ("LEFT", "RIGHT")
    ]
)
_OTHER_SIDE = [0, 3, 4, 1, 2, 7, 8, 5, 6]
_HALF_SHOULDERS, _HALF_HIPS = 0.3, 0.15
_FULL_LENGTH = 0.55  # A limb that shows less of its usual length points at the camera, and its direction counts less.
_TOLERANCE = np.radians([20, 34, 42, 34, 42, 20, 26, 20, 26])  # A limb this far off fits by 1/e.
_WEIGHTS = np.array([1.0, 1.2, 1.0, 1.2, 1.0, 0.7, 0.5, 0.7, 0.5])
_MIRROR_COST = 0.93  # So that a pose and its mirror image can have a name each.


@dataclass(frozen=True, eq=False)
class Posture:
    directions: Floats  # (9, 2) in the order of `LIMBS`: of length 1, or less for a limb that points at the camera.
    seen: npt.NDArray[np.bool_]  # (9,): False for legs that are out of sight.

    @classmethod
    def from_degrees(cls, degrees: Sequence[float]) -> Self:
        """The body's lean to the right, then each limb's angle: 0 hangs, 90 points outwards and 180 up."""
        turns = np.radians(degrees) * [1, -1, -1, 1, 1, -1, -1, 1, 1]
        directions = np.stack([np.sin(turns), np.cos(turns)], axis=1).astype(np.float32)
        directions[0, 1] *= -1
        return cls(directions, np.ones(len(LIMBS), bool))

    @classmethod
    def of(cls, person: Person, size: tuple[int, int]) -> Self:
        """`size` is the picture's. Hips that are out of sight are taken to lie square below the shoulders."""
        points, visible = person.image[_CHAINS], person.seen[_CHAINS]
        if points[0, 0, 0] < points[1, 0, 0] and points[2, 0, 0] < points[3, 0, 0]:  # Seen from behind.
            points, visible = points[[1, 0, 3, 2]], visible[[1, 0, 3, 2]]
        chains = points[..., :2] * np.array([-size[0], size[1]], np.float32)
        across = chains[1, 0] - chains[0, 0]
        square = np.array([across[1], -abs(across[0])]) / (2 * _HALF_SHOULDERS) * 0.85
        body = (chains[:2, 0] - chains[2:, 0]).mean(axis=0) if visible[2:, 0].all() else square
        limbs = np.concatenate([[body], np.diff(chains, axis=1).reshape(-1, 2)])
        full = _FULL_LENGTH * LENGTHS * max(float(np.hypot(*body)), 1e-6)
        seen = np.ones(len(LIMBS), bool)
        seen[LEGS] = (visible[2:, 1:] & visible[2:, :-1]).ravel()
        return cls((limbs / np.maximum(np.hypot(*limbs.T), full)[:, None]).astype(np.float32), seen)

    @classmethod
    def held(cls, postures: Sequence["Posture"]) -> Self:
        """The pose that a run of frames holds, whatever a few of them say."""
        directions = np.median([each.directions for each in postures], axis=0).astype(np.float32)
        return cls(directions, np.mean([each.seen for each in postures], axis=0) > 0.5)

    def mirrored(self) -> "Posture":
        return Posture(self.directions[_OTHER_SIDE] * np.array([-1, 1], np.float32), self.seen[_OTHER_SIDE])

    def seated(self) -> "Posture":
        seen = self.seen.copy()
        seen[LEGS] = False
        return Posture(self.directions, seen)

    def towards(self, other: "Posture", share: float) -> "Posture":
        """Each limb swung that share of the way."""
        start, end = (each.directions[:, 0] + 1j * each.directions[:, 1] for each in (self, other))
        length = np.abs(start) + (np.abs(end) - np.abs(start)) * share
        swung = length * np.exp(1j * (np.angle(start) + np.angle(end * start.conj()) * share))
        return Posture(np.stack([swung.real, swung.imag], axis=1).astype(np.float32), other.seen)

    def chains(self) -> Floats:
        """(4, 3, 2): the three joints of the left arm, right arm, left leg and right leg of a usual build.

        They are in body lengths from the hips.
        """
        limbs = self.directions * LENGTHS[:, None]
        neck = limbs[0]
        across, flat = np.array([-neck[1], neck[0]]) * _HALF_SHOULDERS, np.array([_HALF_HIPS, 0])
        roots = np.array([neck - across, neck + across, -flat, flat], np.float32)
        return np.concatenate([roots[:, None], limbs[1:].reshape(4, 2, 2)], axis=1).cumsum(axis=1)


STANDING = Posture.from_degrees([0, 12, 6, 12, 6, 4, 2, 4, 2])


@dataclass(frozen=True, eq=False)
class Match:
    score: float  # 0..1. The worst limb counts extra, so that most of a pose is not enough.
    limbs: npt.NDArray[np.float64]  # (9,): each limb's fit, 0..1.
    judged: npt.NDArray[np.bool_]  # (9,): the limbs that both poses show.


def _fit(
    posture: Posture, directions: Floats, seen: npt.NDArray[np.bool_]
) -> tuple[npt.NDArray[np.float64], npt.NDArray[np.float64]]:
    """The scores and the limbs' fits against targets of (..., 9, 2) directions."""
    judged = posture.seen & seen
    limbs = np.exp(-((np.linalg.norm(posture.directions - directions, axis=-1) / _TOLERANCE) ** 2))
    weights = _WEIGHTS * judged
    mean = (limbs * weights).sum(axis=-1) / weights.sum(axis=-1)
    return 0.75 * mean + 0.25 * limbs.min(axis=-1, where=judged, initial=1), limbs


def match(posture: Posture, target: Posture) -> Match:
    score, limbs = _fit(posture, target.directions, target.seen)
    return Match(float(score), limbs, posture.seen & target.seen)


class Namer:
    """Says which of some poses is being struck, either way round. Several poses may share a name."""

    def __init__(self, known: Sequence[tuple[str, Posture]]) -> None:
        self._names = [name for name, _ in known]
        self._directions = np.stack([pose.directions for _, pose in known])
        self._seen = np.stack([pose.seen for _, pose in known])

    def __call__(self, posture: Posture) -> tuple[str, float]:
        """The name and score of the best fit. Of two that fit alike, the first."""
        straight, mirrored = (_fit(each, self._directions, self._seen)[0] for each in (posture, posture.mirrored()))
        scores = np.maximum(straight, _MIRROR_COST * mirrored)
        return self._names[int(scores.argmax())], float(scores.max())
