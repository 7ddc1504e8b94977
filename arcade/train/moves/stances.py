"""The puppet's key poses, and the ways into them that its gestures share."""

import numpy as np

from arcade.train.moves.puppet import Array, Key, Puppet

# Each pose is a range to draw from: (lowest, highest), in the puppet's four numbers for a limb.
Range = tuple[Key, Key]
HANGING = (-10, -95, 0.90, -10), (50, -72, 1.0, 30)
GUARD = (-45, -25, 0.30, -5), (10, 25, 0.60, 35)
LOW_GUARD = (-35, -60, 0.45, 0), (15, -25, 0.72, 40)
AT_THE_RIBS = (-15, -85, 0.45, 0), (20, -55, 0.70, 30)
ON_THE_HIP = (-10, -100, 0.62, 50), (40, -80, 0.85, 90)
BLOCKING = (-55, 15, 0.40, -15), (-5, 50, 0.65, 30)
CROSSED = (-80, -40, 0.45, 10), (-45, 15, 0.72, 60)
RAISED = (20, 15, 0.45, -15), (95, 65, 0.90, 25)
OVERHEAD = (0, 65, 0.75, 0), (90, 100, 1.0, 50)
SPREAD = (70, -30, 0.88, -30), (105, 20, 1.0, 60)
AHEAD = (-25, -25, 0.86, 0), (15, 20, 1.0, 50)
TALKING = (-60, -62, 0.35, 0), (50, 5, 0.76, 45)
AT_THE_FACE = (-65, 5, 0.30, 0), (10, 60, 0.58, 55)
SIDE_ON = 55  # Degrees.
STANDING = (30, -92, 0.94, -50), (130, -78, 1.0, 0)


def draw(puppet: Puppet, *ranges: Range) -> Array:
    low, high = ranges[puppet.rng.integers(len(ranges))]
    return np.add(low, np.subtract(high, low) * puppet.rng.random(4))


def near(puppet: Puppet, pose: Key, spread: float = 1) -> Array:
    return pose + puppet.rng.standard_normal(4) * (7, 6, 0.03, 8) * spread


def pick_hands(puppet: Puppet, both: float) -> list[int]:
    return [0, 1] if puppet.rng.random() < both else [int(puppet.rng.integers(2))]


def arms_to(puppet: Puppet, pose: Key, seconds: float, hands: list[int] | None = None) -> None:
    for side in hands or (0, 1):
        arm = puppet.arms[side]
        hangs = min(arm.pose[1], pose[1]) < -55 and abs(arm.pose[1] - pose[1]) > 40
        arm.to(near(puppet, pose, 0.7), seconds * puppet.rng.uniform(0.9, 1.1), puppet.looseness * hangs)


def trunk_to(puppet: Puppet, seconds: float, twist: float = 0, bend: float = 0, tilt: float = 0) -> None:
    puppet.trunk.to((puppet.trunk.pose[0], twist, bend, tilt), seconds)
