"""Runs the shipped doodle network, or any classifier that `arcade train` has made."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from arcade.inference.runtime import Runtime
from arcade.perception.doodles import library
from arcade.perception.doodles.inputs import Subject, described
from arcade.perception.doodles.own_words import OwnWord, matches, prototype

BEST = 5
BATCH = 32
_MAX_THREADS = 8


class Guess(NamedTuple):
    label: str
    score: float


@dataclass(frozen=True)
class Reading:
    guesses: tuple[Guess, ...] = ()
    """The best five, best first. None for a blank page or a dot."""
    unwanted: bool = False
    """Whether it matches a word that the player has marked as unwanted."""


class Recognizer:
    def __init__(self, runtime: Runtime, model: str | Path = library.SHIPPED, own: Sequence[OwnWord] = ()) -> None:
        self._net = runtime.open(model)
        self._prepare, labels = described(self._net.metadata, model)
        self.labels = [*labels, *(word.name for word in own)]
        self._unwanted = [len(labels) + index for index, word in enumerate(own) if word.unwanted]
        self._prototypes = np.array([prototype(self._net(self._prepare(word.drawings)[0])[1]) for word in own])

    def __call__(self, batch: Sequence[Subject]) -> list[Reading]:
        inputs, blank = self._prepare(batch)
        scores, features = self._net(inputs)
        if len(self._prototypes):
            own = matches(features, self._prototypes)
            scores = np.hstack([scores * (1 - own.sum(axis=1, keepdims=True)).clip(min=0), own])
        unwanted = scores[:, self._unwanted].sum(axis=1) > 0.5
        if self._unwanted:  # Such a word is named only for a drawing that is hidden.
            scores[np.ix_(~unwanted, self._unwanted)] = -1
        best = np.argsort(-scores, axis=1)[:, :BEST]
        rows = zip(best.tolist(), np.take_along_axis(scores, best, 1).tolist(), blank, unwanted.tolist(), strict=True)
        return [
            Reading() if empty else Reading(tuple(map(Guess, [self.labels[at] for at in ranks], values)), hide)
            for ranks, values, empty, hide in rows
        ]

    def read_all(self, subjects: Iterable[Subject]) -> Iterator[Reading]:
        """Any number of subjects, in order, on every core and in bounded memory."""
        threads = min(os.cpu_count() or 1, _MAX_THREADS)
        waiting = iter(subjects)
        running: deque[Future[list[Reading]]] = deque()
        with ThreadPoolExecutor(threads) as pool:
            while batch := list(islice(waiting, BATCH)):
                running.append(pool.submit(self, batch))
                if len(running) > 2 * threads:
                    yield from running.popleft().result()
            for future in running:
                yield from future.result()
