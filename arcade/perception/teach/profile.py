"""A named set of classes, their example pictures and their settings, in one SQLite file.

Each change is a short transaction that touches only what it names, so a kill loses nothing that was taught, and two
arcades neither hold each other up nor undo each other's changes. Any thread may call any method.
"""

import hashlib
import io
import json
import os
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import cv2
import numpy as np
from PIL import Image

from arcade import storage
from arcade.devices.pixels import Pixels, shrunk
from arcade.errors import ArcadeError
from arcade.perception.teach.senses import Vectors
from arcade.perception.teach.types import (
    MAX_NAME_LENGTH,
    Gesture,
    Sense,
    clean_name,
    gesture_from,
    settings_from,
)

VERSION = 1
PICTURE_SIDE = 640
MAX_CLASSES = 200

_SUFFIX = ".sqlite"
_SCHEMA = f"""
    PRAGMA user_version = {VERSION};
    CREATE TABLE profile (name TEXT NOT NULL, settings TEXT NOT NULL);
    CREATE TABLE classes (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL UNIQUE, options TEXT NOT NULL);
    CREATE TABLE examples (
        id INTEGER PRIMARY KEY AUTOINCREMENT, class INTEGER NOT NULL REFERENCES classes ON DELETE CASCADE, jpeg BLOB);
    CREATE INDEX examples_by_class ON examples (class);
    CREATE TABLE vectors (
        example INTEGER NOT NULL REFERENCES examples ON DELETE CASCADE, sense TEXT NOT NULL, float32 BLOB,
        PRIMARY KEY (example, sense));
"""
_DAMAGED = "It is damaged: move the file away to start afresh."
_REMEDIES = {
    sqlite3.SQLITE_FULL: "Free some disk space.",
    sqlite3.SQLITE_IOERR: "Check the disk, and that it has room.",
    sqlite3.SQLITE_READONLY: "Make its folder writable, or set ARCADE_HOME to one that is.",
    sqlite3.SQLITE_CANTOPEN: "It has been deleted, or its folder is not writable.",
    sqlite3.SQLITE_BUSY: "Another program is using it. Try again.",
}

Options = Mapping[str, Any]
_NONE: Options = {}


def folder() -> Path:
    return storage.home() / "profiles"


def profile_path(name: str) -> Path:
    """The name is never the path: the file takes its plain letters, and a digest that ignores case."""
    folded = clean_name(name).casefold()
    stem = "-".join(re.findall("[a-z0-9]+", folded))[:32] or "profile"
    return folder() / f"{stem}-{hashlib.sha256(folded.encode()).hexdigest()[:10]}{_SUFFIX}"


def stored_profiles(on_fault: Callable[[str], object] = lambda _: None) -> list["Profile"]:
    """Those that can be used, the last used or changed first. `on_fault` is told what is wrong with each other one."""
    found = []
    for path in folder().glob(f"[!.]*{_SUFFIX}"):
        try:
            profile = Profile(path)
            profile.gestures()
            if path != (proper := profile_path(profile.name)):
                raise ArcadeError(f"{path} is a copy of the profile {profile.name!r}. To use it, name it {proper.name}")
            found.append((path.stat().st_mtime_ns, profile))
        except (ArcadeError, OSError) as error:
            on_fault(str(error))
    return [profile for _, profile in sorted(found, key=lambda pair: -pair[0])]


def profile_names() -> list[str]:
    return [profile.name for profile in stored_profiles()]


def free_name(wanted: str) -> str:
    """That name, with a number if it is taken."""
    wanted = wanted[: MAX_NAME_LENGTH - 8]
    names = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(name for name in names if not profile_path(name).exists())


def delete_profile(name: str) -> None:
    _existing(name).unlink()
    _drop_journal(profile_path(name))


def _drop_journal(path: Path) -> None:
    """A kill can leave one, which SQLite would play into the next profile of that name."""
    path.with_name(f"{path.name}-journal").unlink(missing_ok=True)


def _existing(name: str) -> Path:
    if not profile_path(name).exists():
        known = ", ".join(profile_names())
        remedy = f"Choose from: {known}." if known else "Make one with `arcade teach learn` or in the keyboard."
        raise ArcadeError(f"There is no profile named {name!r}. {remedy}")
    return profile_path(name)


