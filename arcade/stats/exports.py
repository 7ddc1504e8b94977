"""A run as CSV for a spreadsheet, and as a trace for Perfetto."""

import csv
import json
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

from arcade.stats.records import Ended, Run

_FRAME_COLUMNS = ("frame_ms", "work_ms", "target_fps", "render_scale", "share")
_REQUEST_COLUMNS = ("stream", "id", "outcome", "lane", "device", "batch", "queue_ms", "compute_ms", "age_ms")


def write_csv(run: Run, path: Path) -> None:
    """A row for each frame and each request, in order of time. The `kind` column tells them apart."""
    rows: list[dict[str, Any]] = [{"kind": "frame", **frame._asdict(), "late": int(frame.late)} for frame in run.frames]
    ages_ms = {shown.id: shown.age_ms for shown in run.shown}
    for request in run.requests:
        rows.append(
            {
                "kind": "request",
                **request._asdict(),
                "stream": _as_text(request.stream),
                "lane": _as_text(request.lane),
                "device": _as_text(request.device),
                "late": int(request.overdue or request.outcome == "late"),
                "queue_ms": round(request.queue_ms, 3),
                "compute_ms": round(request.compute_ms, 3) if request.batch else "",
                "age_ms": ages_ms.get(request.id, ""),
            }
        )
    with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
        columns = ("kind", "t", "loading", "late", *_FRAME_COLUMNS, *_REQUEST_COLUMNS)
        writer = csv.DictWriter(file, columns, extrasaction="ignore")
        writer.writeheader()
        for row in sorted(rows, key=lambda row: row["t"]):
            writer.writerow(row | {"loading": int(row["t"] <= run.begin)})


def _as_text(name: str) -> str:
    """Keeps a spreadsheet from running a name as a formula."""
    return f"'{name}" if name.startswith(("=", "+", "-", "@", "\t", "\r")) else name


def write_trace(run: Run, path: Path) -> None:
    """The Trace Event format: a track for the frames, one for each lane, and one for the dropped requests."""
    tracks: dict[str, int] = {}
    events = [
        {**event, "pid": 1, "tid": tracks.setdefault(track, len(tracks) + 1)} for track, event in _track_events(run)
    ]
    names = [{"ph": "M", "name": "process_name", "pid": 1, "args": {"name": run.game}}] + [
        {"ph": "M", "name": "thread_name", "pid": 1, "tid": tid, "args": {"name": track}}
        for track, tid in tracks.items()
    ]
    path.write_text(json.dumps({"displayTimeUnit": "ms", "traceEvents": names + events}), encoding="utf-8")


def _track_events(run: Run) -> Iterator[tuple[str, dict[str, Any]]]:
    governed = None
    for before, frame in pairwise(run.frames):
        name = "loading" if frame.t <= run.begin else "late frame" if frame.late else "frame"
        yield "frames", _slice(name, before.t, frame.t, {"work_ms": frame.work_ms})
        if governed != (governed := {"render_scale": frame.render_scale, "share": frame.share}):
            yield "frames", {"ph": "C", "name": "governor", "ts": _microseconds(frame.t), "args": governed}
    ages_ms = {shown.id: shown.age_ms for shown in run.shown}
    runs: dict[tuple[str, float], list[Ended]] = {}
    for request in run.requests:
        if request.lane:
            runs.setdefault((request.lane, request.started), []).append(request)
        else:
            name = f"{request.stream} {request.outcome}"
            yield "dropped", {"ph": "i", "s": "t", "name": name, "ts": _microseconds(request.t)}
    for (lane, started), requests in runs.items():
        first = requests[0]
        details = {
            "device": first.device,
            "batch": max(request.batch for request in requests),
            "outcomes": [request.outcome for request in requests],
            "queue_ms": round(first.queue_ms, 3),
            "age_ms": ages_ms.get(first.id),
        }
        yield f"{lane} lane", _slice(first.stream, started, first.t, details)


def _slice(name: str, start: float, end: float, details: dict[str, Any]) -> dict[str, Any]:
    start_us = _microseconds(start)
    return {"ph": "X", "name": name, "ts": start_us, "dur": _microseconds(end) - start_us, "args": details}


def _microseconds(seconds: float) -> int:
    return round(seconds * 1e6)
