"""Pen drawings, and the Quick, Draw! ndjson files that hold them."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import orjson

from arcade.errors import ArcadeError
from arcade.perception.packed import open_bytes, plain_name, read_lines

Stroke = npt.NDArray[np.float32]
"""(n, 2): x to the right and y down, in any unit. n is at least 1."""
Drawing = list[Stroke]

SUFFIXES = (".ndjson", ".jsonl", ".json")
MAX_COORDINATE = 1e9
QUICK_DRAW_SIZE = 255
_PADDING = " \t\n\ufeff\x1a"  # Joined files have a BOM or an end-of-file mark in the middle.


@dataclass(frozen=True)
class Doodle:
    """One line of an ndjson file."""

    drawing: Drawing
    word: str | None
    recognized: bool
    line: int
    raw: bool  # Google's raw layout: every point that the pen passed, with its time.


def is_ndjson(path: Path) -> bool:
    """Whether the name is that of a file of drawings, compressed or not."""
    return plain_name(path).suffix.lower() in SUFFIXES and not path.name.startswith(".")


def holds_json(path: Path) -> bool:
    """Whether a file that the user has named holds drawings: by its name, as a pipe does, or by its first brace."""
    if plain_name(path).suffix.lower() in SUFFIXES or not path.is_file():
        return True
    with open_bytes(path) as stream:
        return stream.read(64).lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"{")


def read_doodles(path: Path) -> Iterator[Doodle]:
    """Stream the drawings of an ndjson file, in Google's simplified or raw layout."""
    empty = True
    for number, line in enumerate(read_lines(path), 1):
        if line := line.strip(_PADDING):
            empty = False
            try:
                yield _parse_line(line, number)
            except ValueError as error:
                raise ArcadeError(f"{path}, line {number}: {error}. Mend or remove that line.") from error
    if empty:
        raise ArcadeError(f"{path} is empty. Give a file with one drawing on each line.")


def _parse_line(line: str, number: int) -> Doodle:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise ValueError("not one whole JSON object, as each line of ndjson must be") from error
    if not isinstance(record, dict) or "drawing" not in record:
        raise ValueError('not an object with a "drawing"')
    word = record.get("word")
    if not isinstance(word, str | None):
        raise ValueError('its "word" is not text')
    drawing = from_lists(strokes := record["drawing"])
    return Doodle(drawing, word, record.get("recognized") is not False, number, bool(strokes) and len(strokes[0]) == 3)


def from_lists(strokes: Any) -> Drawing:
    """A drawing from Quick, Draw!'s `[[[x...], [y...]], ...]`. Times, a third list, are dropped."""
    if not isinstance(strokes, list):
        raise ValueError('its "drawing" is not a list of strokes')
    xs: list[Any] = []
    ys: list[Any] = []
    spans = []
    for number, stroke in enumerate(strokes, 1):
        match stroke:
            case [list(x), list(y)] | [list(x), list(y), list()] if len(x) == len(y):
                if x:
                    spans.append(slice(len(xs), len(xs) + len(x)))
                xs += x
                ys += y
            case _:
                raise ValueError(f"stroke {number} is not [[x...], [y...]] with as many x as y")
    if not {*map(type, xs), *map(type, ys)} <= {int, float}:
        raise ValueError("a coordinate is not a number")
    numbers = np.array((xs, ys), np.float64)
    if xs and not np.abs(numbers).max() <= MAX_COORDINATE:
        raise ValueError(f"a coordinate is beyond {MAX_COORDINATE:,.0f}")
    points = numbers.T.astype(np.float32, order="C")
    return [points[span] for span in spans]


def to_lists(drawing: Drawing) -> list[list[list[int]]]:
    """Quick, Draw!'s simplified layout: aligned top-left, scaled to 0..255, in whole numbers."""
    return [stroke.round().astype(int).T.tolist() for stroke in simplified(drawing)]


def ndjson_line(drawing: Drawing, word: str, recognized: bool) -> str:
    record = {"word": word, "recognized": recognized, "drawing": to_lists(drawing)}
    return json.dumps(record, separators=(",", ":")) + "\n"


def bounds(drawing: Drawing) -> tuple[Stroke, Stroke]:
    """The top-left corner and the (width, height) of a drawing that is not empty."""
    points = np.concatenate(drawing)
    corner = points.min(axis=0)
    return corner, points.max(axis=0) - corner


def simplified(drawing: Drawing) -> Drawing:
    """As Google prepared its data: scaled into 0..255, without the points that lie within 2 of a line."""
    if not drawing:
        return []
    corner, extent = bounds(drawing)
    scale = np.float32(QUICK_DRAW_SIZE / max(float(extent.max()), 1e-6))
    return [pruned((stroke - corner) * scale, 2.0) for stroke in drawing]


def pruned(stroke: Stroke, tolerance: float) -> Stroke:
    """Without the points that lie within `tolerance` of a line between those that stay. The two ends always stay."""
    import cv2

    if len(stroke) < 3:
        return stroke
    if (stroke[0] != stroke[-1]).any():
        return cv2.approxPolyDP(stroke, tolerance, closed=False)[:, 0]
    far = int(np.abs(stroke - stroke[0]).sum(axis=1).argmax())  # OpenCV would drop a side of a line whose ends meet.
    return np.vstack([pruned(stroke[: far + 1], tolerance), pruned(stroke[far:], tolerance)[1:]]) if far else stroke[:1]


def lengths(stroke: Stroke) -> npt.NDArray[np.float32]:
    """(n,): the distance along the stroke to each of its points."""
    steps = np.diff(stroke, axis=0, prepend=stroke[:1])
    return np.hypot(steps[:, 0], steps[:, 1]).cumsum()


def first_ink(drawing: Drawing, fraction: float) -> Drawing:
    """The drawing as it stood when `fraction` of its ink, by length, was down."""
    along = [lengths(stroke) for stroke in drawing]
    left = fraction * sum(float(distances[-1]) for distances in along)
    begun = []
    for stroke, distances in zip(drawing, along, strict=True):
        if distances[-1] > left:
            tip = [np.interp(left, distances, axis) for axis in stroke.T]
            begun.append(np.vstack([stroke[distances < left], tip]).astype(np.float32))
            break
        begun.append(stroke)
        left -= float(distances[-1])
    return begun
