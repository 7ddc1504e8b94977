"""The folder that keeps the latest few runs."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from arcade import storage
from arcade.errors import ArcadeError
from arcade.stats.runfile import game_of

KEEP = 10
FOLDER = "stats"
_DATED = "*-????????-??????-??????.jsonl"


class Kept(NamedTuple):
    ended: datetime
    game: str
    path: Path


def latest() -> list[Kept]:
    """The kept runs, newest first. A file that the user has renamed, or that a newer release made, is not one."""
    kept = []
    for path in (storage.home() / FOLDER).glob(_DATED):
        with suppress(OSError, ArcadeError):  # Another arcade may be pruning.
            if (game := game_of(path)) == path.name.rsplit("-", 3)[0]:
                kept.append(Kept(datetime.fromtimestamp(path.stat().st_mtime).astimezone(), game, path))
    return sorted(kept, reverse=True)


def new_run_path(game: str) -> Path:
    """Where to record the next run. The oldest runs make room for it."""
    for old in latest()[KEEP - 1 :]:
        with suppress(OSError):
            old.path.unlink()
    return storage.fresh_path(FOLDER, game, ".jsonl")
