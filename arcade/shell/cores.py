"""On two cores with software OpenGL, gives one core to the drawing and the other to the models, while both fit.

Left alone, Linux wakes a drawing thread behind a model that runs for milliseconds, and frames come unevenly.
"""

import os
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median

from arcade.inference.policy import LaneKind
from arcade.stats.recorder import Recorder
from arcade.stats.records import Ended, Frame

WINDOW_S = 0.15  # Under half the governor's, so that this gives way before the picture does.
ROOMY, CROWDED = 0.62, 0.85  # Of a frame's time. Drawing on one core takes about a third longer.
BUSIEST = 0.7  # Of the time: the most that urgent models may need.
TOO_LATE = 0.3  # Of the frames in a window.
CALM_S = 0.3
FIRST_WAIT_S, LONGEST_WAIT_S = 1.0, 60.0
_MODEL_THREADS = ("camera", f"inference {LaneKind.URGENT}", f"inference {LaneKind.SHARED}")


class Split:
    """Whether to keep the cores apart. Pure: it sees only a window's frames and requests."""

    def __init__(self) -> None:
        self.on = False
        self._wait_s = FIRST_WAIT_S  # Each split that fails doubles it, and one that holds wears it down.
        self._not_before = 0.0

    def observe(self, frames: Sequence[Frame], requests: Sequence[Ended], seconds: float) -> None:
        now = frames[-1].t
        load = median(frame.work_ms * frame.target_fps / 1000 for frame in frames)
        lanes = [request for request in requests if request.lane.startswith((LaneKind.URGENT, LaneKind.SHARED))]
        urgent = {(it.lane, it.started): it.compute_ms for it in lanes if it.lane.startswith(LaneKind.URGENT)}
        late = sum(frame.late for frame in frames) > TOO_LATE * len(frames)
        strained = sum(urgent.values()) / 1000 > BUSIEST * seconds or frames[-1].render_scale < 1
        if self.on and (load > CROWDED or late or strained):
            self.on, self._not_before = False, now + self._wait_s
            self._wait_s = min(2 * self._wait_s, LONGEST_WAIT_S)
        elif self.on:
            self._wait_s = max(self._wait_s - seconds, FIRST_WAIT_S)
        elif load > ROOMY or strained:
            self._not_before = max(self._not_before, now + CALM_S)
        else:
            self.on = bool(lanes) and now >= self._not_before


class Cores:
    """Applies a `Split` to this process's threads. Anywhere else than on such a machine it does nothing."""

    def __init__(self) -> None:
        self._both: set[int] = set()
        self._drawers: list[int] = []
        if sys.platform == "linux" and len(both := os.sched_getaffinity(0)) == 2:
            self._both, self._drawers = both, _software_gl_threads()
        self.split = Split()
        self._recorder: Recorder | None = None
        self._since = 0.0

    def watch(self, recorder: Recorder, now_s: float) -> None:
        """Call once a frame."""
        if recorder is not self._recorder:  # Each visit is judged afresh.
            self.release()
            self._recorder, self._since = recorder, now_s
        elif self._drawers and now_s - self._since > WINDOW_S and (frames := recorder.recent_frames(self._since)):
            was_on = self.split.on
            self.split.observe(frames, recorder.recent_requests(self._since), now_s - self._since)
            self._since = now_s
            if was_on or self.split.on:
                self._place()

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """The loop's own thread is held only here, as a thread or process that it started would be held too."""
        if not self.split.on:
            yield
            return
        _hold(0, {min(self._both)})
        try:
            yield
        finally:
            _hold(0, self._both)

    def release(self) -> None:
        was_on, self.split = self.split.on, Split()
        if was_on:
            self._place()

    def _place(self) -> None:
        drawing, models = ({min(self._both)}, {max(self._both)}) if self.split.on else (self._both, self._both)
        for id in self._drawers:
            _hold(id, drawing)
        for thread in threading.enumerate():
            if thread.native_id and thread.name.startswith(_MODEL_THREADS):
                _hold(thread.native_id, models)


def _software_gl_threads() -> list[int]:
    found = []
    for name in Path("/proc/self/task").glob("*/comm"):
        with suppress(OSError):  # That thread has just ended.
            if name.read_bytes().startswith(b"llvmpipe"):
                found.append(int(name.parent.name))
    return found


def _hold(thread: int, cores: set[int]) -> None:
    if sys.platform == "linux":
        with suppress(OSError):  # The thread has ended, or the core has been taken from this process.
            os.sched_setaffinity(thread, cores)
