"""What the puppet does: strikes, and the everyday movements that must not pass for them."""

from collections.abc import Callable

import numpy as np

from arcade.perception.moves.network import KICK, PUNCH, SPECIAL
from arcade.train.moves.puppet import Array, Key, Motion, Puppet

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


def _near(puppet: Puppet, pose: Key, spread: float = 1) -> Array:
    return pose + puppet.rng.standard_normal(4) * (7, 6, 0.03, 8) * spread


def _hands(puppet: Puppet, both: float) -> list[int]:
    return [0, 1] if puppet.rng.random() < both else [int(puppet.rng.integers(2))]


def _arms_to(puppet: Puppet, pose: Key, seconds: float, hands: list[int] | None = None) -> None:
    for side in hands or (0, 1):
        arm = puppet.arms[side]
        hangs = min(arm.pose[1], pose[1]) < -55 and abs(arm.pose[1] - pose[1]) > 40
        arm.to(_near(puppet, pose, 0.7), seconds * puppet.rng.uniform(0.9, 1.1), puppet.looseness * hangs)


def _trunk_to(puppet: Puppet, seconds: float, twist: float = 0, bend: float = 0, tilt: float = 0) -> None:
    puppet.trunk.to((puppet.trunk.pose[0], twist, bend, tilt), seconds)


def punches(puppet: Puppet) -> None:
    rng = puppet.rng
    ready = draw(puppet, GUARD, GUARD, GUARD, LOW_GUARD, LOW_GUARD, AT_THE_RIBS)
    side, flurry = int(rng.integers(2)), rng.random() < 0.5
    rests = [_near(puppet, ready), _near(puppet, ready)]
    one_armed = rng.random() < 0.15
    if one_armed:
        rests[1 - side] = draw(puppet, HANGING)
    for arm, rest in zip(puppet.arms, rests, strict=True):
        arm.to(rest, rng.uniform(0.3, 0.6))
    start_s = puppet.sync() + rng.uniform(0, 0.4)
    aim = rng.normal(0, 14) if rng.random() < 0.8 else rng.choice((-1, 1)) * rng.uniform(35, 90)  # To the left.
    pace_s, reach, height = rng.uniform(0.12, 0.36), rng.uniform(0.82, 1.0), rng.uniform(-12, 26)
    if abs(puppet.trunk.pose[0]) > SIDE_ON:  # From the side, even a low, half-hearted punch is plain to see.
        aim, height = rng.normal(0, 10), rng.uniform(-32, 20)
        reach = rng.uniform(min(max(rests[side][2] + 0.2, 0.66), 0.9), 1)
    for _ in range(rng.integers(1, 8 if flurry else 5)):
        arm, left = puppet.arms[side], 1 - 2 * side
        out_s, hold_s = pace_s * rng.uniform(0.85, 1.15), rng.exponential(0.03 if flurry else 0.15)
        twist = rng.uniform(0, 35) + max(0, -aim * left) * 0.5
        target = np.array([aim * left + twist - rng.uniform(0, 20), height, reach, rng.uniform(10, 80)])
        if abs(aim) < 35 and rng.random() < 0.12:  # A hook.
            target = rng.uniform((twist - 50, 0, 0.68, 70), (twist - 20, 25, 0.85, 100))
        start_s = arm.until(start_s).end_s
        arm.to(_near(puppet, target, 0.6), out_s).hold(hold_s).to(
            _near(puppet, rests[side]), out_s * rng.uniform(1, 1.6)
        )
        puppet.mark(side, PUNCH, start_s, start_s + out_s)
        puppet.trunk.until(start_s)
        _trunk_to(puppet, out_s, twist * left, rng.uniform(-3, 12))
        start_s = start_s + out_s + hold_s + rng.uniform(0, 0.15) if flurry else arm.end_s + rng.uniform(0, 0.4)
        side = side if one_armed or rng.random() < 0.2 else 1 - side
    _trunk_to(puppet, 0.35)


def special(puppet: Puppet) -> None:
    rng = puppet.rng
    _arms_to(puppet, draw(puppet, GUARD, LOW_GUARD, AT_THE_RIBS, ((0, -20, 0.3, 0), (50, 20, 0.5, 50))), 0.5)
    start_s, out_s, hold_s = puppet.sync() + rng.uniform(0, 0.4), rng.uniform(0.18, 0.5), rng.uniform(0.05, 0.6)
    aim = rng.normal(0, 8) if rng.random() < 0.8 else rng.uniform(-55, 55)
    target = draw(puppet, AHEAD)
    for side, arm in enumerate(puppet.arms):
        rest = arm.pose
        arm.until(start_s + rng.uniform(0, 0.04))
        arm.to(_near(puppet, target + np.array([aim * (1 - 2 * side), 0, 0, 0]), 0.5), out_s).hold(hold_s).to(
            rest, 0.45
        )
        puppet.mark(side, SPECIAL, start_s, start_s + out_s)


