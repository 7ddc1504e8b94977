"""Follows a fixed number of subjects through frames, running the detector only for those who are missing."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, Protocol

from arcade.devices.pixels import Pixels
from arcade.perception.pose.types import Floats
from arcade.perception.tracking.detector import Detection
from arcade.perception.tracking.identity import Detail, Identity, Sighting, assign
from arcade.perception.tracking.regions import Region
from arcade.perception.tracking.search import Search, far_end

_NOMINAL_STEP_S = 1 / 30
_MIN_STEP_S = 1e-4


@dataclass(frozen=True)
class Lead(Generic[Detail]):
    """A place to look."""

    region: Region
    others: Sequence[Sighting[Detail]]  # Who is not wanted there, as seen in the last frame.
    id: int | None = None  # Whose region it is, if they were followed into it.


class Stages(Protocol[Detail]):
    """The two networks for one kind of subject."""

    hold_s: float  # How long an id waits for its subject before anyone else may take it.

    def detect(self, picture: Pixels, window: Region) -> list[Detection]: ...

    def region(self, detection: Detection) -> Region:
        """The crop in which to measure what was detected."""

    def measure(self, picture: Pixels, leads: Sequence[Lead[Detail]]) -> list[Sighting[Detail] | None]:
        """What each lead's region holds, from one batch."""


@dataclass(frozen=True)
class Track(Generic[Detail]):
    id: int
    sighting: Sighting[Detail]
    step_s: float | None  # Since this id's previous sighting; None if this one does not continue it.


class TwoStageTracker(Generic[Detail]):
    """With `stills`, each picture is unrelated to the last, and is searched afresh."""

    def __init__(self, stages: Stages[Detail], count: int, stills: bool = False) -> None:
        self._stages = stages
        self._count = count
        self._stills = stills
        self._shape: tuple[int, ...] = ()
        self._t = math.inf
        self._restart()

    def __call__(self, t: float, picture: Pixels) -> list[Track[Detail]]:
        """The subjects in a frame, in order of id. A frame at time 0 begins a new clip."""
        if self._stills or picture.shape != self._shape or t == 0 < self._t:
            self._restart()
        step_s = max(t - self._t, _MIN_STEP_S) if t > self._t else _NOMINAL_STEP_S
        self._shape, self._t = picture.shape, t

        followed = {who.id: who.last for who in self._identities if who.last and who.followed}
        everyone = list(followed.values())
        leads = [Lead(it.next_region, [o for o in everyone if o is not it], id) for id, it in followed.items()]
        leads += [Lead(place.next_region, everyone) for who in self._identities if (place := who.left_at)]
        leads += [Lead(region, everyone) for region in self._newcomers(picture, step_s, everyone)]
        sightings: list[tuple[int | None, Sighting[Detail]]] = []
        for lead, sighting in zip(leads, self._stages.measure(picture, leads) if leads else [], strict=True):
            if sighting and not any(sighting.repeats(other) for _, other in sightings):
                sightings.append((lead.id, sighting))

        tracks = []
        for who, sighting in zip(self._identities, assign(self._identities, sightings), strict=True):
            who.update(sighting, step_s)
            if sighting:
                tracks.append(Track(who.id, sighting, step_s if (who.id, sighting) in sightings else None))
        return tracks

    def _restart(self) -> None:
        self._identities = [Identity[Detail](id, self._stages.hold_s) for id in range(self._count)]
        self._search = Search(halves=self._count > 1)

    def _newcomers(self, picture: Pixels, step_s: float, followed: list[Sighting[Detail]]) -> list[Region]:
        """The regions of the likeliest detections that are not followed already."""
        missing = [who for who in self._identities if not who.followed or who.in_doubt]
        if not missing:
            self._search.rest()
            return []
        window = self._search.window(picture, step_s, [sighting.next_region for sighting in followed])
        if window is None:
            return []
        detections = self._detect(picture, window, [sighting.core[0] for sighting in followed])
        if len(detections) == 1 < len(missing) and not followed and picture.shape[1] > picture.shape[0]:
            first = detections[0].centre  # Found in one frame, two subjects get their ids from left to right.
            detections += self._detect(picture, far_end(picture, float(first[0])), [first])
        places = [who.last.core[0] for who in missing if who.last and who.held]
        if places:  # Someone else may stand nearer to where the subject was, so one more is measured.
            detections.sort(key=lambda detection: min(math.dist(detection.centre, place) for place in places))
        else:  # A player stands nearer to the camera than a bystander does.
            detections.sort(key=lambda detection: -detection.score * detection.size)
        return [self._stages.region(detection) for detection in detections[: len(missing) + bool(places)]]

    def _detect(self, picture: Pixels, window: Region, known: list[Floats]) -> list[Detection]:
        """What the detector finds, less whatever lies on a known point."""
        found = self._stages.detect(picture, window)
        return [it for it in found if all(math.dist(it.centre, point) > it.size / 2 for point in known)]
