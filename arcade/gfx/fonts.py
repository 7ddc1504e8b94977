"""The typeface, Rubik, and the measuring and wrapping of text. None of it needs OpenGL."""

from functools import cache, lru_cache
from importlib import resources
from itertools import accumulate, pairwise
from typing import Literal

from PIL import ImageFont

Weight = Literal["regular", "bold", "display"]

_FACES = {"regular": ("Rubik", 420), "bold": ("Rubik", 620), "display": ("Rubik-Italic", 850)}
_MEASURING_PX = 256
CAP_HEIGHT = 0.7  # Of the font size.

# For scripts that Rubik lacks. Pillow looks for these names in the system's font folders.
_SYSTEM_FONTS = (
    *("DejaVuSans.ttf", "NotoSansCJK-Regular.ttc", "NotoSansDevanagari-Regular.ttf", "NotoSansThai-Regular.ttf"),
    *("segoeui.ttf", "seguisym.ttf", "msyh.ttc", "malgun.ttf", "Nirmala.ttf", "LeelawUI.ttf", "Arial Unicode.ttf"),
)


@lru_cache(64)
def _rubik(weight: Weight, size_px: int, kerned: bool = False) -> ImageFont.FreeTypeFont:
    """Kerning takes a layout engine that is three times slower, and a lone letter needs none."""
    name, boldness = _FACES[weight]
    file = resources.files("fontpkg_rubik") / "files" / f"{name}[wght].ttf"
    font = ImageFont.truetype(str(file), size_px, layout_engine=None if kerned else ImageFont.Layout.BASIC)
    font.set_variation_by_axes([boldness])
    return font


@cache
def _system(name: str) -> ImageFont.FreeTypeFont | None:
    try:
        return ImageFont.truetype(name, 16)
    except OSError:
        return None


def _has(font: ImageFont.FreeTypeFont, letter: str) -> bool:
    return bytes(font.getmask(letter)) != bytes(font.getmask("\U0010fffd"))


@lru_cache(4096)
def _stand_in(letter: str) -> ImageFont.FreeTypeFont | None:
    if letter.isascii() or letter.isspace() or _has(_rubik("regular", 16), letter):
        return None
    return next((font for name in _SYSTEM_FONTS if (font := _system(name)) and _has(font, letter)), None)


@lru_cache(16)
def _resized(font: ImageFont.FreeTypeFont, size_px: int) -> ImageFont.FreeTypeFont:
    return font.font_variant(size=size_px)


def font_for(letter: str, weight: Weight, size_px: int, kerned: bool = False) -> ImageFont.FreeTypeFont:
    stand_in = _stand_in(letter)
    return _resized(stand_in, size_px) if stand_in else _rubik(weight, size_px, kerned)


@lru_cache(1 << 14)
def _length(font: ImageFont.FreeTypeFont, text: str) -> float:
    return font.getlength(text, features=["-liga"] if font.layout_engine == ImageFont.Layout.RAQM else None)


@lru_cache(1 << 14)
def _advance(letter: str, following: str, weight: Weight) -> float:
    font = font_for(letter, weight, _MEASURING_PX, kerned=True)
    return (_length(font, letter + following) - _length(font, following)) / _MEASURING_PX


@lru_cache(4096)
def offsets(text: str, weight: Weight) -> tuple[float, ...]:
    """Where each letter starts and the last one ends, kerned, in font sizes."""
    return tuple(accumulate((_advance(a, b, weight) for a, b in pairwise([*text, ""])), initial=0.0))


def text_width(text: str, size: float, weight: Weight = "regular") -> float:
    return offsets(text, weight)[-1] * size


def shorten(text: str, width: float, size: float, weight: Weight = "regular") -> str:
    """The text, cut with an ellipsis if it is wider than `width`."""
    if text_width(text, size, weight) <= width:
        return text
    room = width - text_width("…", size, weight)
    return text[: sum(end * size <= room for end in offsets(text, weight)[1:])].rstrip() + "…"


@lru_cache(256)
def wrap(text: str, width: float, size: float, weight: Weight = "regular") -> tuple[str, ...]:
    """Lines no wider than `width`, broken at spaces, and inside a word that is too long by itself."""
    lines = []
    for paragraph in text.split("\n"):
        ends, start, space = offsets(paragraph, weight), 0, -1
        for i, letter in enumerate(paragraph):
            if letter == " ":
                space = i
            elif (ends[i + 1] - ends[start]) * size > width and i > start:
                cut = space + 1 if space >= start else i
                lines.append(paragraph[start:cut].rstrip())
                start = cut
        lines.append(paragraph[start:])
    return tuple(lines)
