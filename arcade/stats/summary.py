"""Rates, counts and percentiles of a run."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean
from typing import Any

from arcade.stats.bottleneck import name_bottleneck
from arcade.stats.records import LOOP_LANE, OUTCOMES, Ended, Frame, Run
from arcade.stats.runfile import read_run

Summary = dict[str, Any]


def percentiles(values_ms: Iterable[float]) -> dict[str, float]:
    """Nearest-rank percentiles, so each is a time that occurred. All are 0 when there are no values."""
    ordered = sorted(values_ms) or [0.0]
    ranks = {"p50": 50, "p95": 95, "p99": 99, "max": 100}
    return {name: round(ordered[math.ceil(len(ordered) * rank / 100) - 1], 3) for name, rank in ranks.items()}


def summarise_file(path: Path) -> Summary:
    return summarise_run(read_run(path))


def summarise_run(run: Run) -> Summary:
    """The summary of everything after loading, with the loading frames apart."""
    loading_ms = [frame.frame_ms for frame in run.frames if frame.t <= run.begin]
    return {
        **summarise(run, run.begin, run.end),
        "loading": {"seconds": round(run.begin, 3), "frames": len(loading_ms), "frame_ms": percentiles(loading_ms)},
        "complete": run.complete,
    }


def summarise(run: Run, start: float, end: float) -> Summary:
    """The summary of what ended after `start`, with rates taken over `start` to `end`."""
    seconds = max(end - start, 0.0)
    targets_hz = {target.stream: 0.0 for target in run.targets}
    targets_hz |= {target.stream: target.hz for target in run.targets if target.hz}
    requests: dict[str, list[Ended]] = defaultdict(list, {name: [] for name in targets_hz})
    ages_ms: dict[str, list[float]] = defaultdict(list)
    for request in run.requests:
        if request.t > start:
            requests[request.stream].append(request)
    for shown in run.shown:
        if shown.t > start:
            ages_ms[shown.stream].append(shown.age_ms)
    faults = {fault.stream: fault.message for fault in run.faults}
    frames = _frames([frame for frame in run.frames if frame.t > start], run.target_fps)
    streams = {
        name: {
            "target_hz": targets_hz.get(name, 0.0),
            **_stream(ended, seconds),
            "age_ms": percentiles(ages_ms[name]),
            "error": faults.get(name),
        }
        for name, ended in requests.items()
    }
    return {
        "game": run.game,
        "seconds": round(seconds, 3),
        "frames": frames,
        "streams": streams,
        "bottleneck": name_bottleneck(frames, streams),
    }


def _rate(count: float, seconds: float) -> float:
    return round(count / seconds, 2) if seconds > 0 else 0.0


def _frames(frames: list[Frame], target_fps: float) -> Summary:
    times_ms = sorted(frame.frame_ms for frame in frames)
    slowest_ms = times_ms[-math.ceil(len(times_ms) / 100) :]
    return {
        "target_fps": frames[-1].target_fps if frames else target_fps,
        "fps": _rate(len(frames), sum(times_ms) / 1000),
        "low_1_percent_fps": _rate(len(slowest_ms), sum(slowest_ms) / 1000),
        "count": len(frames),
        "late": sum(frame.late for frame in frames),
        "frame_ms": percentiles(times_ms),
        "work_ms": percentiles(frame.work_ms for frame in frames),
        "render_scale": frames[-1].render_scale if frames else 1.0,
        "share": frames[-1].share if frames else 1.0,
    }


def _stream(requests: list[Ended], seconds: float) -> Summary:
    outcomes = Counter(request.outcome for request in requests)
    done = [request for request in requests if request.outcome == "done"]
    runs = {(request.lane, request.started): request for request in done if request.batch}.values()
    return {
        "device": done[-1].device if done else "cpu",
        "hz": _rate(len(done), seconds),
        "submitted_hz": _rate(len(requests), seconds),
        "batch_mean": round(fmean(run.batch for run in runs), 2) if runs else 0.0,
        "busy": _rate(sum(run.compute_ms for run in runs) / 1000, seconds),
        "in_loop": _rate(sum(run.compute_ms for run in runs if run.lane == LOOP_LANE) / 1000, seconds),
        "submitted": len(requests),
        **{outcome: outcomes[outcome] for outcome in OUTCOMES},
        "overdue": sum(request.overdue for request in done),
        "shared": sum(not request.batch for request in done),
        "queue_ms": percentiles(request.queue_ms for request in done),
        "compute_ms": percentiles(request.compute_ms for request in done if request.batch),
    }
