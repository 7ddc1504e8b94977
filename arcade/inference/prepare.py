"""Fills the cache. `store` runs this in a child process."""

import shutil

import filelock

from arcade.inference import manifest
from arcade.inference.cache import Cache
from arcade.inference.child import Progress
from arcade.inference.fetch import fetch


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
            from arcade.inference.convert.recipes import convert  # Slow to import, and no download should wait for it.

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
