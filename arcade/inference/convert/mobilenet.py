"""Builds MobileNetV3-Large from timm's weights, folding each batch norm into its convolution."""

import json

import numpy as np
import safetensors.numpy

from arcade.inference.convert.graph import Array, Graph

_SIDE = 224
MEAN = (0.485 * 255, 0.456 * 255, 0.406 * 255)
STD = (0.229 * 255, 0.224 * 255, 0.225 * 255)
_NORM_EPSILON = 1e-5
_STAGES = (  # Blocks, the stride of the first, and the activation.
    (1, 1, "Relu"),
    (2, 2, "Relu"),
    (3, 2, "Relu"),
    (4, 2, "HardSwish"),
    (2, 1, "HardSwish"),
    (3, 2, "HardSwish"),
)
_GRID_STAGE = 4  # Its output is 112 channels of 14 x 14.


def fold_norm(weights: dict[str, Array], conv: str, norm: str) -> tuple[Array, Array]:
    """The weights and bias of a convolution that has taken in the batch norm after it."""
    gain, shift, mean, variance = (
        weights[f"{norm}.{part}"] for part in ("weight", "bias", "running_mean", "running_var")
    )
    scale = gain / np.sqrt(variance + _NORM_EPSILON)
    return weights[f"{conv}.weight"] * scale[:, None, None, None], shift - mean * scale


class _Builder:
    def __init__(self, weights: dict[str, Array]) -> None:
        self.graph = Graph(_SIDE)
        self._weights = weights

    def conv(self, value: str, name: str, norm: str, activation: str = "", stride: int = 1) -> str:
        weights, bias = fold_norm(self._weights, name, norm)
        groups = len(weights) if weights.shape[1] == 1 else 1
        pads = [weights.shape[2] // 2] * 4
        value = self.graph.conv(value, weights, bias, stride, pads, groups)
        return self.graph.node(activation, value) if activation else value

    def dense(self, value: str, name: str) -> str:
        """A fully connected layer on (batch, channel, 1, 1)."""
        weights = self._weights[f"{name}.weight"]
        return self.graph.conv(
            value, weights.reshape(len(weights), -1, 1, 1), self._weights[f"{name}.bias"], 1, [0] * 4
        )

    def block(self, value: str, name: str, stride: int, activation: str) -> str:
        if f"{name}.conv_pwl.weight" not in self._weights:  # The first block does not widen.
            inner = self.conv(value, f"{name}.conv_dw", f"{name}.bn1", activation)
            return self.graph.node("Add", self.conv(inner, f"{name}.conv_pw", f"{name}.bn2"), value)
        inner = self.conv(value, f"{name}.conv_pw", f"{name}.bn1", activation)
        inner = self.conv(inner, f"{name}.conv_dw", f"{name}.bn2", activation, stride)
        if f"{name}.se.conv_reduce.weight" in self._weights:
            inner = self._excite(inner, f"{name}.se")
        inner = self.conv(inner, f"{name}.conv_pwl", f"{name}.bn3")
        same_width = len(self._weights[f"{name}.conv_pwl.weight"]) == self._weights[f"{name}.conv_pw.weight"].shape[1]
        return self.graph.node("Add", inner, value) if same_width and stride == 1 else inner

    def _excite(self, value: str, name: str) -> str:
        summary = self.graph.node(
            "Relu", self.dense(self.graph.node("GlobalAveragePool", value), f"{name}.conv_reduce")
        )
        gate = self.graph.node("HardSigmoid", self.dense(summary, f"{name}.conv_expand"), alpha=1 / 6, beta=0.5)
        return self.graph.node("Mul", value, gate)


def mobilenet(weights_file: bytes, labels_file: bytes) -> bytes:
    """`labels_file` is a transformers config whose `id2label` names ImageNet's classes."""
    build = _Builder(safetensors.numpy.load(weights_file))
    graph = build.graph
    value = build.conv(graph.pixels(MEAN, STD), "conv_stem", "bn1", "HardSwish", stride=2)
    stages = []
    for stage, (blocks, stride, activation) in enumerate(_STAGES):
        for block in range(blocks):
            value = build.block(value, f"blocks.{stage}.{block}", stride if block == 0 else 1, activation)
        stages.append(value)
    value = graph.node("GlobalAveragePool", build.conv(value, "blocks.6.0.conv", "blocks.6.0.bn1", "HardSwish"))
    pooled = graph.node("HardSwish", build.dense(value, "conv_head"))
    outputs = {
        "pooled": graph.node("Flatten", pooled),
        "grid": graph.node("AveragePool", stages[_GRID_STAGE], kernel_shape=[7, 7], strides=[7, 7]),
        "scores": graph.node("Softmax", graph.node("Flatten", build.dense(pooled, "classifier"))),
    }
    names = json.loads(labels_file)["id2label"]
    return graph.finish(outputs, {"labels": json.dumps([names[str(index)] for index in range(len(names))])})
