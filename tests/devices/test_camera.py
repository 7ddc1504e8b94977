import time

import numpy as np
import pytest

from arcade.devices import camera as module
from arcade.devices.camera import Camera
from arcade.devices.clips import read_clip
from arcade.devices.video import VideoWriter
from arcade.errors import ArcadeError


class Webcam:
    """Behaves as OpenCV's capture is reported to, in each state of a real camera."""

    def __init__(self):
        self.state, self.size, self.open_handles = "live", (48, 64), 0
        self._rng = np.random.default_rng(0)

    def __call__(self, index):
        self.open_handles += 1
        return self

    def isOpened(self):
        return self.state != "absent"

    def release(self):
        self.open_handles -= 1

    def read(self):
        time.sleep(0.005)
        while self.state == "hung":
            time.sleep(0.005)
        if self.state in ("absent", "empty"):
            return False, None
        noise = self._rng.integers(0, 4, (*self.size, 3), np.uint8)
        return True, {"live": noise + np.uint8([200, 100, 10]), "black": noise, "frozen": noise * 0 + 90}[self.state]


def wait_for(condition):
    end = time.monotonic() + 30
    while not (value := condition()):
        assert time.monotonic() < end
        time.sleep(0.005)
    return value


@pytest.fixture
def webcam(monkeypatch):
    monkeypatch.setattr(module, "RETRY_S", 0.05)
    monkeypatch.setattr(module, "STALL_S", 0.3)
    return Webcam()


@pytest.mark.parametrize(
    ("state", "words"),
    [("absent", "No camera"), ("empty", "no picture"), ("black", "black"), ("frozen", "frozen"), ("hung", "frozen")],
)
def test_a_fault_is_named_and_the_picture_comes_back(webcam, state, words):
    camera = Camera(0, webcam)
    assert wait_for(lambda: camera.latest).pixels[0, 0, 2] >= 200  # RGB, from OpenCV's BGR.
    webcam.state = state
    wait_for(lambda: words in (camera.problem or "") and camera.latest is None)
    webcam.state = "live"
    wait_for(lambda: camera.latest and camera.latest.pixels[0, 0, 2] >= 200)
    camera.close()
    wait_for(lambda: webcam.open_handles == 0)


def test_a_new_size_is_followed_and_a_huge_one_shrunk(webcam):
    camera = Camera(0, webcam)
    wait_for(lambda: camera.latest)
    webcam.size = 1080, 1920
    wait_for(lambda: (frame := camera.latest) and frame.pixels.shape == (540, 960, 3))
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
    with pytest.raises(ArcadeError, match="Could not write"):
        write_ramp(tmp_path / "full.mp4", np.arange(10) / 10)


def test_a_clip_loops_as_a_camera(tmp_path):
    write_ramp(tmp_path / "a.mp4", [0, 0.1, 0.2])
    camera, frames = Camera(tmp_path / "a.mp4"), []
    camera.feed(lambda frame, _: frames.append(frame))
    wait_for(lambda: len(frames) >= 7)
    camera.close()
    steps = np.diff([round(frame.pixels[0, 0, 0] / 20) for frame in frames]) % 3
    assert set(steps) == {1}
