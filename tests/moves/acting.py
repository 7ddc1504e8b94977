"""Scripted people in front of a pinhole camera."""

import numpy as np

from arcade.perception.moves import limbs
from arcade.perception.moves.reader import read_moves
from arcade.perception.pose.types import JOINT_COUNT, Joint, Person, Poses
from arcade.train.moves.puppet import Puppet

SIZE = np.array([640, 480])
HANGING, GUARD, OVERHEAD = (10, -85, 0.96, 10), (-12, -22, 0.45, 10), (60, 82, 0.92, 20)
STRAIGHT, STANDING = (-5, 8, 0.98, 45), (80, -85, 0.99, -20)


def person(arms=GUARD, turn=0, seed=0):
    """A puppet that has stood still for a second."""
    puppet = Puppet(np.random.default_rng(seed), [arms, arms], [STANDING, STANDING], turn)
    puppet.trunk.hold(1)
    puppet.sync()
    return puppet


def filmed(puppet, fps=30, distance_m=2.6, build=1.0, path=None, lens_m=0.0, id=0):
    """`path` is rows of a time and a shift to the picture's right, down and away. The feet keep to the floor."""
    puppet.trunk.until(puppet.sync() + 0.7)
    motion, frames = puppet.motion(), []
    for joints, t in zip(motion.joints * build, np.arange(len(motion.joints)) / motion.fps, strict=True):
        world = np.zeros((JOINT_COUNT, 3), np.float32)
        world[limbs.JOINTS] = joints
        world[: Joint.LEFT_SHOULDER] = world[[Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]].mean(axis=0) * 1.4
        shift = [np.interp(t, np.array(path)[:, 0], column) for column in np.array(path)[:, 1:].T] if path else 0
        seen = np.add(world + shift, (0, 0.85 * build - world[:, 1].max() + lens_m, distance_m))
        image = np.c_[0.5 + 520 * seen[:, :2] / seen[:, 2:] / SIZE, np.ones(JOINT_COUNT)].astype(np.float32)
        frames.append(Poses(float(t), (640, 480), (Person(id, image, world),)))
    return frames[:: round(motion.fps / fps)]


def moves(frames, seated=False):
    return [" ".join(filter(None, (event.side, event.move))) for _, _, event in read_moves(frames, seated)]


def punch(puppet, side):
    puppet.arms[side].to(STRAIGHT, 0.22).hold(0.05).to(GUARD, 0.3)
    puppet.trunk.until(puppet.sync() + 0.3)
    puppet.sync()
    return puppet


def kick(puppet, side):
    puppet.legs[side].to((25, -50, 0.65, 0), 0.25).to((25, -15, 0.97, 0), 0.18).to(STANDING, 0.45)
    puppet.sync()
    return puppet


def both_arms(puppet, *keys):
    """Each key is a pose and the seconds in which it is reached."""
    for arm in puppet.arms:
        for pose, seconds in keys:
            arm.to(pose, seconds)
    return puppet
