"""Looks at picture files, on all the cores."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PIL import Image

from arcade.devices.pixels import Pixels
from arcade.errors import ArcadeError
from arcade.inference import system
from arcade.inference.runtime import Runtime
from arcade.perception.lens.objects import LONG_SIDE
from arcade.perception.lens.sight import Looker, Shot, Sight
from arcade.perception.parallel import in_parallel
from arcade.perception.pictures import files_under, is_picture, read_picture

_LABELS_SIDE = 640  # With no detector, a large JPEG need only be decoded to this size.
_MAX_WORKERS = 4  # Each holds some 400 MB while the detector runs.


def pictures_in(paths: Iterable[Path]) -> list[Path]:
    """Files as they are given, and the pictures in folders and their subfolders, by name."""
    found = []
    for path in paths:
        inside = list(filter(is_picture, files_under(path))) if path.is_dir() else [path]
        if not inside:
            raise ArcadeError(f"There are no pictures in {path}. Use PNG, JPEG, WebP, HEIC, TIFF, GIF or BMP.")
        found += inside
    return found


def read(path: Path, max_side: int = LONG_SIDE) -> tuple[Pixels, tuple[int, int]]:
    """The picture, shrunk if it is large, and its own upright width and height."""
    pixels = read_picture(path, max_side)
    height, width = pixels.shape[:2]
    if max(width, height) < max_side:
        return pixels, (width, height)
    with Image.open(path) as stored:
        short, long = sorted(stored.size)
    return pixels, (long, short) if width > height else (short, long)


def look_at(
    paths: Sequence[Path], device: str = "cpu", boxes: bool = False, detector: str | None = None
) -> Iterator[Sight | ArcadeError]:
    """What is in each file, in order, or why it cannot be read."""
    workers = 1 if detector else max(min(system.cores(), len(paths), _MAX_WORKERS), 1)
    runtime = Runtime(device, system.cores() // workers, lambda text, _: print(text, file=sys.stderr))
    looker = Looker(runtime, boxes, detector)

    def see(path: Path) -> Sight | ArcadeError:
        try:
            pixels, size = read(path, LONG_SIDE if boxes else _LABELS_SIDE)
        except ArcadeError as error:
            return error
        return replace(looker([Shot(pixels)])[0], size=size)

    return in_parallel(see, paths, workers)
