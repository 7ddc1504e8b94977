"""The drawing pad's files, read and written off the frame loop: the kept page, and sketches dropped on the window."""

from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path

import numpy as np
import orjson

from arcade import storage
from arcade.errors import ArcadeError
from arcade.game import Host
from arcade.gfx.geometry import Rect
from arcade.perception.doodles.trace import trace
from arcade.perception.sketches import read_sketch
from arcade.perception.strokes import Drawing, from_lists, holds_json, read_doodles

VERSION = 1
MAX_DROPPED_STROKES = 600
MAX_DROPPED_POINTS = 100_000


class PageKeeper:
    """Strokes are stored from the paper's top left, in shares of its width."""

    def __init__(self, host: Host, paper: Rect) -> None:
        self._host = host
        self._paper = paper
        self._worker = ThreadPoolExecutor(1)
        self._file: Path | None = None
        self._saving: Future[None] | None = None
        self._failing = False

    def open(self, name: str | None) -> Drawing:
        """The page of this name, which is kept from now on. One that cannot be read is never written over."""
        if self._saving:
            wait([self._saving])
        self._file = None
        if name and not self._host.options.demo:
            with self._host.reporting("The last drawing is not back"):
                file = storage.home() / "pads" / f"{name}.json"
                strokes, self._file = self._read(file), file
                return strokes
        return []

    def keep(self, strokes: Drawing) -> None:
        if self._file:
            if self._saving:
                self._saving.cancel()  # On a slow disk, only the newest page waits its turn.
            self._saving = self._worker.submit(self._write, self._file, strokes)

    def update(self) -> None:
        """Says so once if the page cannot be written. Each later change tries again."""
        if self._saving and self._saving.done():
            saving, self._saving = self._saving, None
            if not self._failing:
                with self._host.reporting("The drawing is not kept for next time"):
                    saving.result()
            self._failing = saving.exception() is not None

    def close(self) -> None:
        """Waits until the page is written."""
        self._worker.shutdown()

    def _write(self, file: Path, strokes: Drawing) -> None:
        """`storage.save_json` would hold the GIL for several frames over a full page."""
        shares = [((stroke - self._paper[:2]) / self._paper.w).round(5).T.tolist() for stroke in strokes]
        storage.write_bytes(file, orjson.dumps({"version": VERSION, "strokes": shares}))

    def _read(self, file: Path) -> Drawing:
        try:
            shares = from_lists(storage.load_json(file, VERSION).get("strokes", []))
        except ValueError as error:
            raise ArcadeError(f"{file} is damaged: {error}. Move it away to start afresh.") from error
        return [(stroke * self._paper.w + self._paper[:2]).astype(np.float32) for stroke in shares]


def read_dropped(path: Path) -> Future[Drawing]:
    """The strokes in a picture, or the first drawing of an ndjson file."""
    worker = ThreadPoolExecutor(1)
    reading = worker.submit(_strokes_in, path)
    worker.shutdown(wait=False)
    return reading


def _strokes_in(path: Path) -> Drawing:
    drawing = next(read_doodles(path)).drawing if holds_json(path) else trace(read_sketch(path))
    if not drawing:
        raise ArcadeError(f"{path.name} has no drawing on it.")
    if len(drawing) > MAX_DROPPED_STROKES or sum(map(len, drawing)) > MAX_DROPPED_POINTS:
        raise ArcadeError(f"{path.name} is too busy to be a sketch. Drop in a line drawing on plain paper.")
    return drawing
