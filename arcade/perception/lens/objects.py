"""Finds objects with DETR, which needs no torch."""

import json
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.util import find_spec

import numpy as np
from PIL import Image

from arcade.devices.pixels import Pixels
from arcade.inference import manifest
from arcade.inference.cache import Cache
from arcade.inference.runtime import Runtime

NETWORK = "detr"
MIN_SCORE = 0.7
SHORT_SIDE, LONG_SIDE = 800, 1333  # As in DETR's own evaluation.
LIVE_SHORT_SIDE = 480  # The least that it was trained on, at a third of the cost.

_MIN_SIDE = 32

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, as fractions of the upright, unmirrored picture."""


@dataclass(frozen=True)
class Found:
    label: str
    score: float
    box: Box

    @property
    def area(self) -> float:
        return area(self.box)


Detect = Callable[[Pixels, bool], list[Found]]
"""Takes a picture, and whether it is a live frame that is worth less care. The best score comes first."""


def area(box: Box) -> float:
    return max(box[2] - box[0], 0) * max(box[3] - box[1], 0)


def shared_area(a: Box, b: Box) -> float:
    return area((max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])))


def overlap(a: Box, b: Box) -> float:
    """Intersection over union."""
    shared = shared_area(a, b)
    return shared / max(area(a) + area(b) - shared, 1e-9)


def how_to_get_boxes(action: str) -> str:
    size_mb = sum(source.download_mb for source in manifest.entry(NETWORK).sources)
    return f"Boxes need a {size_mb:.0f} MB detector. {action} to download it once, or install the train extra."


def boxes_by_default() -> bool:
    """The detector is a large download. It is used unasked once it is here, or beside the far larger train extra."""
    return any(Cache.chosen().folder.glob(f"{NETWORK}-*.onnx")) or find_spec("transformers") is not None


def open_detector(runtime: Runtime, name: str | None = None) -> Detect:
    """Ours, or the transformers model of that name."""
    if name is None:
        return Detr(runtime)
    from arcade.perception.lens.hub_detector import HubDetector

    return HubDetector(runtime, name)


def ranked(labels: Iterable[str], scores: Iterable[float], boxes: Sequence[Sequence[float]]) -> list[Found]:
    """The likely ones, best first, cut to the picture."""
    rows = zip(labels, scores, np.clip(boxes, 0, 1).tolist(), strict=True)
    found = [Found(label, score, (a, b, c, d)) for label, score, (a, b, c, d) in rows if score >= MIN_SCORE]
    return sorted(found, key=lambda each: -each.score)


class Detr:
    def __init__(self, runtime: Runtime) -> None:
        self._network = runtime.open(NETWORK)
        self._labels = json.loads(self._network.metadata["labels"])

    def __call__(self, picture: Pixels, live: bool = False) -> list[Found]:
        size = _input_size(picture.shape[1], picture.shape[0], LIVE_SHORT_SIDE if live else SHORT_SIDE)
        pixels = np.asarray(Image.fromarray(picture).resize(size, Image.Resampling.BILINEAR))
        logits, boxes = (output[0] for output in self._network(pixels[None]))
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        chances = (odds / odds.sum(axis=1, keepdims=True))[:, :-1]
        centres, halves = boxes[:, :2], boxes[:, 2:] / 2
        labels = (self._labels[str(index)] for index in chances.argmax(axis=1))
        return ranked(labels, chances.max(axis=1).tolist(), np.hstack([centres - halves, centres + halves]).tolist())


def _input_size(width: int, height: int, short_side: int) -> tuple[int, int]:
    """Rounded as transformers does it, because a pixel more or less moves DETR's scores."""
    short, long = sorted((width, height))
    most = LONG_SIDE * short_side // SHORT_SIDE
    if short_side * long / short > most:
        short, long = max(round(most * short / long), _MIN_SIDE), most
    else:
        short, long = short_side, short_side * long // short
    return (long, short) if width > height else (short, long)
