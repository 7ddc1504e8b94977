"""Shows clean motion as a pose tracker on a webcam would report it, and cuts it into examples."""

from collections.abc import Iterator

import numpy as np

from arcade.perception.moves import limbs
from arcade.perception.moves.limbs import ELBOW, OTHER, SHOULDER, WRIST
from arcade.perception.moves.network import KICK, PUNCH, SPECIAL
from arcade.perception.pose.types import Floats
from arcade.train.moves.puppet import Array, Motion, rotation, smooth_noise

FRAME_RATES = (10, 15, 15, 20, 25, 30, 30, 30, 30, 30, 30, 60)
EXAMPLE_HZ = 30
QUIET_SHARE = 0.3  # Of the frames with no strike, kept as examples.
UNSTEADINESS = np.tile([0.35, 0.7, 1.0, 0.15, 0.7, 1.0], 2)[:, None]  # Of each joint, relative to a wrist.
SHOULDERS = np.array([SHOULDER, SHOULDER + OTHER])
ARMS = np.array([[ELBOW, WRIST], [ELBOW + OTHER, WRIST + OTHER]])
LEGS = (ARMS + limbs.HIP).ravel()


def film(motion: Motion, rng: np.random.Generator, turn: float = 0, speed: float = 1) -> Motion:
    """The same motion at another frame rate, from another angle and distance, with a tracker's faults."""
    fps = float(rng.choice(FRAME_RATES))
    times_s = np.arange(0, (len(motion.joints) - 2) / motion.fps / speed, 1 / fps)
    share, index = np.modf(times_s * speed * motion.fps)
    before = index.astype(int)
    labels = motion.labels[before + (share > 0.5)]
    joints = motion.joints[before] + (motion.joints[before + 1] - motion.joints[before]) * share[:, None, None]
    joints = joints - joints[:, [limbs.HIP, limbs.HIP + OTHER]].mean(axis=1, keepdims=True)
    joints = joints @ (rotation(2, rng.normal(0, 3)) @ rotation(0, rng.normal(0, 7)) @ rotation(1, turn)).T
    joints[1:] += (joints[:-1] - joints[1:]) * min(0.5, rng.uniform(0, 0.012) * fps)
    across, _, depth = (joints[:, SHOULDERS[0]] - joints[:, SHOULDERS[1]]).mean(axis=0)
    side_on = abs(depth) > 2.2 * abs(across)
    if side_on and rng.random() < 0.6:
        _merge_arms(joints, labels, near=int(depth > 0))
    _in_perspective(joints, rng)
    _guess_depth(joints, rng)
    _shake(joints, times_s, rng, depth_m=0.18 if side_on else 0.06)
    if rng.random() < 0.6:
        _misjudge(joints, times_s, rng)
    return Motion(joints.astype(np.float32), fps, labels)


def _merge_arms(joints: Array, labels: Floats, near: int) -> None:
    """From the side, a tracker lays both arms on the one that sticks out further."""
    arms = joints[:, ARMS] - joints[:, SHOULDERS[:, None]]
    further = np.abs(arms[:, :, 1, 0]).argmax(axis=1)
    joints[:, ARMS] = joints[:, SHOULDERS[:, None]] + arms[np.arange(len(arms)), further][:, None]
    strikes = labels[..., [PUNCH, SPECIAL]].reshape(len(labels), -1)
    labels[..., [PUNCH, SPECIAL]] = 0
    labels[:, near, PUNCH] = np.where((strikes == 1).any(axis=1), 1, strikes.sum(axis=1))


def _in_perspective(joints: Array, rng: np.random.Generator) -> None:
    distance_m = rng.uniform(1.1, 3.5)
    lens = np.array([rng.normal(0, 0.12) * distance_m, rng.uniform(-0.6, 0.2)])
    joints[..., :2] = (joints[..., :2] - lens) * distance_m / np.maximum(distance_m + joints[..., 2:], 0.5)


