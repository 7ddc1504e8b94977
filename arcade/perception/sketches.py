"""The one reader of sketch pictures: from a file as people have it to ink on clean paper."""

from pathlib import Path

import cv2
import numpy as np
import numpy.typing as npt

from arcade.perception.pictures import Pixels, open_picture
from arcade.perception.sheet import Sheet, find_sheet

MAX_SIDE_PX = 1024
FAINTEST_INK = 0.1  # On photographed paper, as a share of its brightness. Anything fainter is grain.


def read_sketch(path: Path) -> Pixels:
    """(height, width) upright ink, 255 on a stroke and 0 on paper, at most 1,024 px a side."""
    return ink_of(np.asarray(open_picture(path, MAX_SIDE_PX)))


def ink_of(rgba: Pixels) -> Pixels:
    """The ink in a (height, width, 4) picture: any colour, on light, dark, transparent or unevenly lit paper."""
    picture = _flattened(rgba)
    if (sheet := find_sheet(picture)) and (drawn := _ink_on(sheet)) is not None:
        ink = np.zeros(picture.shape[:2], np.uint8)
        ink[sheet.box] = drawn
        return ink
    return _ink(picture)


def _ink_on(sheet: Sheet) -> Pixels | None:
    """None if the patch is no sheet after all: the drawing runs over its edge."""
    ink = _ink(sheet.picture)
    _, labels = cv2.connectedComponents(ink)
    rim = cv2.erode(sheet.inside, np.ones((5, 5), np.uint8), borderValue=0) == 0
    height, width = ink.shape
    cut = np.isin(labels, labels[rim]) & (ink > 0)
    if cut[height // 4 : -height // 4, width // 4 : -width // 4].any():
        return None
    ink[cut] = 0
    return ink if _makes_a_stroke(ink > 127) else np.zeros_like(ink)


def _makes_a_stroke(marked: npt.NDArray[np.bool_]) -> bool:
    """Less than one short stroke, on photographed paper, is grain."""
    return bool(np.count_nonzero(marked) >= max(marked.shape) / 4)


def _ink(picture: Pixels) -> Pixels:
    if _is_light_on_dark(picture):
        picture = cv2.bitwise_not(picture)
    paper = np.median(picture[::4, ::4].reshape(-1, 3), axis=0).astype(np.uint8)
    plain = cv2.inRange(picture, paper.astype(int) - 2, paper.astype(int) + 2)
    if plain.mean() > 127 and np.concatenate([plain[0], plain[-1], plain[:, 0], plain[:, -1]]).mean() > 160:
        return _stretched(_without_grid(_strongest(cv2.absdiff(picture, (*paper.tolist(), 0)))), 12, 0.1)
    picture = cv2.GaussianBlur(picture, (0, 0), max(0.3, max(picture.shape) / 1200))
    lit = cv2.morphologyEx(picture, cv2.MORPH_CLOSE, np.ones((max(picture.shape) // 28 * 2 + 5,) * 2, np.uint8))
    darkness = _strongest(cv2.divide(cv2.subtract(lit, picture), cv2.max(lit, (90, 90, 90, 0)), scale=255))
    darkness = darkness - np.minimum(darkness, np.uint8(np.median(darkness[::4, ::4])))
    if not _makes_a_stroke(darkness > 255 * FAINTEST_INK):
        return np.zeros_like(darkness)
    return _without_strays(_stretched(darkness, 255 * FAINTEST_INK, 0.35))


def _strongest(channels: Pixels) -> Pixels:
    red, green, blue = cv2.split(channels)
    return cv2.max(cv2.max(red, green), blue)


def _flattened(rgba: Pixels) -> Pixels:
    """RGB, with transparent paper made white, or black where all the ink is light."""
    picture, alpha = cv2.cvtColor(rgba, cv2.COLOR_RGBA2RGB), rgba[..., 3]
    if alpha.min() == 255:
        return picture
    dark = (_strongest(cv2.bitwise_not(picture)) > 80) & (alpha > alpha.max() // 2)
    paper = np.full_like(picture, 255 if dark.any() else 0)
    weight = alpha.astype(np.float32)
    return cv2.blendLinear(picture, paper, weight, 255 - weight)


def _is_light_on_dark(picture: Pixels) -> bool:
    """Strokes are narrow, so they stand out from a local median: upwards for chalk, downwards for ink."""
    grey = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)
    if (grey == grey[0, 0]).mean() > 0.5:
        return bool(grey.mean() > grey[0, 0])
    size = grey.shape[::-1]
    around = cv2.resize(cv2.medianBlur(cv2.resize(grey, (96, 96), interpolation=cv2.INTER_NEAREST), 15), size)
    kernel = np.ones((max(size) // 40 * 2 + 5,) * 2, np.uint8)
    light = cv2.min(cv2.morphologyEx(grey, cv2.MORPH_TOPHAT, kernel), cv2.subtract(grey, around))
    dark = cv2.min(cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, kernel), cv2.subtract(around, grey))
    return bool(cv2.norm(light) > 1.3 * cv2.norm(dark))


def _without_grid(contrast: Pixels) -> Pixels:
    """Drops a drawing app's ruled or squared paper: lines from edge to edge that are paler than the pen."""
    grid = np.maximum(contrast.min(axis=0), contrast.min(axis=1, keepdims=True))
    return contrast * ((contrast > 1.2 * grid) | (grid > 0.6 * contrast.max()))


def _stretched(contrast: Pixels, faintest: float, floor: float) -> Pixels:
    """Typical strokes at full strength, and nothing of what is below `floor` of them."""
    marked = contrast[contrast > faintest]
    if not marked.size:
        return np.zeros_like(contrast)
    strong = float(np.percentile(marked, 90))
    low = max(strong * floor, faintest * 0.7)
    return cv2.LUT(contrast, np.interp(np.arange(256), [low, max(strong * 0.8, low + 1)], [0, 255]).astype(np.uint8))


def _without_strays(ink: Pixels) -> Pixels:
    """Drops what a photo adds: specks away from the drawing, and bits of the table at the picture's edge."""
    count, labels, stats, _ = cv2.connectedComponentsWithStats(ink)
    if count == 1:
        return ink
    corners, ends = stats[1:, :2], stats[1:, :2] + stats[1:, 2:4]
    inner = (corners > 0).all(1) & (ends < ink.shape[::-1]).all(1)
    weights = np.bincount(labels.ravel(), ink.ravel())[1:]
    if weights[inner].sum() < weights.sum() / 3:  # The drawing itself runs off the picture.
        inner[:] = True
    large = inner & (weights >= weights[inner].max() / 25)
    reach = max(ink.shape) // 40
    near = (ends >= corners[large].min(0) - reach).all(1) & (corners <= ends[large].max(0) + reach).all(1)
    faint = np.bincount(labels[ink > 200], minlength=count)[1:] == 0
    faint_speck = faint & (stats[1:, 2:4].max(1) < reach)  # As where ruled lines cross.
    return ink * np.concatenate([[False], inner & near & ~faint_speck])[labels]
