"""Recovers strokes from a picture of a sketch. Their order and direction mean nothing."""

import cv2
import numpy as np
import numpy.typing as npt

from arcade.perception.strokes import Drawing, simplified

_SIDE = 256
_BLOB = 35  # Ink wider than this, in 256ths of the drawing, is a filled shape: its outline is traced.


def trace(ink: npt.NDArray[np.uint8]) -> Drawing:
    """The centre lines of (height, width) ink, where 255 is ink. A blank picture has none."""
    left, top, width, height = cv2.boundingRect((ink > 96).astype(np.uint8))
    if not width:
        return []
    scale = _SIDE / max(width, height)
    size = (max(1, round(width * scale)), max(1, round(height * scale)))
    crop = ink[top : top + height, left : left + width]
    resized = cv2.resize(crop, size, interpolation=cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC)
    lines = np.pad(resized > 128 * min(scale / 2, 1), 2).astype(np.uint8) * np.uint8(255)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_BLOB, _BLOB))
    blobs = cv2.morphologyEx(lines, cv2.MORPH_OPEN, disc, borderValue=0)
    lines[cv2.erode(blobs, np.ones((9, 9), np.uint8)) > 0] = 0

    drawing = []
    seen: set[tuple[int, int]] = set()
    for contour in cv2.findContours(cv2.ximgproc.thinning(lines), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0]:
        points = contour[:, 0]
        fresh = []  # A contour runs along both sides of a line, and only its first pass is kept.
        for x, y in points.tolist():
            fresh.append((x, y) not in seen)
            seen.add((x, y))
        for start, stop in np.flatnonzero(np.diff([False, *fresh, False])).reshape(-1, 2):
            if stop - start > 2 or stop - start == len(points):
                drawing.append(points[max(start - 1, 0) : stop + 1].astype(np.float32))
    return simplified(drawing)
