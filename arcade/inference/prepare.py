"""The child process that fills the cache: `python -m arcade.inference.prepare NAME FOLDER`.

It prints JSON lines for `store`: ["progress", text, fraction], and ["error", message] if it fails.
"""

import json
import os
import shutil
import sys
from pathlib import Path

import filelock

from arcade.errors import ArcadeError
from arcade.inference import manifest
from arcade.inference.cache import Cache
from arcade.inference.convert.recipes import convert
from arcade.inference.fetch import fetch
from arcade.inference.store import Progress

_NICENESS = 5


def prepare(entry: manifest.Entry, cache: Cache, progress: Progress) -> None:
    """Fetch the sources that are missing or damaged, then convert them unless that is done."""
    cache.folder.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(cache.folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except filelock.Timeout:
        progress("Waiting for another download", None)
        lock.acquire()
    try:
        _sweep(cache)
        for source in entry.sources:
            if not cache.source(source):
                fetch(source, cache, progress)
        if not cache.network(entry):
            progress(f"Converting: {entry.title}", None)
            files = [(cache.folder / source.cached_name).read_bytes() for source in entry.sources]
            cache.add_network(entry, convert(entry.name, *files))
    finally:
        lock.release()


def _sweep(cache: Cache) -> None:
    """Remove what an interrupted run left. Only the holder of the lock may do so."""
    for leftover in cache.folder.glob(".partial-*"):
        if leftover.is_dir():
            shutil.rmtree(leftover, ignore_errors=True)
        else:
            leftover.unlink()


def _say(*message: object) -> None:
    print(f"\n{json.dumps(message)}", flush=True)  # A library may have left a line unfinished.


def main(name: str, folder: str) -> int:
    if sys.platform != "win32":
        os.nice(_NICENESS)
    try:
        prepare(manifest.entry(name), Cache(Path(folder)), lambda text, fraction: _say("progress", text, fraction))
    except ArcadeError as error:
        _say("error", str(error))
    except OSError as error:
        _say(
            "error",
            f"{folder} lacks a sound copy of the network {name}, and cannot be written ({error.strerror}). "
            "Set ARCADE_MODELS to a writable folder, or to one that `arcade models fetch` has filled.",
        )
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
