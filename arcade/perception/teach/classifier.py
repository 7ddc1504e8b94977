"""Kernel ridge regression on the senses' vectors, with "none of these" for whatever lies far from every example."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
import numpy.typing as npt

from arcade.perception.pose.types import Floats
from arcade.perception.teach.senses import Vectors
from arcade.perception.teach.types import Sense, is_rest

Examples = dict[str, list[Vectors]]
"""Each class's examples, in the order in which they were taught."""

_MAX_CENTRES = 600  # Bounds the cost of an answer. Every example still counts in the fit.
_GAMMA = 1.0
_RIDGE = 0.1
_SHARPNESS = 8.0
_ABSENCE = 1.5  # The distance between a hand, say, and no hand.
_REACH_BEYOND_SPREAD = 1.12
_MAX_REACH = 1.48  # Pictures with nothing in common lie about 1.55 apart.


@dataclass(frozen=True)
class Verdict:
    label: str | None = None  # None is "none of these".
    scores: dict[str, float] = field(default_factory=dict)  # They sum to 1, or are all 0 for "none of these".
    distance: float = float("inf")  # To the nearest example, as a share of the farthest that is accepted.

    @property
    def score(self) -> float:
        """Confidence in the answer, whether that is a class or "none of these"."""
        return 1 - 0.5 / max(self.distance, 1) ** 4 if self.label is None else self.scores[self.label]


class Space:
    """Joins the chosen senses' vectors into one. A sense that found nothing stands apart from all that did."""

    def __init__(self, senses: Sequence[Sense], examples: Sequence[Vectors]) -> None:
        seen = {sense: [vector for each in examples if (vector := each[sense]) is not None] for sense in senses}
        self._means = {sense: np.mean(found, axis=0) for sense, found in seen.items() if found}

    def sees(self, vectors: Vectors) -> bool:
        return any(vectors[sense] is not None for sense in self._means)

    def place(self, vectors: Vectors) -> Floats:
        parts: list[npt.ArrayLike] = []
        for sense, mean in self._means.items():
            vector = vectors[sense]
            parts += [np.zeros_like(mean), [_ABSENCE]] if vector is None else [vector - mean, [0]]
        return np.concatenate(parts, dtype=np.float32)


class Classifier:
    """Fits in milliseconds for a few classes taught to a webcam, and never changes afterwards."""

    def __init__(self, senses: Sequence[Sense], examples: Examples) -> None:
        self.senses = tuple(senses)
        self._space = Space(senses, [each for group in examples.values() for each in group])
        usable = {name: [each for each in group if self._space.sees(each)] for name, group in examples.items()}
        unseen = [name for name, group in usable.items() if 2 * len(group) < len(examples[name])]
        self.blind_spots = [name for name in unseen if not is_rest(name)]  # The senses find nothing in these classes.
        self._empty_label = next(filter(is_rest, unseen), None)
        self._no_scores = dict.fromkeys(examples, 0.0)
        self.names = tuple(name for name, group in usable.items() if group)
        if self.names:
            self._fit([np.stack([self._space.place(each) for each in usable[name]]) for name in self.names])

    def __call__(self, vectors: Vectors) -> Verdict:
        scores = self._no_scores.copy()
        if not self._space.sees(vectors):
            return Verdict(self._empty_label, scores | {self._empty_label: 1.0} if self._empty_label else scores)
        point = self._space.place(vectors)
        squares = np.maximum(self._centre_squares - 2 * (self._centres @ point) + point @ point, 0)
        distance = float(np.sqrt(squares.min())) / self._reach
        if distance > 1:
            return Verdict(None, scores, distance)
        # A new day moves a picture away from all examples alike. Dividing by the total undoes that.
        votes = np.exp(-_GAMMA * squares) @ self._weights
        odds = np.exp(_SHARPNESS * (votes - votes.max()) / max(votes.sum(), 1e-3))
        scores |= dict(zip(self.names, (odds / odds.sum()).tolist(), strict=True))
        return Verdict(self.names[int(odds.argmax())], scores, distance)

    def _fit(self, groups: list[Floats]) -> None:
        points, counts = np.concatenate(groups), np.array([len(group) for group in groups])
        labels = np.repeat(np.arange(len(groups)), counts)
        share = len(points) if len(points) <= _MAX_CENTRES else max(1, _MAX_CENTRES // len(groups))
        chosen = np.concatenate([spread(np.flatnonzero(labels == n).tolist(), share) for n in range(len(groups))])
        self._centres = points[chosen]
        self._centre_squares = (self._centres**2).sum(axis=1)

        squares = squared_distances(points, self._centres)
        kernel = np.exp(-_GAMMA * squares, dtype=np.float64)
        weighted = kernel.T * (counts.mean() / counts)[labels]
        system = weighted @ kernel + _RIDGE * kernel[chosen] + 1e-4 * np.eye(len(chosen))
        self._weights = np.linalg.solve(system, weighted @ np.eye(len(groups))[labels])

        # Varied examples, such as photos of different cats, lie far from each other and earn a longer reach.
        squares[chosen, np.arange(len(chosen))] = (2 * _MAX_REACH) ** 2
        gap = float(np.quantile(np.sqrt(squares.min(axis=1)), 0.9, method="lower"))
        widest = _MAX_REACH if Sense.image in self.senses else 1
        self._reach = float(np.clip(_REACH_BEYOND_SPREAD * gap, 1, widest)) * (1 + 0.15 * (len(self.senses) - 1))


def squared_distances(points: Floats, others: Floats) -> Floats:
    """(n, m) from (n, d) and (m, d)."""
    return np.maximum((points**2).sum(axis=1)[:, None] + (others**2).sum(axis=1) - 2 * points @ others.T, 0)


def spread(ids: Sequence[int], most: int) -> list[int]:
    """At most `most` of them, evenly spaced."""
    count = min(len(ids), most)
    return [ids[(2 * n + 1) * len(ids) // (2 * count)] for n in range(count)]
