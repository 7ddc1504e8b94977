"""Where users' files live, and how they are written so that a kill loses nothing."""

import json
import os
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import Any

import platformdirs

from arcade.errors import ArcadeError

APP_NAME = "neural-arcade"
_LOCK_WAIT_S = 3
_ABANDONED_S = 24 * 3600


def home() -> Path:
    """The folder for settings, profiles, pictures, scores and stats."""
    return Path(os.environ.get("ARCADE_HOME") or platformdirs.user_data_dir(APP_NAME, appauthor=False))


def check_output(path: Path, force: bool) -> None:
    """Before the work, refuse a path that cannot be written, or that holds something and was not forced."""
    if path.is_dir():
        raise ArcadeError(f"{path} is a folder. Give a file name.")
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise ArcadeError(f"Cannot write {path}: {folder} is not a folder that you may write to. Choose another.")
    if path.exists() and not force:
        raise ArcadeError(f"{path} exists already. Choose another name, or pass --force to replace it.")


def fresh_path(folder: str, stem: str, suffix: str) -> Path:
    """A name under `home()` that no other save, here or in a second arcade, gets: cat-20270104-153000-9f2c1e.png."""
    return home() / folder / f"{stem}-{datetime.now():%Y%m%d-%H%M%S}-{secrets.token_hex(3)}{suffix}"


@lru_cache(64)  # Once for each folder, so that writing many files costs no more for each.
def _sweep(folder: Path) -> None:
    """Delete the scratch files that a kill left a day or more ago. They may hold pictures that nothing else lists."""
    for leftover in folder.glob(f".partial-{'[0-9a-f]' * 12}*"):
        with suppress(OSError):
            if time.time() - leftover.stat().st_mtime > _ABANDONED_S:
                leftover.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path with the same suffix. It becomes `path` in one step if the block succeeds."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _sweep(path.parent)
    scratch = path.with_name(f".partial-{secrets.token_hex(6)}{path.suffix}")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        scratch.replace(path)
    except OSError as error:
        if error.filename in (None, str(scratch)):
            error.filename = str(path)
        raise
    finally:
        with suppress(OSError):  # It is gone, or the disk is at fault and that has been raised.
            scratch.unlink()


def write_bytes(path: Path, data: bytes) -> None:
    """Write `path` whole or not at all."""
    with replacing(path) as scratch:
        scratch.write_bytes(data)


def save_json(path: Path, version: int, data: Mapping[str, Any]) -> None:
    """Store an object with its format version."""
    write_bytes(path, json.dumps({"version": version, **data}, ensure_ascii=False, indent=1).encode())


def load_json(path: Path, version: int) -> dict[str, Any]:
    """What `save_json` stored, less its version; empty if there is no file yet.

    A damaged file, or one from a newer release, is an error: callers must then not save over it.
    """
    try:
        data = json.loads(path.read_bytes())
    except FileNotFoundError:
        return {}
    except ValueError as error:
        raise ArcadeError(f"{path} is damaged ({error}). Mend it, or move it away to start afresh.") from error
    if not isinstance(data, dict) or not isinstance(data.get("version"), int):
        raise ArcadeError(f"{path} has no format version. Mend it, or move it away to start afresh.")
    if data.pop("version") > version:
        raise ArcadeError(f"{path} comes from a newer Neural Arcade. Upgrade to open it.")
    return data


@contextmanager
def editing(path: Path, version: int) -> Iterator[dict[str, Any]]:
    """Load, let the block change the object, and save. Arcades take turns, so none undoes another's change."""
    from filelock import FileLock

    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_WAIT_S):
        data = load_json(path, version)
        yield data
        save_json(path, version, data)
