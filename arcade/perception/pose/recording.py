"""The pose recording format: one JSON object a line, one line a frame."""

import io
import json
import math
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import orjson

from arcade import storage
from arcade.errors import ArcadeError
from arcade.perception.pose.types import JOINT_COUNT, Floats, Person, Poses

SUFFIXES = frozenset({".jsonl", ".ndjson", ".json"})

_DECIMALS = 5
_MAX_COORDINATE = 1e6
_MAX_SECONDS = 1e10  # Room for seconds since 1970, but not for milliseconds.
_MAX_LINE_CHARACTERS = 1_000_000


def is_recording(path: Path) -> bool:
    """Whether a file is a pose recording, as opposed to a video: by its suffix, or else by its first characters."""
    if path.suffix.lower() in SUFFIXES or path.is_fifo():  # A look into a pipe would use up its start.
        return True
    with suppress(ArcadeError), closing(_lines(path, 256)) as lines:
        return "".join(islice(lines, 4)).lstrip().startswith('{"')
    return False


def format_poses(poses: Poses) -> str:
    """One frame's line, without the line ending."""
    people = [
        {"id": person.id, "image": person.image.round(_DECIMALS), "world": person.world.round(_DECIMALS)}
        for person in poses.people
    ]
    record = {"t": round(poses.t, 6), "size": poses.size, "people": people}
    return orjson.dumps(record, default=np.ndarray.tolist, option=orjson.OPT_SERIALIZE_NUMPY).decode()


def write_recording(path: Path, frames: Iterable[Poses]) -> None:
    """Write a recording whole or not at all."""
    with storage.replacing(path) as scratch, scratch.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{format_poses(poses)}\n" for poses in frames)


def read_recording(path: Path) -> Iterator[Poses]:
    """The frames of a recording. Blank lines and unknown fields are skipped; any other fault names its line."""
    last_t = -math.inf
    for number, line in enumerate(_lines(path, _MAX_LINE_CHARACTERS), start=1):
        if line.isspace():
            continue
        try:
            poses = parse_poses(line)
            if poses.t < last_t:
                raise ValueError(f'"t" goes back from {last_t:g} to {poses.t:g}')
        except ValueError as error:
            raise ArcadeError(f"{path}, line {number}: {error}. Mend it, or record again with `arcade pose`.") from None
        last_t = poses.t
        yield poses
    if last_t == -math.inf:
        raise ArcadeError(f"{path} is empty. Record again with `arcade pose`.")


def parse_poses(line: str) -> Poses:
    """One frame from its line. The ValueError says what is wrong with it."""
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise ValueError(f"it is not one whole JSON object ({error.msg}, at column {error.colno})") from None
    match record:
        case {"t": t, "size": size, "people": list(listed)}:
            pass
        case _:
            raise ValueError('a frame needs "t", "size" and a list of "people"')
    if not _is_number(t, -_MAX_SECONDS, _MAX_SECONDS):
        raise ValueError('"t" must be a number of seconds')
    if not (isinstance(size, list) and len(size) == 2 and all(_is_number(it, 1, _MAX_COORDINATE) for it in size)):
        raise ValueError('"size" must be [width, height] in pixels')
    people = sorted(map(_person, listed), key=lambda person: person.id)
    if len({person.id for person in people}) < len(people):
        raise ValueError('two people have the same "id"')
    return Poses(float(t), (round(size[0]), round(size[1])), tuple(people))


def _lines(path: Path, longest: int) -> Generator[str, None, None]:
    try:
        with path.open("rb") as raw:
            # Windows PowerShell writes `arcade pose CLIP > FILE` as UTF-16.
            text = io.TextIOWrapper(raw, json.detect_encoding(raw.peek()), errors="replace")
            yield from iter(lambda: text.readline(longest), "")
    except OSError as error:
        raise ArcadeError(f"Cannot read {path}: {error.strerror}. Check the name.") from error


def _is_number(value: Any, low: float, high: float) -> bool:
    return type(value) in (int, float) and low <= value <= high


def _person(record: Any) -> Person:
    match record:
        case {"id": id, "image": image, "world": world} if _is_number(id, 0, _MAX_COORDINATE) and not id % 1:
            return Person(int(id), _points(image, "image"), _points(world, "world"))
    raise ValueError('a person needs a whole number "id", "image" and "world"')


def _points(rows: Any, field: str) -> Floats:
    try:
        points = np.array(rows, dtype=np.float64)
        if points.shape == (JOINT_COUNT, 3) and np.abs(points).max() < _MAX_COORDINATE:  # NaN fails this too.
            return points.astype(np.float32)
    except (TypeError, ValueError):
        pass
    raise ValueError(f'"{field}" must be {JOINT_COUNT} points of three finite numbers')
