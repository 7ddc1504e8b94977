"""What ten times the usual clip, drawing, profile and stats file costs, through the commands."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from PIL import Image

from arcade.bench.measure import Options, Row
from arcade.bench.runner import last_line
from arcade.devices.video import VideoWriter
from arcade.errors import ArcadeError
from arcade.perception import dancer
from arcade.perception.strokes import ndjson_line
from arcade.stats.records import Ended, Frame, Shown
from arcade.stats.runfile import header_line, records_line

Maker = Callable[[Path, int], None]
"""Writes an input of that many times the usual size."""


def _clip(path: Path, times: int) -> None:
    video = VideoWriter(path, (320, 240), live=False)
    for frame in range(90 * times):
        video.write(frame / 30, dancer.picture(frame / 30, 240))
    video.close()


def _drawing(path: Path, times: int) -> None:
    turn = np.linspace(0, 2 * np.pi, 2000 * times)
    ring = 500 + 400 * np.c_[np.cos(turn), np.sin(turn)] + np.random.default_rng(0).normal(0, 1, (len(turn), 2))
    path.write_text(ndjson_line(np.split(ring.astype(np.float32), 10), "circle", True), encoding="utf-8")


def _examples(path: Path, times: int) -> None:
    for people in (1, 2):
        (folder := path / str(people)).mkdir(parents=True)
        for number in range(15 * times):
            Image.fromarray(dancer.picture(number / 7, 240, people)).save(folder / f"{number}.jpg")


def _stats(path: Path, times: int) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.write(header_line("bench", 60))
        for number, t in enumerate(np.arange(0, 120 * times, 1 / 60).tolist()):
            ended = Ended(t, number, "pose", "done", t - 0.02, t - 0.015, t - 0.01, False, "urgent", "cpu", 1)
            file.write(records_line([Frame(t, 16.667, 7.25, 60), ended, Shown(t, number, "pose", 20.0)], 0))


CASES: tuple[tuple[str, str, Maker, str], ...] = (
    ("a clip of 3 s", "clip.mp4", _clip, "pose --device cpu"),
    ("a drawing of 2,000 points", "drawing.ndjson", _drawing, "snap"),
    ("30 examples", "examples", _examples, "teach learn bench"),
    ("a run of 2 minutes", "run.jsonl", _stats, "stats"),
)


def run(options: Options) -> Iterator[Row]:
    for usual, name, make, command in CASES:
        small_s, large_s = (_seconds(name, make, command, times) for times in (1, 10))
        yield Row(f"Ten times {usual}", "x the time", large_s / small_s)


def _seconds(name: str, make: Maker, command: str, times: int) -> float:
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as log:
        make(path := Path(home, name), times)
        arguments, start = [sys.executable, "-P", "-m", "arcade", *command.split(), str(path)], time.perf_counter()
        if subprocess.call(arguments, stdout=subprocess.DEVNULL, stderr=log, env=os.environ | {"ARCADE_HOME": home}):
            raise ArcadeError(last_line(log))
        return time.perf_counter() - start
