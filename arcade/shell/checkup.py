"""What works on this machine, and how to mend the rest."""

import os
import platform
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from importlib import metadata, util

from arcade import storage
from arcade.errors import ArcadeError
from arcade.settings import Settings

_CAMERA_WAIT_S = 6.0
_CAMERA_COUNT_S = 1.0


@dataclass(frozen=True)
class Finding:
    check: str
    ok: bool
    required: bool  # Without it, nothing plays.
    detail: str


def _python() -> str:
    return (
        f"Neural Arcade {metadata.version('neural-arcade')}, Python {platform.python_version()}, {os.cpu_count()} cores"
    )


def _home() -> str:
    try:
        storage.home().mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=storage.home()).close()
    except OSError as error:
        raise ArcadeError(f"Cannot write to {storage.home()}: {error.strerror}. Set ARCADE_HOME.") from error
    Settings.load()
    return str(storage.home())


def _opengl() -> str:
    from arcade.shell.window import Window

    with closing(Window(None, headless=True)) as window:
        advice = ". The CPU draws; a graphics driver would be quicker" if window.canvas.software else ""
        return f"{window.gl.info['GL_RENDERER']}, {window.gl.info['GL_VERSION']}{advice}"


def _display() -> str:
    from arcade.shell.window import has_display

    if not has_display():
        raise ArcadeError("None, so games run headless. Start from a desktop to play.")
    return "present"


def _sound() -> str:
    from arcade.devices.audio import NO_DEVICE, Audio

    if not Audio(0).connect():
        raise ArcadeError(NO_DEVICE)
    return "present"


def _camera() -> str:
    from arcade.devices.camera import STARTING, Camera

    with closing(Camera(Settings.load().camera_source)) as camera:
        end = time.monotonic() + _CAMERA_WAIT_S
        while camera.problem == STARTING and time.monotonic() < end:
            time.sleep(0.05)
        time.sleep(0 if camera.problem else _CAMERA_COUNT_S)
        if not (frame := camera.latest):
            raise ArcadeError(f"{camera.problem} Keys, the pen and --camera CLIP work without one.")
        return f"{frame.pixels.shape[1]}x{frame.pixels.shape[0]} at {camera.fps:.0f} fps"


def _models() -> str:
    from arcade.inference import manifest, store

    missing = [name for name in manifest.names() if not store.find(name)]
    if shipped := [name for name in missing if not manifest.entry(name).sources]:
        raise ArcadeError(f"Missing or damaged: {', '.join(shipped)}. Install Neural Arcade again.")
    if missing:
        raise ArcadeError(f"Not here yet: {', '.join(missing)}. They come on first use, or with `arcade models fetch`.")
    return f"all {len(manifest.names())} are ready"


def _devices() -> str:
    from arcade.inference import placement

    return "; ".join(placement.describe())


def _keys() -> str:
    from arcade.devices.keys import open_output

    with closing(open_output()) as output:
        return output.name


def _installed(package: str, remedy: str) -> Callable[[], str]:
    def check() -> str:
        if not util.find_spec(package):
            raise ArcadeError(remedy)
        return f"{package} {metadata.version(package)}"

    return check


_REQUIRED = {"Arcade": _python, "OpenGL": _opengl, "Files": _home}
_OPTIONAL = {
    "Display": _display,
    "Sound": _sound,
    "Camera": _camera,
    "Models": _models,
    "Inference": _devices,
    "Key output": _keys,
    "MediaPipe": _installed("mediapipe", "It has no build for this machine. Only --tracker mediapipe needs it."),
    "Training": _installed("torch", "Training and other hub detectors need the train extra: pip install '.[train]'."),
}


def findings() -> Iterator[Finding]:
    for name, check in {**_REQUIRED, **_OPTIONAL}.items():
        try:
            yield Finding(name, True, name in _REQUIRED, check())
        except (ArcadeError, ImportError) as error:
            yield Finding(name, False, name in _REQUIRED, str(error))
