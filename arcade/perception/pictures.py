"""The one reader of picture files: any mode, depth or EXIF turn gives plain upright pixels."""

from pathlib import Path
from typing import IO

import numpy as np
import numpy.typing as npt
import pi_heif
from PIL import Image, ImageOps

from arcade.errors import ArcadeError

Pixels = npt.NDArray[np.uint8]

MAX_PIXELS = 120_000_000
SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".heic", ".heif", ".avif"}
)

pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # `open_picture` has its own limit, and a clearer message.


def is_picture(name: str | Path) -> bool:
    """Whether a file or archive member is a picture, and not hidden or an operating system's stray."""
    path = Path(name)
    return path.suffix.lower() in SUFFIXES and not path.name.startswith(".") and "__MACOSX" not in path.parts


def open_picture(source: Path | IO[bytes], max_side: int | None = None, name: str | None = None) -> Image.Image:
    """An upright 8-bit RGBA picture, shrunk to `max_side` if it is larger. `name` is for messages."""
    return _decoded(source, max_side, name or str(source)).convert("RGBA")


def _decoded(source: Path | IO[bytes], max_side: int | None, name: str) -> Image.Image:
    """RGBA; or RGB or grey if it is opaque, as those are quicker."""
    try:
        with Image.open(source) as stored:
            if stored.width * stored.height > MAX_PIXELS:
                raise ArcadeError(f"{name} has more than {MAX_PIXELS // 10**6} megapixels. Scale it down first.")
            if max_side:
                stored.draft(None, (max_side, max_side))
            picture = ImageOps.exif_transpose(stored)
    except Image.UnidentifiedImageError as error:
        raise ArcadeError(f"{name} is not a picture. Use PNG, JPEG, WebP, HEIC, TIFF, GIF or BMP.") from error
    except (OSError, ValueError, SyntaxError) as error:
        raise ArcadeError(f"Cannot read {name}: {getattr(error, 'strerror', None) or error}.") from error
    if picture.mode[0] in "IF":
        picture = _eight_bit(picture)
    if picture.mode not in ("RGB", "L") or picture.has_transparency_data:
        picture = picture.convert("RGBA")
    if max_side and (shrink := max(picture.size) / max_side) > 1:
        width, height = (max(1, round(side / shrink)) for side in picture.size)
        picture = picture.resize((width, height), Image.Resampling.LANCZOS, reducing_gap=2)
    return picture


def _eight_bit(deep: Image.Image) -> Image.Image:
    """Pillow's own conversion clips 16-bit and floating-point grey instead of scaling it."""
    values = np.asarray(deep)
    white = 65535 if deep.mode != "F" else 1 if values.max() < 2 else 255
    grey = (values * np.float32(255 / white)).round().clip(0, 255).astype(np.uint8)
    opacity = np.uint8(255) * (values != deep.info.get("transparency", np.nan))
    return Image.fromarray(np.dstack([grey, opacity]))


def read_picture(source: Path | IO[bytes], max_side: int | None = None, name: str | None = None) -> Pixels:
    """(height, width, 3) RGB, with white behind anything transparent."""
    picture = _decoded(source, max_side, name or str(source))
    if picture.mode == "RGBA":
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return np.asarray(picture.convert("RGB"))
