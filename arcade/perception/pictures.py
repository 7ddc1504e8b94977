"""The one reader of picture files: any mode, depth or EXIF turn gives plain upright pixels."""

import os
import warnings
from pathlib import Path, PurePath
from typing import IO

import numpy as np
import pi_heif
from PIL import ExifTags, Image

from arcade.devices.pixels import Pixels as Pixels
from arcade.errors import ArcadeError

MAX_PIXELS = 120_000_000
MAX_FOLDER_ENTRIES = 200_000
SUFFIXES = frozenset(
    {".png", ".jpg", ".jpeg", ".jfif", ".webp", ".bmp", ".gif", ".tif", ".tiff", ".heic", ".heif", ".avif"}
)
_TURNS = {  # `ImageOps.exif_transpose` also rewrites the other tags, and fails on a photo where one of them is odd.
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

warnings.filterwarnings("ignore", module="PIL.TiffImagePlugin")  # About those same tags.
pi_heif.register_heif_opener()
Image.MAX_IMAGE_PIXELS = None  # `open_picture` has its own limit, and a clearer message.


def is_stray(name: str) -> bool:
    """Whether a file or folder of this name is hidden, or was put there by an operating system."""
    return name.startswith(".") or name == "__MACOSX"


def is_picture(name: str | PurePath) -> bool:
    """Whether a file or archive member is a picture, and not hidden or an operating system's stray."""
    path = PurePath(name)
    return path.suffix.lower() in SUFFIXES and not is_stray(path.name) and "__MACOSX" not in path.parts


def files_under(folder: Path) -> list[Path]:
    """By name, with its subfolders and without strays. Links to folders are followed at the top only."""
    files: list[Path] = []
    seen = 0
    for top in [folder, *(child for child in folder.iterdir() if child.is_symlink() and not is_stray(child.name))]:
        for parent, folders, names in os.walk(top):
            folders[:] = [name for name in folders if not is_stray(name)]
            files += [Path(parent, name) for name in names if not is_stray(name)]
            if (seen := seen + len(folders) + len(names)) > MAX_FOLDER_ENTRIES:
                raise ArcadeError(f"{folder} holds more than {MAX_FOLDER_ENTRIES:,} files. Give a smaller folder.")
    return sorted(filter(Path.is_file, files))


def open_picture(source: Path | IO[bytes], max_side: int | None = None, name: str | None = None) -> Image.Image:
    """An upright 8-bit RGBA picture, shrunk to `max_side` if it is larger. `name` is for messages."""
    return _decoded(source, max_side, name or str(source)).convert("RGBA")


def _decoded(source: Path | IO[bytes], max_side: int | None, name: str) -> Image.Image:
    """RGBA; or RGB or grey if it is opaque, as those are quicker."""
    try:
        with Image.open(source) as stored:
            if stored.width * stored.height > MAX_PIXELS:
                raise ValueError(f"it has more than {MAX_PIXELS // 10**6} megapixels. Scale it down first")
            if max_side:
                stored.draft(None, (max_side, max_side))
            stored.load()
            turn = _TURNS.get(stored.getexif().get(ExifTags.Base.Orientation, 1))
            picture = stored if turn is None else stored.transpose(turn)
    except Image.UnidentifiedImageError as error:
        raise ArcadeError(f"{name} is not a picture. Use PNG, JPEG, WebP, HEIC, TIFF, GIF or BMP.") from error
    except Exception as error:  # Each decoder has its own ways of failing on a damaged file.
        cause = " ".join(str(getattr(error, "strerror", None) or error).split())
        raise ArcadeError(f"Cannot read {name}: {cause.rstrip('.')}.") from error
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
