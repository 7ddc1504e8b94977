"""Cross-validation on the examples: which senses to use, and which classes look alike.

Frames taken a moment apart are near copies, so almost any sense gets them all right, by accident. So each example is
held out with its neighbours in time, and is judged by its margin: how much nearer its own class is than any other.
"""

from collections.abc import Sequence
from itertools import combinations

import numpy as np
import numpy.typing as npt

from arcade.perception.pose.types import Floats
from arcade.perception.teach.classifier import Examples, Space, squared_distances
from arcade.perception.teach.types import Sense, is_rest

_FOLDS = 4
_CLEAR_MARGIN = 0.5  # A gesture that is meant reaches this. The drift between two recordings gives about half.
_ALIKE_MARGIN = 0.02
_SECOND_SENSE_COST = 0.1
_COSTS = {  # For what one day's examples cannot show.
    Sense.hand: -0.05,  # A hand that is held up in them is there for a reason.
    Sense.body: 0.05,  # It also sees where the chair stands.
    Sense.image: 0.2,  # It also sees the room and the clothes.
}
_FAR = 9.0


def choose_senses(examples: Examples, among: Sequence[Sense]) -> tuple[Sense, ...]:
    """The sense, or pair of senses, that tells the classes apart most clearly."""

    def merit(senses: tuple[Sense, ...]) -> float:
        cost = _SECOND_SENSE_COST * (len(senses) - 1) + sum(_COSTS.get(sense, 0) for sense in senses)
        return clarity(senses, examples) - cost

    return max([*combinations(among, 1), *combinations(among, 2)], key=merit)


def clarity(senses: Sequence[Sense], examples: Examples) -> float:
    """From -1, where every example is mistaken or unseen, to 1, where each is right by a wide margin."""
    margins, labels = _margins(senses, examples)
    return float((np.bincount(labels, np.tanh(margins.min(axis=1) / _CLEAR_MARGIN)) / np.bincount(labels)).mean())


def look_alikes(senses: Sequence[Sense], examples: Examples) -> list[tuple[str, str]]:
    """The pairs of classes that are likely to be mistaken for each other."""
    margins, labels = _margins(senses, examples)
    seen = margins.max(axis=1) > -_FAR
    pairs = []
    for (a, first), (b, second) in combinations(enumerate(examples), 2):
        between = np.concatenate([margins[seen & (labels == a), b], margins[seen & (labels == b), a]])
        if len(between) and np.median(between) < _ALIKE_MARGIN:
            pairs.append((first, second))
    return pairs


def _margins(senses: Sequence[Sense], examples: Examples) -> tuple[Floats, npt.NDArray[np.intp]]:
    """(examples, classes): how much farther each class is than the example's own. Also each example's class."""
    flat = [each for group in examples.values() for each in group]
    counts = [len(group) for group in examples.values()]
    labels = np.repeat(np.arange(len(counts)), counts)
    space = Space(senses, flat)
    seen = np.array([space.sees(each) for each in flat])
    margins = np.full((len(flat), len(counts)), -_FAR, np.float32)
    if not seen.any():
        return margins, labels

    points = np.stack([space.place(each) for each in flat])
    distances = np.sqrt(squared_distances(points, points))
    folds = np.concatenate([np.arange(count) * _FOLDS // count for count in counts])
    distances[((labels[:, None] == labels) & (folds[:, None] == folds)) | ~seen] = _FAR
    nearest = np.minimum.reduceat(distances, np.cumsum([0, *counts[:-1]]), axis=1)
    own = nearest[np.arange(len(flat)), labels]
    margins[seen] = (nearest - np.where(own < _FAR, own, 0)[:, None])[seen]
    margins[seen, labels[seen]] = _FAR
    margins[~seen & np.array([is_rest(name) for name in examples])[labels]] = _FAR  # No hand is a good way to rest.
    return margins, labels
