"""A named set of classes, their example pictures and their settings, in one SQLite file.

Each change is a transaction, so a kill loses nothing that was taught. Any thread may call any method.
"""

import hashlib
import io
import json
import re
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import asdict, replace
from itertools import count
from pathlib import Path
from typing import Any, Self

import cv2
import numpy as np
from PIL import Image

from arcade import storage
from arcade.errors import ArcadeError
from arcade.perception.pictures import Pixels
from arcade.perception.teach.senses import Vectors
from arcade.perception.teach.types import (
    MAX_NAME_LENGTH,
    Gesture,
    Sense,
    Settings,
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


def folder() -> Path:
    return storage.home() / "profiles"


def profile_path(name: str) -> Path:
    """The name is never the path: the file takes its plain letters, and a digest that ignores case."""
    folded = clean_name(name).casefold()
    stem = "-".join(re.findall("[a-z0-9]+", folded))[:32] or "profile"
    return folder() / f"{stem}-{hashlib.sha256(folded.encode()).hexdigest()[:10]}{_SUFFIX}"


def profile_names() -> list[str]:
    """The profiles that can be read, the last changed first."""
    names = []
    for path in sorted(folder().glob(f"[!.]*{_SUFFIX}"), key=lambda path: -path.stat().st_mtime):
        try:
            names.append(Profile(path).name)
        except ArcadeError:
            continue  # Opening it by name says what is wrong.
    return names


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


def shrunk(picture: Pixels, max_side: int) -> Pixels:
    scale = max_side / max(picture.shape[:2])
    size = [max(1, round(side * scale)) for side in picture.shape[1::-1]]
    return cv2.resize(picture, size, interpolation=cv2.INTER_AREA) if scale < 1 else picture


def to_jpeg(picture: Pixels) -> bytes:
    """A picture as profiles keep it: small, and without the original's place, date or camera."""
    stored = io.BytesIO()
    Image.fromarray(shrunk(picture, PICTURE_SIDE)).save(stored, "JPEG", quality=90)
    return stored.getvalue()


class Profile:
    def __init__(self, path: Path) -> None:
        self.path = path
        with self._transaction() as db:
            if db.execute("PRAGMA user_version").fetchone()[0] > VERSION:
                raise ArcadeError(f"{path} comes from a newer Neural Arcade. Upgrade to open it.")
            name, settings = db.execute("SELECT name, settings FROM profile").fetchone()
        self.name: str = name
        self.settings = settings_from(json.loads(settings))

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
            with closing(sqlite3.connect(scratch)) as db, db:
                db.executescript(_SCHEMA)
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

    def configure(self, **changes: Any) -> Settings:
        settings = replace(self.settings, **changes)
        with self._transaction() as db:
            db.execute("UPDATE profile SET settings = ?", (json.dumps(asdict(settings)),))
        self.settings = settings
        return settings

    def gestures(self) -> list[Gesture]:
        query = "SELECT id, name, (SELECT count(*) FROM examples WHERE class = classes.id), options FROM classes"
        with self._transaction() as db:
            rows = db.execute(f"{query} ORDER BY id").fetchall()
        return [gesture_from(Gesture(*row), json.loads(options)) for *row, options in rows]

    def add(self, pictures: Mapping[str, Iterable[bytes]]) -> None:
        """Add JPEGs to classes, which are made if need be: all of them, or none."""
        with self._transaction() as db:
            for name, jpegs in pictures.items():
                ids = dict(db.execute("SELECT name, id FROM classes"))
                if (id := ids.get(clean_name(name))) is None:
                    if len(ids) >= MAX_CLASSES:
                        raise ArcadeError(f"A profile holds at most {MAX_CLASSES} classes. Split them between two.")
                    id = db.execute("INSERT INTO classes VALUES (NULL, ?, '{}')", (clean_name(name),)).lastrowid
                db.executemany("INSERT INTO examples VALUES (NULL, ?, ?)", ((id, jpeg) for jpeg in jpegs))

    def change(self, gesture: Gesture) -> None:
        """Store a class's new name or options."""
        name = clean_name(gesture.name)
        with self._transaction() as db:
            if db.execute("SELECT 1 FROM classes WHERE name = ? AND id != ?", (name, gesture.id)).fetchone():
                raise ArcadeError(f"There is a class named {name!r} already. Choose another name.")
            options = json.dumps(gesture.options)
            db.execute("UPDATE classes SET name = ?, options = ? WHERE id = ?", (name, options, gesture.id))

    def remove_class(self, id: int) -> None:
        with self._transaction() as db:
            db.execute("DELETE FROM classes WHERE id = ?", (id,))

    def remove_examples(self, ids: Iterable[int]) -> None:
        with self._transaction() as db:
            db.executemany("DELETE FROM examples WHERE id = ?", ((id,) for id in ids))

    def example_ids(self) -> dict[str, list[int]]:
        """By class, oldest first. Classes with no examples are left out."""
        query = "SELECT name, examples.id FROM classes JOIN examples ON class = classes.id ORDER BY class, examples.id"
        ids: dict[str, list[int]] = {}
        with self._transaction() as db:
            for name, id in db.execute(query):
                ids.setdefault(name, []).append(id)
        return ids

    def jpegs(self, examples: Iterable[int]) -> list[bytes]:
        with self._transaction() as db:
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
        with self._transaction() as db:
            for example, sense, data in db.execute("SELECT * FROM vectors"):
                found.setdefault(example, {})[Sense(sense)] = None if data is None else np.frombuffer(data, "<f4")
        return found

    def store_vectors(self, vectors: Mapping[int, Vectors]) -> None:
        rows = [
            (sense.value, None if vector is None else vector.astype("<f4").tobytes(), example)
            for example, each in vectors.items()
            for sense, vector in each.items()
        ]
        with self._transaction() as db:
            db.executemany("INSERT OR REPLACE INTO vectors SELECT id, ?, ? FROM examples WHERE id = ?", rows)

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(f"{self.path.absolute().as_uri()}?mode=rw", timeout=30, uri=True)) as db, db:
                db.execute("PRAGMA foreign_keys = ON")
                db.execute("PRAGMA secure_delete = ON")  # A deleted picture is overwritten, not just forgotten.
                yield db
        except sqlite3.Error as error:
            raise ArcadeError(
                f"Cannot use the profile {self.path} ({error}). Check the disk, or move the file away to start afresh."
            ) from error
