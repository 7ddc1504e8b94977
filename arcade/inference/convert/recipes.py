"""How each fetched network is made from its sources. After changing one, raise `revision` in its manifest."""

from collections.abc import Callable
from functools import partial

from arcade.inference.convert.detr import detr
from arcade.inference.convert.int8 import int8_twin
from arcade.inference.convert.mobilenet import mobilenet
from arcade.inference.convert.strips import mask_in_strips
from arcade.inference.convert.tflite_file import read_tflite
from arcade.inference.convert.translate import Translator
from arcade.inference.manifest import INT8


def _from_tflite(data: bytes, mean: float, std: float, **outputs: int) -> bytes:
    """`outputs` names the outputs to keep, by their place in the file."""
    translator = Translator(read_tflite(data), mean, std)
    return translator.graph.finish({name: translator.output(index) for name, index in outputs.items()})


_pose_landmarks = partial(_from_tflite, mean=0, std=255, points=0, presence=1, world=4, heatmap=3)

_RECIPES: dict[str, Callable[..., bytes]] = {
    "pose_detector": partial(_from_tflite, mean=127.5, std=127.5, boxes=0, logits=1),
    "pose_landmarks": _pose_landmarks,
    "pose_landmarks_mask": lambda data: mask_in_strips(_pose_landmarks(data, mask=2)),
    "palm_detector": partial(_from_tflite, mean=0, std=255, boxes=0, logits=1),
    "hand_landmarks": partial(_from_tflite, mean=0, std=255, points=0, presence=1, world=3, handedness=2),
    "mobilenet": mobilenet,
    "detr": detr,
}


def convert(name: str, *sources: bytes) -> bytes:
    """The ONNX file of a fetched network, or of its int8 twin."""
    network = _RECIPES[name.removesuffix(INT8)](*sources)
    return int8_twin(network) if name.endswith(INT8) else network
