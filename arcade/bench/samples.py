"""Seeded inputs that fit any ONNX network, for timing it and for comparing devices."""

import numpy as np

from arcade.inference import manifest
from arcade.inference.network import OnnxNetwork
from arcade.inference.onnx_backend import Array

FREE_SIDE = 64  # For any axis, other than the batch, whose length the network leaves open and does not name.
_TYPES = {"tensor(float)": "float32", "tensor(double)": "float64"}


def onnx_names() -> list[str]:
    """The networks of the base install that ONNX Runtime runs."""
    return [entry.name for entry in manifest.entries() if entry.sources or entry.file.endswith(".onnx")]


def sample_inputs(network: OnnxNetwork, batch: int) -> list[Array]:
    """Noise: 0 to 255 for bytes, else 0 to 1."""
    rng = np.random.default_rng(0)
    inputs = []
    for port in network.ports:
        shape = [batch, *map(_length, port.shape[1:])]
        dtype = _TYPES.get(port.type) or port.type.removeprefix("tensor(").removesuffix(")")
        inputs.append((rng.random(shape) * (256 if dtype == "uint8" else 1)).astype(dtype))
    return inputs


def _length(axis: int | str | None) -> int:
    """A free axis may carry its usual length in its name, as "rows_128" does."""
    usual = str(axis).rpartition("_")[2]
    return int(usual) if usual.isdigit() else FREE_SIDE
