"""Writes a motion as Biovision Hierarchy text: centimetres, y up, and rotations in the usual Z X Y order."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from arcade import storage
from arcade.perception.mocap.rig import BONES, Array, Motion

_CM_A_METRE = 100
_ROTATIONS = "Zrotation Xrotation Yrotation"


def write_bvh(path: Path, motion: Motion, fps: float) -> None:
    """Write the file whole or not at all."""
    order: list[str] = []
    hierarchy = list(_hierarchy(motion, BONES[0].name, order))
    channels = np.hstack([motion.root * _CM_A_METRE, *(_euler_degrees(motion.rotations[name]) for name in order)])
    header = "HIERARCHY", *hierarchy, "MOTION", f"Frames: {len(channels)}", f"Frame Time: {1 / fps:.8f}"
    with storage.replacing(path) as scratch, scratch.open("w", encoding="ascii", newline="\n") as file:
        np.savetxt(file, channels, fmt="%.3f", header="\n".join(header), comments="")


def _hierarchy(motion: Motion, name: str, order: list[str]) -> Iterator[str]:
    """The lines of a bone and all below it. `order` collects the bones as their channels follow each other."""
    root = not order
    order.append(name)
    inside = [
        _offset(motion.offsets[name]),
        f"CHANNELS 6 Xposition Yposition Zposition {_ROTATIONS}" if root else f"CHANNELS 3 {_ROTATIONS}",
    ]
    below = [line for bone in BONES if bone.parent == name for line in _hierarchy(motion, bone.name, order)]
    inside += below or ["End Site", "{", f"\t{_offset(motion.tips[name])}", "}"]
    yield from (f"{'ROOT' if root else 'JOINT'} {name}", "{", *(f"\t{line}" for line in inside), "}")


def _offset(metres: Array) -> str:
    return "OFFSET " + " ".join(f"{length * _CM_A_METRE + 0:.3f}" for length in metres)


def _euler_degrees(rotations: Array) -> Array:
    """(frames, 3) angles z, x and y of Rz Rx Ry. None jumps by a whole turn, which would play as a spin."""
    z = np.unwrap(np.arctan2(-rotations[:, 0, 1], rotations[:, 1, 1]), period=np.pi)
    cos, sin = np.cos(z)[:, None], np.sin(z)[:, None]
    first, second = cos * rotations[:, 0] + sin * rotations[:, 1], cos * rotations[:, 1] - sin * rotations[:, 0]
    x, y = np.arctan2(rotations[:, 2, 1], second[:, 1]), np.arctan2(first[:, 2], first[:, 0])  # Rows of Rx Ry.
    return np.degrees(np.stack([z, np.unwrap(x), np.unwrap(y)], axis=1))
