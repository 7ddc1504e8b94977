"""Streams a data file that may be compressed."""

import gzip
import io
import json
import lzma
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from arcade.errors import ArcadeError

MAX_LINE_CHARS = 8_000_000
_OPENERS: dict[str, Any] = {".gz": gzip.open, ".xz": lzma.open}


def plain_name(path: Path) -> Path:
    """The path without its .gz or .xz."""
    return path.with_suffix("") if path.suffix.lower() in _OPENERS else path


@contextmanager
def open_bytes(path: Path) -> Iterator[io.BufferedReader]:
    """Stream a plain, .gz or .xz file. Faults in reading it become messages that name it."""
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rb") as stream:
            yield stream
    except UnicodeError as error:
        raise ArcadeError(f"{path} is not UTF-8 text. Save it as UTF-8.") from error
    except (OSError, EOFError, lzma.LZMAError, zlib.error) as error:
        raise ArcadeError(f"Cannot read {path}: {getattr(error, 'strerror', None) or error}.") from error


def read_lines(path: Path) -> Iterator[str]:
    """`open_bytes`, as lines of a bounded length in the Unicode encoding that its first bytes show."""
    with open_bytes(path) as stream, io.TextIOWrapper(stream, json.detect_encoding(stream.peek(4)[:4])) as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE_CHARS), ""), 1):
            if len(line) >= MAX_LINE_CHARS:
                raise ArcadeError(f"{path}, line {number}: longer than {MAX_LINE_CHARS:,} characters. Remove it.")
            yield line
