"""Tracks the poses of one or two players."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from arcade.devices.pixels import Pixels
from arcade.errors import ArcadeError
from arcade.inference.runtime import Runtime
from arcade.perception.pose.stages import Body, PoseStages
from arcade.perception.pose.types import Floats, Person, Poses
from arcade.perception.tracking.smoothing import OneEuro
from arcade.perception.tracking.tracker import Track, TwoStageTracker

Tracker = Callable[[Sequence[tuple[float, Pixels]]], list[Poses]]
"""Takes frames in order, each as seconds and (height, width, 3) RGB, and gives the poses in each."""

Found = TypeVar("Found")

_VISIBILITY_SHARE = 0.1  # Of each frame's own value.


class PoseTracker:
    """MediaPipe's pose networks on our runtime. With `stills`, each picture is unrelated to the last."""

    def __init__(self, runtime: Runtime, players: int = 1, mask: bool = False, stills: bool = False) -> None:
        self._tracker = TwoStageTracker(PoseStages(runtime, mask), players, stills)
        self._smoothers: dict[int, _Smoother] = {}

    def __call__(self, batch: Sequence[tuple[float, Pixels]]) -> list[Poses]:
        return [self._poses(t, picture) for t, picture in batch]

    def _poses(self, t: float, picture: Pixels) -> Poses:
        size = picture.shape[1], picture.shape[0]
        tracks = self._tracker(t, picture)
        self._smoothers |= {track.id: _Smoother(track.sighting.detail) for track in tracks if track.step_s is None}
        return Poses(t, size, tuple(self._smoothers[track.id](track, size) for track in tracks))


class _Smoother:
    """MediaPipe's filters and settings, for one unbroken run of sightings."""

    def __init__(self, first: Body) -> None:
        self._points = OneEuro(rest_hz=0.05, beta=80)
        self._world = OneEuro(rest_hz=0.1, beta=40)
        self._visibility: Floats = first.visibility

    def __call__(self, track: Track[Body], size: tuple[int, int]) -> Person:
        body, step_s = track.sighting.detail, track.step_s or 0.0
        self._visibility = self._visibility + (body.visibility - self._visibility) * _VISIBILITY_SHARE
        image = np.empty((len(body.points), 3), np.float32)
        image[:, :2] = self._points(body.points, step_s, max(1.0, track.sighting.next_region.side)) / size
        image[:, 2] = self._visibility
        return Person(track.id, image, self._world(body.world, step_s), body.mask)


def make_tracker(
    runtime: Runtime, tracker: str = "arcade", players: int = 1, mask: bool = False, stills: bool = False
) -> Tracker:
    """Our tracker ("arcade"), or MediaPipe's own PoseLandmarker ("mediapipe"), which always runs on the CPU."""
    if tracker == "arcade":
        return PoseTracker(runtime, players, mask, stills)
    if tracker == "mediapipe":
        from arcade.perception.pose.reference import MediaPipeTracker

        return MediaPipeTracker(players, mask, stills, runtime.report)
    raise ArcadeError(f"There is no tracker named {tracker!r}. Choose arcade or mediapipe.")


def track_frames(
    tracker: Callable[[Sequence[tuple[float, Pixels]]], list[Found]], frames: Iterable[tuple[float, Pixels]]
) -> Iterator[Found]:
    """What is in every frame, as fast as may be: the next frame is decoded while this one is tracked."""
    remaining = iter(frames)
    with ThreadPoolExecutor(1) as decoder:
        coming = decoder.submit(next, remaining, None)
        while (frame := coming.result()) is not None:
            coming = decoder.submit(next, remaining, None)
            yield from tracker([frame])
