"""Decides which sighting belongs to which id, from where each was last seen and what it looked like."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Generic, TypeVar

import numpy as np

from arcade.perception.pose.types import Floats
from arcade.perception.tracking.regions import Region

Detail = TypeVar("Detail")

_SAME_SUBJECT = 0.3  # Two sightings closer than this, in sizes, are one subject seen twice.
_SAME_PLACE = 1.0  # Sizes.
_TOP_SPEED = 2.0  # Sizes a second, for a subject out of sight.
_MAX_SHIFT_COST = 1.5
_STRANGER_COST = 2.0  # Of giving a sighting an id that remembers no one.
_LOOK_TOLERANCE = 30.0  # Levels of 255.
_SOMEONE_ELSE = 2.0  # Tolerances.
_LOOK_MEMORY_S = 2.0
_FLICKER_S = 0.15  # A look that changes for less than this is an arm going by.
_DOUBT_S = 4.0  # After this long, a changed look is taken to be the light or a turned back.
_FORGET_S = 10.0


@dataclass(frozen=True, eq=False)
class Sighting(Generic[Detail]):
    """One body or hand in one frame, in the picture's pixels."""

    detail: Detail
    next_region: Region  # Where to look in the next frame.
    core: Floats  # (n, 2) points that move little. The first is the middle of what the detector finds.
    size: float  # About the length of a torso, or of a palm.
    look: Floats  # Colours, 0..255, that tell subjects apart.

    def shift(self, other: "Sighting[Detail]") -> float:
        """The mean distance between the two cores, in sizes."""
        return float(np.hypot(*(self.core - other.core).T).mean()) / max(self.size, other.size, 1e-6)

    def repeats(self, other: "Sighting[Detail]") -> bool:
        return self.shift(other) < _SAME_SUBJECT


class Identity(Generic[Detail]):
    """What one id remembers. For `hold_s` after its subject is lost, it is kept for them alone."""

    def __init__(self, id: int, hold_s: float) -> None:
        self.id = id
        self.last: Sighting[Detail] | None = None
        self._trusted: Sighting[Detail] | None = None  # The last that had the right look.
        self.lost_s = 0.0  # Since `last`; 0 while the subject is followed.
        self._hold_s = hold_s
        self._look: Floats = np.zeros(0, np.float32)
        self._doubted_s = 0.0

    @property
    def followed(self) -> bool:
        return self.last is not None and self.lost_s == 0

    @property
    def held(self) -> bool:
        return self.last is not None and self.lost_s < self._hold_s

    @property
    def in_doubt(self) -> bool:
        """Whether the subject followed now looks like someone else, as when a passer-by has drawn the crop away."""
        return self._doubted_s > _FLICKER_S

    @property
    def left_at(self) -> Sighting[Detail] | None:
        """Where the subject may still be, if they are lost or the crop has gone off with someone else."""
        if not (self.held and self.last and self._trusted):
            return None
        return None if self.followed and (not self.in_doubt or self.last.repeats(self._trusted)) else self._trusted

    def cost(self, sighting: Sighting[Detail], followed_by_us: bool) -> float:
        """How badly a sighting fits; infinite if it may not have this id."""
        if self.last is None:
            return _STRANGER_COST
        shift, unlike = (self._trusted or self.last).shift(sighting), self._unlike(sighting)
        reach = _SAME_PLACE if unlike > 1 else _SAME_PLACE + _TOP_SPEED * (self.lost_s + self._doubted_s)
        if self.held and (shift > reach or unlike > _SOMEONE_ELSE) and not followed_by_us:
            return math.inf
        return unlike + min(shift, _MAX_SHIFT_COST) * (0.25 if self.in_doubt else 1)

    def update(self, sighting: Sighting[Detail] | None, step_s: float) -> None:
        if sighting is None:
            self.lost_s += step_s
            if self.lost_s > _FORGET_S:
                self.last = None
            return
        if not self.held or self._doubted_s > _DOUBT_S:
            self._look, self._doubted_s = sighting.look, 0.0
        elif self._unlike(sighting) > 1:
            self._doubted_s += step_s
        else:
            self._look = self._look + (sighting.look - self._look) * min(1.0, step_s / _LOOK_MEMORY_S)
            self._doubted_s = 0.0
        self.last, self.lost_s = sighting, 0.0
        if not self._doubted_s:
            self._trusted = sighting

    def _unlike(self, sighting: Sighting[Detail]) -> float:
        return math.dist(sighting.look.tolist(), self._look.tolist()) / _LOOK_TOLERANCE / math.sqrt(3)


def assign(
    identities: Sequence[Identity[Detail]], sightings: Sequence[tuple[int | None, Sighting[Detail]]]
) -> list[Sighting[Detail] | None]:
    """A sighting, or None, for each identity: as many as may be matched, at the least cost.

    Each sighting comes with the id whose region it was found in, if any. Between equally good matches the earlier
    sightings win, and then the lower id goes to the picture's left.
    """
    costs = [[who.cost(sighting, who.id == origin) for origin, sighting in sightings] for who in identities]

    def badness(choice: tuple[int | None, ...]) -> tuple[int, float, int, list[float]]:
        pairs = [(row, column) for row, column in enumerate(choice) if column is not None]
        total = sum(costs[row][column] for row, column in pairs)
        places = [math.inf if column is None else float(sightings[column][1].core[0, 0]) for column in choice]
        return -len(pairs) if total < math.inf else 1, total, sum(column for _, column in pairs), places

    options = [*range(len(sightings)), *[None] * len(identities)]
    best = min(set(permutations(options, len(identities))), key=badness)
    return [None if column is None else sightings[column][1] for column in best]
