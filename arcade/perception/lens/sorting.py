"""Chooses a bin by adding up, bin by bin, what the networks believe."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from arcade.perception.lens.corrections import Correction, match
from arcade.perception.lens.objects import area, shared_area
from arcade.perception.lens.rules import NOT_SURE, NOT_WASTE, Rules, made_of, materials
from arcade.perception.lens.sight import Scores, Sight, Thing, middle

ENOUGH = 0.15  # The belief that a bin needs...
AHEAD = 0.7  # ...and its share of the belief in all bins.

_PACKAGING = frozenset({"paper", "cardboard", "glass", "metal", "plastic"})
_CAUTION = 0.4  # The weight of other materials: packaging imitates them, as a green bottle does a courgette.
_BOX_WEIGHT = {True: 0.6, False: 0.25}  # By whether the box is sure.
_CROP_WEIGHT = 0.4
_HELD_UP = 0.06  # Of the middle of the picture, the least that the thing to be sorted covers.
_IN_THE_WAY = 0.3  # A person or a sofa that covers this much of it makes MobileNet see things.
_ENOUGH_BESIDE_OTHERS = 0.45


@dataclass(frozen=True)
class Verdict:
    bin: str | None = NOT_SURE  # None for what is not waste.
    material: str | None = None
    taught: Correction | None = None

    @property
    def tip(self) -> str:
        return materials()[self.material]["tip"] if self.material else ""


@dataclass(frozen=True, eq=False)
class Sorter:
    rules: Rules
    corrections: Sequence[Correction] = ()

    def picture(self, sight: Sight) -> Verdict:
        """The bin for what is in the middle of the picture."""
        choices = (*self.rules.bins, NOT_WASTE)
        if taught := match([each for each in self.corrections if each.bin in choices], sight.look):
            return Verdict(None if taught.bin == NOT_WASTE else taught.bin, taught=taught)
        if held := _held_up(sight):
            return self._decide([(sight.turned, 1), _belief(held)], ENOUGH)
        crowded = any(thing.sure and _cover(sight, thing) >= _IN_THE_WAY for thing in sight.things or ())
        verdict = self._decide([(sight.turned, 1)], _ENOUGH_BESIDE_OTHERS if crowded else ENOUGH)
        named_otherwise = sight.sure and sight.labels[0][0] not in made_of()
        return Verdict(None) if verdict.bin == NOT_SURE and (crowded or named_otherwise) else verdict

    def things(self, sight: Sight) -> list[Verdict]:
        """The bin for each of its things."""
        held = _held_up(sight)
        return [self.picture(sight) if thing is held else self._thing(thing) for thing in sight.things or ()]

    def _thing(self, thing: Thing) -> Verdict:
        if thing.label not in made_of():
            return Verdict(None)
        return self._decide([(thing.scores, _CROP_WEIGHT), _belief(thing)], ENOUGH) if thing.sure else Verdict()

    def _decide(self, beliefs: Iterable[tuple[Scores, float]], enough: float) -> Verdict:
        votes: dict[str, dict[str, float]] = defaultdict(lambda: defaultdict(float))  # By bin, then by material.
        for scores, weight in beliefs:
            for label, score in scores.items():
                for material in (kinds := made_of().get(label, ())):
                    caution = 1 if material in _PACKAGING else _CAUTION
                    votes[self.rules.bin(label, material)][material] += weight * caution * score / len(kinds)
        totals = {bin: sum(each.values()) for bin, each in votes.items()}
        bin = max(totals, key=totals.__getitem__, default=NOT_SURE)
        if bin == NOT_SURE or totals[bin] < max(enough, AHEAD * sum(totals.values())):
            return Verdict()
        return Verdict(bin, next((name for name, vote in votes[bin].items() if vote >= AHEAD * totals[bin]), None))


def _belief(thing: Thing) -> tuple[Scores, float]:
    return {thing.label: thing.score}, _BOX_WEIGHT[thing.sure]


def _cover(sight: Sight, thing: Thing) -> float:
    square = middle(sight.size)
    return shared_area(square, thing.box) / area(square)


def _held_up(sight: Sight) -> Thing | None:
    """The largest piece of waste in the middle of the picture."""
    waste = [thing for thing in sight.things or () if thing.label in made_of() and _cover(sight, thing) >= _HELD_UP]
    return max(waste, key=lambda thing: _cover(sight, thing), default=None)
