"""Picture sets that are stored as numbers: IDX files, and CSV with a label and a row of pixels."""

import csv
import math
import re
import struct
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
import numpy.typing as npt

from arcade.errors import ArcadeError
from arcade.perception.packed import open_bytes, read_lines

Pixels = npt.NDArray[np.uint8]

MAX_PIXEL_BYTES = 2**31
_FEWEST_PIXELS = 16
_LABEL_HEADINGS = ("label", "labels", "class", "target")
_PIXEL_HEADING = re.compile(r"pixel[ _]?(\d+)")


def read_idx(images: Path) -> Iterator[tuple[str, Pixels]]:
    """(label, (height, width, 1 or 3) picture), with the labels from the file of the matching name."""
    pictures = _idx_array(images)
    labels_file = images.with_name(re.sub("idx[34]", "idx1", images.name.replace("images", "labels")))
    if labels_file == images or not labels_file.is_file():
        raise ArcadeError(
            f"{images} has no labels beside it. Name the pair like train-images-idx3 and train-labels-idx1."
        )
    labels = _idx_array(labels_file)
    if pictures.ndim < 3 or pictures.shape[3:] not in ((), (1,), (3,)) or not pictures.size:
        raise ArcadeError(f"{images} holds no pictures: its shape is {pictures.shape}. Give the images file.")
    if labels.shape != pictures.shape[:1]:
        raise ArcadeError(f"{images} has {len(pictures):,} pictures, and {labels_file} has {labels.size:,} labels.")
    return zip(map(str, labels.tolist()), map(np.atleast_3d, pictures), strict=True)


def _idx_array(path: Path) -> Pixels:
    with open_bytes(path) as stream:
        magic = stream.read(4)
        if len(magic) < 4 or magic[:3] != b"\0\0\x08" or not 1 <= magic[3] <= 4:
            raise ArcadeError(f"{path} is not an IDX file of bytes. Give class folders, IDX or CSV.")
        shape = struct.unpack(f">{magic[3]}I", stream.read(4 * magic[3]).ljust(4 * magic[3], b"\1"))
        if (size := math.prod(shape)) > MAX_PIXEL_BYTES:
            raise ArcadeError(f"{path} is damaged, or holds more than 2 GB of pixels. Use a smaller set.")
        if len(data := stream.read(size)) < size:
            raise ArcadeError(f"{path} is cut short. Download or copy it again.")
    return np.frombuffer(data, np.uint8).reshape(shape)


def read_csv(path: Path) -> Iterator[tuple[str, Pixels]]:
    """(label, (side, side, 1) picture). The label is the first column, unless a header names another."""
    header: list[str] | None = None
    width, columns = 0, [0]
    for number, cells in _rows(path):
        try:
            if not width:
                width, names = len(cells), [cell.strip().lower() for cell in cells]
                if any(name in _LABEL_HEADINGS for name in names) or not any(name.isdigit() for name in names[1:]):
                    header = cells if any(char.isalpha() for char in "".join(names)) else None
                columns = _columns(names if header else [""] * width)
            if number * width > MAX_PIXEL_BYTES:
                raise ArcadeError(f"{path} holds more than 2 GB of pixels. Use a smaller set.")
            if len(cells) != width:
                raise ValueError(f"{len(cells)} columns, where the first row has {width}")
            if cells != header:  # It comes again where files have been joined.
                yield _example(*(cells[at] for at in columns))
        except ValueError as error:
            raise ArcadeError(f"{path}, line {number}: {error}. Mend or remove that line.") from error


def _columns(names: list[str]) -> list[int]:
    """Where the label is, then each pixel. Columns named pixel1, pixel2... may be in any order, and among others."""
    numbered = {at: int(found[1]) for at, name in enumerate(names) if (found := _PIXEL_HEADING.fullmatch(name))}
    others = [at for at in range(len(names)) if at not in numbered]
    labels = [at for at in others if names[at] in _LABEL_HEADINGS]
    if numbered and not labels and len(others) != 1:
        raise ValueError('no column is named "label"')
    label = (labels or others)[0]
    pixels = sorted(numbered, key=numbered.__getitem__) or [at for at in others if at != label]
    if math.isqrt(len(pixels)) ** 2 != len(pixels):
        raise ValueError(f"{len(pixels)} columns of pixels do not make a square, as 784 do")
    return [label, *pixels]


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """The table's rows with their line numbers, less empty rows, empty outer columns and titles above it."""
    text = read_lines(path)
    for skipped, line in enumerate(text):  # noqa: B007
        separator = next((mark for mark in "\t;|," if line.count(mark) >= _FEWEST_PIXELS), None)
        if separator and len(re.findall(f"[^{separator}\\s]+", line)) > _FEWEST_PIXELS:
            break
    else:
        raise ArcadeError(f"{path} has no rows of pixels. Each row needs a label, then a square of values.")
    margin = len(line) - len(line.lstrip(separator))
    reader = csv.reader(chain([line], text), delimiter=separator, skipinitialspace=True)
    try:
        for cells in reader:
            while cells and not cells[-1].strip(" \x1a"):
                cells.pop()
            if cells:
                cells[0] = cells[0].lstrip("\ufeff")
                yield skipped + reader.line_num, cells[margin:]
    except csv.Error as error:
        raise ArcadeError(f"{path}, line {skipped + reader.line_num}: {error}. Mend that line.") from error


def _example(label: str, *cells: str) -> tuple[str, Pixels]:
    if not (label := label.strip()):
        raise ValueError("the label is empty")
    if "_" not in label and _number(label).is_integer():  # 3, 3.0 and 3E+00 are one class.
        label = str(int(_number(label)))
    try:
        values = np.array(cells, np.float32)
    except ValueError:
        values = np.array([_number(cell) for cell in cells], np.float32)
    if len(wrong := np.flatnonzero(~((values >= 0) & (values <= 255) & (values == values.round())))):
        raise ValueError(f"pixel {wrong[0] + 1} is {cells[wrong[0]][:20]!r}, not a whole number from 0 to 255")
    side = math.isqrt(len(values))
    return label, values.astype(np.uint8).reshape(side, side, 1)


def _number(cell: str) -> float:
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        return math.nan
