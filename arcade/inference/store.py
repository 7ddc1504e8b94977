"""Finds each network's ONNX file. What the cache lacks is fetched and converted by a child process."""

from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from arcade.errors import ArcadeError
from arcade.inference import cache, manifest
from arcade.inference.cache import Cache
from arcade.inference.child import Child, ChildError, Progress

_NICENESS = 5  # Below the game, but the player is waiting for it.


def find(name: str) -> Path | None:
    """The ONNX file of a network in the manifest, if it is on this machine and sound."""
    entry = manifest.entry(name)
    if entry.sources:
        return Cache.chosen().network(entry)
    shipped = manifest.folder() / entry.file
    return shipped if cache.sha256(cache.read(shipped)) == entry.sha256 else None


def path(name: str, progress: Progress | None = None) -> Path:
    """The ONNX file of a network in the manifest, fetched and converted first if need be."""
    if found := find(name):
        return found
    if manifest.entry(name).sources:
        _prepare(name, progress)
    if found := find(name):
        return found
    raise ArcadeError(f"The file of the network {name} is missing or damaged. Install Neural Arcade again.")


def cpu_twin(name: str) -> str:
    """The network that a CPU should run for `name`: its int8 twin if it has one, or else itself."""
    return name + manifest.INT8 if manifest.entry(name).int8_twin else name


def original(name: str, progress: Progress | None = None) -> Path:
    """The makers' own file, from which a fetched network is converted."""
    source = manifest.entry(name).sources[0]
    if found := Cache.chosen().source(source):
        return found
    _prepare(name, progress)
    return Cache.chosen().folder / source.cached_name


def _prepare(name: str, progress: Progress | None) -> None:
    """A child process keeps the heavy imports and the work off our GIL."""
    with closing(Child(progress, quiet=True, niceness=_NICENESS)) as child:
        try:
            child.start(partial(_preparer, Cache.chosen()))
            child(name)
        except ChildError as error:
            raise ArcadeError(f"Preparing the network {name} was cut short. Try again.") from error


def _preparer(target: Cache, progress: Progress) -> Callable[[str], None]:
    from arcade.inference.prepare import prepare

    def prepare_by_name(name: str) -> None:
        try:
            prepare(manifest.entry(name), target, progress)
        except OSError as error:
            raise ArcadeError(
                f"{target.folder} lacks a sound copy of the network {name}, and cannot be written ({error.strerror}). "
                "Set ARCADE_MODELS to a writable folder, or to one that `arcade models fetch` has filled."
            ) from error

    return prepare_by_name
