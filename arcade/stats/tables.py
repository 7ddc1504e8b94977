"""Summaries as tables for a terminal."""

from collections.abc import Iterable, Iterator, Mapping

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from arcade.stats.records import OUTCOMES
from arcade.stats.summary import Summary

_RANKS = ("p50", "p95", "p99", "max")
_STREAM_TIMES = {"queue_ms": "queue", "compute_ms": "compute", "age_ms": "input to screen"}


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Table:
    """A name and then figures in each row. Nothing in it is read as markup."""
    made = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for number, heading in enumerate(headings):
        made.add_column(Text(heading), justify="right" if number else "left", overflow="fold")
    for row in rows:
        made.add_row(*map(Text, row))
    return made


def one_run(summary: Summary) -> Iterator[RenderableType]:
    frames, streams = summary["frames"], summary["streams"]
    yield Text(
        f"{summary['game']}: {summary['seconds']:.1f} s at {frames['fps']:.1f} fps of {frames['target_fps']:g}, "
        f"1% low {frames['low_1_percent_fps']:.1f} fps, {frames['late']} of {frames['count']} frames late",
        style="bold",
    )
    times = {"between frames": frames["frame_ms"], "frame work": frames["work_ms"]}
    times |= {f"{name} {label}": each[key] for name, each in streams.items() for key, label in _STREAM_TIMES.items()}
    if summary["loading"]["frames"]:
        times[f"frames while loading ({summary['loading']['seconds']:.1f} s)"] = summary["loading"]["frame_ms"]
    yield table(
        ("Milliseconds", *_RANKS),
        ((name, *(f"{ms[rank]:.1f}" if ms["max"] else "-" for rank in _RANKS)) for name, ms in times.items()),
    )
    if streams:
        headings = ("Stream", "device", "Hz", "asked", "batch", "busy", *OUTCOMES)
        yield table(headings, (_stream_row(name, stream) for name, stream in streams.items()))
    yield Text("\n".join(_notes(summary)))
    yield Text("The 1% low is the frame rate over the slowest hundredth of the frames.", style="dim")


def two_runs(summaries: Mapping[str, Summary]) -> Iterator[RenderableType]:
    first, second = (dict(_figures(summary)) for summary in summaries.values())
    rows = []
    for name in first | second:
        a, b = first.get(name), second.get(name)
        change = f"{b / a - 1:+.0%}" if a and b is not None else ""
        rows.append((name, *("-" if value is None else f"{value:.1f}" for value in (a, b)), change))
    yield table(("", *summaries, "change"), rows)
    for name, summary in summaries.items():
        yield Text(f"{name}: {' '.join(_notes(summary))}")


def _stream_row(name: str, stream: Summary) -> tuple[str, ...]:
    asked = f"{stream['target_hz']:g}" if stream["target_hz"] else "-"
    figures = f"{stream['hz']:.1f}", asked, f"{stream['batch_mean']:.1f}", f"{stream['busy']:.0%}"
    return name, stream["device"], *figures, *(str(stream[outcome]) for outcome in OUTCOMES)


def _notes(summary: Summary) -> Iterator[str]:
    yield summary["bottleneck"]
    for name, stream in summary["streams"].items():
        if stream["error"] and stream["error"] not in summary["bottleneck"]:
            yield f"The last fault of {name}: {stream['error']}"
    if not summary["complete"]:
        yield "The recording stops short: the game is still running, was killed, or ran out of room."


def _figures(summary: Summary) -> Iterator[tuple[str, float]]:
    frames = summary["frames"]
    yield "fps", frames["fps"]
    yield "1% low fps", frames["low_1_percent_fps"]
    yield "frame p50 ms", frames["frame_ms"]["p50"]
    yield "frame p99 ms", frames["frame_ms"]["p99"]
    yield "frame work p50 ms", frames["work_ms"]["p50"]
    yield "late frames %", 100 * frames["late"] / max(frames["count"], 1)
    for name, stream in summary["streams"].items():
        yield f"{name} Hz", stream["hz"]
        for key, rank in (("compute_ms", "p50"), ("age_ms", "p95"), ("age_ms", "p99")):
            if stream[key]["max"]:
                yield f"{name} {_STREAM_TIMES[key]} {rank} ms", stream[key][rank]
