"""The folder of fetched and converted networks. A file counts only while its content fits its name."""

import hashlib
import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import platformdirs

from arcade import storage
from arcade.inference.manifest import Entry, Source


@dataclass(frozen=True)
class Cache:
    folder: Path

    @classmethod
    def chosen(cls) -> Self:
        """The folder that ARCADE_MODELS names, or else the user's cache folder."""
        default = platformdirs.user_cache_path(storage.APP_NAME, appauthor=False) / "models"
        return cls(Path(os.environ.get("ARCADE_MODELS") or default).expanduser().absolute())

    def source(self, source: Source) -> Path | None:
        """The fetched file, if it is here and sound."""
        path = self.folder / source.cached_name
        return path if sha256(read(path)) == source.sha256 else None

    def network(self, entry: Entry) -> Path | None:
        """The converted network, if it is here and sound."""
        candidates = self.folder.glob(f"{_stem(entry)}-*.onnx")
        return next((path for path in candidates if path.name == _name(entry, read(path))), None)

    def add_source(self, source: Source, data: bytes) -> None:
        storage.write_bytes(self.folder / source.cached_name, data)

    def add_network(self, entry: Entry, data: bytes) -> None:
        storage.write_bytes(self.folder / _name(entry, data), data)


def read(path: Path) -> bytes:
    """A file's content; empty if it cannot be read, which no checksum accepts."""
    try:
        return path.read_bytes()
    except OSError:
        return b""


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _stem(entry: Entry) -> str:
    return f"{entry.name}-r{entry.revision}"


def _name(entry: Entry, data: bytes) -> str:
    return f"{_stem(entry)}-{zlib.crc32(data):08x}.onnx"
