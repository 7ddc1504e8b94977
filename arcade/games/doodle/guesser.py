"""Keeps the network's reading of the pad up to date."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from arcade.game import Host
from arcade.inference.requests import Model, Priority, Stream
from arcade.inference.runtime import Runtime
from arcade.perception.doodles.own_words import OwnWord
from arcade.perception.doodles.recognizer import Reading, Recognizer
from arcade.perception.strokes import Drawing, bounds
from arcade.ui.pad import Pad

SMALLEST_DRAWING = 40
"""In canvas units. The network sees every drawing at full size, so it would find things in a smudge."""


class _Question(NamedTuple):
    page: int
    drawing: Drawing


def _big_enough(drawing: Drawing) -> bool:
    return bool(drawing) and float(bounds(drawing)[1].max()) >= SMALLEST_DRAWING


class Guesser:
    def __init__(self, host: Host, pad: Pad) -> None:
        self.reading = Reading()
        self.drawing: Drawing = []  # What `reading` is of. The pen may be a little ahead.
        self.labels: Sequence[str] = ()  # The network's own words, once it has loaded.
        self._host = host
        self._pad = pad
        self._stream: Stream[_Question, Reading] | None = None
        self._using: tuple[str | Path, tuple[OwnWord, ...]] | None = None
        self._page = 0

    @property
    def ready(self) -> bool:
        return bool(self._stream and self._stream.ready)

    def start(self, model: str | Path, own: Sequence[OwnWord] = ()) -> None:
        """Read the pad afresh with this network. Answers about earlier pages are dropped."""
        if (model, tuple(own)) != self._using:
            if self._stream:
                self._stream.close()
                self._host.streams.remove(self._stream)
            self._using = model, tuple(own)
            self._stream = self._host.stream(
                Model("doodle", partial(self._load, *self._using)), 30, Priority.URGENT, 70
            )
        self._page += 1
        self.reading, self.drawing = Reading(), []
        if self._stream and self._pad.drawing:
            self._stream.submit(_Question(self._page, self._pad.drawing))

    def update(self) -> None:
        """Call once a tick, after the pad's own."""
        assert self._stream is not None
        if self._pad.changed:
            self._stream.submit(_Question(self._page, self._pad.drawing), self._pad.stamp)
        if (result := self._stream.take()) and result.input.page == self._page:
            self.reading, self.drawing = result.value, result.input.drawing

    def _load(
        self, model: str | Path, own: Sequence[OwnWord], runtime: Runtime
    ) -> Callable[[Sequence[_Question]], list[Reading]]:
        recognizer = Recognizer(runtime, model, own)
        self.labels = recognizer.labels[: len(recognizer.labels) - len(own)]
        return lambda batch: recognizer([drawing if _big_enough(drawing) else [] for _, drawing in batch])
