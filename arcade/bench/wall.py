"""Four models at once: on the scheduler, called in the game loop, and on a free-running thread each."""

import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import psutil

from arcade import game
from arcade.bench import scene
from arcade.bench.measure import Options, Row
from arcade.bench.thread_each import ThreadEach
from arcade.devices.input import Input
from arcade.games.wall.game import LOADS, Wall
from arcade.games.wall.readouts import demand
from arcade.settings import Settings
from arcade.shell import catalog, launch
from arcade.stats.records import Run
from arcade.stats.runfile import read_run
from arcade.stats.summary import Summary, summarise

IN_LOOP, THREADS = "models called in the loop", "a free-running thread a model"
ROUNDS = 2
WARM_UP_S = 1.0


def _in_loop(host: game.Host) -> Wall:
    """The same models at the same rates."""
    host.scheduler.enabled = False
    return Wall(host)


def _on_threads(host: game.Host) -> Wall:
    host.scheduler = ThreadEach(host.recorder, host.options.fps)
    return Wall(host)


@dataclass
class _Strain:
    """What the stats do not hold, as they count by model and not by stream."""

    longest_wait_s: float = 0.0
    least_hz: float = 0.0
    memory_mb: list[float] = field(default_factory=list)


class _Overloaded(Wall):
    def __init__(self, host: game.Host, strain: _Strain) -> None:
        super().__init__(host)
        self.exhibits.set_load(max(LOADS))
        self._strain = strain
        self._answered_at: dict[object, float] = {}
        self._ticks = 0

    def update(self, input: Input) -> None:
        super().update(input)
        self._ticks += 1
        if self._ticks % 10 == 0 and self.host.scheduler.ready:
            strain, now = self._strain, time.perf_counter()
            for stream in self.exhibits.extras:
                strain.longest_wait_s = max(strain.longest_wait_s, now - self._answered_at.setdefault(stream, now))
                if stream.take():
                    self._answered_at[stream] = now
            strain.least_hz = min(feed.hz for feed in self.exhibits.feeds)
            strain.memory_mb.append(psutil.Process().memory_info().rss / 1e6)


def run(options: Options) -> Iterator[Row]:
    clip = scene.clip(options)
    makers: dict[str, Callable[[game.Host], Wall]] = {"ours": Wall, IN_LOOP: _in_loop, THREADS: _on_threads}
    runs: dict[str, list[Run]] = {name: [] for name in makers}
    for _ in range(ROUNDS):
        for name, make in makers.items():
            runs[name].append(_play(make, clip, options.seconds))
    figures = {name: _figures(_pooled(each)) for name, each in runs.items()}
    for (case, unit), ours in figures["ours"].items():
        for peer in (IN_LOOP, THREADS):
            yield Row(case, unit, ours, figures[peer][case, unit], peer, higher_is_better=unit != "ms")

    strain = _Strain()
    overloaded = _pooled([_play(lambda host: _Overloaded(host, strain), clip, 3 * options.seconds)])
    yield Row(f"Overloaded with {max(LOADS)} more streams: work asked", "x the machine", demand(overloaded))
    for (case, unit), value in list(_figures(overloaded).items())[:4]:
        yield Row(f"Overloaded: {case[0].lower()}{case[1:]}", unit, value)
    yield Row("Overloaded: the slowest of the four tiles", "Hz", strain.least_hz)
    yield Row("Overloaded: the longest that an extra stream waits", "s", strain.longest_wait_s)
    late_mb = strain.memory_mb[len(strain.memory_mb) // 2 :]
    yield Row("Overloaded: memory gained in the second half", "MB", late_mb[-1] - late_mb[0])


def _play(make: Callable[[game.Host], Wall], clip: Path, seconds: float) -> Run:
    class Variant(catalog.Entry):
        def load(self) -> Any:
            return make

    options, display = game.Options(clip, device="cpu", demo=True), launch.Display(headless=True)
    with tempfile.TemporaryDirectory() as folder:
        stats = Path(folder, "run.jsonl")
        launch.play(Variant("wall", "Wall", ""), options, Settings(), display, WARM_UP_S + seconds, stats=stats)
        return read_run(stats)


def _pooled(runs: list[Run]) -> Summary:
    """One summary of all that these runs did after warming up."""
    pool, seconds = Run("wall", runs[0].target_fps, targets=runs[0].targets), 0.0
    for each in runs:
        start, end = each.begin + WARM_UP_S, each.frames[-1].t
        pool.frames += [it for it in each.frames if it.t > start]
        pool.requests += [it for it in each.requests if start < it.t <= end]
        pool.shown += [it for it in each.shown if it.t > start]
        seconds += end - start
    return summarise(pool, 0, seconds)


def _figures(summary: Summary) -> dict[tuple[str, str], float]:
    frames, streams = summary["frames"], summary["streams"]
    return {
        ("Frame rate", "fps"): frames["fps"],
        ("Frame time, p99", "ms"): frames["frame_ms"]["p99"],
        ("Pose rate", "Hz"): streams["pose"]["hz"],
        ("Pose, input to screen, p95", "ms"): streams["pose"]["age_ms"]["p95"],
        ("Pose, input to screen, p99", "ms"): streams["pose"]["age_ms"]["p99"],
        ("The slowest of the other three models", "Hz"): min(
            it["hz"] for name, it in streams.items() if name != "pose"
        ),
    }
