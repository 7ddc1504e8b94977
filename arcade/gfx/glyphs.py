"""One texture that holds the glyphs in use, each at the pixel size at which it is shown."""

from collections.abc import Callable

import moderngl
import numpy as np
import numpy.typing as npt
from PIL import Image, ImageDraw

from arcade.gfx import fonts
from arcade.gfx.batch import QUAD_FLOATS

SIDE_PX = 2048
MAX_SIZE_PX = 220  # Larger text is magnified, so that any line fits the texture.
_KEPT_LINES = 2048

_Glyph = tuple[int, int, int, int, int, int]  # Left and top from the pen; width and height; place in the texture.


class _FullError(Exception):
    pass


def _fineness(size_px: int) -> int:
    """Small glyphs are drawn this much larger and placed to a part of a pixel, which keeps their spacing even."""
    return 3 if size_px < 32 else 1


class Glyphs:
    def __init__(self, texture: moderngl.Texture, before_reuse: Callable[[], None]) -> None:
        self.texture = texture
        self._before_reuse = before_reuse
        self._glyphs: dict[tuple[str, fonts.Weight, int], _Glyph] = {}
        self._lines: dict[tuple[str, fonts.Weight, int], npt.NDArray[np.float32]] = {}
        self._x = self._y = self._row_px = 0

    def line(self, text: str, weight: fonts.Weight, size_px: int) -> npt.NDArray[np.float32]:
        """A colourless quad for each visible letter, in pixels from the start of the baseline."""
        key = text, weight, size_px
        if key not in self._lines:
            if len(self._lines) > _KEPT_LINES:
                self._lines.clear()
            try:
                self._lines[key] = self._lay_out(*key)
            except _FullError:
                self._before_reuse()
                self._glyphs.clear()
                self._lines.clear()
                self._x = self._y = self._row_px = 0
                self._lines[key] = self._lay_out(*key)
        return self._lines[key]

    def _lay_out(self, text: str, weight: fonts.Weight, size_px: int) -> npt.NDArray[np.float32]:
        quads = []
        for letter, offset in zip(text, fonts.offsets(text, weight), strict=False):
            if not letter.isspace():
                pen, phase = divmod(round(offset * size_px * _fineness(size_px)), _fineness(size_px))
                key = letter, weight, size_px
                left, top, w, h, x, y = self._glyphs.get(key) or self._add(*key)
                x += phase * w
                box = pen + left + w / 2, top + h / 2, w / 2, h / 2
                corners = x / SIDE_PX, y / SIDE_PX, (x + w) / SIDE_PX, (y + h) / SIDE_PX
                quads.append((*box, 0, 0, 0, 0, *corners, 0, 0, 0, 0))
        return np.array(quads, np.float32).reshape(-1, QUAD_FLOATS)

    def _add(self, letter: str, weight: fonts.Weight, size_px: int) -> _Glyph:
        """Draws the letter once, and stores it side by side in each of its places within a pixel."""
        fine = _fineness(size_px)
        font = fonts.font_for(letter, weight, size_px * fine)
        left, top, right, bottom = (int(edge // fine) for edge in font.getbbox(letter, anchor="ls"))
        w, h = right - left + 4, bottom - top + 3  # A clear pixel all round keeps neighbours from bleeding in.
        if self._x + w * fine > SIDE_PX:
            self._x, self._y, self._row_px = 0, self._y + self._row_px, 0
        if self._y + h > SIDE_PX:
            raise _FullError
        picture, strip = Image.new("L", (w * fine, h * fine)), Image.new("L", (w * fine * fine, h * fine))
        ImageDraw.Draw(picture).text(((1 - left) * fine, (1 - top) * fine), letter, 255, font, anchor="ls")
        for phase in range(fine):
            strip.paste(picture, (phase * (w * fine + 1), 0))
        self.texture.write(strip.reduce(fine).tobytes(), (self._x, self._y, w * fine, h))
        glyph = self._glyphs[letter, weight, size_px] = left - 1, top - 1, w, h, self._x, self._y
        self._x, self._row_px = self._x + w * fine, max(self._row_px, h)
        return glyph
