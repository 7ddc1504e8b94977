"""Words that a player adds from a few drawings. Nothing is trained: a drawing matches the examples near it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from arcade import storage
from arcade.errors import ArcadeError
from arcade.perception.doodles.raster import Floats
from arcade.perception.strokes import Drawing, from_lists, to_lists

VERSION = 1
FEWEST_DRAWINGS, MOST_DRAWINGS = 3, 8
MOST_WORDS = 50
MATCH_SIMILARITY = 0.3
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
    return _parsed(storage.load_json(_file(), VERSION))


def learnt(words: Sequence[OwnWord]) -> list[OwnWord]:
    """Those that have drawings enough to be guessed."""
    return [word for word in words if len(word.drawings) >= FEWEST_DRAWINGS]


def edit(name: str, change: Callable[[OwnWord], OwnWord | None]) -> list[OwnWord]:
    """Change a stored word, which is empty if it is new, or delete it by giving None. Returns all the words.

    Strokes are stored, not features, so the words outlive a change of network.
    """
    with storage.editing(_file(), VERSION) as stored:
        words: dict[str, OwnWord | None] = {word.name: word for word in _parsed(stored)}
        if name not in words and len(words) >= MOST_WORDS:
            raise ArcadeError(f"There is room for {MOST_WORDS} words of your own. Delete one first.")
        words[name] = change(words.get(name) or OwnWord(name, []))
        stored["words"] = [
            {"name": word.name, "unwanted": word.unwanted, "drawings": [to_lists(it) for it in word.drawings]}
            for word in filter(None, words.values())
        ]
    return _parsed(stored)


def _parsed(stored: Mapping[str, Any]) -> list[OwnWord]:
    try:
        return [
            OwnWord(str(word["name"]), [from_lists(it) for it in word["drawings"]], bool(word["unwanted"]))
            for word in stored.get("words", [])
        ]
    except (KeyError, TypeError, ValueError) as error:
        raise ArcadeError(f"{_file()} is damaged ({error}). Mend it, or move it away to start afresh.") from error


def prototype(features: Floats) -> Floats:
    """(features,): the direction that a word's (n, features) examples share."""
    return _unit(_unit(features).mean(axis=0))


def matches(features: Floats, prototypes: Floats) -> Floats:
    """(n, words): the chance that each drawing is each word. What a row lacks of 1 is the chance of none."""
    odds = np.exp((_unit(features) @ prototypes.T - MATCH_SIMILARITY) / _SOFTNESS)
    return odds / (1 + odds.sum(axis=1, keepdims=True))


def _unit(vectors: Floats) -> Floats:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
