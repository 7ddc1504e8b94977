import itertools
import subprocess
import sys
import threading
import time
from unittest.mock import Mock

import cv2
import imageio_ffmpeg
import numpy as np
import pytest
from waiting import until

from arcade.devices import camera as module
from arcade.devices.camera import Camera
from arcade.devices.clips import read_clip
from arcade.devices.video import VideoWriter
from arcade.errors import ArcadeError


class Webcam:
    """Behaves as OpenCV's capture is reported to, in each state of a real camera."""

    def __init__(self):
        self.state, self.size, self.open_handles = "live", (48, 64), 0
        self.script, self.opened = [], 0  # The states of the next few reads; how often it was opened.
        self._rng = np.random.default_rng(0)

    def __call__(self, index):
        self.open_handles += 1
        self.opened += 1
        return self

    def isOpened(self):
        return self.state != "absent"

    def release(self):
        self.open_handles -= 1

    def read(self):
        time.sleep(0.005)
        while self.state == "hung":
            time.sleep(0.005)
        if self.state == "broken":
            raise RuntimeError("a driver's fault")
        state = self.script.pop(0) if self.script else self.state
        if state in ("absent", "empty"):
            return False, None
        noise = self._rng.integers(0, 4, (*self.size, 3), np.uint8)
        pictures = {"live": noise + np.uint8([200, 100, 10]), "black": noise, "frozen": noise * 0 + 90}
        return True, pictures.get(state, noise * 0)


@pytest.fixture
def webcam(monkeypatch):
    monkeypatch.setattr(module, "RETRY_S", 0.05)
    monkeypatch.setattr(module, "STALL_S", 0.3)
    monkeypatch.setattr(module, "GLITCH_S", 0.1)
    return Webcam()


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ("absent", "No camera"),
        ("empty", "no picture"),
        ("black", "black"),
        ("frozen", "frozen"),
        ("hung", "frozen"),
        ("broken", "failed"),
    ],
)
def test_a_fault_is_named_and_the_picture_comes_back(webcam, state, words):
    camera = Camera(0, webcam)
    assert until(lambda: camera.latest).pixels[0, 0, 2] >= 200  # RGB, from OpenCV's BGR.
    webcam.state = state
    until(lambda: words in (camera.problem or "") and camera.latest is None)
    webcam.state = "live"
    until(lambda: camera.latest and camera.latest.pixels[0, 0, 2] >= 200)
    camera.close()
    until(lambda: webcam.open_handles == 0)


def test_a_dropped_frame_and_a_dark_start_are_no_faults(webcam, monkeypatch):
    monkeypatch.setattr(module, "STALL_S", 60)
    monkeypatch.setattr(module, "GLITCH_S", 60)
    webcam.script = ["empty", "blank", "black", "black", "live", "empty", "live"]
    problems, read = [], webcam.read
    started = threading.Event()
    webcam.read = lambda: started.wait() and (problems.append(camera.problem) or read())
    camera = Camera(0, webcam)
    started.set()
    until(lambda: not webcam.script)
    camera.close()
    assert (set(problems), webcam.opened) == ({module.STARTING, None}, 1)


@pytest.mark.parametrize(("state", "words"), [("blank", "black"), ("frozen", "frozen")])
def test_a_camera_that_repeats_one_frame_is_reconnected_and_that_frame_is_not_news(webcam, state, words):
    webcam.state = state
    camera, frames = Camera(0, webcam), []
    until(lambda: webcam.opened > 1)
    camera.feed(lambda frame, _: frames.append(frame))
    until(lambda: webcam.opened > 3)
    assert words in camera.problem and not frames
    camera.close()


def test_a_mac_asks_for_permission_on_the_main_thread_and_opens_the_camera_on_another(monkeypatch):
    calls = []

    def capture(index, *_):
        calls.append((index, threading.current_thread() is threading.main_thread()))
        return Mock(isOpened=lambda: False)

    monkeypatch.setattr(cv2, "VideoCapture", capture)
    monkeypatch.setattr(sys, "platform", "darwin")
    camera = Camera(0)
    until(lambda: len(calls) > 1)
    camera.close()
    assert calls[:2] == [(99, True), (0, False)]


def test_opencvs_switches_are_set_before_anything_imports_it(monkeypatch):
    switch = "OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS"
    code = f"import arcade, os, sys; print(os.environ[{switch!r}], 'cv2' in sys.modules)"
    monkeypatch.delenv(switch)
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "0 False\n"


def test_a_new_size_is_followed_and_a_huge_one_shrunk(webcam):
    camera = Camera(0, webcam)
    until(lambda: camera.latest)
    webcam.size = 1080, 1920
    until(lambda: (frame := camera.latest) and frame.pixels.shape == (540, 960, 3))
    camera.close()


def write_ramp(path, times, size=(65, 33)):
    video = VideoWriter(path, size, 10, live=False)
    for t in times:
        video.write(t, np.full((size[1], size[0], 3), round(t * 200), np.uint8))
    video.close()


def test_a_video_keeps_time_through_gaps_and_bursts(tmp_path):
    write_ramp(tmp_path / "a é.mp4", [0, 0.01, 0.02, 0.1, 0.5, 0.6])
    greys = [pixels[0, 0, 0] / 200 for _, pixels in read_clip(tmp_path / "a é.mp4")]
    assert greys == pytest.approx([0, 0.1, 0.5, 0.5, 0.5, 0.5, 0.6], abs=0.03)


def test_a_video_that_cannot_be_written_says_so(tmp_path):
    (tmp_path / "full.mp4").symlink_to("/dev/full")
    video, ticks = VideoWriter(tmp_path / "full.mp4", (64, 32), 10, live=False), itertools.count()
    until(lambda: video.write(next(ticks) / 10, np.zeros((32, 64, 3), np.uint8)) or video.failed)
    with pytest.raises(ArcadeError, match="Could not write"):
        video.close()


def test_a_video_says_how_its_colours_are_coded(tmp_path):
    video = VideoWriter(tmp_path / "green.mp4", (1280, 720), live=False)
    video.write(0, np.full((720, 1280, 3), (0, 177, 64), np.uint8))
    video.close()
    assert not video.failed
    described = subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), "-i", video.path], capture_output=True, text=True)
    assert "smpte170m" in described.stderr
    assert next(read_clip(video.path))[1][0, 0] == pytest.approx((0, 177, 64), abs=3)


def test_a_clip_loops_as_a_camera(tmp_path):
    write_ramp(tmp_path / "a.mp4", [0, 0.1, 0.2])
    camera, frames = Camera(tmp_path / "a.mp4"), []
    camera.feed(lambda frame, _: frames.append(frame))
    until(lambda: len(frames) >= 7)
    camera.close()
    steps = np.diff([round(frame.pixels[0, 0, 0] / 20) for frame in frames]) % 3
    assert set(steps) == {1}


def test_a_clip_that_holds_one_picture_is_not_frozen(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "STALL_S", 0)
    write_ramp(tmp_path / "a.mp4", [0, 0.1])
    camera = Camera(tmp_path / "a.mp4")
    until(lambda: camera.latest)
    camera.close()
    assert camera.problem is None
