"""One sentence about a picture: what was found, how many and where. What is in doubt is hedged or left out."""

from collections.abc import Sequence

from arcade.perception.lens.objects import overlap
from arcade.perception.lens.sight import CERTAIN_SCORE, Sight, Thing
from arcade.perception.lens.words import counted

NOTHING = "Nothing in this picture could be named with confidence."

MIN_SCORE = 0.97

_MAX_KINDS = 5
_SAME_THING = 0.6  # The overlap at which two boxes are counted once.
_FILLS = 0.75
_SIDES = ("left", "middle", "right")
_SPREADS = {
    (0, 1): "from the left to the middle",
    (1, 2): "from the middle to the right",
    (0, 2): "on either side",
    (0, 1, 2): "across the picture",
}


def describe(sight: Sight, mirror: bool = False) -> str:
    """With `mirror`, left and right are those of the mirrored picture."""
    things = _distinct(sight.things or ())
    kinds: dict[str, list[Thing]] = {}
    for thing in things:
        if thing.sure and thing.score >= MIN_SCORE:
            kinds.setdefault(thing.label, []).append(thing)
    if not kinds:
        return _from_labels(sight)
    groups = sorted(kinds.values(), key=lambda group: (group[0].label != "person", -sum(each.area for each in group)))
    phrases = []
    for group in groups[:_MAX_KINDS]:
        label = group[0].label
        more = len(group) > 1 and sum(thing.label == label for thing in things) > len(group)
        phrases.append(f"{'at least ' * more}{counted(label, len(group))} {_place(group, mirror)}")
    sentence = " and ".join(filter(None, (", ".join(phrases[:-1]), phrases[-1])))
    return f"{sentence[0].upper()}{sentence[1:]}{', among other things' * (len(groups) > _MAX_KINDS)}."


def _from_labels(sight: Sight) -> str:
    """Torn between a wall clock and an analog clock, it can still say a clock."""
    best = sight.labels[0][0]
    noun = best.split()[-1]
    if sum(score for label, score in sight.labels if label.split()[-1] == noun) < CERTAIN_SCORE:
        return NOTHING
    return f"Probably {counted(best if sight.certain else noun)}."


def _distinct(things: Sequence[Thing]) -> list[Thing]:
    """Without the weaker of two boxes round one thing. A person and their chair are two."""
    kept: list[Thing] = []
    for thing in things:
        rivals = [other for other in kept if (other.label == "person") == (thing.label == "person")]
        if all(overlap(thing.box, other.box) < _SAME_THING for other in rivals):
            kept.append(thing)
    return kept


def _place(group: Sequence[Thing], mirror: bool) -> str:
    if len(group) == 1 and group[0].area >= _FILLS:
        return "filling the picture"
    centres = [(thing.box[0] + thing.box[2]) / 2 for thing in group]
    thirds = tuple(sorted({min(int(3 * (1 - x if mirror else x)), 2) for x in centres}))
    if len(thirds) > 1:
        return _SPREADS[thirds]
    side = _SIDES[thirds[0]]
    top, bottom = min(thing.box[1] for thing in group), max(thing.box[3] for thing in group)
    if level := "top" if bottom < 0.45 else "bottom" if top > 0.55 else "":
        return f"at the {level}" if side == "middle" else f"at the {level} {side}"
    return "in the middle" if side == "middle" else f"on the {side}"
