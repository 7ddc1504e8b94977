"""Converts a photo or a clip, frame for frame."""

import itertools
import math
import tempfile
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from arcade import storage
from arcade.devices.clips import Clip, add_sound, read_clip
from arcade.devices.pixels import Pixels
from arcade.devices.video import VideoWriter
from arcade.errors import ArcadeError
from arcade.games.greenscreen.backdrops import Backdrop
from arcade.games.greenscreen.compose import Shot
from arcade.gfx.canvas import Canvas
from arcade.perception.cutout import Cutout, Cutter
from arcade.perception.tracking.timing import usual_fps

PHOTO_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_MAX_FPS = 120
_TIMED_FRAMES = 12


class Outcome(NamedTuple):
    frames: int
    with_people: int


def convert_photo(canvas: Canvas, cutter: Cutter, picture: Pixels, backdrop: Backdrop, out: Path) -> Outcome:
    [cutout] = cutter([(0, picture)])
    if not cutout.box:
        raise ArcadeError("No one was found in the photo. It must show a face and shoulders.")
    with storage.replacing(out) as scratch:
        Shot(cutout, backdrop, 0).photo(canvas).save(scratch, compress_level=1, quality=92)
    return Outcome(1, 1)


def convert_clip(canvas: Canvas, cutouts: Iterable[Cutout], clip: Clip, backdrop: Backdrop, out: Path) -> Outcome:
    """The result has the clip's size, length and sound, at an even frame rate."""
    shots = (Shot(cutout, backdrop, cutout.t) for cutout in cutouts)
    first = next(shots)
    frames = with_people = 0
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=out.parent) as folder:
        silent = Path(folder, "silent.mp4")
        with closing(VideoWriter(silent, first.size, _fps(clip), live=False)) as video:
            for shot in itertools.chain([first], shots):
                video.write(shot.t, shot.pixels(canvas))
                canvas.end_frame()
                frames, with_people = frames + 1, with_people + bool(shot.cutout.box)
        if not with_people:
            raise ArcadeError(f"No one was found in {clip.path}. It must show a face and shoulders.")
        with storage.replacing(out) as scratch:
            add_sound(silent, clip.path, scratch)
    return Outcome(frames, with_people)


def _fps(clip: Clip) -> float:
    """The header's rate, unless the first frames belie it, as in a browser's or a screen's recording."""
    measured = usual_fps([t for t, _ in itertools.islice(read_clip(clip.path), _TIMED_FRAMES)]) or clip.fps
    return min(clip.fps if math.isclose(measured, clip.fps, rel_tol=0.05) else round(measured, 2), _MAX_FPS)
