"""The strike network's input. Training and play both come through here."""

import numpy as np
import numpy.typing as npt

from arcade.perception.pose.types import Floats, Joint

PARTS = ("SHOULDER", "ELBOW", "WRIST", "HIP", "KNEE", "ANKLE")
JOINTS = np.array([Joint[f"{side}_{part}"] for side in ("LEFT", "RIGHT") for part in PARTS])
"""The twelve joints that are read: the left six, then the right six."""

SHOULDER, ELBOW, WRIST, HIP, KNEE, ANKLE = range(6)
OTHER = len(PARTS)

# Rows of `limb_vectors`. The first four are repeated for the other side.
UPPER_ARM, ARM, THIGH, LEG = range(4)
SHOULDER_LINE, HIP_LINE, SPINE = 8, 9, 10
LEG_ROWS = [THIGH, LEG, THIGH + 4, LEG + 4, HIP_LINE]

LAGS_S = np.array([0, 1, 2, 3, 4, 6, 8, 11, 15, 20, 27]) / 30
INPUTS = len(LAGS_S) * (SPINE + 1) * 3


def _differences() -> Floats:
    limb = [(ELBOW, SHOULDER), (WRIST, SHOULDER), (KNEE, HIP), (ANKLE, HIP)]
    pairs = [*limb, *((a + OTHER, b + OTHER) for a, b in limb), (SHOULDER, SHOULDER + OTHER), (HIP, HIP + OTHER)]
    pick = np.eye(len(JOINTS), dtype=np.float32)
    spine = (pick[SHOULDER] + pick[SHOULDER + OTHER] - pick[HIP] - pick[HIP + OTHER]) / 2
    left = np.stack([*(pick[a] - pick[b] for a, b in pairs), spine])
    return np.stack([left, np.roll(left, OTHER, axis=1)])


_DIFFERENCES = _differences()
_OUT_UP_FORWARD = np.array([[[1, -1, -1]], [[-1, -1, -1]]], dtype=np.float32)


def limb_vectors(joints: Floats) -> Floats:
    """(..., 12, 3) world joints to (..., 2, 11, 3): the body as its left side sees it, then mirrored for its right.

    The axes are outwards (for someone who faces the camera), up, and towards the camera.
    """
    return _DIFFERENCES @ joints[..., None, :, :] * _OUT_UP_FORWARD


def windows(times_s: npt.NDArray[np.float64], limbs: Floats, now_s: npt.NDArray[np.float64]) -> Floats:
    """The recent past at fixed lags, whatever the frame rate: (len(now_s), 2, lags, 11, 3).

    `limbs` is (frames, 2, 11, 3) in torso lengths. Before the first frame, the body counts as still.
    """
    place = np.interp(now_s[:, None] - LAGS_S, times_s, np.arange(len(times_s)))
    before = place.astype(np.intp)
    share = (place - before).astype(np.float32)[..., None, None, None]
    early = limbs[before]
    return (early + (limbs[np.minimum(before + 1, len(limbs) - 1)] - early) * share).swapaxes(1, 2)


def network_input(window: Floats, legs_seen: bool) -> Floats:
    """(..., lags, 11, 3) to (..., INPUTS): the present, and how each earlier moment differs from it."""
    values = window.copy()
    values[..., 1:, :, :] -= window[..., :1, :, :]
    if not legs_seen:  # A tracker invents the legs that it cannot see.
        values[..., LEG_ROWS, :] = 0
    return values.reshape(*values.shape[:-3], INPUTS)
