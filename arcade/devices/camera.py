"""A webcam, or a clip that stands in for one, drained on a thread so that the newest frame is always at hand."""

import math
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Generator
from contextlib import closing
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from arcade.errors import ArcadeError

Pixels = npt.NDArray[np.uint8]
Source = int | Path | None

MAX_SIDE_PX = 960  # No network reads more, and a larger picture only slows the upload.
STARTING = "Starting the camera…"
RETRY_S = 1.5
STALL_S = 2.0  # This long with no new picture counts as frozen.
_DARKEST = 8  # Of 255: a picture with nothing brighter is a closed shutter.
_PERMISSION = {
    "darwin": "Allow your terminal under System Settings > Privacy & Security > Camera.",
    "win32": "Allow desktop apps under Settings > Privacy & security > Camera.",
}.get(sys.platform, "Plug one in, and close other programs that use it.")


class Frame(NamedTuple):
    t: float  # `time.perf_counter()` of the capture.
    pixels: Pixels  # (height, width, 3) RGB: upright and unmirrored.


def open_webcam(index: int) -> Any:
    """An OpenCV capture at 640x480 in MJPG, which gives 30 fps where raw formats give 10."""
    os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")  # Opens in one second, not twelve.
    import cv2

    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    capture = cv2.VideoCapture(index)
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, 640)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, 480)
    capture.set(cv2.CAP_PROP_FPS, 30)
    return capture


class Camera:
    def __init__(self, source: Source, open_capture: Callable[[int], Any] = open_webcam) -> None:
        self.source = source
        self._open_capture = open_capture
        self._latest: Frame | None = None
        self._problem: str | None = "The camera is switched off." if source is None else STARTING
        self._listeners: list[Callable[[Frame, float], object]] = []
        self._times: deque[float] = deque(maxlen=30)
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        if isinstance(source, int) and sys.platform == "darwin":  # macOS asks for permission on the main thread only.
            open_capture(source).release()
        if source is not None:
            self._thread.start()

    @property
    def problem(self) -> str | None:
        """Why there is no picture, in words for the player; None while there is one."""
        if self._problem is None and self._latest and time.perf_counter() - self._latest.t > STALL_S:
            return "The camera has frozen. Unplug it and plug it in again."
        return self._problem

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
                        stamp, shrink = time.perf_counter(), 1 / math.ceil(max(pixels.shape) / MAX_SIDE_PX)
                        if shrink < 1:
                            pixels = cv2.resize(pixels, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
                        self._publish(Frame(stamp, pixels))
            except (ArcadeError, cv2.error) as error:
                self._problem = str(error) if isinstance(error, ArcadeError) else "The camera failed. Reconnecting…"
                self._closed.wait(RETRY_S)

    def _publish(self, frame: Frame) -> None:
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
            glimpse, changed = None, time.perf_counter()
            while not self._closed.is_set():
                pixels = capture.read()[1]
                if pixels is None:
                    raise ArcadeError("The camera gives no picture. Check its cable, or choose another in Settings.")
                before, glimpse = glimpse, pixels[::16, ::16].copy()
                if glimpse.max() < _DARKEST:
                    self._problem = "The picture is black. Open the camera's shutter, or turn on a light."
                elif before is None or not np.array_equal(before, glimpse):  # A live sensor is never free of noise.
                    changed = time.perf_counter()
                    yield cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB)
                elif time.perf_counter() - changed > STALL_S:
                    raise ArcadeError("The camera has frozen. Reconnecting…")
        finally:
            capture.release()
