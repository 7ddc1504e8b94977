"""Draws a cutout over a backdrop, for the screen and for files alike."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

import cv2
import numpy as np
from PIL import Image

from arcade.games.greenscreen.backdrops import CLEAR, Backdrop, Blur
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.gfx.textures import Layer, Pixels
from arcade.perception.cutout import Cutout


@dataclass(frozen=True)
class Shot:
    cutout: Cutout
    backdrop: Backdrop
    t: float  # The backdrop's own time.
    mirror: bool = False  # The people only: writing in a backdrop stays legible.
    draft: bool = False

    @property
    def size(self) -> tuple[int, int]:
        return self.cutout.picture.shape[1], self.cutout.picture.shape[0]

    def develop(self, canvas: Canvas, width: float | None = None) -> Layer:
        """A layer to be shown at that width, or else one with the picture's own pixels. It is painted once."""
        detail = width / self.size[0] if width else 1 / canvas.density
        return canvas.bake(("shot", bool(width)), Rect(0, 0, *self.size), self._paint, self, detail)

    def pixels(self, canvas: Canvas) -> Pixels:
        """(height, width, 3) RGB, over black where the backdrop is clear."""
        return cv2.cvtColor(self._read(canvas), cv2.COLOR_RGBA2RGB)

    def photo(self, canvas: Canvas) -> Image.Image:
        """RGBA if the backdrop is clear, with nothing of the room in the transparent pixels; or else RGB."""
        if self.backdrop is CLEAR:
            return Image.frombytes("RGBa", self.size, self._read(canvas).tobytes()).convert("RGBA")
        return Image.fromarray(self.pixels(canvas))

    def _read(self, canvas: Canvas) -> Pixels:
        pixels = np.empty((*self.size[::-1], 4), np.uint8)
        self.develop(canvas).target.read_into(pixels, components=4)
        return pixels

    def _paint(self, canvas: Canvas) -> None:
        (width, height), cutout = self.size, self.cutout
        with self._mirrored(canvas, self.mirror and isinstance(self.backdrop, Blur)):
            self.backdrop.paint(canvas, Rect(0, 0, width, height), cutout, self.t, self.draft)
        if cutout.box:
            x, y, w, h = cutout.box
            pictures = {
                "picture": cutout.picture,
                "matte": cutout.matte,
                "front": cutout.front,
                "behind": cutout.behind,
            }
            with self._mirrored(canvas, self.mirror):
                box = Rect(x * width, y * height, w * width, h * height)
                canvas.shader(
                    "greenscreen_cut", box, opaque=False, part=cutout.box, whiteness=self.backdrop.whiteness, **pictures
                )

    def _mirrored(self, canvas: Canvas, mirror: bool) -> AbstractContextManager[None]:
        return canvas.moved(self.size[0] if mirror else 0, mirror=mirror)
