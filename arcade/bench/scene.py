"""The video that stands in for a camera while the suites measure."""

import atexit
import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from arcade.bench.measure import Options
from arcade.devices.video import VideoWriter
from arcade.perception import dancer

FPS = 30


def clip(options: Options, people: int = 1) -> Path:
    """The user's clip, or else four seconds of one or two drawn dancers at 640x480, which last until exit."""
    return options.clip or _dancers(people)


@cache
def _dancers(people: int) -> Path:
    folder = tempfile.TemporaryDirectory()
    atexit.register(folder.cleanup)
    with closing(VideoWriter(Path(folder.name, "dancers.mp4"), (640, 480), FPS, live=False)) as video:
        for frame in range(round(dancer.LOOP_S * FPS)):
            video.write(frame / FPS, dancer.picture(frame / FPS, 480, people))
    return video.path
