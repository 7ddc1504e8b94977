"""The puppet's everyday movements, which must not pass for strikes."""

import numpy as np

from arcade.train.moves.puppet import Puppet
from arcade.train.moves.stances import (
    AHEAD,
    AT_THE_FACE,
    BLOCKING,
    CROSSED,
    GUARD,
    HANGING,
    LOW_GUARD,
    ON_THE_HIP,
    OVERHEAD,
    RAISED,
    SPREAD,
    STANDING,
    TALKING,
    arms_to,
    draw,
    near,
    pick_hands,
    trunk_to,
)


def settle(puppet: Puppet) -> None:
    """From one resting pose to another, such as raising the guard, blocking or putting a hand up."""
    rng = puppet.rng
    hands = pick_hands(puppet, 0.65)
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
        arms_to(puppet, draw(puppet, *poses), rng.uniform(0.22, 0.8), hands)
        puppet.trunk.until(puppet.sync() + rng.uniform(0, 0.6))
        puppet.sync()


def swing_arms(puppet: Puppet) -> None:
    """Straight arms rise from the sides and fall again."""
    rng = puppet.rng
    hands = pick_hands(puppet, 0.6)
    top = draw(puppet, SPREAD, SPREAD, OVERHEAD, OVERHEAD, *[AHEAD] * (len(hands) - 1))
    low = np.array([top[0], rng.uniform(-95, -72), rng.uniform(0.88, 1), top[3]])
    arms_to(puppet, low, 0.6, hands)
    for _ in range(rng.integers(1, 3)):
        arms_to(puppet, top, rng.uniform(0.35, 0.9), hands)
        puppet.trunk.until(puppet.sync() + rng.exponential(0.3))
        puppet.sync()
        arms_to(puppet, low, rng.uniform(0.35, 0.9), hands)


def chop(puppet: Puppet) -> None:
    """Seated mode's kick and jump: one hand or both shoot overhead and come down again."""
    rng = puppet.rng
    hands, ready = pick_hands(puppet, 0.25), draw(puppet, GUARD, GUARD, LOW_GUARD, HANGING)
    arms_to(puppet, ready, 0.5)
    for _ in range(rng.integers(1, 3)):
        puppet.sync()
        arms_to(puppet, draw(puppet, OVERHEAD), rng.uniform(0.25, 0.6), hands)
        puppet.trunk.until(puppet.sync() + rng.exponential(0.2))
        puppet.sync()
        arms_to(puppet, rng.uniform((-20, -60, 0.55, 0), (30, -20, 0.9, 30)), rng.uniform(0.2, 0.45), hands)
        arms_to(puppet, ready, 0.4, hands)


def wave(puppet: Puppet) -> None:
    rng = puppet.rng
    hands, beat_s = pick_hands(puppet, 0.3), rng.uniform(0.12, 0.42)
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
    arms_to(puppet, draw(puppet, HANGING), 0.5)
    puppet.trunk.until(puppet.sync() + rng.uniform(0, 0.6))
    puppet.sync()
    arms_to(puppet, outer, rng.uniform(0.2, 0.6), hands)
    for beat in range(rng.integers(2, 8)):
        arms_to(puppet, (inner, outer)[beat % 2], beat_s, hands)
    arms_to(puppet, draw(puppet, HANGING), rng.uniform(0.3, 0.8), hands)


def clap(puppet: Puppet) -> None:
    rng = puppet.rng
    wide = rng.random() < 0.45
    shut = rng.uniform((-40, -45, 0.5, 0), (-10, 20, 0.95 if wide else 0.8, 55))
    apart = shut + np.array([rng.uniform(60, 125) if wide else rng.uniform(15, 60), rng.normal(0, 8), 0, -10])
    apart[2] = rng.uniform(shut[2], 1) if wide else shut[2] + rng.uniform(-0.08, 0.08)
    beat_s = rng.uniform(0.25, 0.55) if wide else rng.uniform(0.12, 0.3)
    if rng.random() < 0.7:
        arms_to(puppet, draw(puppet, HANGING), 0.5)
    arms_to(puppet, apart, rng.uniform(0.2, 0.7))
    for beat in range(rng.integers(2, 9)):
        puppet.sync()
        arms_to(puppet, (shut, apart)[beat % 2], beat_s)
    arms_to(puppet, draw(puppet, HANGING), rng.uniform(0.3, 0.8))


def talk(puppet: Puppet) -> None:
    rng = puppet.rng
    for side in pick_hands(puppet, 0.6):
        for _ in range(rng.integers(3, 8)):
            pose = draw(puppet, TALKING, TALKING, TALKING, AT_THE_FACE, LOW_GUARD, HANGING)
            puppet.arms[side].to(pose, rng.uniform(0.18, 0.55)).hold(rng.exponential(0.1))


def curl(puppet: Puppet) -> None:
    rng = puppet.rng
    hands, azimuth, beat_s = pick_hands(puppet, 0.6), rng.uniform(-15, 30), rng.uniform(0.25, 0.7)
    for _ in range(rng.integers(1, 3)):
        arms_to(puppet, (azimuth, rng.uniform(-90, -65), 0.96, 5), beat_s * 1.3, hands)
        arms_to(puppet, (azimuth - rng.uniform(0, 30), rng.uniform(-15, 50), rng.uniform(0.25, 0.65), 5), beat_s, hands)
    arms_to(puppet, draw(puppet, HANGING), beat_s, hands)


def reach_slowly(puppet: Puppet) -> None:
    hands = pick_hands(puppet, 0.2)
    arms_to(puppet, draw(puppet, AHEAD, SPREAD), puppet.rng.uniform(1.2, 2), hands)
    arms_to(puppet, draw(puppet, HANGING, GUARD), puppet.rng.uniform(0.3, 0.9), hands)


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
            arms_to(puppet, pose, beat_s * 1.7, [side])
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
        leg.to(near(puppet, low, 0.5), seconds).hold(hold_s).to(rest, 0.2 if springs else seconds)
        if springs:
            leg.to(near(puppet, tucked, 0.5), 0.2).to(rest, 0.2).to(low, 0.2).to(rest, 0.4)
    trunk_to(puppet, seconds, bend=rng.uniform(5, 55))
    puppet.trunk.hold(hold_s)
    trunk_to(puppet, seconds)
    if puppet.arms[0].pose[1] < -65 and puppet.arms[1].pose[1] < -65:
        arms_to(puppet, (10, -120, 0.95, 10) if springs else draw(puppet, AHEAD, LOW_GUARD), seconds + hold_s)
        arms_to(puppet, draw(puppet, OVERHEAD, GUARD, HANGING) if springs else draw(puppet, HANGING), 0.4)
        arms_to(puppet, draw(puppet, HANGING), 0.5)


def sway(puppet: Puppet) -> None:
    """Leaning, bowing and twisting."""
    rng = puppet.rng
    arms_to(puppet, draw(puppet, ON_THE_HIP, GUARD, HANGING), rng.uniform(0.4, 0.8))
    puppet.sync()
    twist, bend, tilt = np.eye(3)[rng.integers(3)] * rng.uniform(-1, 1) * (70, 40, 40)
    for sign in (1, -1, 0):
        trunk_to(puppet, rng.uniform(0.3, 0.9), twist * sign, abs(bend * sign), tilt * sign)
