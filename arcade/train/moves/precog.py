"""PRECOG's punch and kick combinations (David Jardim, 2016, MIT), with each strike's extension marked."""

import zipfile
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np

from arcade.errors import ArcadeError
from arcade.perception.moves import limbs
from arcade.perception.moves.network import KICK, PUNCH, SPECIAL
from arcade.perception.pose.types import Floats
from arcade.train.moves.puppet import Motion, label_strike

SHORTEST_STRIKE_FRAMES = 6  # Shorter runs of a label are slips.
SHORTEST_TAKE_S = 0.5
MARGIN_FRAMES = 5
KICK_BEGINS_M = 0.12  # Of the foot above the other.


def load(path: Path) -> list[tuple[int, Motion]]:
    """Each take with its subject's number. Takes with next to no tracked frames are left out."""
    try:
        with np.load(path) as data:
            return list(_takes(dict(data)))
    except (OSError, ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile) as error:
        reason = getattr(error, "strerror", None) or "it is not an .npz with the layout in models/moves.md"
        raise ArcadeError(f"Cannot read {path} as PRECOG: {reason}.") from error


def _takes(data: dict[str, Any]) -> Iterator[tuple[int, Motion]]:
    names = list(data["joint_names"])
    columns = [names.index(f"{side}_{part.lower()}") for side in ("left", "right") for part in limbs.PARTS]
    world = data["joints"][:, columns].astype(np.float32) * np.array([-1, -1, 1], np.float32)
    actions, fps = data["label_names"][data["frame_label"]], float(data["fps"])
    if not fps >= 1:
        raise ValueError("no frame rate")
    for subject, first, length in zip(data["subject"], data["start"], data["length"], strict=True):
        tracked = first + np.flatnonzero(np.isfinite(world[first : first + length]).all(axis=(1, 2)))
        if len(tracked) > 2 + SHORTEST_TAKE_S * fps:
            yield int(subject), Motion(world[tracked], fps, _labels(world[tracked], actions[tracked].tolist(), fps))


def _labels(joints: Floats, actions: list[str], fps: float) -> Floats:
    vectors, times_s = limbs.limb_vectors(joints), np.arange(len(joints)) / fps
    labels = np.zeros((len(joints), 2, 3), np.float32)
    edges = [0, *(n for n in range(1, len(actions)) if actions[n] != actions[n - 1]), len(actions)]
    for first, end in pairwise(edges):
        action, side = actions[first], int("Right" in actions[first])
        if action == "None" or end - first < SHORTEST_STRIKE_FRAMES:
            continue
        first = max(0, first - MARGIN_FRAMES)
        own = vectors[first:end, side]
        if "Punch" in action:
            begun, extended = _extension(
                np.hypot(own[:, limbs.ARM, 0], own[:, limbs.ARM, 2]) + 0.7 * own[:, limbs.UPPER_ARM, 1]
            )
            label_strike(labels[:, side, PUNCH], times_s, (first + begun) / fps, (first + extended) / fps)
        elif "Kick" in action:
            lift_m = own[:, limbs.LEG, 1] - own[:, limbs.LEG + 4, 1]
            begun, extended = _extension(np.hypot(own[:, limbs.LEG, 0], own[:, limbs.LEG, 2]) + lift_m)
            column = labels[:, side, KICK]
            column[first:end][lift_m > KICK_BEGINS_M] = np.nan
            label_strike(column, times_s, (first + begun) / fps, (first + extended) / fps)
        else:  # A back fist or an elbow: neither a punch nor harmless.
            arms = labels[first:end, :, PUNCH]
            arms[arms != 1] = np.nan
            labels[first:end, :, SPECIAL] = 0
    return labels


def _extension(progress: Floats) -> tuple[int, int]:
    """The frames at which the main rise of a limb's progress begins and ends."""
    peak = int(progress.argmax())
    share = (progress - progress[: peak + 1].min()) / (np.ptp(progress[: peak + 1]) + 1e-6)
    lowest = int(progress[: peak + 1].argmin())
    extended = lowest + int(np.argmax(share[lowest:] > 0.85))
    low = np.flatnonzero(share[:extended] < 0.3)
    return max(extended - 9, int(low[-1]) - 1 if len(low) else 0), extended + 1
