"""Words that a player adds from a few drawings. Nothing is trained: a drawing matches the examples near it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from arcade import storage
from arcade.errors import ArcadeError
from arcade.perception.doodles.raster import Floats
from arcade.perception.strokes import Drawing, from_lists, to_lists

VERSION = 1
MATCH_SIMILARITY = 0.5
"""The cosine between features at which a drawing is as likely to be the word as not."""
_SOFTNESS = 0.03


@dataclass(frozen=True, eq=False)
class OwnWord:
    name: str
    drawings: Sequence[Drawing]
    unwanted: bool = False


def _file() -> Path:
    return storage.home() / "doodle" / "words.json"


def load() -> list[OwnWord]:
    stored = storage.load_json(_file(), VERSION)
    try:
        words = [
            OwnWord(str(word["name"]), [from_lists(it) for it in word["drawings"]], bool(word["unwanted"]))
            for word in stored.get("words", [])
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise ArcadeError(f"{_file()} is damaged ({error}). Mend it, or move it away to start afresh.") from error
    return [word for word in words if word.drawings]


def save(words: Sequence[OwnWord]) -> None:
    """Strokes are stored, not features, so the words outlive a change of network."""
    records = [
        {"name": word.name, "unwanted": word.unwanted, "drawings": [to_lists(it) for it in word.drawings]}
        for word in words
    ]
    storage.save_json(_file(), VERSION, {"words": records})


def prototype(features: Floats) -> Floats:
    """(features,): the direction that a word's (n, features) examples share."""
    return _unit(_unit(features).mean(axis=0))


def matches(features: Floats, prototypes: Floats) -> Floats:
    """(n, words): the chance that each drawing is each word. What a row lacks of 1 is the chance of none."""
    odds = np.exp((_unit(features) @ prototypes.T - MATCH_SIMILARITY) / _SOFTNESS)
    return odds / (1 + odds.sum(axis=1, keepdims=True))


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
