"""Makes an int8 twin of a network that is built of MobileNetV2's blocks, for the CPU.

One scale for a whole value, which is all that ONNX's int8 operators offer, ruins MediaPipe's networks: between
blocks, a channel's mean may be thirty times its deviation. So each such channel is centred and scaled by itself,
and the 1 x 1 convolutions on either side absorb the difference at no cost. The stem, the small layers at the end
and whatever else cannot absorb it stay in float.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np
import onnx
from onnx import helper, numpy_helper

from arcade.inference.convert.calibration import input_side, measure
from arcade.inference.convert.graph import ORT_DOMAIN, Array, Graph

_DEVIATIONS = 7.0  # How far from its mean a channel may go before it saturates.
_MIN_SIDE = 7
_RELU6_TOP = 6.0
_DENSE_LEVELS = 63  # With 8 bits, AVX2's sums of two products would overflow.
_DEPTHWISE_LEVELS = 127
_CENTRE = 128


@dataclass(frozen=True, eq=False)
class _Coded:
    """A uint8 value that stands for (level - zero) * step * gain + offset."""

    name: str
    zero: int
    step: float
    gain: Array  # (channels,)
    offset: Array  # (channels,)

    @property
    def operands(self) -> tuple[str, Array, Array]:
        return self.name, *_coding(self.step, self.zero)


def int8_twin(network: bytes) -> bytes:
    """`network` must come from `Graph`."""
    return _Rewriter(onnx.load_from_string(network)).finish()


class _Rewriter:
    def __init__(self, model: onnx.ModelProto) -> None:
        self._model = model
        self._graph = Graph(input_side(model))
        self._constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
        self._readers: dict[str, list[onnx.NodeProto]] = defaultdict(list)
        for node in model.graph.node:
            for value in node.input:
                self._readers[value].append(node)
        watched = [self._result(node) for node in model.graph.node if node.op_type in ("Conv", "Add")]
        self._spreads = measure(model, watched)
        self._floats = {"pixels": "pixels"}
        self._coded: dict[str, _Coded] = {}

    def finish(self) -> bytes:
        for node in self._model.graph.node:
            if node.output[0] not in self._coded:  # A ReLU6 is, when its convolution has taken it in.
                self._rewrite(node)
        return self._graph.finish({port.name: self._float(port.name) for port in self._model.graph.output})

    def _rewrite(self, node: onnx.NodeProto) -> None:
        attributes = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
        result = self._result(node)
        sources = [self._coded.get(value) for value in node.input]
        match node.op_type, sources:
            case "Conv", [_Coded() as source, *_] if self._spreads[result].side >= _MIN_SIDE and not (
                any(attributes["pads"]) and source.offset.any()  # Zero padding would stand for the offset.
            ):
                self._coded[result] = self._convolve(node, source, attributes)
            case "Conv", _ if not self._coded and result == node.output[0]:
                self._coded[result] = self._leave_stem(node, attributes)
            case "Add", [_Coded() as a, _Coded() as b] if a.gain is b.gain and result == node.output[0]:
                step = self._step(result, a.gain)
                name = self._graph.node(
                    "QLinearAdd", *a.operands, *b.operands, *_coding(step, _CENTRE), domain=ORT_DOMAIN
                )
                self._coded[result] = _Coded(name, _CENTRE, step, a.gain, a.offset + b.offset)
            case _:
                inputs = [self._constants[v] if v in self._constants else v and self._float(v) for v in node.input]
                self._floats[node.output[0]] = self._graph.node(node.op_type, *inputs, **attributes)

    def _result(self, node: onnx.NodeProto) -> str:
        """A node's output, or that of the ReLU6 which follows it."""
        match self._readers[node.output[0]]:
            case [reader] if reader.op_type == "Clip":
                return reader.output[0]
        return node.output[0]

    def _float(self, value: str) -> str:
        if value not in self._floats:
            coded = self._coded[value]
            name = self._graph.node("DequantizeLinear", *coded.operands)
            self._floats[value] = self._graph.scale(name, coded.gain, coded.offset)
        return self._floats[value]

    def _gain(self, value: str) -> Array:
        """Values that are added together share their gains: the deviations of the last sum."""
        while sums := [reader for reader in self._readers[value] if reader.op_type == "Add"]:
            value = self._result(sums[0])
        return self._spreads[value].deviation

    def _step(self, value: str, gain: Array) -> float:
        return float(np.quantile(self._spreads[value].deviation / gain, 0.9)) * _DEVIATIONS / _CENTRE

    def _leave_stem(self, node: onnx.NodeProto, attributes: dict[str, Any]) -> _Coded:
        """The first convolution with no activation runs in float, and its output is the first to be coded."""
        weights, bias = (self._constants[name] for name in node.input[1:])
        gain, offset = self._gain(node.output[0]), self._spreads[node.output[0]].mean
        weights, bias = weights / gain[:, None, None, None], (bias - offset) / gain
        name = self._graph.node("Conv", self._float(node.input[0]), *map(_float32, (weights, bias)), **attributes)
        step = self._step(node.output[0], gain)
        return _Coded(self._graph.node("QuantizeLinear", name, *_coding(step, _CENTRE)), _CENTRE, step, gain, offset)

    def _convolve(self, node: onnx.NodeProto, source: _Coded, attributes: dict[str, Any]) -> _Coded:
        weights, bias = (self._constants[name] for name in node.input[1:])
        result, depthwise = self._result(node), attributes["group"] > 1
        if result == node.output[0]:
            gain, offset = self._gain(result), self._spreads[result].mean
            zero, step = _CENTRE, self._step(result, gain)
        else:
            gain, offset, zero, step = np.ones(len(bias)), np.zeros(len(bias)), 0, _RELU6_TOP / 255

        along_input = (-1, 1, 1, 1) if depthwise else (1, -1, 1, 1)
        wanted = weights * source.gain.reshape(along_input) / gain[:, None, None, None]
        levels = _DEPTHWISE_LEVELS if depthwise else _DENSE_LEVELS
        scales = np.maximum(np.abs(wanted).max(axis=(1, 2, 3)) / levels, 1e-5)
        rounded = np.round(wanted / scales[:, None, None, None])

        # The bias makes up for the rounding of the weights, as far as the input's mean goes.
        mean = self._spreads[node.input[0]].mean
        mean_out = ((weights * mean.reshape(along_input)).sum(axis=(1, 2, 3)) + bias - offset) / gain
        coded_mean = ((mean - source.offset) / source.gain).reshape(along_input)
        coded_bias = (mean_out / scales - (rounded * coded_mean).sum(axis=(1, 2, 3))) / source.step

        coded_weights = rounded.astype(np.int8), _float32(scales), np.array(0, np.int8)
        operands = *source.operands, *coded_weights, *_coding(step, zero), np.round(coded_bias).astype(np.int32)
        return _Coded(self._graph.node("QLinearConv", *operands, **attributes), zero, step, gain, offset)


def _coding(step: float, zero: int) -> tuple[Array, Array]:
    return np.array(step, np.float32), np.array(zero, np.uint8)


def _float32(values: Array) -> Array:
    return values.astype(np.float32)
