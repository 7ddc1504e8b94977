"""Drives the real program in a real window, under Xvfb."""

import json
import os
import signal
import subprocess
import sys
import time

import numpy as np
import pytest
from PIL import ImageGrab
from waiting import until

from arcade.devices.clips import read_clip
from arcade.ui import theme

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Xvfb")


def xdotool(*arguments):
    return subprocess.run(["xdotool", *map(str, arguments)], capture_output=True, text=True).stdout.strip()


def screen():
    return np.asarray(ImageGrab.grab(xdisplay=os.environ["DISPLAY"]).convert("RGB")).astype(int)


def shows(x, y, colour):
    return np.abs(screen()[y, x] - np.multiply(colour[:3], 255)).max() < 12


@pytest.fixture
def start(x_display, tmp_path):
    """Starts the command, and gives its process and its window, which is moved to the screen's corner."""
    started = []

    def run(*arguments):
        command = [sys.executable, "-m", "arcade", *map(str, arguments)]
        started.append(subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True))
        window = until(lambda: xdotool("search", "--onlyvisible", "--pid", started[-1].pid))
        until(lambda: screen().std() > 5)
        xdotool("windowmove", "--sync", window, 0, 0, "windowfocus", "--sync", window)
        return started[-1], window

    yield run
    for process in started:
        process.kill()
        process.communicate()


def test_the_mouse_hits_its_mark_after_any_resize(start, home):
    process, window = start()
    for size in ((1, 1), (480, 700)):  # The canvas is then half size, under a black bar of 215 pixels.
        xdotool("windowsize", window, *size)
        time.sleep(0.5)
    until(lambda: screen()[:210, :480].max() == 0 and screen()[220:480, :480].std() > 10)
    xdotool("mousemove", 792 // 2, 215 + 55 // 2, "click", 1)  # Settings.
    until(lambda: shows(100 // 2, 215 + 500 // 2, theme.CYAN))  # Its Done button.
    xdotool("key", "Down", "Return")
    until(lambda: (home / "settings.json").exists())
    assert json.loads((home / "settings.json").read_bytes())["mirror"] is False

    xdotool("windowunmap", "--sync", window, "sleep", 0.3, "windowmap", "--sync", window, "windowfocus", window)
    xdotool("key", "--delay", 300, "F11", "F11", "Escape", "Escape", "Return")
    assert process.communicate(timeout=60) == (None, "") and process.returncode == 0


HUNG = """
import atexit, os, signal, time
from arcade.cli import main
from arcade.game import Game
from arcade.inference.requests import Model
from arcade.shell import catalog

def hang(batch):
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(600)

class Hung(Game):
    def __init__(self, host):
        super().__init__(host)
        host.stream(Model("hung", lambda runtime: hang), deadline_ms=60_000).submit(1)

atexit.register(print, "waited")
catalog.BUILT_IN += (catalog.Entry("hung", "Hung", "__main__:Hung"),)
main()
"""


def test_a_signal_does_not_wait_for_a_hung_model(arcade):
    command = [sys.executable, "-c", HUNG, "play", "hung", "--headless", "--seconds", "100"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "") and "waited" not in done.stdout
    assert json.loads(arcade("stats", "--json").stdout)["complete"]


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_however_a_run_ends_its_stats_and_video_open(start, arcade, tmp_path, ending):
    process, _ = start("play", "cats", "--demo", "--device", "cpu", "--stats", "run", "--record", "run.mp4")
    stats, video = tmp_path / "run", tmp_path / "run.mp4"
    until(lambda: stats.exists() and stats.stat().st_size > 4000 and video.stat().st_size > 40_000)
    process.send_signal(signal.Signals[ending])
    assert process.communicate(timeout=60)[1] == ""
    assert process.returncode == (-signal.SIGKILL if ending == "SIGKILL" else 0)
    assert json.loads(arcade("stats", "run", "--json").stdout)["frames"]["fps"] > 0
    assert sum(1 for _ in read_clip(video)) >= 30
