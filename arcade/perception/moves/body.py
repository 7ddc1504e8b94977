"""Measures a tracked person in their own torso lengths, so that build and distance drop out."""

import math
from dataclasses import dataclass

import numpy as np

from arcade.perception.moves import limbs
from arcade.perception.pose.types import Floats, Joint, Person
from arcade.perception.tracking.timing import blend

SHORTEST_TORSO_M = 0.05
TORSO_S = 3.0
ZOOM_S = 0.12
TURNED_AWAY = -0.35  # The width from the right shoulder to the left, in torsos.
SUDDEN_TURN = 0.3
SUDDEN_TURN_S = 0.11
_BUST = np.array([Joint.NOSE, Joint.LEFT_EAR, Joint.RIGHT_EAR, Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER])
_TRUNK = np.array([*_BUST, Joint.LEFT_HIP, Joint.RIGHT_HIP])
_OTHER_SIDE = np.array(
    [
        Joint[joint.name.replace("LEFT", "RIGHT") if "LEFT" in joint.name else joint.name.replace("RIGHT", "LEFT")]
        for joint in Joint
    ]
)


@dataclass(frozen=True)
class Body:
    """One frame, in torso lengths."""

    points: list[list[float]]  # 33 of [x, y] from the picture's centre: x to the player's own right, y up.
    vectors: Floats  # `limbs.limb_vectors`.
    torso_px: float
    hips_seen: bool
    knees_seen: bool
    feet_seen: bool

    def between(self, one: Joint, two: Joint) -> tuple[float, float]:
        (x1, y1), (x2, y2) = self.points[one], self.points[two]
        return (x1 + x2) / 2, (y1 + y2) / 2


class Measurer:
    def __init__(self) -> None:
        self._frames = 0
        self._torso_m = self._px_per_m = self._width = self._doubted_s = 0.0

    def measure(self, person: Person, size: tuple[int, int], elapsed_s: float) -> Body | None:
        """None if the points are no body, or are the blur of a tracker changing its mind about front and back."""
        hips_seen = person.shows(Joint.LEFT_HIP, Joint.RIGHT_HIP)
        centred_px = (0.5 - person.image[:, :2]) * size
        torso_m = math.hypot(*limbs.limb_vectors(person.world[limbs.JOINTS])[0, limbs.SPINE].tolist())
        rigid = _TRUNK if hips_seen else _BUST
        spread_px, spread_m = _spread(centred_px[rigid]), _spread(person.world[rigid, :2])
        if min(torso_m, spread_m * 10) < SHORTEST_TORSO_M or spread_px < 1:
            return None
        self._frames += 1
        self._torso_m += (torso_m - self._torso_m) * max(1 / self._frames, blend(elapsed_s, TORSO_S))
        self._px_per_m += (spread_px / spread_m - self._px_per_m) * max(1 / self._frames, blend(elapsed_s, ZOOM_S))
        torso_px = self._torso_m * self._px_per_m
        # The picture's own points follow the limbs much better than the world points do, which supply only depth.
        points = np.empty((len(Joint), 3), np.float32)
        points[:, :2], points[:, 2] = centred_px / -torso_px, person.world[:, 2] / self._torso_m
        width = float(points[Joint.LEFT_SHOULDER, 0] - points[Joint.RIGHT_SHOULDER, 0])
        if width < TURNED_AWAY:  # Players do not turn their backs, but trackers mistake a dim front for one.
            points, width = points[_OTHER_SIDE] * np.array([1, 1, -1], np.float32), -width
        self._doubted_s = self._doubted_s + elapsed_s if self._width - width > SUDDEN_TURN else 0
        if 0 < self._doubted_s < SUDDEN_TURN_S:
            return None
        self._width = width
        return Body(
            (-points[:, :2]).tolist(),
            limbs.limb_vectors(points[limbs.JOINTS]),
            torso_px,
            hips_seen,
            knees_seen=hips_seen and person.shows(Joint.LEFT_KNEE, Joint.RIGHT_KNEE),
            feet_seen=hips_seen and person.shows(Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE),
        )


def _spread(points: Floats) -> float:
    offsets = (points - points.sum(axis=0) / len(points)).ravel()
    return math.sqrt(offsets @ offsets / len(points))
