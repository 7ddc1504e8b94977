"""The bins that the user has taught. Each is kept with MobileNet's features of the thing, never with its picture."""

import base64
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from arcade import storage
from arcade.errors import ArcadeError
from arcade.perception.pose.types import Floats

VERSION = 1
MAX_CORRECTIONS = 2000
SAME_THING = 0.82  # The cosine between two looks.

_FEATURES = 1280
_TIE = 0.03


class Correction(NamedTuple):
    bin: str
    look: Floats


def file() -> Path:
    return storage.home() / "lens-corrections.json"


def load() -> list[Correction]:
    return _read(storage.load_json(file(), VERSION))


def add(new: Sequence[Correction]) -> list[Correction]:
    """Store these, and return all that are stored."""
    with storage.editing(file(), VERSION) as data:
        if len(kept := [*_read(data), *new]) > MAX_CORRECTIONS:
            raise ArcadeError(f"The lens keeps at most {MAX_CORRECTIONS:,} corrections. Run `arcade look --forget`.")
        data["corrections"] = [_written(each) for each in kept]
    return kept


def remove(unwanted: Sequence[Correction]) -> list[Correction]:
    """Forget these, and return the rest."""
    with storage.editing(file(), VERSION) as data:
        gone = {tuple(_written(each).values()) for each in unwanted}
        data["corrections"] = [row for row in map(_written, _read(data)) if tuple(row.values()) not in gone]
    return _read(data)


def match(corrections: Sequence[Correction], look: Floats) -> Correction | None:
    """The one that looks most like this, if it is the same thing. Among near equals the last taught wins."""
    likeness = np.array([each.look @ look for each in corrections])
    if not corrections or likeness.max() < SAME_THING:
        return None
    return corrections[int(np.flatnonzero(likeness >= likeness.max() - _TIE)[-1])]


def _written(correction: Correction) -> dict[str, str]:
    return {"bin": correction.bin, "look": base64.b64encode(correction.look.astype("<f2").tobytes()).decode()}


def _read(data: dict[str, Any]) -> list[Correction]:
    try:
        return [
            Correction(
                str(row["bin"]),
                np.frombuffer(base64.b64decode(row["look"]), "<f2").reshape(_FEATURES).astype(np.float32),
            )
            for row in data.get("corrections", [])
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise ArcadeError(f"{file()} is damaged ({error}). Move it away to start afresh.") from error
