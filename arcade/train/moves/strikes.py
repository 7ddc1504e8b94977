"""The puppet's punches, kicks and specials."""

import numpy as np

from arcade.perception.moves.network import KICK, PUNCH, SPECIAL
from arcade.train.moves.puppet import Puppet
from arcade.train.moves.stances import (
    AHEAD,
    AT_THE_RIBS,
    GUARD,
    HANGING,
    LOW_GUARD,
    SIDE_ON,
    SPREAD,
    TALKING,
    arms_to,
    draw,
    near,
    trunk_to,
)


def punches(puppet: Puppet) -> None:
    rng = puppet.rng
    ready = draw(puppet, GUARD, GUARD, GUARD, LOW_GUARD, LOW_GUARD, AT_THE_RIBS)
    side, flurry = int(rng.integers(2)), rng.random() < 0.5
    rests = [near(puppet, ready), near(puppet, ready)]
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
        arm.to(near(puppet, target, 0.6), out_s).hold(hold_s).to(near(puppet, rests[side]), out_s * rng.uniform(1, 1.6))
        puppet.mark(side, PUNCH, start_s, start_s + out_s)
        puppet.trunk.until(start_s)
        trunk_to(puppet, out_s, twist * left, rng.uniform(-3, 12))
        start_s = start_s + out_s + hold_s + rng.uniform(0, 0.15) if flurry else arm.end_s + rng.uniform(0, 0.4)
        side = side if one_armed or rng.random() < 0.2 else 1 - side
    trunk_to(puppet, 0.35)


def special(puppet: Puppet) -> None:
    rng = puppet.rng
    arms_to(puppet, draw(puppet, GUARD, LOW_GUARD, AT_THE_RIBS, ((0, -20, 0.3, 0), (50, 20, 0.5, 50))), 0.5)
    start_s, out_s, hold_s = puppet.sync() + rng.uniform(0, 0.4), rng.uniform(0.18, 0.5), rng.uniform(0.05, 0.6)
    aim = rng.normal(0, 8) if rng.random() < 0.8 else rng.uniform(-55, 55)
    target = draw(puppet, AHEAD)
    for side, arm in enumerate(puppet.arms):
        rest = arm.pose
        arm.until(start_s + rng.uniform(0, 0.04))
        arm.to(near(puppet, target + np.array([aim * (1 - 2 * side), 0, 0, 0]), 0.5), out_s).hold(hold_s).to(rest, 0.45)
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
    trunk_to(puppet, up_s, rng.normal(0, 15), -rng.uniform(0, 18), -left * azimuth * rng.uniform(0, 0.35))
    trunk_to(puppet, 0.5)
    for arm in puppet.arms:
        rest = arm.pose
        arm.to(draw(puppet, GUARD, LOW_GUARD, HANGING, SPREAD, TALKING), up_s).to(rest, 0.6)
