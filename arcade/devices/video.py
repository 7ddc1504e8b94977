"""Writes H.264 video as fragmented MP4, which stays playable if the arcade is killed."""

import queue
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import numpy as np

from arcade import processes
from arcade.devices.pixels import Pixels
from arcade.errors import ArcadeError

_WAITING_FRAMES = 30


class VideoWriter:
    """Takes RGB frames with their times, and repeats or skips them to keep an even `fps`.

    A `live` writer never makes its caller wait: if the encoder falls behind, a frame is held a little longer.
    """

    def __init__(self, path: Path, size: tuple[int, int], fps: float = 30, live: bool = True) -> None:
        import imageio_ffmpeg

        self.path, self.size, self.fps = path, size, fps
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        command = [
            *(imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", "-y", "-f", "rawvideo", "-pix_fmt", "rgb24"),
            *("-s", f"{size[0]}x{size[1]}", "-r", str(fps), "-i", "-", "-vf", "pad=ceil(iw/2)*2:ceil(ih/2)*2"),
            *("-c:v", "libx264", "-preset", "ultrafast" if live else "veryfast", "-tune", "zerolatency", "-crf", "21"),
            *("-threads", "1", "-pix_fmt", "yuv420p", "-g", str(max(1, round(fps))), "-flush_packets", "1"),
            *("-colorspace", "smpte170m"),  # Untagged, players guess the colours by the size.
            *("-movflags", "frag_keyframe+empty_moov", "-f", "mp4", f"file:{path}"),
        ]
        self._ffmpeg = processes.start(command, stdin=subprocess.PIPE, stderr=subprocess.PIPE)
        self._live = live
        self._frames: queue.Queue[tuple[Pixels, int] | None] = queue.Queue(_WAITING_FRAMES)
        self._start_s: float | None = None
        self._written = 0
        self._thread = threading.Thread(target=self._pump, name="video", daemon=True)
        self._thread.start()

    @property
    def failed(self) -> bool:
        """The encoder has stopped early, as on a full disk. `close` says why."""
        return bool(self._ffmpeg.poll())

    def due(self, t: float) -> int:
        """How many frames of the video a picture taken at `t` seconds would fill."""
        return 1 if self._start_s is None else int((t - self._start_s) * self.fps + 1.5) - self._written

    def write(self, t: float, pixels: Pixels) -> None:
        """Add (height, width, 3) RGB. A picture of another size is stretched."""
        if (count := self.due(t)) > 0:
            self._start_s = t if self._start_s is None else self._start_s
            if self._live and count > 2 * self.fps:  # The machine slept: leave the gap out.
                self._start_s += (count - 1) / self.fps
                count = 1
            with suppress(queue.Full):
                self._frames.put((pixels, count), block=not self._live)
                self._written += count

    def close(self) -> None:
        self._frames.put(None)
        self._thread.join()
        complaint = self._ffmpeg.communicate()[1].decode(errors="replace").strip()
        if self._ffmpeg.returncode:
            raise ArcadeError(f"Could not write {self.path}: {complaint.splitlines()[-1] if complaint else 'cut off'}")

    def _pump(self) -> None:
        from PIL import Image

        assert self._ffmpeg.stdin is not None
        while (item := self._frames.get()) is not None:
            pixels, count = item
            if pixels.shape[1::-1] != self.size:
                pixels = np.asarray(Image.fromarray(pixels).resize(self.size))
            with suppress(OSError):  # `close` reports why the encoder stopped.
                for _ in range(count):
                    self._ffmpeg.stdin.write(np.ascontiguousarray(pixels).data)
