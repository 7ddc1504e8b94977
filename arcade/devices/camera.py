"""A webcam, or a clip that stands in for one, drained on a thread so that the newest frame is always at hand."""

import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from arcade.devices.pixels import Pixels, shrunk
from arcade.devices.quiet import without_stderr
from arcade.errors import ArcadeError

Source = int | Path | None

MAX_SIDE_PX = 960  # No network reads more, and a larger picture only slows the upload.
STARTING = "Starting the camera…"
RETRY_S = 1.5
STALL_S = 2.0  # This long with no new picture counts as frozen.
GLITCH_S = 1.0  # Sound cameras drop frames too, and start with black ones.
_NO_PICTURE = "The camera gives no picture. Check its cable, or choose another in Settings."
_BLACK = "The picture is black. Open the camera's shutter, or turn on a light."
_FROZEN = "The camera has frozen. Unplug it and plug it in again."
_FAILED = "The camera failed. Reconnecting…"
_NO_SUCH_CAMERA = 99
_DARKEST = 8  # Of 255: a picture with nothing brighter is a closed shutter.
_PERMISSION = {
    "darwin": "Allow your terminal under System Settings > Privacy & Security > Camera.",
    "win32": "Allow desktop apps under Settings > Privacy & security > Camera.",
}.get(sys.platform, "Plug one in, and close other programs that use it.")

log = logging.getLogger(__name__)


class Frame(NamedTuple):
    t: float  # `time.perf_counter()` of the capture.
    pixels: Pixels  # (height, width, 3) RGB: upright and unmirrored.


def open_webcam(index: int) -> Any:
    """An OpenCV capture at 640x480 in MJPG, which gives 30 fps where raw formats give 10."""
    import cv2

    capture = cv2.VideoCapture(index)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 640)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 480)
    capture.set(cv2.CAP_PROP_FPS, 30)
    return capture


def _ask_permission() -> None:
    """macOS asks the player on the main thread only. OpenCV has it ask before it looks for the camera.

    Naming one that cannot exist spares the window the second or two that a real one takes to start.
    """
    import cv2

    with without_stderr():
        cv2.VideoCapture(_NO_SUCH_CAMERA, cv2.CAP_AVFOUNDATION)


class Camera:
    def __init__(self, source: Source, open_capture: Callable[[int], Any] = open_webcam) -> None:
        self.source = source
        self._open_capture = open_capture
        self._latest: Frame | None = None
        self._glimpse: Pixels | None = None  # Of the last picture. It outlasts a reconnection, as a frozen one may.
        self._problem: str | None = "The camera is switched off." if source is None else STARTING
        self._listeners: list[Callable[[Frame, float], object]] = []
        self._times: deque[float] = deque(maxlen=30)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        if isinstance(source, int) and sys.platform == "darwin":
            _ask_permission()
        if source is not None:
            self._thread.start()

    @property
    def problem(self) -> str | None:
        """Why there is no picture, in words for the player; None while there is one."""
        if self._problem or not self._latest or isinstance(self.source, Path):  # A clip may hold one picture long.
            return self._problem
        return _FROZEN if time.perf_counter() - self._latest.t > STALL_S else None

    @property
    def latest(self) -> Frame | None:
        """The newest frame; None while there is a `problem`."""
        return None if self.problem else self._latest

    @property
    def fps(self) -> float:
        """The measured rate."""
        times = tuple(self._times)
        return (len(times) - 1) / (times[-1] - times[0]) if len(times) > 1 else 0.0

    def feed(self, listener: Callable[[Frame, float], object]) -> None:
        """Call `listener(frame, stamp)` on the camera's thread for each frame. A stream's `submit` fits."""
        self._listeners.append(listener)

    def close(self) -> None:
        self._closed.set()
        if self._thread.is_alive():
            self._thread.join(0.3)

    def _run(self) -> None:
        import cv2

        cv2.setNumThreads(1)  # Its pool would spin on the cores that drawing and the models need.
        while not self._closed.is_set():
            assert self.source is not None
            pictures = self._play(self.source) if isinstance(self.source, Path) else self._capture(self.source)
            try:
                with closing(pictures):
                    for pixels in pictures:
                        if self._closed.is_set():
                            return
                        self._publish(Frame(time.perf_counter(), shrunk(pixels, MAX_SIDE_PX)))
            except ArcadeError as error:
                self._pause(str(error))
            except Exception:
                if self._problem != _FAILED:
                    log.exception("The camera failed")
                self._pause(_FAILED)

    def _pause(self, problem: str) -> None:
        self._problem = problem
        self._closed.wait(RETRY_S)

    def _publish(self, frame: Frame) -> None:
        if self.problem:  # The gap says nothing of the camera's rate.
            self._times.clear()
        self._latest, self._problem = frame, None
        self._times.append(frame.t)
        for listener in self._listeners:
            listener(frame, frame.t)

    def _play(self, path: Path) -> Generator[Pixels, None, None]:
        """One pass over a clip, at its own rate."""
        from arcade.devices.clips import Clip

        with Clip(path) as clip:
            start = self._latest.t + 1 / clip.fps if self._latest else time.perf_counter()
            for t, pixels in clip:
                wait_s = start + t - time.perf_counter()
                if wait_s < -0.25:  # Held up: carry on from here instead of racing to catch up.
                    start -= wait_s
                self._closed.wait(max(wait_s, 0))
                yield pixels

    def _capture(self, index: int) -> Generator[Pixels, None, None]:
        import cv2

        capture = self._open_capture(index)
        try:
            if not capture.isOpened():
                raise ArcadeError(f"No camera found. {_PERMISSION}")
            changed_s = good_s = time.perf_counter()
            while not self._closed.is_set():
                pixels, now_s = capture.read()[1], time.perf_counter()
                if pixels is None:
                    fault = _NO_PICTURE
                else:
                    glimpse = pixels[::16, ::16].copy()
                    before, self._glimpse = self._glimpse, glimpse
                    fault = _BLACK if glimpse.max() < _DARKEST else _FROZEN
                    if before is None or not np.array_equal(before, glimpse):  # A live sensor is never free of noise.
                        changed_s = now_s
                        if fault != _BLACK:
                            good_s = now_s
                            yield cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)
                            continue
                if now_s - changed_s > STALL_S:
                    raise ArcadeError(fault)
                if now_s - good_s > GLITCH_S and fault != _FROZEN:
                    self._problem = fault
                self._closed.wait(0.005)  # A camera that has gone answers at once.
        finally:
            capture.release()
