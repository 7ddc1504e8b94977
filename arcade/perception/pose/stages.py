"""BlazePose's two networks, with the arithmetic around them that MediaPipe's graph performs."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from arcade.devices.pixels import Pixels
from arcade.inference.runtime import Runtime
from arcade.perception.pose.types import JOINT_COUNT, Floats, Joint
from arcade.perception.tracking.detector import Detection, Detector, sigmoid
from arcade.perception.tracking.identity import Sighting
from arcade.perception.tracking.regions import Region, crop_all, lean
from arcade.perception.tracking.tracker import Lead

_SIDE = 256
_MIN_PRESENCE = 0.5
_MARGIN = 1.25
_HIPS, _REACH = 33, 34  # Two extra points: the body's centre, and the top of the circle that holds it.
_TORSOS_A_REGION = 4.2
_CORE = np.array([Joint.NOSE, Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER, Joint.LEFT_HIP, Joint.RIGHT_HIP])
_HEATMAP_RADIUS = 3
_MIN_HEAT = 0.5
_OVERLAPPING, _CLOSE = 0.3, 1.6  # Torsos between two people, within which one is hidden from the other's crop.
_SILHOUETTE = (  # Strokes through joints, and their widths in torsos: head, trunk and legs.
    ([7, 8], 0.6),
    ([11, 12, 24, 23, 11, 24], 0.4),
    ([27, 25, 23, 24, 26, 28], 0.35),
)
_SHIRT_SAMPLES = 16  # Across the torso, and down it.


@dataclass(frozen=True, eq=False)
class Body:
    """One unsmoothed measurement."""

    points: Floats  # (33, 2) in the picture's pixels.
    visibility: Floats  # (33,)
    world: Floats  # (33, 3) in metres.
    mask: Pixels | None  # The size of the picture.


class PoseStages:
    hold_s = 1.5

    def __init__(self, runtime: Runtime, mask: bool) -> None:
        self._detector = Detector(runtime.open("pose_detector"), side=224, anchors={8: 2, 16: 2, 32: 6})
        self._landmarks = runtime.open("pose_landmarks_mask" if mask else "pose_landmarks")

    def detect(self, picture: Pixels, window: Region) -> list[Detection]:
        return self._detector(picture, window)

    def region(self, detection: Detection) -> Region:
        return _region(detection.points[0], detection.points[1])

    def measure(self, picture: Pixels, leads: Sequence[Lead[Body]]) -> list[Sighting[Body] | None]:
        regions = [lead.region for lead in leads]
        crops = crop_all(picture, regions, _SIDE)
        for crop, lead in zip(crops, leads, strict=True):
            for other in lead.others:
                _paint_out(crop, lead.region, other)
        outputs = self._landmarks(crops)
        return [_sighting(picture, region, *(output[n] for output in outputs)) for n, region in enumerate(regions)]


def _paint_out(crop: Pixels, region: Region, other: Sighting[Body]) -> None:
    """Hide a close neighbour, whom the network would otherwise mix up with its subject, or prefer."""
    points = region.to_crop(other.detail.points) * _SIDE
    size = other.size / region.side * _SIDE
    apart = abs(points[_CORE[1:], 0].mean() - _SIDE / 2) / size
    if not _OVERLAPPING < apart < _CLOSE or size > _SIDE:
        return
    colour = cv2.mean(crop)
    for chain, width in _SILHOUETTE:
        cv2.polylines(crop, [points[chain].astype(np.int32)], False, colour, max(1, round(width * size)))


def _region(hips: Floats, reach: Floats) -> Region:
    return Region(float(hips[0]), float(hips[1]), 2 * _MARGIN * math.dist(hips, reach), lean(hips, reach))


def _sighting(
    picture: Pixels, region: Region, rows: Floats, presence: Floats, world: Floats, heatmap: Floats, *mask: Floats
) -> Sighting[Body] | None:
    if not presence[0] >= _MIN_PRESENCE:
        return None
    rows = rows.reshape(-1, 5)[: _REACH + 1]
    points = region.to_picture(_refine(rows[:, :2] * (1 / _SIDE), heatmap))
    next_region = _region(points[_HIPS], points[_REACH])
    body = Body(
        points[:JOINT_COUNT],
        sigmoid(rows[:JOINT_COUNT, 3]),
        region.unturn(world.reshape(-1, 3)[:JOINT_COUNT]),
        region.paste(cv2.convertScaleAbs(sigmoid(mask[0][0]), alpha=255), picture.shape[1::-1]) if mask else None,
    )
    core = points[_CORE]
    return Sighting(body, next_region, core, next_region.side / _TORSOS_A_REGION, _shirt(picture, core[1:]))


def _refine(points: Floats, heatmap: Floats) -> Floats:
    """Move each of the (n, 2) points, as fractions, to the centre of the heat around it, where there is enough."""
    side = heatmap.shape[-1]
    centres = (points * side).astype(np.intp)
    cells = centres[:, :, None] + np.arange(-_HEATMAP_RADIUS, _HEATMAP_RADIUS + 1)  # (n, x or y, 7)
    inside = (cells >= 0) & (cells < side)
    cells *= inside
    heat = sigmoid(heatmap[np.arange(len(points))[:, None, None], cells[:, 1, :, None], cells[:, 0, None, :]])
    heat *= inside[:, 1, :, None] & inside[:, 0, None, :]
    sure = (heat.max(axis=(1, 2)) >= _MIN_HEAT) & inside[:, :, _HEATMAP_RADIUS].all(axis=1)
    profiles = np.stack([heat.sum(axis=1), heat.sum(axis=2)], axis=1)[sure]
    points[sure] = (profiles * cells[sure]).sum(axis=2) / (profiles.sum(axis=2) * side)
    return points


def _shirt(picture: Pixels, corners: Floats) -> Floats:
    """The mean colour of the torso, from its shoulders and hips, left before right."""
    left, right, hip, _ = corners
    steps = np.array([(right - left) / _SHIRT_SAMPLES, (hip - left) / _SHIRT_SAMPLES, left]).T
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    samples = cv2.warpAffine(picture, steps, (_SHIRT_SAMPLES, _SHIRT_SAMPLES), None, flags, cv2.BORDER_REPLICATE)
    return np.array(cv2.mean(samples)[:3], np.float32)
