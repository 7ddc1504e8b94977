"""The menu's start and idle cost, and each game's frame rate, pose rate and memory, through the real command."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from arcade.bench import scene
from arcade.bench.measure import Options, Row
from arcade.bench.runner import last_line
from arcade.errors import ArcadeError
from arcade.shell import catalog
from arcade.stats.runfile import read_run
from arcade.stats.summary import summarise

VARIANTS = ("fighter", "--fps", "30"), ("fighter", "--fps", "120"), ("wall", "--size", "1920x1080")
SETTLE_S = 3.0  # For the menu to come to rest, or the governor to find its scale.
_MEMORY_EVERY_S = 0.5


def run(options: Options) -> Iterator[Row]:
    yield from menu(options.seconds)
    clip = scene.clip(options)
    faults = []
    for id, *flags in (*([entry.id] for entry in catalog.BUILT_IN), *VARIANTS):
        try:
            yield from demo(id, clip, options.seconds, *flags)
        except ArcadeError as error:
            faults.append(str(error))
    if faults:
        raise ArcadeError(" ".join(faults))


def menu(seconds: float) -> Iterator[Row]:
    starts_s = []
    for _ in range(3):
        start = time.perf_counter()
        with _playing("menu", 0, "--camera", "none"):
            pass
        starts_s.append(time.perf_counter() - start)
    yield Row("menu: start, draw and quit", "s", statistics.median(starts_s))
    with _playing("menu", SETTLE_S + seconds, "--camera", "none") as (process, _):
        time.sleep(SETTLE_S)
        idle = process.cpu_percent(seconds)
    yield Row("menu: idle", "% of a core", idle)


def demo(id: str, clip: Path, seconds: float, *flags: str) -> Iterator[Row]:
    """With flags, the governor is given time to settle, and its render scale takes the place of the memory."""
    name, settle_s = " ".join([id, *flags]), min(SETTLE_S, seconds) if flags else 0
    with _playing(id, settle_s + seconds, "--demo", "--camera", str(clip), *flags) as (process, stats):
        peak_mb = _peak_mb(process)
        played = None if process.returncode else read_run(stats)
    assert played
    summary = summarise(played, played.begin + settle_s, played.end)
    frames = summary["frames"]
    yield Row(f"{name}: frame rate", "fps", frames["fps"], higher_is_better=True)
    yield Row(f"{name}: frame time, p99", "ms", frames["frame_ms"]["p99"])
    if pose := summary["streams"].get("pose"):
        yield Row(f"{name}: pose rate", "Hz", pose["hz"], higher_is_better=True)
    if flags or frames["render_scale"] < 1:
        yield Row(f"{name}: render scale", "%", 100 * frames["render_scale"], higher_is_better=True)
    if not flags:
        yield Row(f"{name}: peak memory, child processes included", "MB", peak_mb)


@contextmanager
def _playing(id: str, seconds: float, *flags: str) -> Iterator[tuple[psutil.Popen, Path]]:
    """`arcade play` in a home of its own, so that the user's settings and scores play no part."""
    with tempfile.TemporaryDirectory() as home, tempfile.TemporaryFile() as log:
        stats = Path(home, "run.jsonl")
        command = [sys.executable, "-P", "-m", "arcade", "play", id, "--headless", "--device", "cpu", *flags]
        command += ["--seconds", str(seconds), *(() if id == "menu" else ("--stats", str(stats)))]
        environment = os.environ | {"ARCADE_HOME": home}
        with psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=log, env=environment) as process:
            yield process, stats
            if process.wait():
                raise ArcadeError(f"`arcade play {id}` failed. {last_line(log)}")


def _peak_mb(process: psutil.Popen) -> float:
    """Waits for the process to end."""
    peak = 0
    while True:
        with suppress(psutil.Error):
            peak = max(peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True))))
        with suppress(psutil.TimeoutExpired):
            process.wait(_MEMORY_EVERY_S)
            return peak / 1e6
