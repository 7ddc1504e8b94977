"""The folder that keeps the latest few runs."""

from contextlib import suppress
from pathlib import Path

from arcade import storage

KEEP = 10
FOLDER = "stats"
_DATED = "*-????????-??????*.jsonl"  # A file that the user has renamed is theirs, and is left alone.


def latest() -> list[Path]:
    """The kept runs, newest first."""
    dated = []
    for path in (storage.home() / FOLDER).glob(_DATED):
        with suppress(OSError):  # Another arcade may be pruning.
            dated.append((path.stat().st_mtime_ns, path))
    return [path for _, path in sorted(dated, reverse=True)]


def new_run_path(game: str) -> Path:
    """Where to record the next run. The oldest runs make room for it."""
    for old in latest()[KEEP - 1 :]:
        with suppress(OSError):
            old.unlink()
    while True:
        path = storage.fresh_path(FOLDER, game, ".jsonl")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.touch(exist_ok=False)  # So that another arcade, started in the same second, chooses another name.
        except OSError:  # If the disk is at fault, the recorder will say so.
            if path.exists():
                continue
        return path
