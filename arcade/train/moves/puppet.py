"""A body that is moved by key poses, and says when it strikes.

A limb's pose is (azimuth outwards from straight ahead, elevation, extension 0..1, outward swivel of elbow or knee).
The trunk's is (turn, twist of the left shoulder forwards, bend forwards, tilt to the left). Angles are in degrees.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from arcade.perception.pose.types import Floats

Array = npt.NDArray[np.float64]
Key = Sequence[float] | Array
FPS = 60


@dataclass(frozen=True)
class Motion:
    joints: Floats  # (frames, 12, 3): `limbs.JOINTS` in a pose recording's world axes.
    fps: float
    labels: Floats  # (frames, 2 sides, 3 strikes): 1 under way, 0 not, NaN where either answer will do.


class Track:
    """Key poses in time, joined by minimum-jerk curves as a person's reaching is."""

    def __init__(self, first: Key) -> None:
        self._times_s, self._keys = [0.0], [first]
        self._bulges: list[float] = []

    @property
    def end_s(self) -> float:
        return self._times_s[-1]

    @property
    def pose(self) -> Array:
        return np.array(self._keys[-1], dtype=np.float64)

    def to(self, key: Key, seconds: float, bulge: float = 0) -> "Track":
        """`bulge` straightens a limb on the way, as when a forearm swings about a still elbow."""
        self._bulges.append(bulge)
        self._times_s.append(self.end_s + seconds)
        self._keys.append(key)
        return self

    def hold(self, seconds: float) -> "Track":
        return self.to(self._keys[-1], seconds) if seconds > 1e-6 else self

    def until(self, t: float) -> "Track":
        return self.hold(t - self.end_s)

    def sample(self, times_s: Array) -> Array:
        keys = np.array([*self._keys, self._keys[-1]], dtype=np.float64)
        share, index = np.modf(np.interp(times_s, self._times_s, np.arange(len(self._times_s))))
        before = index.astype(int)
        eased = share**3 * (10 - 15 * share + 6 * share**2)
        poses = keys[before] + (keys[before + 1] - keys[before]) * eased[:, None]
        poses[:, 2] += np.array([*self._bulges, 0])[before] * 4 * eased * (1 - eased)
        return poses


def rotation(axis: int, degrees: float | Array) -> Array:
    """Right-handed turns about x, y or z: (..., 3, 3)."""
    angle = np.radians(degrees)
    matrix = np.zeros((*np.shape(angle), 3, 3))
    a, b = (axis + 1) % 3, (axis + 2) % 3
    matrix[..., axis, axis] = 1
    matrix[..., a, a] = matrix[..., b, b] = np.cos(angle)
    matrix[..., b, a] = np.sin(angle)
    matrix[..., a, b] = -np.sin(angle)
    return matrix


def smooth_noise(rng: np.random.Generator, times_s: Array, period_s: float, shape: tuple[int, ...]) -> Array:
    """Unit noise that wanders over about `period_s`: (frames, *shape)."""
    share, index = np.modf(times_s / period_s + rng.random())
    knots = rng.standard_normal((int(index[-1]) + 2, *shape))
    before, share = index.astype(int), share.reshape(-1, *[1] * len(shape))
    return knots[before] + (knots[before + 1] - knots[before]) * share


def _limb(poses: Array, length_m: float, bends: int, outwards: int) -> tuple[Array, Array]:
    """The middle joint and the tip, from the root. `bends` is -1 for an elbow, which sags, and +1 for a knee."""
    azimuth, elevation, swivel = np.radians(poses[:, [0, 1, 3]]).T
    extension = np.clip(poses[:, 2:3], 0.2, 0.999)
    ahead = np.stack([np.sin(azimuth), 0 * azimuth, np.cos(azimuth)], axis=1)
    aside = np.stack([np.cos(azimuth), 0 * azimuth, -np.sin(azimuth)], axis=1)
    cos, sin = np.cos(elevation)[:, None], np.sin(elevation)[:, None]
    along, above = ahead * cos + sin * [0, 1, 0], cos * [0, 1, 0] - ahead * sin
    pole = bends * above * np.cos(swivel)[:, None] + aside * np.sin(swivel)[:, None]
    tip = along * extension
    scale = np.array([outwards, 1, 1]) * length_m
    return (tip + pole * np.sqrt(1 - extension**2)) / 2 * scale, tip * scale


class Puppet:
    def __init__(self, rng: np.random.Generator, arms: Iterable[Key], legs: Iterable[Key], turn: float) -> None:
        self.rng = rng
        self.looseness = rng.uniform(-0.05, 0.35)  # How much an arm straightens as it rises and falls.
        self.arms, self.legs = [Track(key) for key in arms], [Track(key) for key in legs]
        self.trunk = Track((turn, 0, 0, 0))
        self._strikes: list[tuple[int, int, float, float]] = []

    def sync(self) -> float:
        """Wait until every part has finished; that time."""
        tracks = [*self.arms, *self.legs, self.trunk]
        now_s = max(track.end_s for track in tracks)
        for track in tracks:
            track.until(now_s)
        return now_s

    def mark(self, side: int, strike: int, start_s: float, end_s: float) -> None:
        """A limb extends between these times."""
        self._strikes.append((side, strike, start_s, end_s))

    def motion(self) -> Motion:
        times_s = np.arange(0, self.sync(), 1 / FPS)
        labels = np.zeros((len(times_s), 2, 3), np.float32)
        for side, strike, start_s, end_s in self._strikes:
            label_strike(labels[:, side, strike], times_s, start_s, end_s)
        return Motion(self._joints(times_s), FPS, labels)

    def _joints(self, times_s: Array) -> Floats:
        rng = self.rng
        restless = rng.uniform(0.3, 1.5)

        def poses(track: Track, wobble: Key) -> Array:
            return track.sample(times_s) + smooth_noise(rng, times_s, 0.3, (4,)) * wobble * restless

        turn, twist, bend, tilt = poses(self.trunk, (2, 3, 1.5, 1.5)).T
        chest = rotation(1, -twist)
        lean = rotation(2, -tilt) @ rotation(0, bend)
        torso_m, shoulder_m, hip_m = rng.uniform((0.40, 0.14, 0.07), (0.54, 0.20, 0.12))
        arm_m, leg_m = rng.uniform((0.44, 0.72), (0.60, 0.90))
        sides = []
        for arm, leg, outwards in zip(self.arms, self.legs, (1, -1), strict=True):
            shoulder = np.array([outwards * shoulder_m, torso_m, 0])
            elbow, wrist = _limb(poses(arm, (4, 3, 0.015, 6)), arm_m, -1, outwards)
            upper = np.stack([0 * elbow, elbow, wrist], axis=1) @ chest.swapaxes(1, 2)
            upper += (lean @ chest @ shoulder)[:, None]
            knee, ankle = _limb(poses(leg, (4, 1.5, 0.006, 5)), leg_m, 1, outwards)
            sides += [upper, np.stack([0 * knee, knee, ankle], axis=1) + np.array([outwards * hip_m, 0, 0])]
        joints = np.concatenate(sides, axis=1) @ rotation(1, turn).swapaxes(1, 2)
        return (joints * [1, -1, -1]).astype(np.float32)


def label_strike(labels: Floats, times_s: Array, start_s: float, end_s: float) -> None:
    """A strike counts from before halfway until just after full extension, with a margin of doubt on each side."""
    span_s = end_s - start_s
    labels[(times_s > start_s + 0.15 * span_s) & (times_s < end_s + 0.16) & (labels != 1)] = np.nan
    labels[(times_s > start_s + 0.52 * span_s) & (times_s < end_s + 0.05)] = 1
