"""The saved records, in fighter.json."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from arcade import storage
from arcade.errors import ArcadeError
from arcade.games.fighter.rules.bots import DIFFICULTIES
from arcade.games.fighter.rules.tally import Tally

VERSION = 1


@dataclass
class Record:
    """Against the bots of one difficulty. Zero means none yet."""

    wins: int = 0
    losses: int = 0
    rungs: int = 0  # Of the ladder, beaten.
    best_score: int = 0
    best_combo: int = 0
    fastest_knockout_ticks: int = 0

    def add(self, tally: Tally, won: bool, rungs: int) -> list[str]:
        """Count a match, and name the standing records that it broke."""
        fastest = tally.fastest_knockout_ticks or self.fastest_knockout_ticks
        broken = {
            "score": 0 < self.best_score < tally.score,
            "combo": 0 < self.best_combo < tally.best_combo,
            "knockout": fastest < self.fastest_knockout_ticks,
        }
        self.wins += won
        self.losses += not won
        self.rungs = max(self.rungs, rungs)
        self.best_score = max(self.best_score, tally.score)
        self.best_combo = max(self.best_combo, tally.best_combo)
        self.fastest_knockout_ticks = min(fastest, self.fastest_knockout_ticks or fastest)
        return [name for name, beaten in broken.items() if beaten]


def _path() -> Path:
    return storage.home() / "fighter.json"


def load() -> dict[str, Record]:
    """A record for each difficulty's name."""
    return _parsed(storage.load_json(_path(), VERSION))


def _parsed(stored: dict[str, Any]) -> dict[str, Record]:
    records = {}
    for name in (difficulty.name for difficulty in DIFFICULTIES):
        entry = stored.get(name, {})
        values = [entry.get(field.name, 0) for field in fields(Record)] if isinstance(entry, dict) else [-1]
        if not all(type(value) is int and 0 <= value < 10**9 for value in values):
            raise ArcadeError(f"{_path()}: the {name} records are not counts. Mend them, or move the file away.")
        records[name] = Record(*values)
    return records


def add(difficulty: str, tally: Tally, won: bool, rungs: int) -> list[str]:
    """`Record.add`, on the file as it is now: another arcade may have written to it."""
    with storage.editing(_path(), VERSION) as stored:
        record = _parsed(stored)[difficulty]
        broken = record.add(tally, won, rungs)
        stored[difficulty] = asdict(record)
    return broken
