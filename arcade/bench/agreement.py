"""How closely one pose tracker follows another."""

from collections.abc import Sequence

import numpy as np

from arcade.perception.pose.types import Joint, Poses

_SHOULDERS, _HIPS = [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER], [Joint.LEFT_HIP, Joint.RIGHT_HIP]
_TOLERANCE = 0.1  # Torsos.


def agreement(reference: Sequence[Poses], tested: Sequence[Poses]) -> float:
    """The share of the reference's visible joints that the nearest tested person has within a tenth of a torso.

    A person who is missed counts with all their joints.
    """
    hits = joints = 0
    for poses, others in zip(reference, tested, strict=True):
        for person in poses.people:
            points, visible = person.image[:, :2] * poses.size, person.image[:, 2] > 0.5
            torso = np.linalg.norm(points[_SHOULDERS].mean(axis=0) - points[_HIPS].mean(axis=0))
            errors = (np.linalg.norm(other.image[:, :2] * poses.size - points, axis=1) for other in others.people)
            hits += max((int((error[visible] < _TOLERANCE * torso).sum()) for error in errors), default=0)
            joints += int(visible.sum())
    return hits / max(joints, 1)
