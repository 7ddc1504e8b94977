"""What the generator is given: a wash of a coat's colours over the cat's shape, and where the face lies."""

from dataclasses import dataclass

import cv2
import numpy as np
import numpy.typing as npt

from arcade.perception.cats.body import body_wash
from arcade.perception.cats.coats import WASH_PX, Coat
from arcade.perception.cats.comb import comb
from arcade.perception.cats.layout import GUIDE_PX, SIDE_PX, Floats, Layout, doubled, halved
from arcade.perception.cats.warp import face_map, sample

SMALLEST_BODY = 4  # In cells of 4 by 4 pixels.
LOWEST_FACE_PX = 242  # In the atlas. Whatever lies lower is neck, even if it was read as head.
DETAIL_LEVELS = 3  # The generator's texture is kept sharp, and twice more softly for small heads.
FUR_PX = 128  # The side of the tile that covers bodies. In the generator's texture it lies right of the face.
FUR_MARGIN_PX = 4
TEXTURE_PX = (SIDE_PX + FUR_PX + 2 * FUR_MARGIN_PX, SIDE_PX)  # Width and height.

Window = tuple[slice, slice]


@dataclass(frozen=True)
class Guide:
    """Each picture is (128, 128), in 0..1."""

    colour: Floats  # RGB, carried on beyond the outline.
    cat: Floats
    head: Floats
    places: Floats  # x, y in the atlas, in pixels.
    face_scale: float
    coat: int
    combed: Floats | None = None  # From `comb`, where there is a body.

    def window(self) -> Window:
        """The part that the cat reaches, on the grid of the generator's strides."""
        left, top, width, height = cv2.boundingRect(cv2.compare(self.cat, 0.05, cv2.CMP_GT))
        rows, columns = (
            slice(max(0, start - 4) // 4 * 4, min(GUIDE_PX, (start + length + 7) // 4 * 4))
            for start, length in ((top, height), (left, width))
        )
        return rows, columns

    def inputs(self, window: Window = np.s_[:, :]) -> tuple[Floats, Floats, npt.NDArray[np.int64]]:
        """One sample of each of the generator's inputs, for this part of the guide."""
        planes = np.stack([*cv2.split(self.colour[window]), cv2.blur(self.cat, (5, 5))[window], self.head[window]])
        grid = doubled(_on_texture(self.places[window].clip(0, SIDE_PX - 3), 1, (0, 0)))
        if self.combed is not None:
            tiles = doubled(self.combed[window] / FUR_PX)
            fur = _on_texture(tiles - np.floor(tiles), FUR_PX, (SIDE_PX + FUR_MARGIN_PX, FUR_MARGIN_PX))
            cv2.copyTo(fur, cv2.compare(doubled(self.head[window]), 0.5, cv2.CMP_LT), grid)
        level = (self.face_scale < 0.62) + (self.face_scale < 0.33)
        return planes, grid, np.array(self.coat * DETAIL_LEVELS + level, np.int64)


def _on_texture(places: Floats, scale: float, corner: tuple[int, int]) -> Floats:
    """Scaled places, counted from a pixel of the generator's texture, as coordinates in -1..1."""
    unit = 2 / np.array(TEXTURE_PX)
    return cv2.transform(places, np.column_stack([np.diag(unit * scale), np.add(corner, 0.5) * unit - 1]))


def in_frame(window: Window) -> Window:
    """The frame's pixels that a part of the guide covers."""
    rows, columns = (slice(2 * span.start, 2 * span.stop) for span in window)
    return rows, columns


def face_wash(wash: Floats, places: Floats) -> Floats:
    """A coat's wash laid over the frame."""
    return sample(wash, (places + 0.5) * (WASH_PX / SIDE_PX) - 0.5)


def lay_coat(layout: Layout, coat: Coat) -> Guide:
    places, scale, shade = face_map(layout.face)
    colour = cv2.multiply(face_wash(coat.wash, places), cv2.merge([shade] * 3))
    head = layout.head * ((LOWEST_FACE_PX - places[..., 1]) / 12).clip(0, 1)
    body = (halved(cv2.subtract(layout.cat, head)) * 2 - 0.8).clip(0)
    if np.count_nonzero(body > 0.8) < SMALLEST_BODY:
        return Guide(colour, layout.cat, np.ones_like(shade), places, scale, coat.texture)
    head, body = (cv2.GaussianBlur(mask, (5, 5), 0.8) for mask in ((halved(head) * 2 - 0.6).clip(0), body))
    head = doubled(head / (head + body + 1e-5))
    combed = comb(layout.cat, head)
    colour = cv2.blendLinear(colour, body_wash(layout, coat, scale, combed), head, 1 - head)
    return Guide(colour, layout.cat, head, places, scale, coat.texture, combed)
