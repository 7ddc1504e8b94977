"""Tracks hands with MediaPipe's palm and hand networks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

import numpy as np

from arcade.devices.pixels import Pixels
from arcade.inference.runtime import Runtime
from arcade.perception.pose.types import Floats
from arcade.perception.tracking.detector import Detection, Detector
from arcade.perception.tracking.identity import Sighting
from arcade.perception.tracking.regions import Region, crop_all, lean
from arcade.perception.tracking.smoothing import OneEuro
from arcade.perception.tracking.tracker import Lead, Track, TwoStageTracker


class HandJoint(IntEnum):
    """Some rows of `Hand.image` and `Hand.world`. Each finger has four, from its base to its tip."""

    WRIST = 0
    THUMB_BASE = 1
    THUMB_TIP = 4
    INDEX_BASE = 5
    INDEX_TIP = 8
    MIDDLE_BASE = 9
    MIDDLE_TIP = 12
    RING_BASE = 13
    RING_TIP = 16
    PINKY_BASE = 17
    PINKY_TIP = 20


HAND_BONES = tuple((joint - 1 if joint % 4 != 1 else 0, joint) for joint in range(1, 21))

_SIDE = 224
_MIN_PRESENCE = 0.5
_DEPTH_SCALE = 0.4
_PALMS_A_REGION = 3.0
_STEADY = [0, 1, 2, 3, 5, 6, 9, 10, 13, 14, 17, 18]  # The points that curling the fingers moves least.
_KNUCKLES = [HandJoint.INDEX_BASE, HandJoint.MIDDLE_BASE, HandJoint.MIDDLE_BASE, HandJoint.RING_BASE]
_NO_LOOK = np.zeros(3, np.float32)  # Hands are told apart by place alone.


@dataclass(frozen=True, eq=False)
class Hand:
    id: int
    image: Floats  # (21, 3): x and y as fractions of the unmirrored picture; z behind the wrist, on x's scale.
    world: Floats  # (21, 3): metres from the hand's middle; x to the picture's right, y down, z away.
    right: float  # 0..1: how likely this is the person's own right hand.


@dataclass(frozen=True, eq=False)
class Hands:
    t: float  # The frame's time in seconds.
    size: tuple[int, int]  # The picture's width and height in pixels.
    hands: tuple[Hand, ...]  # In order of id.


@dataclass(frozen=True, eq=False)
class _Measurement:
    points: Floats  # (21, 3) in pixels.
    world: Floats
    right: float


class HandTracker:
    """Takes frames in order, as seconds and RGB pixels. With `stills`, each picture is unrelated to the last."""

    def __init__(self, runtime: Runtime, hands: int = 1, stills: bool = False) -> None:
        self._tracker = TwoStageTracker(_HandStages(runtime), hands, stills)
        self._filters: dict[int, OneEuro] = {}

    def __call__(self, batch: Sequence[tuple[float, Pixels]]) -> list[Hands]:
        results = []
        for t, picture in batch:
            size = picture.shape[1], picture.shape[0]
            results.append(Hands(t, size, tuple(self._hand(track, size) for track in self._tracker(t, picture))))
        return results

    def _hand(self, track: Track[_Measurement], size: tuple[int, int]) -> Hand:
        if track.step_s is None:
            self._filters[track.id] = OneEuro(rest_hz=1.0, beta=40)
        seen = track.sighting.detail
        points = self._filters[track.id](seen.points, track.step_s or 0.0, max(1.0, track.sighting.next_region.side))
        return Hand(track.id, (points / (*size, size[0])).astype(np.float32), seen.world, seen.right)


class _HandStages:
    hold_s = 0.2

    def __init__(self, runtime: Runtime) -> None:
        self._detector = Detector(runtime.open("palm_detector"), side=192, anchors={8: 2, 16: 6})
        self._landmarks = runtime.open("hand_landmarks")

    def detect(self, picture: Pixels, window: Region) -> list[Detection]:
        return self._detector(picture, window)

    def region(self, detection: Detection) -> Region:
        angle = lean(detection.points[0], detection.points[2])  # From the wrist to the middle finger's base.
        return _towards_fingers(detection.centre, detection.size / 2, 2.6 * detection.size, angle)

    def measure(self, picture: Pixels, leads: Sequence[Lead[_Measurement]]) -> list[Sighting[_Measurement] | None]:
        regions = [lead.region for lead in leads]
        outputs = self._landmarks(crop_all(picture, regions, _SIDE))
        return [_sighting(region, *(output[n] for output in outputs)) for n, region in enumerate(regions)]


def _towards_fingers(centre: Floats, distance: float, side: float, angle: float) -> Region:
    x, y = centre.tolist()
    return Region(x + distance * math.sin(angle), y - distance * math.cos(angle), side, angle)


def _sighting(
    region: Region, rows: Floats, presence: Floats, world: Floats, right: Floats
) -> Sighting[_Measurement] | None:
    if not presence[0] >= _MIN_PRESENCE:
        return None
    rows = rows.reshape(-1, 3) * (1 / _SIDE)
    points = region.to_picture(rows[:, :2])
    wrist, knuckles = points[HandJoint.WRIST], points[_KNUCKLES].mean(axis=0)
    angle = lean(wrist, knuckles)
    axes = Region(0, 0, 1, angle).axes
    upright = points[_STEADY] @ axes.T
    low, high = upright.min(axis=0), upright.max(axis=0)
    width, height = (high - low).tolist()
    next_region = _towards_fingers((low + high) / 2 @ axes, 0.1 * height, 2 * max(width, height), angle)
    depths = rows[:, 2:] * (region.side / _DEPTH_SCALE)
    seen = _Measurement(np.hstack([points, depths]), region.unturn(world.reshape(-1, 3)), float(right[0]))
    core = np.stack([(wrist + knuckles) / 2, wrist, knuckles])
    return Sighting(seen, next_region, core, next_region.side / _PALMS_A_REGION, _NO_LOOK)
