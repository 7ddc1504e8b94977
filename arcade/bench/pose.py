"""Pose tracking beside MediaPipe's PoseLandmarker, on one core each."""

import subprocess
import sys
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from itertools import count, cycle, islice
from timeit import timeit

import numpy as np

from arcade.bench import scene
from arcade.bench.agreement import agreement
from arcade.bench.cores import one_core
from arcade.bench.measure import Options, Row, race
from arcade.devices.clips import Frame, read_clip
from arcade.devices.pixels import shrunk
from arcade.inference.runtime import Runtime
from arcade.perception.pose.tracker import Tracker, make_tracker

PEER = "MediaPipe"

_FRAMES = 60
_FRAMES_A_CALL = 10  # So that the median call includes its share of the detector's runs.
_SIDE_PX = 960  # As the camera gives.


def run(options: Options) -> Iterator[Row]:
    import_module("mediapipe")  # Without it, the suite is skipped.

    one_core()
    one, two = (_frames(options, people) for people in (1, 2))
    for case, frames, players, mask in (
        ("One person", one, 1, False),
        ("Two people", two, 2, False),
        ("One person, with the mask", one, 1, True),
    ):
        ours, peer = (make_tracker(Runtime(), name, players, mask) for name in ("arcade", "mediapipe"))
        if not mask:
            share = agreement(peer(frames), ours(frames))
            yield Row(f"{case}: joints within 0.1 torso of MediaPipe's", "%", 100 * share, higher_is_better=True)
        times = race({"ours": _player(ours, frames), PEER: _player(peer, frames)}, options.seconds)
        rates = {name: 1000 * _FRAMES_A_CALL / ms for name, ms in times.items()}
        yield Row(case, "fps", rates["ours"], rates[PEER], PEER, higher_is_better=True)

    command = [sys.executable, "-m", "arcade", "pose", str(scene.clip(options)), "--device", "cpu", "--tracker"]
    start = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    seconds = [timeit(partial(start, [*command, name]), number=1) for name in ("arcade", "mediapipe")]
    yield Row("arcade pose, start to end", "s", seconds[0], seconds[1], PEER)


def _frames(options: Options, people: int) -> list[Frame]:
    """For two people, the user's clip stands beside its mirror image."""
    frames = [(t, shrunk(pixels, _SIDE_PX)) for t, pixels in islice(read_clip(scene.clip(options, people)), _FRAMES)]
    return [(t, np.hstack([it, it[:, ::-1]])) for t, it in frames] if options.clip and people == 2 else frames


def _player(tracker: Tracker, frames: list[Frame]) -> Callable[[], object]:
    """Each call tracks the next few frames. The clip runs to and fro, so that the people never jump."""
    pictures = cycle([pixels for _, pixels in (*reversed(frames), *frames)])
    endless = zip(count(frames[-1][0] + 1 / scene.FPS, 1 / scene.FPS), pictures, strict=False)
    return lambda: tracker(list(islice(endless, _FRAMES_A_CALL)))