def kick(puppet: Puppet) -> None:
    rng = puppet.rng
    side = int(rng.integers(2))
    leg, left = puppet.legs[side], 1 - 2 * side
    rest, azimuth = leg.pose, rng.normal(0, 15) if rng.random() < 0.6 else rng.uniform(20, 95)
    target = np.array([azimuth, rng.uniform(-48, 12), rng.uniform(0.88, 1), rng.uniform(-30, 10)])
    out_s, start_s = rng.uniform(0.25, 0.45), leg.end_s
    chamber = (azimuth, target[1] - rng.uniform(20, 45), rng.uniform(0.55, 0.8), target[3])
    if rng.random() < 0.55:
        out_s *= 0.55
        start_s = leg.to(chamber, rng.uniform(0.18, 0.35)).end_s - 0.05
    else:
        leg.to((azimuth, -rng.uniform(88, 120), rng.uniform(0.8, 0.98), 0), rng.uniform(0.15, 0.3))
        start_s = leg.end_s + 0.1 * out_s
    puppet.mark(side, KICK, start_s, leg.to(target, out_s).end_s)
    up_s = leg.end_s - puppet.trunk.end_s
    if rng.random() < 0.5:
        leg.to(chamber, 0.2)
    leg.to(rest, rng.uniform(0.25, 0.5))
    _trunk_to(puppet, up_s, rng.normal(0, 15), -rng.uniform(0, 18), -left * azimuth * rng.uniform(0, 0.35))
    _trunk_to(puppet, 0.5)
    for arm in puppet.arms:
        rest = arm.pose
        arm.to(draw(puppet, GUARD, LOW_GUARD, HANGING, SPREAD, TALKING), up_s).to(rest, 0.6)


def settle(puppet: Puppet) -> None:
    """From one resting pose to another, such as raising the guard, blocking or putting a hand up."""
    rng = puppet.rng
    hands = _hands(puppet, 0.65)
    poses = (
        HANGING,
        HANGING,
        GUARD,
        GUARD,
        LOW_GUARD,
        ON_THE_HIP,
        BLOCKING,
        BLOCKING,
        CROSSED,
        RAISED,
        OVERHEAD,
        AT_THE_FACE,
    )
    for _ in range(rng.integers(1, 4)):
        _arms_to(puppet, draw(puppet, *poses), rng.uniform(0.22, 0.8), hands)
        puppet.trunk.until(puppet.sync() + rng.uniform(0, 0.6))
        puppet.sync()


def swing_arms(puppet: Puppet) -> None:
    """Straight arms rise from the sides and fall again."""
    rng = puppet.rng
    hands = _hands(puppet, 0.6)
    top = draw(puppet, SPREAD, SPREAD, OVERHEAD, OVERHEAD, *[AHEAD] * (len(hands) - 1))
    low = np.array([top[0], rng.uniform(-95, -72), rng.uniform(0.88, 1), top[3]])
    _arms_to(puppet, low, 0.6, hands)
    for _ in range(rng.integers(1, 3)):
        _arms_to(puppet, top, rng.uniform(0.35, 0.9), hands)
        puppet.trunk.until(puppet.sync() + rng.exponential(0.3))
        puppet.sync()
        _arms_to(puppet, low, rng.uniform(0.35, 0.9), hands)


def chop(puppet: Puppet) -> None:
    """Seated mode's kick and jump: one hand or both shoot overhead and come down again."""
    rng = puppet.rng
    hands, ready = _hands(puppet, 0.25), draw(puppet, GUARD, GUARD, LOW_GUARD, HANGING)
    _arms_to(puppet, ready, 0.5)
    for _ in range(rng.integers(1, 3)):
        puppet.sync()
        _arms_to(puppet, draw(puppet, OVERHEAD), rng.uniform(0.25, 0.6), hands)
        puppet.trunk.until(puppet.sync() + rng.exponential(0.2))
        puppet.sync()
        _arms_to(puppet, rng.uniform((-20, -60, 0.55, 0), (30, -20, 0.9, 30)), rng.uniform(0.2, 0.45), hands)
        _arms_to(puppet, ready, 0.4, hands)


