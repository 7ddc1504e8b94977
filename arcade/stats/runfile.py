"""The stats file: JSON lines. A header, lines of records as the run goes on, and an end mark."""

import json
import math
from collections.abc import Iterable
from datetime import datetime
from io import FileIO
from pathlib import Path
from typing import Any

from arcade.errors import ArcadeError
from arcade.stats.records import OUTCOMES, Begin, Ended, Fault, Frame, Record, Run, Shown, Target

FORMAT = "neural-arcade-stats"
VERSION = 1
END_LINE = '{"end":true}\n'
MAX_BYTES = 128 * 10**6  # About three hours of one model at 30 Hz. The recording stops there.

_TABLES: dict[str, Any] = {
    "frames": Frame,
    "requests": Ended,
    "shown": Shown,
    "targets": Target,
    "faults": Fault,
    "begins": Begin,
}
_TABLE_OF = {kind: table for table, kind in _TABLES.items()}
_CLOCK_COLUMNS = {
    kind: [at for at, name in enumerate(kind._fields) if name in ("t", "stamp", "submitted", "started")]
    for kind in _TABLE_OF
}
_MAX_HEADER_CHARS = 10_000


class Writer:
    """Appends lines. What a full or read-only disk refuses is kept, and goes first at the next attempt."""

    def __init__(self, path: Path, game: str, target_fps: float) -> None:
        self._path = path
        self._file: FileIO | None = None
        self._unwritten = header_line(game, target_fps).encode()
        self._size = 0

    @property
    def full(self) -> bool:
        return self._size >= MAX_BYTES

    def add(self, line: str) -> None:
        self._unwritten += line.encode()
        self.flush()

    def flush(self) -> None:
        if self._file is None:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self._path.open("wb", buffering=0)
        while self._unwritten:
            written = self._file.write(self._unwritten)
            self._unwritten, self._size = self._unwritten[written:], self._size + written

    def close(self) -> None:
        if self._file:
            self._file.close()


def header_line(game: str, target_fps: float) -> str:
    header = {
        "format": FORMAT,
        "version": VERSION,
        "game": game,
        "target_fps": target_fps,
        "started": datetime.now().astimezone().isoformat(timespec="seconds"),
        "columns": {table: kind._fields for table, kind in _TABLES.items()},
    }
    return json.dumps(header) + "\n"


def records_line(records: Iterable[Record], origin: float) -> str:
    """One line of the file, with times counted from `origin`."""
    tables: dict[str, list[list[Any]]] = {}
    for record in records:
        row: list[Any] = list(record)
        for at in _CLOCK_COLUMNS[type(record)]:
            row[at] = round(row[at] - origin, 6)
        tables.setdefault(_TABLE_OF[type(record)], []).append(row)
    return json.dumps(tables, separators=(",", ":")) + "\n"


def read_run(path: Path) -> Run:
    """A stats file, up to wherever a kill or a full disk cut it."""
    try:
        if path.stat().st_size > 2 * MAX_BYTES:
            raise ArcadeError(f"{path} is too large to be a stats file: a recording stops at {MAX_BYTES // 10**6} MB.")
        with path.open(encoding="utf-8-sig", errors="replace") as file:
            lines = enumerate(iter(lambda: file.readline(_MAX_HEADER_CHARS), ""), 1)
            first, header = next(((number, line) for number, line in lines if line.strip()), (0, ""))
            run = _empty_run(path, header)
            for number, line in enumerate(file, first + 1):
                try:
                    _add_line(run, line)
                except (ValueError, TypeError, AttributeError, OverflowError, RecursionError) as error:
                    if any(rest.strip() for rest in file):
                        raise ArcadeError(f"{path} is damaged at line {number}. Delete that line.") from error
    except OSError as error:
        raise ArcadeError(f"Cannot read {path}: {error.strerror}. Name a file from `arcade play --stats`.") from error
    return run


def game_of(path: Path) -> str:
    """The game that a stats file records, from its header alone."""
    with path.open(encoding="utf-8-sig", errors="replace") as file:
        return _empty_run(path, file.readline(_MAX_HEADER_CHARS)).game


def _empty_run(path: Path, line: str) -> Run:
    try:
        header = json.loads(line)
        if header["format"] != FORMAT:
            raise ValueError(header["format"])
        if header["version"] > VERSION:
            raise ArcadeError(f"{path} comes from a newer Neural Arcade. Upgrade to open it.")
        return Run(str(header["game"]), float(header["target_fps"]), complete=False)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise ArcadeError(f"{path} is not a stats file. Record one with `arcade play ID --stats FILE`.") from error


def _add_line(run: Run, line: str) -> None:
    if not line.strip():
        return
    stored = json.loads(line)
    tables = {table: _rows(kind, stored.get(table, [])) for table, kind in _TABLES.items()}
    if any(request.outcome not in OUTCOMES for request in tables["requests"]):
        raise ValueError("unknown outcome")
    for table, rows in tables.items():
        getattr(run, table).extend(rows)
    run.complete = "end" in stored


def _rows(kind: Any, stored: list[list[Any]]) -> list[Any]:
    """Typed records. They are checked a column at a time, which keeps an hour's file quick to read."""
    rows = list(map(kind._make, stored))
    for column, expected in zip(zip(*rows, strict=True), kind.__annotations__.values(), strict=False):
        if not (set(map(type, column)) == {str} if expected is str else math.isfinite(math.fsum(column))):
            raise ValueError("bad value")
    return rows
