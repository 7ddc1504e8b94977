"""The wash of a body: a rounded form lit from above, with a pale chest, a dark back, stripes and folds."""

from functools import cache

import cv2
import numpy as np

from arcade.perception.cats.coats import Coat
from arcade.perception.cats.layout import GUIDE_PX, Floats, Layout, Mark, doubled, halved
from arcade.perception.cats.warp import cell_centres

SHADING_PX = GUIDE_PX // 2
STRIPE_TILE_PX = 192
STRIPES = 11  # In that tile.


@cache
def _stripes() -> Floats:
    """A tile that wraps round: wavering bands across x that swell, fork and break. 1 is the darkest."""
    pitch = np.fft.fftfreq(STRIPE_TILE_PX, 1 / STRIPE_TILE_PX)
    band = np.exp(-(((np.abs(pitch) - STRIPES) / 2.5) ** 2) - (pitch[:, None] / 4.5) ** 2)
    bands = np.fft.ifft2(np.fft.fft2(np.random.default_rng(1).normal(size=band.shape)) * band).real
    strength = np.sqrt(cv2.blur(np.tile(bands**2, (3, 3)), (21, 9)))[(slice(STRIPE_TILE_PX, -STRIPE_TILE_PX),) * 2]
    return (bands / (strength + 0.25 * bands.std()) * 0.95 + 0.1).clip(0, 1).astype(np.float32)


def _blurred(picture: Floats, sigma_px: float) -> Floats:
    return cv2.GaussianBlur(picture, (int(sigma_px * 2.5) * 2 + 1,) * 2, sigma_px)


def body_wash(layout: Layout, coat: Coat, face_scale: float, combed: Floats) -> Floats:
    """(128, 128, 3) RGB in 0..1."""
    cat, head = halved(layout.cat), halved(layout.head)
    bulk, rim = _blurred(cat, 3.5), _blurred(cat, 1.1)
    limb = _blurred(1 - cv2.dilate((bulk * 6 - 3.8).clip(0, 1), np.ones((7, 7), np.uint8)), 2)
    form = 1.6 * bulk + 0.5 * rim + 2.2 * cv2.blur(bulk, (17, 17))
    upward, leftward = (cv2.Sobel(form, -1, *order, scale=1 / 8) for order in ((0, 1), (1, 0)))

    x, y = cv2.split(cell_centres(SHADING_PX))
    chin_x, chin_y = layout.face.marks[Mark.CHIN].tolist()
    reach = face_scale * 80
    chest = np.exp(((x - chin_x) / reach) ** 2 * -2 - ((y - chin_y) / reach - 0.4) ** 2)
    pale = np.maximum(chest * 0.9, (upward * -1.8).clip(0, 0.5) * (1 - limb))
    colour = cv2.resize(coat.body, (SHADING_PX, SHADING_PX))
    for other, share in ((coat.limbs, limb), (coat.chest, pale)):
        colour = cv2.blendLinear(cv2.repeat(other[None, None], SHADING_PX, SHADING_PX), colour, share, 1 - share)

    light = 0.58 + 0.2 * bulk + 0.2 * rim + 0.12 * limb + 0.62 * upward + 0.5 * leftward
    light *= 1 - 0.42 * _blurred(np.roll(head, 1, axis=0), 1 + face_scale)
    folds = _blurred(layout.creases, 1.3)
    light = doubled(light) * (
        1 - (folds * 0.55 + cv2.Sobel(folds, -1, 1, 0, scale=0.08)) * doubled((rim * 5 - 4).clip(0))
    )
    stripes = cv2.remap(_stripes(), combed, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)
    dark = (stripes - 0.25) * doubled(
        (1 - pale) * coat.stripes * ((0.74 - colour[..., 2]) * 8).clip(0, 1)
    )  # Not on white.
    return doubled(colour) * cv2.merge([light * (1 - dark * depth) for depth in (0.5, 0.6, 0.68)])
