"""Puts a tracked body on a stage. The networks give a pose about the hips, and nothing of where the hips are.

The stage is in metres: x to the picture's right, y up from the floor, z towards the camera.
"""

import math
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from arcade.perception.pose.types import Floats, Joint, Person
from arcade.perception.tracking.timing import blend

_FOCAL_LENGTH = 0.9  # In the picture's longer sides: 58 degrees across, as on most webcams.
_FEET = slice(Joint.LEFT_ANKLE, None)
_SOLE_M = 0.03  # From the lowest foot point to the floor.
_STANDING_HIPS_M = 0.78
_FLOOR_RISE_M_S = 0.25  # Feet that rise more slowly than this are walking away, and not jumping.
_MIN_JUMP_M = 0.03
_SIDEWAYS_LAG_S, _DEPTH_LAG_S, _FEET_LAG_S = 0.05, 0.4, 0.3
_MIN_SCALE = 0.01  # Longer sides of the picture to a metre.


@dataclass(frozen=True, eq=False)
class Stance:
    t: float
    points: Floats  # (33, 3) on the stage.
    sure: npt.NDArray[np.bool_]  # (33,): False where the point is a guess.
    footing: float  # 1 while the feet are seen and decide the height; 0 while the hips are held at standing height.


class Stage:
    """Takes one person's poses in order, and uses past frames only. The origin is where they were first seen."""

    def __init__(self) -> None:
        self._t = -math.inf
        self._origin: tuple[float, float] | None = None
        self._across = self._depth = self._footing = 0.0
        self._floor = -math.inf  # The feet's usual height in the picture, downwards.

    def place(self, t: float, size: tuple[int, int], person: Person) -> Stance:
        step_s, self._t = max(t - self._t, 0), t
        image, sure = (person.image[:, :2] - 0.5) * np.array(size, np.float32) / max(size), person.seen
        scale, across = _fit(image, person.world[:, :2], sure + np.float32(0.01))
        self._across += (across - self._across) * blend(step_s, _SIDEWAYS_LAG_S)
        self._depth += (_FOCAL_LENGTH / scale - self._depth) * blend(step_s, _DEPTH_LAG_S)
        self._origin = self._origin or (self._across, self._depth)
        self._footing += (bool(sure[_FEET].any()) - self._footing) * blend(step_s, _FEET_LAG_S)

        feet = float(image[_FEET, 1].max())
        self._floor = max(feet, self._floor - _FLOOR_RISE_M_S * scale * step_s)
        jump = max(0.0, (self._floor - feet) / scale - _MIN_JUMP_M)
        on_feet = float(person.world[_FEET, 1].max()) + _SOLE_M + jump
        height = _STANDING_HIPS_M + (on_feet - _STANDING_HIPS_M) * self._footing
        hips = self._across - self._origin[0], height, self._origin[1] - self._depth
        return Stance(
            t, person.world * np.array([1, -1, -1], np.float32) + np.array(hips, np.float32), sure, self._footing
        )


def _fit(image: Floats, world: Floats, weights: Floats) -> tuple[float, float]:
    """The scale of the picture at the body, and how many metres right of its middle the hips are."""
    weights = weights / weights.sum()
    image_mean, world_mean = weights @ image, weights @ world
    spreads = [float(weights @ np.square(it).sum(axis=1)) for it in (image - image_mean, world - world_mean)]
    scale = max(math.sqrt(spreads[0] / max(spreads[1], 1e-6)), _MIN_SCALE)
    return scale, float(image_mean[0]) / scale - float(world_mean[0])