def wave(puppet: Puppet) -> None:
    rng = puppet.rng
    hands, beat_s = _hands(puppet, 0.3), rng.uniform(0.12, 0.42)
    if rng.random() < 0.35:  # With the whole arm.
        outer = rng.uniform((70, -10, 0.8, -10), (100, 50, 1, 30))
        inner, beat_s = np.array([outer[0], rng.uniform(75, 120), rng.uniform(0.65, 0.95), outer[3]]), beat_s + 0.25
    elif rng.random() < 0.5:  # Across the face or above it, at most of an arm's length.
        outer = rng.uniform((10, 0, 0.6, -20), (75, 60, 0.97, 25))
        inner = outer + rng.uniform((-125, -10, -0.15, 10), (-35, 15, 0.1, 80))
    elif rng.random() < 0.45:  # Shyly, at the shoulder.
        outer = rng.uniform((0, -25, 0.35, -20), (60, 25, 0.7, 20))
        inner = outer + rng.uniform((-70, -8, -0.08, 0), (-15, 12, 0.08, 40))
        beat_s *= 0.65
    else:
        outer = rng.uniform((35, -5, 0.55, -20), (95, 50, 0.9, 20))
        inner = outer + rng.uniform((-80, 0, -0.3, 0), (-15, 30, 0, 50))
    _arms_to(puppet, draw(puppet, HANGING), 0.5)
    puppet.trunk.until(puppet.sync() + rng.uniform(0, 0.6))
    puppet.sync()
    _arms_to(puppet, outer, rng.uniform(0.2, 0.6), hands)
    for beat in range(rng.integers(2, 8)):
        _arms_to(puppet, (inner, outer)[beat % 2], beat_s, hands)
    _arms_to(puppet, draw(puppet, HANGING), rng.uniform(0.3, 0.8), hands)


def clap(puppet: Puppet) -> None:
    rng = puppet.rng
    wide = rng.random() < 0.45
    shut = rng.uniform((-40, -45, 0.5, 0), (-10, 20, 0.95 if wide else 0.8, 55))
    apart = shut + np.array([rng.uniform(60, 125) if wide else rng.uniform(15, 60), rng.normal(0, 8), 0, -10])
    apart[2] = rng.uniform(shut[2], 1) if wide else shut[2] + rng.uniform(-0.08, 0.08)
    beat_s = rng.uniform(0.25, 0.55) if wide else rng.uniform(0.12, 0.3)
    if rng.random() < 0.7:
        _arms_to(puppet, draw(puppet, HANGING), 0.5)
    _arms_to(puppet, apart, rng.uniform(0.2, 0.7))
    for beat in range(rng.integers(2, 9)):
        puppet.sync()
        _arms_to(puppet, (shut, apart)[beat % 2], beat_s)
    _arms_to(puppet, draw(puppet, HANGING), rng.uniform(0.3, 0.8))


def talk(puppet: Puppet) -> None:
    rng = puppet.rng
    for side in _hands(puppet, 0.6):
        for _ in range(rng.integers(3, 8)):
            pose = draw(puppet, TALKING, TALKING, TALKING, AT_THE_FACE, LOW_GUARD, HANGING)
            puppet.arms[side].to(pose, rng.uniform(0.18, 0.55)).hold(rng.exponential(0.1))


def curl(puppet: Puppet) -> None:
    rng = puppet.rng
    hands, azimuth, beat_s = _hands(puppet, 0.6), rng.uniform(-15, 30), rng.uniform(0.25, 0.7)
    for _ in range(rng.integers(1, 3)):
        _arms_to(puppet, (azimuth, rng.uniform(-90, -65), 0.96, 5), beat_s * 1.3, hands)
        _arms_to(
            puppet, (azimuth - rng.uniform(0, 30), rng.uniform(-15, 50), rng.uniform(0.25, 0.65), 5), beat_s, hands
        )
    _arms_to(puppet, draw(puppet, HANGING), beat_s, hands)


def reach_slowly(puppet: Puppet) -> None:
    hands = _hands(puppet, 0.2)
    _arms_to(puppet, draw(puppet, AHEAD, SPREAD), puppet.rng.uniform(1.2, 2), hands)
    _arms_to(puppet, draw(puppet, HANGING, GUARD), puppet.rng.uniform(0.3, 0.9), hands)


def walk(puppet: Puppet) -> None:
    """On the spot or across the floor, from a stroll to a run with high knees."""
    rng = puppet.rng
    beat_s, lift, stride = rng.uniform(0.16, 0.4), rng.uniform(0.55, 0.95), rng.random() < 0.35
    thigh = np.degrees(np.arccos(lift)) * rng.uniform(-0.5, 0.65)
    bent, swing = rng.random() < 0.5, rng.uniform(5, 38)
    for beat in range(rng.integers(3, 8)):
        up, down = beat % 2, 1 - beat % 2
        if stride:
            puppet.legs[up].to((0, -100, max(lift, 0.75), 0), beat_s * 0.7).to(
                (0, rng.uniform(-75, -62), 0.98, 0), beat_s
            )
            puppet.legs[down].to((0, rng.uniform(-120, -105), 0.96, 0), beat_s * 1.7)
        else:
            puppet.legs[up].to((rng.normal(0, 12), thigh - 90, lift, 0), beat_s).to((0, -89, 0.98, 0), beat_s)
        for side, sign in ((up, -1), (down, 1)):
            pose = (-10, -62 + sign * swing, 0.62, 15) if bent else (5, -85 + sign * swing, 0.93, 10)
            _arms_to(puppet, pose, beat_s * 1.7, [side])
        puppet.sync()
    shift_feet(puppet)


