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
_RUNNER_UP = 0.4
_DOUBT = 0.15
_BOX_WEIGHT = {True: 0.6, False: 0.16}  # By whether the box is sure.
_CROP_WEIGHT = 0.4
_CENTRE = 0.42, 0.42, 0.58, 0.58
_HELD_UP = 0.06  # Of the middle of the picture, the least that the thing to be sorted covers.
_IN_THE_WAY = 0.3  # A person or a sofa that covers this much of it makes MobileNet see things.
_ENOUGH_BESIDE_OTHERS = 0.3


@dataclass(frozen=True)
class Verdict:
    bin: str | None = NOT_SURE  # None for what is not waste.
    materials: tuple[str, ...] = ()  # The likeliest first.
    taught: Correction | None = None

    @property
    def tip(self) -> str:
        """Such as "Plastic or glass. Empty it…"."""
        if not self.materials:
            return ""
        return f"{' or '.join(self.materials).capitalize()}. {materials()[self.materials[0]]['tip']}"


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
        named_otherwise = sight.certain and sight.labels[0][0] not in made_of()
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
                bins = {material: self.rules.bin(label, material) for material in made_of().get(label, ())}
                split = len(set(bins.values())) > 1  # A packet may be paper or plastic: it only casts doubt.
                for material, bin in bins.items():
                    worth = _DOUBT if split else 1 if material in _PACKAGING else _CAUTION
                    votes[NOT_SURE if split else bin][material] += weight * worth * score / len(bins)
        totals = {bin: sum(each.values()) for bin, each in votes.items()}
        bin = max(totals, key=totals.__getitem__, default=NOT_SURE)
        if bin == NOT_SURE or totals[bin] < max(enough, AHEAD * sum(totals.values())):
            return Verdict()
        best = sorted(votes[bin].items(), key=lambda pair: -pair[1])[:2]
        return Verdict(bin, tuple(material for material, vote in best if vote >= _RUNNER_UP * best[0][1]))


def _belief(thing: Thing) -> tuple[Scores, float]:
    return {thing.label: thing.score}, _BOX_WEIGHT[thing.sure]


def _cover(sight: Sight, thing: Thing) -> float:
    square = middle(sight.size)
    return shared_area(square, thing.box) / area(square)


def _held_up(sight: Sight) -> Thing | None:
    """The largest piece of waste at the centre of the picture, which a television behind the player is not."""
    waste = [thing for thing in sight.things or () if thing.label in made_of() and shared_area(thing.box, _CENTRE)]
    largest = max(waste, key=lambda thing: _cover(sight, thing), default=None)
    return largest if largest and _cover(sight, largest) >= _HELD_UP else None
