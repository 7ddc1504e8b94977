import copy
import os
import random
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import settings

from arcade.devices.input import Action, Buttons, Input, Pointer

sys.modules["triton"] = None  # Its LLVM crashes beside Mesa's, and the tests load torch and OpenGL in either order.
os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets beside the checkout. Without it a test skips, or fails in CI."""
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the data sets in ../shared are absent")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A fresh ARCADE_HOME for each test."""
    monkeypatch.setenv("ARCADE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def seeded():
    """The games draw their seeds from `random`."""
    random.seed(0)


@pytest.fixture
def arcade(tmp_path):
    """Run the real command in a scratch folder. `ok=False` expects a short error with no traceback."""

    def run(*args, ok=True):
        command = [sys.executable, "-m", "arcade", *map(str, args)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=900, check=False)
        assert (done.returncode == 0) == ok, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run


class Driver:
    """Plays the arcade tick by tick, headless on real OpenGL, with the real scheduler."""

    def __init__(self, loop):
        self.loop = loop
        self.cabinet = loop.cabinet

    @property
    def game(self):
        return self.cabinet.visit.game

    def tick(self, input=None, times=1):
        for _ in range(times):
            self.cabinet.tick(copy.deepcopy(input) or Input())

    def act(self, *actions):
        for action in actions:
            self.tick(Input(actions=[Action(action)]))

    def press(self, chord):
        *modifiers, key = chord.split("+")
        keys, places = Buttons({key}, [key]), Buttons({key}, [key])
        self.tick(
            Input(keys=keys, places=places, repeated=[key], command="ctrl" in modifiers, shift="shift" in modifiers)
        )

    def click(self, at):
        self.stroke([at])

    def stroke(self, points):
        for i, at in enumerate(map(tuple, points)):
            self.tick(Input(pointer=Pointer(at, True, i == 0, moved=True, trail=[at], stamp=time.perf_counter())))
        self.tick(Input(pointer=Pointer(at, released=True, stamp=time.perf_counter())))

    def until(self, condition, seconds=120):
        """Tick at about the real rate, without drawing, while models and cameras work."""
        end = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < end, f"still waiting; faults: {self.cabinet.visit.faults}"
            self.tick()
            time.sleep(1 / 60)

    def picture(self):
        """(540, 960, 3) RGB, without the fade that a screen starts with."""
        self.cabinet.overlay.fading = False
        return self.loop.picture()


@pytest.fixture
def play():
    """`play("cats", demo=True)` gives a `Driver`. Keywords are `Options`; no id gives the menu."""
    from arcade.game import Options
    from arcade.settings import Settings
    from arcade.shell import catalog, launch

    with ExitStack() as held:

        def start(game=None, **options):
            held.close()
            options = Options(**{"device": "cpu", **options})
            loop = held.enter_context(launch.opened(options, Settings.load(), launch.Display(headless=True)))
            if game:
                loop.cabinet.play(catalog.find(game) if isinstance(game, str) else game)
            else:
                loop.cabinet.show_menu()
            return Driver(loop)

        yield start


@pytest.fixture
def x_display(monkeypatch):
    """An X server of the test's own, which DISPLAY names."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
        yield os.environ["DISPLAY"]
        server.terminate()
