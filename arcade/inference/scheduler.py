"""Shares the machine between a game's frames and its models. See docs/scheduler.md."""

import math
import time
from collections.abc import Callable, Iterable
from itertools import islice

from arcade.errors import ArcadeError
from arcade.inference.dispatch import Dispatcher
from arcade.inference.governor import Governor
from arcade.inference.policy import Queue
from arcade.inference.requests import In, Job, Model, Out, Priority, Stream, checked_rate
from arcade.stats.recorder import Recorder
from arcade.stats.records import Frame, Shown

MAX_JOB_INPUTS = 20_000
JOB_DEADLINE_S = 3600.0
_WATCH_EVERY_S = 0.25
_SUSPENDED_S = 1.0  # Of a longer gap between frames, only this much counts against a running model.


class Scheduler:
    """One for each visit to a game. No call waits for a model, not even to load."""

    def __init__(
        self,
        recorder: Recorder,
        device: str = "auto",
        target_fps: float = 60,
        clock: Callable[[], float] = time.perf_counter,
        notify: Callable[[str], object] = lambda _: None,
    ) -> None:
        """`notify` is given news for the player, such as a lost GPU, on the thread that presents the frames."""
        self.recorder = recorder
        self.target_fps = target_fps
        self.frames_presented = 0
        self._notify = notify
        self._dispatcher = Dispatcher(recorder, str(device), clock)
        self._governor = Governor()
        self._enabled = True
        self._last_frame: float | None = None
        self._watched_at = clock()

    def stream(
        self, model: Model[In, Out], rate_hz: float = 30, priority: Priority = Priority.NORMAL, deadline_ms: float = 250
    ) -> Stream[In, Out]:
        """Run `model` on the newest input, at most `rate_hz` times a second."""
        if not deadline_ms > 0:
            raise ValueError(f"deadline_ms must be above 0, not {deadline_ms}")
        terms = Priority(priority), checked_rate(rate_hz), deadline_ms / 1000
        return self._dispatcher.open(model, lambda slot: Stream(self._dispatcher, model.name, Queue(slot, *terms)))

    def job(self, model: Model[In, Out], inputs: Iterable[In], priority: Priority = Priority.NORMAL) -> Job[In, Out]:
        """Run `model` on every input, in batches where they pay, in the time that streams leave."""
        values = list(islice(inputs, MAX_JOB_INPUTS + 1))
        if len(values) > MAX_JOB_INPUTS:
            raise ArcadeError(f"A job takes at most {MAX_JOB_INPUTS:,} inputs. Split them into several jobs.")
        terms = Priority(priority), math.inf, JOB_DEADLINE_S
        return self._dispatcher.open(
            model, lambda slot: Job(self._dispatcher, model.name, Queue(slot, *terms), len(values)), values
        )

    def frame_presented(self, now: float, work_s: float) -> None:
        """Call once a frame. `work_s` is the time that the frame took before it slept."""
        unshown = self._dispatcher.unshown
        while unshown:
            name, request_id, stamp = unshown.popleft()
            self.recorder.shown(Shown(now, request_id, name, round((now - stamp) * 1000, 3)))
        if self._last_frame is not None:
            times_ms = round((now - self._last_frame) * 1000, 3), round(work_s * 1000, 3)
            frame = Frame(now, *times_ms, self.target_fps, self.render_scale, self._governor.share)
            self.recorder.frame(frame)
            if self._enabled:
                self._governor.observe(frame, self._dispatcher.policy.governed_s)
                self._dispatcher.policy.share = self._governor.share
        self._last_frame = now
        self.frames_presented += 1
        if now >= self._watched_at + _WATCH_EVERY_S:
            self._dispatcher.watch(now, min(now - self._watched_at, _SUSPENDED_S))
            self._watched_at = now
        while self._dispatcher.news:
            self._notify(self._dispatcher.news.popleft())

    @property
    def render_scale(self) -> float:
        """The width and height to draw at, as a fraction of the window's."""
        return self._governor.render_scale

    @property
    def share(self) -> float:
        """Of the time, how much the governor leaves to models that are not urgent."""
        return self._governor.share

    @property
    def ready(self) -> bool:
        """Every model in use has loaded or failed."""
        return not self._dispatcher.loading()

    @property
    def progress(self) -> tuple[str, float | None] | None:
        """What is being fetched or loaded, and how far along it is, if that is known."""
        reports = [hosted.progress for hosted in self._dispatcher.loading()]
        return min(reports, key=lambda report: report[1] is None, default=None)

    @property
    def batching(self) -> bool:
        return self._dispatcher.policy.batching

    @batching.setter
    def batching(self, batching: bool) -> None:
        self._dispatcher.policy.batching = batching

    @property
    def enabled(self) -> bool:
        """When off, the lanes and the governor rest, and models run only in `run_here`, as in a plain game loop."""
        return self._enabled

    @enabled.setter
    def enabled(self, enabled: bool) -> None:
        self._enabled = enabled
        self._governor = Governor()
        self._dispatcher.policy.share = 1.0
        self._dispatcher.pause_lanes(not enabled)

    def run_here(self) -> None:
        """Run whatever is ready on the calling thread, and wait for it."""
        self._dispatcher.run_here()

    def close(self) -> None:
        """End every request and unload every model. Returns promptly even if a model hangs."""
        self._dispatcher.close()