def _guess_depth(joints: Array, rng: np.random.Generator) -> None:
    """From one picture, a fist in the guard and a fist at full stretch are given much the same depth."""
    if rng.random() < 0.45:
        raised_m = joints[:, SHOULDERS, 1] + 0.4 - joints[:, ARMS[:, 1], 1]  # And any raised hand is put in front.
        joints[:, ARMS, 2] -= np.clip(raised_m, 0, 0.4)[..., None] * (0.5, 1) * rng.uniform(0, 0.7)
        limit_m = np.array([0.55, 1]) * rng.uniform(0.28, 0.42)
        depth = joints[:, ARMS, 2] - joints[:, SHOULDERS[:, None], 2]
        joints[:, ARMS, 2] += limit_m * np.tanh(depth / limit_m * rng.uniform(1, 2)) - depth
        joints[:, LEGS, 2] *= rng.uniform(0.4, 1)
    else:
        joints[..., 2] *= rng.uniform(0.55, 1.1) if rng.random() < 0.9 else rng.uniform(0.2, 0.55)


def _shake(joints: Array, times_s: Array, rng: np.random.Generator, depth_m: float) -> None:
    """Bias, drift, jitter, and joints that jump to a wrong place and stay there for a moment."""
    shape = joints.shape[1:]
    drift_m = smooth_noise(rng, times_s, rng.uniform(0.1, 0.6), shape) * rng.uniform(0, (0.02, 0.02, depth_m))
    joints += (drift_m + rng.standard_normal(shape) * (0.015, 0.015, 0.04)) * UNSTEADINESS
    joints += rng.standard_normal(joints.shape) * rng.uniform((0.002, 0.002, 0.005), (0.014, 0.014, 0.045))
    for frames in _moments(times_s, rng, 0.8, 0.12):
        limb = ARMS[rng.integers(2)] + rng.choice((0, limbs.HIP))
        joints[frames, limb] += rng.normal(0, 0.1, 3) * UNSTEADINESS[limb]


def _misjudge(joints: Array, times_s: Array, rng: np.random.Generator) -> None:
    """Both legs lurch in depth together, an arm loses its depth, and a hand in front of the body is mislaid."""
    lurch_m = smooth_noise(rng, times_s, rng.uniform(0.1, 0.5), (1,)) * rng.uniform(0, 0.12)
    for frames in _moments(times_s, rng, 1, 0.15):
        lurch_m[frames, 0] += rng.normal(-0.15, 0.3)
    joints[:, LEGS, 2] += lurch_m * (0.5, 1, 0.5, 1)
    for frames in _moments(times_s, rng, 0.5, 0.06):
        joints[frames, ARMS.ravel() if rng.random() < 0.6 else ARMS[rng.integers(2)], 2] *= rng.uniform(-0.5, 0.6)
    for frames in _moments(times_s, rng, 0.5, 0.06):
        wrist = ARMS[rng.integers(2), 1]
        joints[frames, wrist] += (joints[frames, wrist + limbs.HIP - WRIST] - joints[frames, wrist]) * rng.uniform(
            0.3, 0.9
        )


def _moments(times_s: Array, rng: np.random.Generator, most_hz: float, mean_s: float) -> Iterator[slice]:
    """Random short runs of frames."""
    for start_s in rng.uniform(0, times_s[-1], rng.poisson(rng.uniform(0, most_hz) * times_s[-1])):
        yield slice(*np.searchsorted(times_s, (start_s, start_s + rng.exponential(mean_s))))


def examples(motion: Motion, rng: np.random.Generator) -> tuple[Floats, Floats]:
    """(n, INPUTS) inputs and (n, 3) labels: each side of every frame with a strike, and of some of the rest."""
    vectors = limbs.limb_vectors(motion.joints)
    vectors /= np.linalg.norm(vectors[:, 0, limbs.SPINE], axis=1).mean() * rng.uniform(0.9, 1.12)
    labels = motion.labels.copy()
    legs_seen = rng.random() < 0.78
    if not legs_seen:
        labels[(labels[..., KICK] != 0).any(axis=1), :, PUNCH] = np.nan
        labels[..., KICK] = np.nan
    chance = np.where((labels == 1).any(axis=(1, 2)), 1, QUIET_SHARE) * EXAMPLE_HZ / motion.fps
    kept = np.flatnonzero(rng.random(len(labels)) < chance)
    times_s = np.arange(len(labels)) / motion.fps
    inputs = limbs.network_input(limbs.windows(times_s, vectors, times_s[kept]), legs_seen)
    return inputs.reshape(-1, limbs.INPUTS), labels[kept].reshape(-1, 3)
