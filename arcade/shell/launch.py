"""Opens the arcade, runs it, and closes everything in order, whatever ends it."""

import gc
import logging
import math
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace
from logging.handlers import RotatingFileHandler
from pathlib import Path

from PIL import Image

from arcade import storage
from arcade.devices.audio import Audio
from arcade.devices.video import VideoWriter
from arcade.errors import ArcadeError
from arcade.game import Options
from arcade.settings import Settings
from arcade.shell import catalog
from arcade.shell.cabinet import Cabinet
from arcade.shell.loop import Loop
from arcade.shell.visit import Visit
from arcade.shell.window import Window

TOUR = ("fighter", "cats", "doodle", "shapes", "wall")
_TOUR_STOP_S = 5.0
_ENDING_SIGNALS = [it for it in signal.Signals if it.name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")]


@dataclass(frozen=True)
class Display:
    size: tuple[int, int] | None = None
    fullscreen: bool = False
    headless: bool = False
    record: Path | None = None


@contextmanager
def opened(options: Options, settings: Settings, display: Display) -> Iterator[Loop]:
    """A loop with an empty cabinet. Ctrl-C, SIGTERM and a closed terminal end it as Quit does."""
    with ExitStack() as held:
        window = Window(display.size, display.fullscreen, display.headless)
        held.callback(window.close)
        cabinet = Cabinet(window, options, settings, Audio(settings.loudness, not display.headless), display.headless)
        video = VideoWriter(display.record, window.picture_size) if display.record else None
        if video:
            held.callback(video.close)
        held.callback(cabinet.close)
        for number in _ENDING_SIGNALS:
            held.callback(signal.signal, number, signal.signal(number, lambda *_: cabinet.quit()))
        loop = Loop(cabinet, video)
        held.callback(loop.cores.release)
        yield loop


def _settle(visit: Visit) -> None:
    """With nobody watching, a model that cannot load is an error, not a message on the screen."""
    for stream in visit.host.streams:
        if stream.error and not stream.ready:
            raise ArcadeError(stream.error)


def _prepare_process() -> None:
    sys.setswitchinterval(0.001)  # A lane that is busy in Python hands over to the loop within a millisecond.
    os.environ.setdefault("OPENCV_FOR_THREADS_NUM", "1")  # A frame would wait for its pool behind a model.
    gc.freeze()  # Full collections then skip all that was imported.
    with suppress(OSError):
        storage.home().mkdir(parents=True, exist_ok=True)
    log = RotatingFileHandler(
        storage.home() / "errors.log", maxBytes=10**6, backupCount=1, encoding="utf-8", delay=True
    )
    logging.raiseExceptions = False
    logging.basicConfig(handlers=[log], format="%(asctime)s %(message)s")


def play(
    entry: catalog.Entry | None,
    options: Options,
    settings: Settings,
    display: Display,
    seconds: float = math.inf,
    screenshot: Path | None = None,
    stats: Path | None = None,
) -> None:
    """Play a game, or start at the menu."""
    _prepare_process()
    with opened(options, settings, display) as loop:
        if entry:
            loop.cabinet.play(entry, stats)
        else:
            loop.cabinet.show_menu(stats=stats)
        assert loop.cabinet.visit is not None
        recorder = loop.cabinet.visit.host.recorder
        loop.run(seconds, _settle if display.headless else lambda _: None)
        if screenshot:
            with storage.replacing(screenshot) as scratch:
                Image.fromarray(loop.picture()).save(scratch, "PNG")
    if stats and recorder.error:
        raise ArcadeError(f"{recorder.error} Choose another place.")


def tour(options: Options, settings: Settings) -> Iterator[tuple[str, Path]]:
    """Record the menu and some demos with no display. Yields what each file is, and its path."""
    _prepare_process()
    video = storage.fresh_path("videos", "tour", ".mp4")
    demo = replace(options, demo=True, camera=None)
    with opened(demo, settings, Display(headless=True, record=video)) as loop:
        loop.cabinet.show_menu()
        loop.run(2)
        for id in TOUR:
            if loop.cabinet.running:
                loop.cabinet.play(catalog.find(id))
                loop.run(_TOUR_STOP_S, _settle)
                assert loop.cabinet.visit and loop.cabinet.visit.host.recorder.path
                yield f"Stats of {id}", loop.cabinet.visit.host.recorder.path
    yield "Video", video
