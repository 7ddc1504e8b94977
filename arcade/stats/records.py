"""What a run records. Times are seconds: `time.perf_counter()` in memory, since the start of the run in a file."""

from dataclasses import dataclass, field
from typing import NamedTuple

OUTCOMES = ("done", "replaced", "late", "failed")
LOOP_LANE = "loop"  # Where models run while the scheduler is off.
LATE_FRAME = 1.25  # A frame is late when it takes this many times its target.


class Frame(NamedTuple):
    t: float  # When it was presented.
    frame_ms: float  # Since the frame before.
    work_ms: float  # The part spent updating and drawing, not sleeping.
    target_fps: float
    render_scale: float = 1.0
    share: float = 1.0  # Of the time, how much the governor leaves to models that are not urgent.

    @property
    def late(self) -> bool:
        return self.frame_ms * self.target_fps > LATE_FRAME * 1000


class Ended(NamedTuple):
    """A request, recorded once, when it ends. One that never ran has no lane and starts as it ends."""

    t: float
    id: int
    stream: str
    outcome: str
    stamp: float  # The capture or pen event.
    submitted: float
    started: float
    overdue: bool = False  # Done, but after its deadline.
    lane: str = ""
    device: str = ""
    batch: int = 0  # Inputs computed in its run; 0 if it needed no run of its own.

    @property
    def queue_ms(self) -> float:
        return (self.started - self.submitted) * 1000

    @property
    def compute_ms(self) -> float:
        return (self.t - self.started) * 1000


class Shown(NamedTuple):
    """The first presented frame that used a request's result."""

    t: float
    id: int
    stream: str
    age_ms: float


class Target(NamedTuple):
    """The rate asked of a model from now on, summed over its streams."""

    t: float
    stream: str
    hz: float


class Fault(NamedTuple):
    t: float
    stream: str
    message: str


class Begin(NamedTuple):
    """The models are ready: what came before was loading."""

    t: float


Record = Frame | Ended | Shown | Target | Fault | Begin


@dataclass
class Run:
    game: str
    target_fps: float
    frames: list[Frame] = field(default_factory=list)
    requests: list[Ended] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)
    targets: list[Target] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)
    begins: list[Begin] = field(default_factory=list)
    complete: bool = True  # False if the recording was cut short.

    @property
    def begin(self) -> float:
        """When loading ended; 0 if the run does not say."""
        return self.begins[0].t if self.begins else 0.0

    @property
    def end(self) -> float:
        return max((table[-1].t for table in (self.frames, self.requests) if table), default=0.0)
