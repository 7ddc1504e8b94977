"""The last second and a half, a row a lane: every frame, every run and every dropped request."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import compress

import numpy as np

from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, clamp, mix, rgb
from arcade.stats.recorder import Recorder
from arcade.stats.records import LOOP_LANE, Ended, Frame
from arcade.ui import theme

SPAN_S = 1.5
_SHOWN = 0.97  # Of the span. The rest is the gap ahead of the playhead.
ROWS = ("Game loop", "Urgent lane", "Shared lane", "Dropped")
_LABEL_W = 78
_ROW_GAP = 4
_DROP_GRAIN_S = 0.008  # Drops closer than this would land on the same pixels.
_ON_TIME, LATE = mix(theme.LINE, theme.VIOLET, 0.6), rgb("#ff5348")
_CORNERS_X, _CORNERS_Y = [0, 1, 0, 1, 1, 0], [2, 2, 3, 2, 3, 3]


@dataclass(frozen=True, slots=True)
class Bar:
    start: float
    end: float
    top: float
    bottom: float
    colour: Colour
    record: Frame | Ended

    @property
    def caption(self) -> str:
        record = self.record
        if isinstance(record, Frame):
            return f"{'Late frame' if record.late else 'Frame'}: {record.frame_ms:.1f} ms, {record.work_ms:.1f} of work"
        if not record.lane:
            return f"{record.stream}: {record.outcome} after {record.queue_ms:.0f} ms in the queue"
        batch = f"a batch of {record.batch}" if record.batch > 1 else "alone"
        return (
            f"{record.stream}: waited {record.queue_ms:.1f} ms, "
            f"ran {record.compute_ms:.1f} ms on the {record.device.upper()}, {batch}"
        )


class Timeline:
    """Bars stay where they are drawn while a playhead sweeps over them, so they can be read at full speed."""

    def __init__(self, recorder: Recorder, rect: Rect, colours: Mapping[str, Colour]) -> None:
        self.rect = rect
        self.held = False
        self.bars: list[Bar] = []
        self._now = 0.0
        self._recorder = recorder
        self._colours = colours
        self._plot = Rect(rect.x + _LABEL_W, rect.y, rect.w - _LABEL_W, rect.h)
        self._rows = self._plot.grid(1, len(ROWS), _ROW_GAP)
        self._drop_strips = dict(zip(colours, self._rows[3].inset(1).grid(1, len(colours), 1), strict=True))
        self._frames_read = self._requests_read = 0.0
        self._last_drop: dict[str, float] = {}
        self._table = np.empty((0, 9))  # A row a bar: left, right, top, bottom, colour, and when it started.

    def update(self, now: float) -> None:
        if self.held:
            return
        self._now = now
        frames = self._recorder.recent_frames(max(self._frames_read, now - SPAN_S))
        requests = self._recorder.recent_requests(max(self._requests_read, now - SPAN_S))
        self._frames_read = frames[-1].t if frames else self._frames_read
        self._requests_read = requests[-1].t if requests else self._requests_read
        new = [part for bar in (*map(self._frame_bar, frames), *self._request_bars(requests)) for part in _wrapped(bar)]
        rows = [(*self._span(bar), bar.top, bar.bottom, *bar.colour, bar.start) for bar in new]
        table = np.concatenate([self._table, np.array(rows).reshape(-1, 9)])
        kept = table[:, 8] > now - SPAN_S * _SHOWN
        self.bars, self._table = list(compress(self.bars + new, kept.tolist())), table[kept]

    def bar_at(self, point: Point) -> Bar | None:
        if not self._plot.contains(point):
            return None
        (x, y), (left, right, top, bottom) = point, self._table[:, :4].T
        under = np.flatnonzero((left - 2 <= x) & (x <= right + 2) & (top - 1 <= y) & (y <= bottom + 1))
        return self.bars[under[top[under].argmax()]] if len(under) else None

    def draw_frame(self, canvas: Canvas) -> None:
        for name, row in zip(ROWS, self._rows, strict=True):
            canvas.text(name, (self.rect.x, row.centre[1]), 12, theme.MUTED)
            canvas.rect(row, theme.NIGHT, 3)

    def draw(self, canvas: Canvas, pointer: Point, early_s: float) -> None:
        """`early_s` is how long before the last update this frame stands."""
        plot, table = self._plot, self._table[self._table[:, 2].argsort()]  # Runs lie over the frames that hold them.
        colours = table[:, 4:8]
        if not self.held:
            colours[:, 3] = (3 * (_SHOWN - (self._now - table[:, 8]) / SPAN_S)).clip(0, 1)
        canvas.triangles(np.stack([table[:, _CORNERS_X], table[:, _CORNERS_Y]], axis=2), colours.repeat(6, axis=0))
        head = self._x(self._now - (0 if self.held else early_s))
        canvas.rect(Rect(head, plot.y - 3, 2, plot.h + 6), theme.TEXT, 1)
        if bar := self.bar_at(pointer):
            width = fonts.text_width(bar.caption, 13) + 20
            box = Rect(clamp(pointer[0] - width / 2, plot.x, plot.right - width), bar.top - 30, width, 24)
            canvas.rect(box, theme.TEXT, 6)
            canvas.text(bar.caption, box.centre, 13, theme.INK, align="centre")

    def _x(self, t: float) -> float:
        return self._plot.x + self._plot.w * (t % SPAN_S) / SPAN_S

    def _span(self, bar: Bar) -> tuple[float, float]:
        """Whole pixels, so that equal times look equal."""
        left = min(round(self._x(bar.start)), self._plot.right - 2)
        return left, left + max(round((bar.end - bar.start) * self._plot.w / SPAN_S - 0.5), 2)

    def _frame_bar(self, frame: Frame) -> Bar:
        row, colour = self._rows[0], LATE if frame.late else _ON_TIME
        return Bar(frame.t - min(frame.work_ms / 1000, SPAN_S / 2), frame.t, row.y + 2, row.bottom - 2, colour, frame)

    def _request_bars(self, requests: list[Ended]) -> list[Bar]:
        bars, runs = [], dict[tuple[str, float], list[Ended]]()
        for request in requests:
            if request.lane:
                runs.setdefault((request.lane, request.started), []).append(request)
            elif request.t - self._last_drop.get(request.stream, 0) > _DROP_GRAIN_S:
                self._last_drop[request.stream] = request.t
                bars.append(self._drop_bar(request))
        return bars + [bar for run in runs.values() for bar in self._run_bars(run)]

    def _drop_bar(self, request: Ended) -> Bar:
        strip = self._drop_strips.get(request.stream, self._rows[3].inset(10))
        colour = (
            mix(theme.NIGHT, self._colours.get(request.stream, theme.MUTED), 0.6)
            if request.outcome == "replaced"
            else LATE
        )
        return Bar(request.t, request.t, strip.y, strip.bottom, colour, request)

    def _run_bars(self, run: list[Ended]) -> list[Bar]:
        """A stripe for each input of the batch, under a white cap if the GPU ran it."""
        first = run[0]
        kind, _, number = first.lane.partition(" ")
        row = self._rows[{LOOP_LANE: 0, "urgent": 1}.get(kind, 2)].inset(2)
        if kind == LOOP_LANE or number:  # It lies over a frame, or over the first lane of its kind.
            row = Rect(row.x, row.y + row.h * 0.35, row.w, row.h * 0.65)
        colour = self._colours.get(first.stream, theme.MUTED)  # The shell may run models too, for gestures.
        stripes = row.grid(1, len(run), min(2, row.h / len(run) / 2))
        bars = [Bar(first.started, first.t, at.y, at.bottom, colour, it) for at, it in zip(stripes, run, strict=True)]
        if first.device == "gpu":
            bars.append(Bar(first.started, first.t, row.y + 1, row.y + 4, theme.TEXT, first))
        return bars


def _wrapped(bar: Bar) -> list[Bar]:
    """A bar that runs off the right edge goes on at the left."""
    edge = (bar.start // SPAN_S + 1) * SPAN_S
    return (
        [bar]
        if bar.end <= edge
        else [replace(bar, end=edge), replace(bar, start=edge, end=min(bar.end, edge + SPAN_S))]
    )
