"""Measures what a network's values look like, on pictures that are drawn here, so that no data set is needed."""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import onnx

from arcade.inference.convert.graph import Array
from arcade.inference.runtime import Runtime

_PICTURES = 32
_LEAVES = 400


@dataclass(frozen=True, eq=False)
class Spread:
    """Of a picture-shaped value."""

    side: int
    mean: Array  # (channels,)
    deviation: Array  # (channels,)


def measure(model: onnx.ModelProto, values: Sequence[str]) -> dict[str, Spread]:
    """Run a network that `Graph` wrote, and watch some of its inner values."""
    probe = onnx.ModelProto()
    probe.CopyFrom(model)
    del probe.graph.output[:]
    probe.graph.output.extend(onnx.ValueInfoProto(name=value) for value in values)
    with tempfile.TemporaryDirectory() as folder:
        onnx.save(probe, path := Path(folder, "probe.onnx"))
        network = Runtime("cpu").open(path)
    moments: dict[str, list[Array]] = {value: [] for value in values}
    sides = {}
    for picture in dead_leaves(input_side(model)):
        for value, output in zip(values, network(picture[None]), strict=True):
            rows, sides[value] = output.reshape(output.shape[1], -1), output.shape[2]
            moments[value].append(np.stack([rows.mean(axis=1), np.einsum("cn,cn->c", rows, rows) / rows.shape[1]]))
    spreads = {}
    for value in values:
        mean, square = np.array(moments[value], np.float64).mean(axis=0)
        spreads[value] = Spread(sides[value], mean, np.sqrt(np.maximum(square - mean**2, 1e-8)))
    return spreads


def input_side(model: onnx.ModelProto) -> int:
    return model.graph.input[0].type.tensor_type.shape.dim[1].dim_value


def dead_leaves(side: int) -> Iterator[Array]:
    """(side, side, 3) pictures of overlapping ellipses, whose sizes follow the power law of natural scenes."""
    random = np.random.default_rng(0)
    for _ in range(_PICTURES):
        tint, contrast = random.uniform(70, 170) + random.normal(0, 15, 3), random.uniform(20, 70)
        picture = np.full((side, side, 3), tint.clip(0, 255), np.uint8)
        for radius in np.sort(side / 40 / np.sqrt(random.uniform(0.002, 1, random.integers(20, _LEAVES))))[::-1]:
            colour = tint + contrast * (random.normal() + random.normal(0, 0.3, 3))
            axes = (radius * random.uniform(0.5, 4, 2)).tolist()
            box = random.uniform(0, side, 2).tolist(), axes, random.uniform(0, 180)
            cv2.ellipse(picture, box, colour.tolist(), cv2.FILLED, cv2.LINE_AA)
        blurred = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.4, 2))
        yield (blurred + random.normal(0, 2, picture.shape)).clip(0, 255).astype(np.uint8)
