"""Runs as a picture: frame times, input-to-screen times and the models' rates."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from arcade.errors import ArcadeError
from arcade.stats.records import Run
from arcade.stats.summary import summarise_run

SUFFIXES = (".png", ".svg", ".pdf")
_STYLE = {
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.grid": True,
    "axes.axisbelow": True,
    "grid.alpha": 0.25,
    "legend.frameon": False,
    "font.size": 9,
}
_MOST_VECTOR_POINTS = 5000


def check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise ArcadeError(f"Cannot save a plot as {path.name}. End the name with {', '.join(SUFFIXES)}.")


@contextmanager
def figure(path: Path, size_inches: tuple[float, float]) -> Iterator[Any]:
    """A matplotlib figure in the house style, saved to `path` after the block."""
    import matplotlib
    from matplotlib.figure import Figure

    with matplotlib.rc_context(_STYLE):
        drawn = Figure(size_inches, dpi=110, layout="constrained")
        yield drawn
        drawn.savefig(path)


def write_plot(runs: Mapping[str, Run], path: Path) -> None:
    """A column for each named run, on shared scales."""
    with figure(path, (4 + 6 * len(runs), 7.5)) as drawn:
        grid = drawn.subplots(3, len(runs), sharex="col", sharey="row", squeeze=False)
        streams = sorted({request.stream for run in runs.values() for request in run.requests})
        colours = {stream: f"C{number}" for number, stream in enumerate(streams)}
        for (name, run), (frames, ages, rates) in zip(runs.items(), grid.T, strict=True):
            frames.set_title(f"{name}\n{summarise_run(run)['bottleneck']}", wrap=True, fontsize=9)
            _draw_frames(frames, run)
            _draw_streams(ages, rates, run, colours)
        for axes, label in zip(grid[:, 0], ("Frame (ms)", "Input to screen (ms)", "Results a second"), strict=True):
            axes.set_ylabel(label)
            axes.set_ylim(bottom=0)


def _draw_frames(axes: Any, run: Run) -> None:
    frames = [frame for frame in run.frames if frame.t > run.begin]
    times = [frame.t - run.begin for frame in frames]
    style = {"linewidth": 0.8, "rasterized": len(frames) > _MOST_VECTOR_POINTS}
    axes.plot(times, [frame.work_ms for frame in frames], color="0.7", label="work", **style)
    axes.plot(times, [frame.frame_ms for frame in frames], color="0.1", label="between frames", **style)
    axes.plot(times, [1000 / (frame.target_fps or math.inf) for frame in frames], "C3:", label="target", **style)
    axes.legend(loc="upper right", ncols=3)


def _draw_streams(ages: Any, rates: Any, run: Run, colours: Mapping[str, str]) -> None:
    seconds = range(int(run.end - run.begin))
    done = Counter((each.stream, math.floor(each.t - run.begin)) for each in run.requests if each.outcome == "done")
    for stream, colour in colours.items():
        shown = [each for each in run.shown if each.stream == stream and each.t > run.begin]
        points = [each.t - run.begin for each in shown], [each.age_ms for each in shown]
        ages.plot(*points, ".", color=colour, markersize=3, rasterized=len(shown) > _MOST_VECTOR_POINTS)
        rates.stairs([done[stream, second] for second in seconds], baseline=None, color=colour, label=stream)
    rates.set_xlabel("Seconds since the models were ready")
    if colours:
        rates.legend(loc="upper center", ncols=6, bbox_to_anchor=(0.5, -0.22))
