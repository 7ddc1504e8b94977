"""Holds the frame rate: first by giving the models that are not urgent less time, then by drawing fewer pixels."""

from statistics import median

from arcade.stats.records import Frame

SCALES = (1.0, 0.8, 0.65, 0.5, 0.4, 0.33)
FIRST_SCALE = 0.5
MIN_SHARE = 0.25
WINDOW_S = 0.4
TOO_LATE = 0.1  # Of the frames in a window.
ROOM = 0.8  # Of a frame's time: less work than this needs no smaller picture.
FITS = 0.92  # The work must be expected to fit in this before the scale goes up.
WORTH_IT = 0.9  # A smaller picture must bring the work down to this, or it is not kept.
FIRST_WAIT_S, LONGEST_WAIT_S = 1.5, 60.0


class Governor:
    """Pure: it sees only frames, and how long the governed models have run."""

    def __init__(self) -> None:
        self.share = 1.0
        self._step = 0
        self._window: list[Frame] = []
        self._governed_s = 0.0  # At the start of the window.
        self._before_shrinking: tuple[int, float] | None = None  # The step and its work, while the next is on trial.
        self._roomy: set[int] = set()  # The steps that have had time to spare.
        self._was_late = False
        self._calm_since = 0.0
        self._wait_s = FIRST_WAIT_S  # For calm, before anything is restored. A restore that fails doubles it.
        self._restored_at = -LONGEST_WAIT_S
        self._restored_from = 0
        self._keep_scale_until = 0.0

    @property
    def render_scale(self) -> float:
        return SCALES[self._step]

    def observe(self, frame: Frame, governed_s: float) -> None:
        self._window.append(frame)
        window_s = frame.t - self._window[0].t
        if window_s < WINDOW_S or len(self._window) < 4:
            return
        frames, self._window = self._window, []
        used, self._governed_s = (governed_s - self._governed_s) / window_s, governed_s
        budget_ms = 1000 / frame.target_fps
        work_ms = median(each.work_ms for each in frames)
        late = sum(each.late for each in frames)
        is_late = late > max(TOO_LATE * len(frames), 1) or work_ms > budget_ms
        if is_late:
            self._lower(frame.t, used, work_ms, budget_ms)
        elif not late or not self._was_late:
            self._restore(frame.t, work_ms, budget_ms)
        self._was_late = is_late

    def _lower(self, now: float, used: float, work_ms: float, budget_ms: float) -> None:
        self._calm_since = now
        if now - self._restored_at < 2 * FIRST_WAIT_S:
            self._wait_s, self._restored_at = min(2 * self._wait_s, LONGEST_WAIT_S), -LONGEST_WAIT_S
            if self._step != self._restored_from and work_ms > ROOM * budget_ms:
                self._roomy.discard(self._step)
                self._step = self._restored_from
                return
        if self.share > MIN_SHARE and used > MIN_SHARE / 2:
            self.share = round(max(0.6 * min(self.share, used), MIN_SHARE), 2)
        elif self._was_late and work_ms > ROOM * budget_ms and now >= self._keep_scale_until:
            self._shrink(now, work_ms)

    def _shrink(self, now: float, work_ms: float) -> None:
        """Magnifying has a cost of its own, so the first step is a long one, and each must be seen to pay."""
        if self._before_shrinking and work_ms > WORTH_IT * self._before_shrinking[1]:
            self._step, self._before_shrinking = self._before_shrinking[0], None
            self._keep_scale_until = now + LONGEST_WAIT_S
        elif self._step < len(SCALES) - 1:
            self._before_shrinking = self._step, work_ms
            self._step = max(self._step + 1, SCALES.index(FIRST_SCALE))
        else:
            self._before_shrinking = None

    def _restore(self, now: float, work_ms: float, budget_ms: float) -> None:
        self._before_shrinking = None
        if work_ms < ROOM * budget_ms:
            self._roomy.add(self._step)
        if now - self._calm_since < self._wait_s:
            return
        self._restored_from = self._step
        if min(self._roomy, default=self._step) < self._step:  # What slowed the frames may have gone.
            self._step = min(self._roomy)
        elif self._step and work_ms * (SCALES[self._step - 1] / self.render_scale) ** 2 < FITS * budget_ms:
            self._step -= 1
        elif self.share < 1:
            self.share = round(min(1.4 * self.share, 1.0), 2)
        else:
            self._wait_s = max(self._wait_s - WINDOW_S, FIRST_WAIT_S)
            return
        self._calm_since = self._restored_at = now
