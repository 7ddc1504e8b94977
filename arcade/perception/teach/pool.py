"""Reads still pictures on every core, for commands, which have no frames to keep up."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from arcade.inference.network import OnnxNetwork
from arcade.inference.runtime import Runtime
from arcade.perception.parallel import in_parallel
from arcade.perception.teach.senses import Look, Reading, Senses


class SensePool(Runtime):
    """Any thread may read. Each has trackers of its own, and they all share one copy of each network."""

    def __init__(self, device: str, fetch: Callable[[str], object]) -> None:
        """`fetch` is called with a network's name before it is opened."""
        super().__init__(device)
        self._fetch = fetch
        self._opened: dict[str | Path, OnnxNetwork] = {}
        self._opening = threading.Lock()
        self._idle: list[Senses] = []

    def open(self, network: str | Path) -> OnnxNetwork:
        with self._opening:
            if network not in self._opened:
                self._fetch(str(network))
                self._opened[network] = super().open(network)
            return self._opened[network]

    def read(self, look: Look) -> Reading:
        try:
            senses = self._idle.pop()
        except IndexError:
            senses = Senses(self, stills=True)
        [reading] = senses([look])
        self._idle.append(senses)
        return reading

    def __call__(self, looks: Sequence[Look]) -> list[Reading]:
        return list(in_parallel(self.read, looks))
