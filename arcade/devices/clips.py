"""Reads video files as upright RGB frames with their true times."""

import math
import struct
import subprocess
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Self

import cv2

from arcade.devices.pixels import Pixels
from arcade.errors import ArcadeError

Frame = tuple[float, Pixels]
"""Seconds from the first frame, and (height, width, 3) RGB."""

MAX_SIDE_PX = 8192

_DEFAULT_FPS = 30.0
_MOST_DAMAGED_FRAMES = 1000  # In a row.
_MOST_BOXES = 100
_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}
_TEXT_CODEC = int.from_bytes(b"ansi", "little")  # FFmpeg plays any .txt file as a video of a terminal.


def _is_mirrored(path: Path) -> bool:
    """Whether an MP4 or MOV file asks to be shown as a mirror image, as selfie apps' do. OpenCV does not say."""
    with path.open("rb") as file, suppress(struct.error, OSError, ValueError):
        for _ in range(_MOST_BOXES):
            start = file.tell()
            size, kind, large_size = struct.unpack(">I4sQ", file.read(16))
            if kind in (b"moov", b"trak"):
                size = 8  # Look inside.
            elif kind == b"tkhd":
                has_long_times = large_size >> 56
                file.seek(start + (60 if has_long_times else 48))
                a, b, _, c, d = struct.unpack(">5i", file.read(20))
                if a * d < b * c:
                    return True
            file.seek(start + max(large_size if size == 1 else size, 8))
    return False


class Clip:
    """An open video file, to be iterated once. `fps` and `frame_count` are what its header claims (0: unknown)."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            path.open("rb").close()
            str(path.absolute()).encode()
        except UnicodeEncodeError as error:  # OpenCV would crash.
            raise ArcadeError(f"The path {path.absolute()} is not valid UTF-8. Rename it.") from error
        except OSError as error:
            raise ArcadeError(f"Cannot read {path}: {error.strerror}. Give the name of a video file.") from error
        # An absolute path cannot be mistaken for a URL. One decoder thread leaves the cores to the networks.
        self._capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG, [cv2.CAP_PROP_N_THREADS, 1])
        if not self._capture.isOpened() or self._capture.get(cv2.CAP_PROP_FOURCC) == _TEXT_CODEC:
            self.close()
            raise self._unreadable()
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 0)
        self._mirrored = _is_mirrored(path)
        self._turn = _TURNS.get(round(self._capture.get(cv2.CAP_PROP_ORIENTATION_META)) % 360)
        self.side_px = int(max(map(self._capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))))
        if self.side_px > MAX_SIDE_PX:
            self.close()
            raise ArcadeError(f"{path} is more than {MAX_SIDE_PX} pixels across. Scale it down first.")
        wide, high = map(self._capture.get, (cv2.CAP_PROP_SAR_NUM, cv2.CAP_PROP_SAR_DEN))
        self._stretch = wide / high if 0 < high / 4 <= wide <= high * 4 else 1  # Camcorders' pixels are not square.
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self.fps: float = fps if 0 < fps < math.inf else _DEFAULT_FPS
        self.frame_count = max(0, int(self._capture.get(cv2.CAP_PROP_FRAME_COUNT)))

    def __iter__(self) -> Iterator[Frame]:
        first_s = t = None
        while (pixels := self._next_sound_frame()) is not None:
            stamp_s = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            if first_s is None or t is None:
                first_s, t = stamp_s, 0.0
            else:  # Raw streams carry no times, and damaged ones repeat them.
                t = stamp_s - first_s if stamp_s - first_s > t else t + 1 / self.fps
            if self._stretch != 1:
                pixels = cv2.resize(pixels, (max(1, round(pixels.shape[1] * self._stretch)), len(pixels)))
            if self._mirrored:  # OpenCV's angle is that of the first row alone, so the columns are what is flipped.
                pixels = cv2.flip(pixels, 0)
            if self._turn is not None:
                pixels = cv2.rotate(pixels, self._turn)
            yield t, cv2.cvtColor(pixels, cv2.COLOR_BGR2RGB, dst=pixels)
        if t is None:
            raise self._unreadable()

    def close(self) -> None:
        self._capture.release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _next_sound_frame(self) -> Pixels | None:
        """OpenCV reports a damaged frame just as it does the end of the file."""
        reads = (self._capture.read()[1] for _ in range(_MOST_DAMAGED_FRAMES))
        return next((pixels for pixels in reads if pixels is not None), None)

    def _unreadable(self) -> ArcadeError:
        return ArcadeError(f"{self.path} is not a video, or it is damaged. Use an MP4, MOV, MKV, WebM or AVI file.")


def read_clip(path: Path) -> Iterator[Frame]:
    """Every frame of a video file, in order. Times start at 0 and always increase."""
    with Clip(path) as clip:
        yield from clip


def add_sound(silent: Path, original: Path, out: Path) -> None:
    """Write an MP4 of one video's pictures, with another's sound if it has any."""
    import imageio_ffmpeg

    inputs = "-i", f"file:{silent}", "-i", f"file:{original}", "-map", "0:v", "-map", "1:a:0?"
    coding = "-c:v", "copy", "-c:a", "aac", "-map_metadata", "-1", "-movflags", "+faststart"
    command = imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-nostdin", *inputs, *coding, f"file:{out}"
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    if done.returncode:
        complaint = done.stderr.strip().rpartition("\n")[2]
        raise ArcadeError(f"Could not copy the sound of {original} ({complaint}).")
