"""Builds DETR from its safetensors file, for pictures of any size, so that boxes need no torch."""

import json
import math

import numpy as np
import safetensors.numpy

from arcade.inference.convert.graph import ORT_DOMAIN, Array, Graph
from arcade.inference.convert.mobilenet import MEAN, STD, fold_norm

_BACKBONE = "model.backbone.conv_encoder.model"
_BLOCKS = (3, 4, 6, 3)
_LAYERS = 6
_WIDTH = 256
_HEADS = 8
_TEMPERATURE = 10_000


def _ints(*values: int) -> Array:
    return np.array(values, np.int64)


class _Builder:
    """Tokens flow as (batch, token, 256)."""

    def __init__(self, weights: dict[str, Array]) -> None:
        self.graph = Graph(None)
        self.node = self.graph.node
        self.weights = weights

    def resnet(self, value: str) -> str:
        value = self.node("Relu", self._conv(value, "conv1", "bn1", stride=2))
        value = self.node("MaxPool", value, kernel_shape=[3, 3], strides=[2, 2], pads=[1] * 4)
        for stage, blocks in enumerate(_BLOCKS):
            for block in range(blocks):
                name, stride = f"layer{stage + 1}.{block}", 2 if stage and not block else 1
                inner = self.node("Relu", self._conv(value, f"{name}.conv1", f"{name}.bn1"))
                inner = self.node("Relu", self._conv(inner, f"{name}.conv2", f"{name}.bn2", stride))
                if not block:
                    value = self._conv(value, f"{name}.downsample.0", f"{name}.downsample.1", stride)
                value = self.node("Relu", self.node("Add", self._conv(inner, f"{name}.conv3", f"{name}.bn3"), value))
        return self.graph.conv(value, *self._pair("model.input_projection"), 1, [0] * 4)

    def tokens(self, grid: str) -> str:
        return self.node("Transpose", self.node("Reshape", grid, _ints(0, _WIDTH, -1)), perm=[0, 2, 1])

    def places(self, grid: str) -> str:
        """Each cell's sines and cosines: half of the channels for its row, and half for its column."""
        channel = np.arange(_WIDTH // 2).reshape(1, -1, 1, 1)
        rates = (math.tau / _TEMPERATURE ** (channel // 2 * 4 / _WIDTH)).astype(np.float32)
        phases = (channel % 2 * math.pi / 2).astype(np.float32)
        ones = self.node("Expand", np.ones(1, np.float32), self.node("Shape", grid, start=2))
        halves = []
        for axis in (0, 1):
            steps = self.node("CumSum", ones, np.array(axis, np.int64))
            shares = self.node("Div", steps, self.node("ReduceMax", steps))
            halves.append(self.node("Sin", self.node("Add", self.node("Mul", shares, rates), phases)))
        return self.tokens(self.node("Concat", *halves, axis=1))

    def attend(self, name: str, value: str, places: str | Array, source: str, keys: str) -> str:
        parts = zip("qkv", (self.node("Add", value, places), keys, source), strict=True)
        projected = [self.dense(tokens, f"{name}.{part}_proj") for part, tokens in parts]
        heard = self.node("MultiHeadAttention", *projected, num_heads=_HEADS, domain=ORT_DOMAIN)
        return self.norm(self.node("Add", value, self.dense(heard, f"{name}.out_proj")), f"{name}_layer_norm")

    def attend_to_itself(self, name: str, value: str, places: str | Array) -> str:
        return self.attend(f"{name}.self_attn", value, places, value, self.node("Add", value, places))

    def feed(self, name: str, value: str) -> str:
        inner = self.dense(self.node("Relu", self.dense(value, f"{name}.fc1")), f"{name}.fc2")
        return self.norm(self.node("Add", value, inner), f"{name}.final_layer_norm")

    def dense(self, value: str, name: str) -> str:
        weights, bias = self._pair(name)
        return self.node("Add", self.node("MatMul", value, weights.T), bias)

    def norm(self, value: str, name: str) -> str:
        return self.node("LayerNormalization", value, *self._pair(name))

    def _pair(self, name: str) -> tuple[Array, Array]:
        return self.weights[f"{name}.weight"], self.weights[f"{name}.bias"]

    def _conv(self, value: str, name: str, norm: str, stride: int = 1) -> str:
        weights, bias = fold_norm(self.weights, f"{_BACKBONE}.{name}", f"{_BACKBONE}.{norm}")
        return self.graph.conv(value, weights, bias, stride, [weights.shape[2] // 2] * 4)


def detr(weights_file: bytes, config_file: bytes) -> bytes:
    build = _Builder(safetensors.numpy.load(weights_file))
    node = build.node
    grid = build.resnet(build.graph.pixels(MEAN, STD))
    scene, places = build.tokens(grid), build.places(grid)
    for layer in range(_LAYERS):
        name = f"model.encoder.layers.{layer}"
        scene = build.feed(name, build.attend_to_itself(name, scene, places))

    queries, keys = build.weights["model.query_position_embeddings.weight"], node("Add", scene, places)
    batch = node("Shape", scene, end=1)
    value = node("Expand", np.zeros(1, np.float32), node("Concat", batch, _ints(*queries.shape), axis=0))
    for layer in range(_LAYERS):
        name = f"model.decoder.layers.{layer}"
        value = build.attend_to_itself(name, value, queries)
        value = build.feed(name, build.attend(f"{name}.encoder_attn", value, queries, scene, keys))
    boxes = value = build.norm(value, "model.decoder.layernorm")
    for layer, activation in enumerate(("Relu", "Relu", "Sigmoid")):
        boxes = node(activation, build.dense(boxes, f"bbox_predictor.layers.{layer}"))
    outputs = {"logits": build.dense(value, "class_labels_classifier"), "boxes": boxes}
    return build.graph.finish(outputs, {"labels": json.dumps(json.loads(config_file)["id2label"])})