def shift_feet(puppet: Puppet) -> None:
    """A step to the side, or a change of stance."""
    rng = puppet.rng
    wide = rng.uniform((-10, -82, 0.88, -30), (100, -66, 1, 10))
    puppet.legs[0].to(wide, rng.uniform(0.2, 0.5))
    puppet.legs[1].to((180 - wide[0], *wide[1:3], wide[0] - 180), rng.uniform(0.2, 0.5))
    for leg in puppet.legs:
        leg.hold(rng.exponential(0.2)).to(draw(puppet, STANDING), rng.uniform(0.25, 0.5))


def crouch(puppet: Puppet) -> None:
    """A duck or a squat, or the crouch and spring of a jump."""
    rng = puppet.rng
    seconds, hold_s, springs = rng.uniform(0.25, 0.9), rng.exponential(0.25), rng.random() < 0.4
    low = rng.uniform((0, -92, 0.45, 0), (40, -60, 0.85, 25))
    tucked = rng.uniform((0, -110, 0.6, 0), (30, -80, 1, 20))
    for leg in puppet.legs:
        rest = leg.pose
        leg.to(_near(puppet, low, 0.5), seconds).hold(hold_s).to(rest, 0.2 if springs else seconds)
        if springs:
            leg.to(_near(puppet, tucked, 0.5), 0.2).to(rest, 0.2).to(low, 0.2).to(rest, 0.4)
    _trunk_to(puppet, seconds, bend=rng.uniform(5, 55))
    puppet.trunk.hold(hold_s)
    _trunk_to(puppet, seconds)
    if puppet.arms[0].pose[1] < -65 and puppet.arms[1].pose[1] < -65:
        _arms_to(puppet, (10, -120, 0.95, 10) if springs else draw(puppet, AHEAD, LOW_GUARD), seconds + hold_s)
        _arms_to(puppet, draw(puppet, OVERHEAD, GUARD, HANGING) if springs else draw(puppet, HANGING), 0.4)
        _arms_to(puppet, draw(puppet, HANGING), 0.5)


def sway(puppet: Puppet) -> None:
    """Leaning, bowing and twisting."""
    rng = puppet.rng
    _arms_to(puppet, draw(puppet, ON_THE_HIP, GUARD, HANGING), rng.uniform(0.4, 0.8))
    puppet.sync()
    twist, bend, tilt = np.eye(3)[rng.integers(3)] * rng.uniform(-1, 1) * (70, 40, 40)
    for sign in (1, -1, 0):
        _trunk_to(puppet, rng.uniform(0.3, 0.9), twist * sign, abs(bend * sign), tilt * sign)


REPERTOIRE: dict[Callable[[Puppet], None], float] = {
    punches: 6.5,
    special: 1.5,
    kick: 2.5,
    settle: 4,
    swing_arms: 1.5,
    chop: 1.8,
    wave: 4.5,
    clap: 2.5,
    talk: 2.5,
    curl: 2.2,
    reach_slowly: 0.4,
    walk: 2,
    shift_feet: 0.7,
    crouch: 1.5,
    sway: 1,
}


def start(rng: np.random.Generator, turn: float = 0) -> Puppet:
    """Someone standing at rest."""
    low, high = (HANGING, HANGING, GUARD, SPREAD)[rng.integers(4)]
    return Puppet(rng, rng.uniform(low, high, (2, 4)), rng.uniform(*STANDING, (2, 4)), turn)


def improvise(rng: np.random.Generator, seconds: float) -> Motion:
    """A random run of gestures, mostly facing the camera."""
    puppet = start(rng, rng.normal(0, 16) if rng.random() < 0.76 else rng.choice((-1, 1)) * rng.triangular(25, 88, 105))
    gestures, weights = list(REPERTOIRE), np.array(list(REPERTOIRE.values()))
    if abs(puppet.trunk.pose[0]) > SIDE_ON:  # People turn their side to a fighting game to box, and seldom to chat.
        weights[gestures.index(punches)] *= 4
    while puppet.sync() < seconds:
        gestures[rng.choice(len(gestures), p=weights / weights.sum())](puppet)
    return puppet.motion()
