"""What the pages share, and what a page is."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, ClassVar

from arcade.devices.camera import STARTING
from arcade.devices.input import Input
from arcade.game import Host
from arcade.games.keyboard.arming import Arming
from arcade.games.keyboard.typing.predictor import Habits, Predictor
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.teach.profile import Profile, free_name, stored_profiles
from arcade.perception.teach.types import Gesture
from arcade.ui import theme
from arcade.ui.taught.steering import Steering
from arcade.ui.taught.watcher import Watcher
from arcade.ui.widgets import Widget

ACCENT = theme.VIOLET
MAIN = Rect(240, 64, 696, 456)
"""A page's room, beside the camera and the confidence bars."""


class Page:
    """Its widgets are made afresh every tick, so they always show the present."""

    tabbed: ClassVar[bool] = True
    sidebar: ClassVar[bool] = True
    gesture_goes_back: ClassVar[bool] = True

    def __init__(self, desk: "Desk") -> None:
        self.desk = desk
        self.host = desk.host
        self.watcher = desk.watcher
        self.listening = False  # The gestures and the arrow keys go to the page, and not to its buttons.

    def widgets(self) -> list[Widget]:
        return []

    def update(self, input: Input) -> None: ...

    def draw(self, canvas: Canvas) -> None: ...

    def back(self) -> bool:
        """True if the page dealt with it."""
        return False


class Desk:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.watcher = Watcher(host, _first_profile(host))
        self.steering = Steering(self.watcher)
        self.arming = Arming(host)
        self.tabs: dict[str, Page] = {}
        self.page = Page(self)
        self.closed = False
        self._chosen = 0
        self._chores = ThreadPoolExecutor(1, "keyboard")
        habits = Habits()
        if not host.options.demo:
            with host.reporting("Your words were not read"):
                habits = Habits.load()
        self.predictor = Predictor(habits)

    @property
    def chosen(self) -> Gesture | None:
        """The class that the Teach and Drive pages show."""
        gestures = self.watcher.gestures
        return next((each for each in gestures if each.id == self._chosen), next(iter(gestures), None))

    @property
    def has_camera(self) -> bool:
        return self.host.camera.problem in (None, STARTING)

    def choose(self, gesture: Gesture) -> None:
        self._chosen = gesture.id

    def show(self, page: Page | str) -> None:
        self.arming.disarm()
        self.page = self.tabs[page] if isinstance(page, str) else page
        if page in ("type", "drive") and self.watcher.profile and page != self.watcher.settings.start:
            self.configure(start=page)

    def use(self, profile: Profile | None) -> None:
        self.watcher.use(profile)
        if profile:
            profile.note_use()  # So that it opens next time.
            if not profile.settings.start:
                self.configure(start="type")

    def profile(self) -> Profile:
        """The one in use. The first thing that has to be kept makes one."""
        if not self.watcher.profile:
            self.use(Profile.create(free_name("me")))
        assert self.watcher.profile
        return self.watcher.profile

    def configure(self, **changes: Any) -> None:
        with self.host.reporting("Not saved"):
            self.profile().configure(**changes)

    def edit(self, change: Callable[[Profile], object], relearn: bool = True) -> None:
        with self.host.reporting("Not saved"):
            change(self.profile())
            self.watcher.reload()
            if relearn:
                self.watcher.relearn()

    def later(self, outcome: str, chore: Callable[[], object]) -> Future[bool]:
        """Write to the disk between frames, in order, and give whether it worked. If not, `outcome` starts a toast."""

        def run() -> bool:
            with self.host.reporting(outcome):
                chore()
                return True
            return False

        return self._chores.submit(run)

    def store_words(self) -> None:
        if (pairs := self.predictor.habits.take_unsaved()) and not self.host.options.demo:
            self.later("Your words were not saved", lambda: Habits.store(pairs))

    def close(self) -> None:
        self.closed = True
        self.arming.disarm()
        self.watcher.close()
        self.store_words()
        self._chores.shutdown()


def _first_profile(host: Host) -> Profile | None:
    """The one that was asked for, or else the one that the keyboard used last."""
    if host.options.profile:
        asked = Profile.open(host.options.profile)
        if not host.options.demo:
            asked.note_use()
        return asked
    profiles = () if host.options.demo else stored_profiles(host.toast)
    return next((profile for profile in profiles if profile.settings.start), None)
