"""Keeps the last few seconds in memory, and streams everything to a file from a thread of its own."""

import math
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import closing
from itertools import takewhile
from pathlib import Path
from typing import Any, TypeVar

from arcade.stats import runfile
from arcade.stats.records import Begin, Ended, Fault, Frame, Record, Run, Shown, Target
from arcade.stats.summary import summarise

LIVE_S = 3.0
GRAPH_FRAMES = 240
FLUSH_S = 0.25
_RECENT = 4096  # Records of each kind.
_BACKLOG = 50_000  # Records that may wait for a stalled or full disk.
_RECORDS_A_LINE = 200  # Encoding a line holds the GIL.

Timed = TypeVar("Timed", Frame, Ended, Shown)


class Recorder:
    """Any thread may record. No call waits for the disk, and a disk fault only sets `error` while it lasts."""

    def __init__(
        self, path: Path | None, game: str, target_fps: float, clock: Callable[[], float] = time.perf_counter
    ) -> None:
        self.path = path
        self.game = game
        self.target_fps = target_fps
        self.error: str | None = None
        self._clock = clock
        self._origin = clock()
        self._begin = self._origin
        self._begun = False
        self._frames: deque[Frame] = deque(maxlen=_RECENT)
        self._requests: deque[Ended] = deque(maxlen=_RECENT)
        self._shown: deque[Shown] = deque(maxlen=_RECENT)
        self._targets: dict[str, Target] = {}
        self._faults: dict[str, Fault] = {}
        self._backlog: deque[Record] = deque(maxlen=_BACKLOG if path else 0)
        self._closing = threading.Event()
        self._writer = threading.Thread(target=self._write, args=(path,), name="stats", daemon=True)
        if path:
            self._writer.start()

    def begin(self) -> None:
        """The models are ready. Summaries cover what follows, and report the frames so far as loading."""
        if not self._begun:
            self._begun, self._begin = True, self._clock()
            self._backlog.append(Begin(self._begin))

    def frame(self, frame: Frame) -> None:
        self._frames.append(frame)
        self._backlog.append(frame)

    def request(self, request: Ended) -> None:
        self._requests.append(request)
        self._backlog.append(request)

    def shown(self, shown: Shown) -> None:
        self._shown.append(shown)
        self._backlog.append(shown)

    def target(self, stream: str, hz: float) -> None:
        self._targets[stream] = Target(self._clock(), stream, hz)
        self._backlog.append(self._targets[stream])

    def fault(self, stream: str, message: str) -> None:
        if stream not in self._faults or self._faults[stream].message != message:
            self._faults[stream] = Fault(self._clock(), stream, message)
            self._backlog.append(self._faults[stream])

    def live(self, since: float = -math.inf) -> dict[str, Any]:
        """The summary of the last few seconds, from `since` at the earliest."""
        now = self._clock()
        since = max(now - LIVE_S, self._begin, since)
        if len(self._requests) == _RECENT:
            since = max(since, self._requests[0].t)
        run = Run(
            self.game,
            self.target_fps,
            _after(self._frames, since),
            _after(self._requests, since),
            _after(self._shown, since),
            list(self._targets.values()),
            list(self._faults.values()),
        )
        return summarise(run, since, now)

    def recent_frames_ms(self) -> list[float]:
        return [frame.frame_ms for frame in list(self._frames)[-GRAPH_FRAMES:]]

    def recent_frames(self, since: float) -> list[Frame]:
        return _after(self._frames, since)

    def recent_requests(self, since: float) -> list[Ended]:
        return _after(self._requests, since)

    def close(self) -> None:
        """Write what is left. Close the scheduler first, so that its last requests are counted."""
        self._closing.set()
        if self._writer.is_alive():
            self._writer.join(timeout=5)

    def _write(self, path: Path) -> None:
        with closing(runfile.Writer(path, self.game, self.target_fps)) as file:
            self._flush(file, last=False)
            while not self._closing.wait(FLUSH_S):
                self._flush(file, last=False)
            self._flush(file, last=True)

    def _flush(self, file: runfile.Writer, last: bool) -> None:
        try:
            file.flush()
            while self._backlog and not file.full:
                count = min(len(self._backlog), _RECORDS_A_LINE)
                file.add(runfile.records_line([self._backlog.popleft() for _ in range(count)], self._origin))
            if file.full:
                self._backlog.clear()
            elif last:
                file.add(runfile.END_LINE)
        except OSError as error:
            self.error = f"Cannot write the stats to {self.path}: {error.strerror}."
        else:
            self.error = None


def _after(records: deque[Timed], since: float) -> list[Timed]:
    return list(takewhile(lambda record: record.t > since, reversed(records.copy())))[::-1]
