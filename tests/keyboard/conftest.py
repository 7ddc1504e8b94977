import csv
import io
import subprocess
import time
import zipfile

import pytest

from arcade.devices import camera
from arcade.inference.runtime import Runtime
from arcade.perception.pictures import read_picture
from arcade.perception.teach.profile import Profile, to_jpeg
from arcade.perception.teach.senses import Senses

FRAME_TICKS = 6


def labelled(path):
    """The rows of a data set's labels.csv, each with its file's bytes as "data"."""
    with zipfile.ZipFile(path) as archive:
        rows = csv.DictReader(io.StringIO(archive.read("labels.csv").decode()))
        return [row | {"data": archive.read(row["file"])} for row in rows]


@pytest.fixture(scope="session")
def heads(shared):
    return labelled(shared / "data/people/teach/head_pose_pointing04.zip")


@pytest.fixture(scope="session")
def hands(shared):
    return labelled(shared / "data/people/teach/hand_signs_massey.zip")


@pytest.fixture(scope="session")
def senses():
    return Senses(Runtime(), stills=True)


@pytest.fixture(scope="session")
def poses(heads):
    """One person's pictures by series and class. The one that is turned farthest comes first."""
    found = {}
    for row in sorted(heads, key=lambda row: -abs(int(row["pan"])) - abs(int(row["tilt"]))):
        if row["subject"] == "10":
            found.setdefault((int(row["series"]), row["label"]), []).append(read_picture(io.BytesIO(row["data"])))
    return found


@pytest.fixture
def taught(poses):
    """Makes the profile "me" from series 1. Keywords give a class another name."""

    def teach(*labels, **renamed):
        profile, labels = Profile.create("me"), labels or ("left", "right", "down", "neutral")
        profile.add({renamed.get(label, label): map(to_jpeg, poses[1, label]) for label in labels})
        return profile

    return teach


class Sitter:
    """Someone at the camera, who touches no key and no mouse. The game's clock waits for the real networks."""

    def __init__(self, driver, poses):
        self.driver, self.poses = driver, poses
        self.series = 2

    @property
    def steering(self):
        visit = self.driver.cabinet.visit
        return visit.game.desk.steering if visit.game.reads_gestures else visit._gestures.steering

    def frame(self, pixels):
        visit, stream = self.driver.cabinet.visit, self.steering.watcher.stream
        end = time.monotonic() + 120
        while not stream._newest:
            assert time.monotonic() < end and not stream.error, stream.error
            visit.host.camera._publish(camera.Frame(time.perf_counter(), pixels))
            for _ in range(500):
                if not stream._newest:
                    time.sleep(0.002)
        self.driver.tick(times=FRAME_TICKS)

    def hold(self, label, seconds=0.0, until=lambda: True):
        pictures = self.poses[self.series, label]
        for frame in range(300):
            if frame * FRAME_TICKS / 60 >= seconds and until():
                return
            self.frame(pictures[-1 if label == "neutral" else 0])
        raise AssertionError(f"holding {label} did nothing: {self.steering.watcher.verdict}")

    def rest(self):
        self.hold("neutral", 0.1, lambda: self.steering.watcher.verdict.label == "neutral" and not self.steering.held)

    def make(self, *labels):
        for label in labels:
            self.hold(label, until=lambda: self.steering.held)
            self.rest()

    def choose(self, label):
        """Step to a widget the shorter way round, and choose it."""
        form = self.driver.game.form
        labels = [widget.label for widget in form.widgets if widget.enabled and widget.visible]
        wanted = next(n for n, each in enumerate(labels) if each.startswith(label))
        steps = (wanted - labels.index(form.focus.label)) % len(labels)
        self.make(*(["right"] * steps if 2 * steps <= len(labels) else ["left"] * (len(labels) - steps)))
        assert form.focus.label.startswith(label)
        self.make("down")

    def type(self, key):
        board = self.driver.game.desk.page.board
        self.make(*(board.branches[branch] for branch in board.typist.codes[key]))


@pytest.fixture
def sit(play, poses, monkeypatch):
    monkeypatch.setattr(camera, "STALL_S", 1e6)
    return lambda game=None, **options: Sitter(play(game, **options), poses)


class Target:
    """Another program's window, which has the focus and notes the keys that reach it."""

    def __init__(self):
        from Xlib import X, display

        self.display, self.events = display.Display(), []
        screen = self.display.screen()
        mask = X.KeyPressMask | X.KeyReleaseMask
        self.window = screen.root.create_window(0, 0, 99, 99, 0, screen.root_depth, event_mask=mask)
        self.window.map()
        self.display.change_keyboard_control(auto_repeat_mode=X.AutoRepeatModeOff)
        self.focus()

    def focus(self):
        from Xlib import X

        self.display.sync()
        self.window.set_input_focus(X.RevertToParent, X.CurrentTime)
        self.display.sync()

    @property
    def keys(self):
        """Such as ["+Control_L", "+z", "-z", "-Control_L"]."""
        from Xlib import XK, X

        names = {getattr(XK, name): name[3:] for name in dir(XK) if name.startswith("XK_")}
        self.display.sync()
        while self.display.pending_events():
            event = self.display.next_event()
            if event.type == X.MappingNotify:
                self.display.refresh_keyboard_mapping(event)
            elif event.type in (X.KeyPress, X.KeyRelease):
                keysym = self.display.keycode_to_keysym(event.detail, event.state & X.ShiftMask)
                keysym = keysym or self.display.keycode_to_keysym(event.detail, 0)
                self.events.append("+-"[event.type == X.KeyRelease] + names.get(keysym, hex(keysym)))
        return self.events

    @property
    def anything_down(self):
        return any(self.display.query_keymap())

    def wait(self, condition):
        end = time.monotonic() + 120
        while not condition():
            assert time.monotonic() < end, self.keys
            time.sleep(0.01)

    def press(self, key):
        subprocess.run(["xdotool", "key", key], check=True)


@pytest.fixture
def target(x_display):
    window = Target()
    yield window
    window.display.close()
