"""Where a take comes from: the camera, a pose recording or a clip."""

from collections.abc import Iterator
from concurrent.futures import Executor, Future
from dataclasses import replace
from itertools import islice
from pathlib import Path

from arcade import storage
from arcade.devices.camera import Frame
from arcade.devices.clips import read_clip
from arcade.devices.pixels import shrunk
from arcade.game import TICKS_PER_S
from arcade.inference.requests import Result, Stream
from arcade.perception.mocap.take import Take
from arcade.perception.pose.recording import format_poses, read_recording
from arcade.perception.pose.types import Poses

FOLDER = "mocap"

_LINES_A_TICK = 24
_CLIP_SIDE_PX = 960

Tracked = Result[Frame, Poses]


def last_take() -> Path | None:
    paths = (storage.home() / FOLDER).glob("take-*.jsonl")
    whole = (path for path in paths if path.is_file() and path.stat().st_size)  # A kill can leave an empty one.
    return max(whole, key=lambda path: path.stat().st_mtime, default=None)


class Source:
    """It fills `take`, a little at each tick."""

    doing = ""
    picture: Frame | None = None  # Of a clip.

    def __init__(self, path: Path | None) -> None:
        self.take = Take()
        self.path = path  # Of the pose recording, if there is one.

    def update(self, tracked: Tracked | None) -> bool:
        """False once the take is whole."""
        raise NotImplementedError

    def close(self) -> None:
        pass


class Recording(Source):
    """Each frame goes to the disk as it comes, so that a crash loses nothing. No picture is kept."""

    doing = "Recording"

    def __init__(self, stored: bool) -> None:
        super().__init__(storage.fresh_path(FOLDER, "take", ".jsonl") if stored else None)
        self._start_s: float | None = None
        self._file = None
        if self.path:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._file = self.path.open("xb", buffering=0)

    def update(self, tracked: Tracked | None) -> bool:
        if tracked:
            self._start_s = tracked.value.t if self._start_s is None else self._start_s
            self.take.add(poses := replace(tracked.value, t=tracked.value.t - self._start_s))
            self._append(f"{format_poses(poses)}\n".encode())
        return True

    def _append(self, line: bytes) -> None:
        if self._file and (written := self._file.write(line)) < len(line):
            self._file.truncate(self._file.tell() - written)
            raise OSError(0, "The disk is full", str(self.path))

    def close(self) -> None:
        if self._file and self.path:
            self._file.close()
            if not self.take.stances:
                self.path.unlink()


class Opening(Source):
    doing = "Opening"

    def __init__(self, path: Path) -> None:
        super().__init__(path)
        self._frames = read_recording(path)

    def update(self, tracked: Tracked | None) -> bool:
        before = len(self.take.frames)
        for poses in islice(self._frames, _LINES_A_TICK):
            self.take.add(poses)
        return len(self.take.frames) > before


class Tracking(Source):
    """Every frame of a clip goes through the game's own stream, one at a time, while the next is decoded."""

    doing = "Tracking"

    def __init__(self, path: Path, stream: Stream[Frame, Poses], worker: Executor) -> None:
        super().__init__(None)
        self._frames: Iterator[Frame] = (Frame(t, shrunk(pixels, _CLIP_SIDE_PX)) for t, pixels in read_clip(path))
        self._stream, self._worker = stream, worker
        self._coming = self._decode()
        self._asked: Frame | None = None
        self._waited = 0

    def _decode(self) -> Future[Frame | None]:
        return self._worker.submit(next, self._frames, None)

    def update(self, tracked: Tracked | None) -> bool:
        if tracked and tracked.input is self._asked:
            self.take.add(tracked.value)
            self.picture, self._asked = self._asked, None
        if self._asked is None and self._coming.done():
            if (frame := self._coming.result()) is None:
                return False
            self._asked, self._coming, self._waited = frame, self._decode(), 0
        if self._asked and self._waited % TICKS_PER_S == 0:  # Again after a second, in case the run failed.
            self._stream.submit(self._asked)
        self._waited += 1
        return True
