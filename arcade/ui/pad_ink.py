"""What the drawing pad does to strokes: smoothing, erasing, fitting and turning them into pixels."""

import cv2
import numpy as np

from arcade.gfx.geometry import Point, Rect
from arcade.perception.pictures import Pixels
from arcade.perception.strokes import Drawing, Stroke, bounds, lengths, pruned

_CORNER = 5.0  # The most that smoothing cuts from a corner, so that a quick square keeps its corners.
_UNSEEN = 0.15  # A point this near the line between its neighbours makes no visible difference.
_SUBPIXEL_BITS = 4


def smoothed(points: Stroke) -> Stroke:
    """The pen's path without the stair steps of whole pixels, or the kinks between sparse events."""
    if len(points) < 3:
        return points
    path = points.copy()
    pull = (points[:-2] + points[2:]) / 2 - points[1:-1]
    path[1:-1] += pull * 0.5 * (np.linalg.norm(pull, axis=1, keepdims=True) < 1.5)
    steps = np.diff(path, axis=0)
    cuts = steps * np.minimum(0.25, _CORNER / (np.linalg.norm(steps, axis=1, keepdims=True) + 1e-6))
    rounded = np.vstack([path[:1], np.hstack([path[:-1] + cuts, path[1:] - cuts]).reshape(-1, 2), path[-1:]])
    return rounded if len(rounded) < 16 else pruned(rounded, _UNSEEN)


def resampled(stroke: Stroke, spacing: float) -> Stroke:
    """Evenly spaced points, from the first to the last."""
    along = lengths(stroke)
    stops = np.linspace(0, along[-1], int(np.ceil(along[-1] / spacing)) + 1)
    return np.stack([np.interp(stops, along, axis) for axis in stroke.T], axis=1).astype(np.float32)


def erased(drawing: Drawing, start: Point, end: Point, radius: float) -> Drawing:
    """What is left once a round eraser has slid from `start` to `end`: the same list if it touched nothing."""
    origin, slide = np.array(start, np.float32), np.subtract(end, start, dtype=np.float32)
    low, high = np.minimum(start, end) - radius, np.maximum(start, end) + radius
    kept, touched = [], False
    for stroke in drawing:
        if (stroke.max(0) >= low).all() and (stroke.min(0) <= high).all():
            points = resampled(stroke, 1.5)
            share = ((points - origin) @ slide / (slide @ slide + 1e-6)).clip(0, 1)
            rubbed = np.linalg.norm(points - origin - share[:, None] * slide, axis=1) <= radius
            if rubbed.any():
                runs = np.flatnonzero(np.diff(np.r_[False, ~rubbed, False])).reshape(-1, 2)
                kept += [pruned(points[first:stop], _UNSEEN) for first, stop in runs if stop - first > 2]
                touched = True
                continue
        kept.append(stroke)
    return kept if touched else drawing


def fitted(drawing: Drawing, rect: Rect) -> Drawing:
    """The drawing as large as fits in `rect`, and centred."""
    if not drawing:
        return []
    corner, extent = bounds(drawing)
    scale = np.min(np.divide((rect.w, rect.h), np.maximum(extent, 1e-3)))
    return [((stroke - corner - extent / 2) * scale + rect.centre).astype(np.float32) for stroke in drawing]


def rasterised(drawing: Drawing, rect: Rect, width_px: int, pen_width: float) -> Pixels:
    """(height, width_px) ink of what lies in `rect`; 255 is ink."""
    scale = width_px / rect.w
    ink = np.zeros((round(rect.h * scale), width_px), np.uint8)
    dotted = (stroke if len(stroke) > 1 else stroke[[0, 0]] for stroke in drawing)
    lines = [(((stroke - rect[:2]) * scale - 0.5) * 2**_SUBPIXEL_BITS).round().astype(np.int32) for stroke in dotted]
    return cv2.polylines(ink, lines, False, 255, max(2, round(pen_width * scale - 0.6)), cv2.LINE_AA, _SUBPIXEL_BITS)


def page_of(drawing: Drawing, side_px: int = 256) -> Pixels:
    """A drawing in any unit as a square of ink, with a margin."""
    page = Rect(0, 0, 256, 256)
    return rasterised(fitted(drawing, page.inset(16)), page, side_px, 3)
