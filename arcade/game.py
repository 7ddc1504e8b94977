"""What a game implements, and what it is given."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar, TypeVar

from arcade.devices.audio import Audio
from arcade.devices.camera import Camera, Frame, Source
from arcade.devices.input import Input
from arcade.errors import ArcadeError, explained
from arcade.gfx.canvas import Canvas
from arcade.inference.requests import Job, Model, Priority, Stream
from arcade.inference.scheduler import Scheduler
from arcade.settings import Settings
from arcade.stats.recorder import Recorder

if TYPE_CHECKING:
    from arcade.inference.runtime import Runtime
    from arcade.perception.pose.types import Poses

In = TypeVar("In")
Out = TypeVar("Out")

TICKS_PER_S = 60
TICK_S = 1 / TICKS_PER_S


@dataclass(frozen=True)
class Options:
    """What the player asked for on the command line, or else in the settings."""

    camera: Source = None
    players: int = 1
    tracker: str = "arcade"
    device: str = "auto"
    fps: float = 60
    demo: bool = False  # Go straight into play with a scripted pen and keys, and store nothing.
    profile: str | None = None  # Taught gestures.
    model: str | None = None  # The user's own network, for a game that can run one.


def _load_tracker(tracker: str, players: int, mask: bool, runtime: "Runtime") -> Any:
    from arcade.perception.pose.tracker import make_tracker

    return make_tracker(runtime, tracker, players, mask)


class Host:
    """One visit's streams, camera and sounds. They are all released when the visit ends."""

    def __init__(
        self, options: Options, settings: Settings, audio: Audio, recorder: Recorder, toast: Callable[[str], None]
    ) -> None:
        self.options = options
        self.settings = settings
        self.audio = audio
        self.recorder = recorder
        self.toast = toast
        """Show a short message over the game."""
        self.scheduler = Scheduler(recorder, device=options.device, target_fps=options.fps, notify=toast)
        self.streams: list[Stream[Any, Any]] = []
        self.left = False
        self._camera: Camera | None = None
        self._pose_models: dict[tuple[int, bool], Model[Frame, Poses]] = {}

    def stream(
        self, model: Model[In, Out], rate_hz: float = 30, priority: Priority = Priority.NORMAL, deadline_ms: float = 200
    ) -> Stream[In, Out]:
        """A live stream. The shell shows its loading and its errors."""
        stream = self.scheduler.stream(model, rate_hz=rate_hz, priority=priority, deadline_ms=deadline_ms)
        self.streams.append(stream)
        return stream

    def job(self, model: Model[In, Out], inputs: Iterable[In]) -> Job[In, Out]:
        return self.scheduler.job(model, list(inputs))

    @property
    def camera(self) -> Camera:
        """It is switched on by the first use."""
        self._camera = self._camera or Camera(self.options.camera)
        return self._camera

    def release_camera(self) -> None:
        """Switch the camera off. Its next use starts it afresh, feeding nothing."""
        if self._camera:
            self._camera.close()
            self._camera = None

    def poses(self, players: int = 1, mask: bool = False) -> Stream[Frame, "Poses"]:
        """The people in front of the camera, by the player's choice of tracker."""
        load = partial(_load_tracker, self.options.tracker, players, mask)
        model = self._pose_models.setdefault((players, mask), Model("pose", load))
        stream = self.stream(model, 30, Priority.URGENT, 100)
        self.camera.feed(stream.submit)
        return stream

    @property
    def sees_people(self) -> bool:
        """Whether the camera is on, and feeds a pose tracker."""
        return bool(self._pose_models and self._camera and self._camera.latest)

    @contextmanager
    def reporting(self, outcome: str) -> Iterator[None]:
        """A bad file or a full disk ends the block with a message, such as "Not saved: …", and the game goes on."""
        try:
            yield
        except (ArcadeError, OSError) as error:
            self.toast(f"{outcome}: {explained(error)}")

    def leave(self) -> None:
        """Go back to the menu after this tick."""
        self.left = True

    def close(self) -> None:
        with ExitStack() as closing:
            for close in (self.recorder.close, self.scheduler.close, self.release_camera, self.audio.forget):
                closing.callback(close)


class Game:
    help: tuple[tuple[str, str], ...] = ()
    """The F1 page: pairs of a key or gesture and what it does."""
    reads_gestures: ClassVar[bool] = False
    """It runs the taught profile itself, so the shell does not."""
    on_top = False
    """While this is true, the window stays in front of other programs'."""

    def __init__(self, host: Host) -> None:
        """Keep this quick. Models load on the scheduler's lanes."""
        self.host = host

    def update(self, input: Input) -> None:
        """Advance by one tick of 1/60 s. It is called while the window is unfocused or minimised too."""

    def draw(self, canvas: Canvas, blend: float) -> None:
        """Paint the whole screen and change no state. `blend` is how far it is from the previous tick to the last."""

    def back(self) -> bool:
        """Esc or its like was pressed. True if the game dealt with it, as by pausing; False to go to the menu."""
        return False

    def close(self) -> None:
        """Called on every exit, be it by Esc, a crash or a signal."""

    @property
    def still(self) -> bool:
        """Nothing moves until the next input, so the shell may stop drawing. Games with stats leave it False."""
        return False
