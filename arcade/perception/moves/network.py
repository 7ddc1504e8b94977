"""The strike network: a small perceptron, run in numpy because one frame takes less time than a hand-over to a lane."""

from functools import cache
from importlib import resources
from pathlib import Path

import numpy as np

from arcade.errors import ArcadeError
from arcade.perception.moves.limbs import INPUTS
from arcade.perception.pose.types import Floats

PUNCH, KICK, SPECIAL = range(3)


class StrikeNetwork:
    def __init__(self, path: Path) -> None:
        try:
            with np.load(path) as stored:
                self._layers = [
                    (stored[f"weight{n}"].astype(np.float32), stored[f"bias{n}"].astype(np.float32))
                    for n in range(max(1, len(stored) // 2))
                ]
            self(np.zeros((1, INPUTS), np.float32)).reshape(3)
        except Exception as error:  # numpy, zipfile and zlib each have their own.
            reason = getattr(error, "strerror", None) or "it is not a strike network"
            raise ArcadeError(f"Cannot read {path}: {reason}. Make one with `arcade train moves`.") from error

    def __call__(self, inputs: Floats) -> Floats:
        """(n, INPUTS) to (n, 3): the chances that this side's punch, its kick or a special is under way."""
        *hidden, (weight, bias) = self._layers
        for layer_weight, layer_bias in hidden:
            inputs = np.maximum(inputs @ layer_weight + layer_bias, 0)
        return 0.5 + 0.5 * np.tanh((inputs @ weight + bias) / 2)


@cache
def shipped_network() -> StrikeNetwork:
    with resources.as_file(resources.files("arcade.models") / "moves.npz") as path:
        return StrikeNetwork(path)
