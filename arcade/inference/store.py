"""Finds each network's ONNX file. What the cache lacks is fetched and converted by a child process."""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from arcade.errors import ArcadeError
from arcade.inference import cache, manifest
from arcade.inference.cache import Cache

Progress = Callable[[str, float | None], None]
"""Is told what is happening, and how much of that step is done (0..1) where that is known."""

_LOW_PRIORITY_ON_WINDOWS = getattr(subprocess, "BELOW_NORMAL_PRIORITY_CLASS", 0)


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
    """Run `arcade.inference.prepare`, which keeps its heavy imports and its work off our GIL."""
    command = [sys.executable, "-P", "-m", "arcade.inference.prepare", name, str(Cache.chosen().folder)]
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        creationflags=_LOW_PRIORITY_ON_WINDOWS,
    ) as child:
        failure = f"Preparing the network {name} was cut short. Try again."
        try:
            for line in child.stdout or ():
                match json.loads(line) if line.startswith('["') else None:
                    case ["progress", text, fraction] if progress:
                        progress(text, fraction)
                    case ["error", message]:
                        failure = message
                    case None if line.strip():
                        failure = f"Cannot prepare the network {name} ({line.strip()}). Try again."
        except BaseException:
            child.kill()
            raise
    if child.returncode:
        raise ArcadeError(failure)