def to_jpeg(picture: Pixels) -> bytes:
    """A picture as profiles keep it: small, and without the original's place, date or camera."""
    stored = io.BytesIO()
    Image.fromarray(shrunk(picture, PICTURE_SIDE, exactly=True)).save(stored, "JPEG", quality=90)
    return stored.getvalue()


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    """What the block changes is committed at its end. One that reads before it writes must `BEGIN IMMEDIATE`."""
    uri = f"file:{quote(os.fsencode(path), safe='')}?mode=rw"  # SQLite refuses `as_uri()` of a Windows network share.
    try:
        with closing(sqlite3.connect(uri, timeout=30, uri=True)) as db, db:
            if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise ArcadeError(f"{path} comes from a newer Neural Arcade. Upgrade to open it.")
            db.execute("PRAGMA foreign_keys = ON")
            db.execute("PRAGMA secure_delete = ON")  # A deleted picture is overwritten, not just forgotten.
            yield db
    except sqlite3.Error as error:
        remedy = _REMEDIES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF, _DAMAGED)
        where = f"a new profile in {path.parent}" if path.name.startswith(".") else f"the profile {path}"
        raise ArcadeError(f"Cannot use {where} ({error}). {remedy}") from error


class Profile:
    def __init__(self, path: Path) -> None:
        self.path = path
        with _connected(path) as db:
            name, settings = db.execute("SELECT name, settings FROM profile").fetchone() or ("", "")
        self.name: str = name
        self.settings = settings_from(self._parsed(settings))

    @classmethod
    def open(cls, name: str) -> Self:
        return cls(_existing(name))

    @classmethod
    @contextmanager
    def building(cls, name: str, force: bool = False) -> Iterator[Self]:
        """An empty profile, which takes the name only if the block succeeds."""
        path = profile_path(name)

        def check() -> None:
            if path.exists() and not force:
                raise ArcadeError(f"A profile named {name!r} exists. Choose another name, or pass --add or --force.")

        check()
        with storage.replacing(path) as scratch:
            scratch.touch()
            with _connected(scratch) as db:
                db.executescript(f"BEGIN; {_SCHEMA}")
                db.execute("INSERT INTO profile VALUES (?, '{}')", (clean_name(name),))
            profile = cls(scratch)
            yield profile
            check()  # Another arcade may have taken the name meanwhile.
            _drop_journal(path)
        profile.path = path

    @classmethod
    def create(cls, name: str) -> Self:
        with cls.building(name) as profile:
            return profile

    def note_use(self) -> None:
        """Put it first among `stored_profiles`."""
        with suppress(OSError):
            os.utime(self.path)

    def configure(self, **changes: Any) -> None:
        self.add({}, settings=changes)

    def gestures(self) -> list[Gesture]:
        query = "SELECT id, name, (SELECT count(*) FROM examples WHERE class = classes.id), options FROM classes"
        with _connected(self.path) as db:
            rows = db.execute(f"{query} ORDER BY id").fetchall()
        return [gesture_from(Gesture(*row), self._parsed(options)) for *row, options in rows]

    def add(
        self, pictures: Mapping[str, Iterable[bytes]], options: Mapping[str, Options] = _NONE, settings: Options = _NONE
    ) -> None:
        """Add JPEGs to classes and change `settings`: all of it, or none. A new class is made, with its `options`."""
        names = {name: clean_name(name) for name in pictures}
        classes = [
            (clean, json.dumps(gesture_from(Gesture(0, clean), options.get(name, {})).options))
            for name, clean in names.items()
        ]
        with _connected(self.path) as db:
            _check_room(db, names.values())
            db.execute("CREATE TEMP TABLE arrivals (class TEXT, jpeg BLOB)")  # Slow pictures gather here, with no lock.
            arrivals = ((names[name], jpeg) for name, jpegs in pictures.items() for jpeg in jpegs)
            db.executemany("INSERT INTO arrivals VALUES (?, ?)", arrivals)
            db.executescript("BEGIN IMMEDIATE")
            _check_room(db, names.values())
            db.executemany("INSERT OR IGNORE INTO classes VALUES (NULL, ?, ?)", classes)
            db.execute(
                "INSERT INTO examples (class, jpeg) "
                "SELECT (SELECT id FROM classes WHERE name = class), jpeg FROM arrivals ORDER BY rowid"
            )
            now = settings_from({**self._parsed(db.execute("SELECT settings FROM profile").fetchone()[0]), **settings})
            db.execute("UPDATE profile SET settings = ?", (json.dumps(asdict(now)),))
        self.settings = now

    def rename(self, id: int, name: str) -> None:
        name = clean_name(name)
        with _connected(self.path) as db:
            try:
                db.execute("UPDATE classes SET name = ? WHERE id = ?", (name, id))
            except sqlite3.IntegrityError as error:
                raise ArcadeError(f"There is a class named {name!r} already. Choose another name.") from error

    def change(self, id: int, **options: Any) -> None:
        """Set some of a class's options."""
        with _connected(self.path) as db:
            db.execute("BEGIN IMMEDIATE")
            for name, stored in db.execute("SELECT name, options FROM classes WHERE id = ?", (id,)).fetchall():
                gesture = gesture_from(Gesture(id, name), self._parsed(stored) | options)
                db.execute("UPDATE classes SET options = ? WHERE id = ?", (json.dumps(gesture.options), id))

    def remove_class(self, id: int) -> None:
        with _connected(self.path) as db:
            db.execute("DELETE FROM classes WHERE id = ?", (id,))

    def remove_examples(self, ids: Iterable[int]) -> None:
        with _connected(self.path) as db:
            db.executemany("DELETE FROM examples WHERE id = ?", ((id,) for id in ids))

    def example_ids(self) -> dict[str, list[int]]:
        """By class, oldest first. Classes with no examples are left out."""
        query = "SELECT name, examples.id FROM classes JOIN examples ON class = classes.id ORDER BY class, examples.id"
        ids: dict[str, list[int]] = {}
        with _connected(self.path) as db:
            for name, id in db.execute(query):
                ids.setdefault(name, []).append(id)
        return ids

    def jpegs(self, examples: Iterable[int]) -> list[bytes]:
        with _connected(self.path) as db:
            rows = [db.execute("SELECT jpeg FROM examples WHERE id = ?", (id,)).fetchone() for id in examples]
        if not all(rows):
            raise ArcadeError(f"An example of {self.name!r} was deleted while it was in use. Try again.")
        return [row[0] for row in rows]

    def pictures(self, examples: Iterable[int]) -> list[Pixels]:
        """They were made upright and small when they were stored, so a plain decoder does."""
        pictures = [cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR_RGB) for jpeg in self.jpegs(examples)]
        if any(picture is None for picture in pictures):
            raise ArcadeError(f"An example in {self.path} is damaged. Delete it on the keyboard's Teach page.")
        return pictures

    def vectors(self) -> dict[int, Vectors]:
        """What the senses have made of each example so far."""
        found: dict[int, Vectors] = {}
        with _connected(self.path) as db:
            for example, sense, data in db.execute("SELECT * FROM vectors"):
                found.setdefault(example, {})[Sense(sense)] = None if data is None else np.frombuffer(data, "<f4")
        return found

    def store_vectors(self, vectors: Mapping[int, Vectors]) -> None:
        rows = [
            (sense.value, None if vector is None else vector.astype("<f4").tobytes(), example)
            for example, each in vectors.items()
            for sense, vector in each.items()
        ]
        with _connected(self.path) as db:
            db.executemany("INSERT OR REPLACE INTO vectors SELECT id, ?, ? FROM examples WHERE id = ?", rows)

    def _parsed(self, stored: str) -> dict[str, Any]:
        try:
            return dict(json.loads(stored))
        except (TypeError, ValueError) as error:
            raise ArcadeError(f"Cannot use the profile {self.path} ({error}). {_DAMAGED}") from error


def _check_room(db: sqlite3.Connection, names: Iterable[str]) -> None:
    if len({*names, *(name for (name,) in db.execute("SELECT name FROM classes"))}) > MAX_CLASSES:
        raise ArcadeError(f"A profile holds at most {MAX_CLASSES} classes. Split them between two.")
