"""Owns every texture: uploads a picture once, keeps what was baked, and frees what is no longer drawn."""

from collections.abc import Hashable
from dataclasses import dataclass

import moderngl
import numpy as np
import numpy.typing as npt
from PIL import Image

Pixels = npt.NDArray[np.uint8]

_LAYER_IDLE_FRAMES = 1800
_SPARE_TEXTURES = 8


@dataclass
class Layer:
    """Something drawn once, to be drawn again as a picture."""

    texture: moderngl.Texture
    target: moderngl.Framebuffer
    version: object
    used_frame: int = 0


class Textures:
    def __init__(self, gl: moderngl.Context) -> None:
        self._gl = gl
        self._frame = 0
        self._uploads: dict[int, tuple[Pixels, moderngl.Texture]] = {}  # Holding an array keeps its id unique.
        self._drawn: set[int] = set()
        self._spare: list[moderngl.Texture] = []
        self._layers: dict[Hashable, Layer] = {}

    def upload(self, pixels: Pixels) -> moderngl.Texture:
        """The texture of (h, w) coverage, (h, w, 3) RGB or (h, w, 4) RGBA. An array must not change once drawn."""
        self._drawn.add(id(pixels))
        if id(pixels) not in self._uploads:
            size, channels = (pixels.shape[1], pixels.shape[0]), 1 if pixels.ndim == 2 else pixels.shape[2]
            texture = next((t for t in self._spare if (t.size, t.components) == (size, channels)), None)
            if texture:
                self._spare.remove(texture)
            else:
                texture = self.blank(size, channels)
            premultiplied = Image.fromarray(pixels).convert("RGBa").tobytes() if channels == 4 else None
            texture.write(premultiplied or np.ascontiguousarray(pixels))
            self._uploads[id(pixels)] = pixels, texture
        return self._uploads[id(pixels)][1]

    def blank(self, size: tuple[int, int], channels: int) -> moderngl.Texture:
        texture = self._gl.texture(size, channels)
        texture.repeat_x = texture.repeat_y = False
        if channels == 1:
            texture.swizzle = "RRRR"
        return texture

    def layer(self, key: Hashable, size: tuple[int, int]) -> Layer:
        """The layer of that key. A new one, or one of a new size, has a version that equals no other."""
        if key in self._layers and self._layers[key].texture.size != size:
            self._drop_layer(key)
        if key not in self._layers:
            texture = self.blank(size, 4)
            self._layers[key] = Layer(texture, self._gl.framebuffer(texture), object())
        self._layers[key].used_frame = self._frame
        return self._layers[key]

    def end_frame(self) -> None:
        self._frame += 1
        self._spare += [self._uploads.pop(key)[1] for key in self._uploads.keys() - self._drawn]
        self._drawn.clear()
        while len(self._spare) > _SPARE_TEXTURES:
            self._spare.pop(0).release()
        for key in [k for k, layer in self._layers.items() if self._frame - layer.used_frame > _LAYER_IDLE_FRAMES]:
            self._drop_layer(key)

    def clear(self) -> None:
        for texture in [*self._spare, *(texture for _, texture in self._uploads.values())]:
            texture.release()
        self._spare.clear()
        self._uploads.clear()
        for key in list(self._layers):
            self._drop_layer(key)

    def _drop_layer(self, key: Hashable) -> None:
        layer = self._layers.pop(key)
        layer.target.release()
        layer.texture.release()
