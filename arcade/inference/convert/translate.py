"""Translates TensorFlow Lite layers to ONNX nodes. Only the layers behind the outputs asked for are kept."""

from collections.abc import Callable

import numpy as np
import tflite

from arcade.inference.convert.graph import Graph
from arcade.inference.convert.tflite_file import Layer, TfliteFile


class Translator:
    """Adds a file's layers to `graph`, with a free batch axis. `mean` and `std` normalise the 0..255 input."""

    def __init__(self, file: TfliteFile, mean: float, std: float) -> None:
        self.graph = Graph(side=file.shapes[file.input][1])
        self._file = file
        self._values = {file.input: self.graph.pixels(mean, std)}
        self._operators: dict[str, Callable[[Layer, tuple[int, ...]], str]] = {
            "ADD": lambda layer, _: self.graph.node("Add", *map(self.value, layer.inputs)),
            "CONCATENATION": self._concatenate,
            "CONV_2D": self._convolve,
            "DEPTHWISE_CONV_2D": self._convolve,
            "DEPTH_TO_SPACE": self._depth_to_space,
            "FULLY_CONNECTED": self._connect_fully,
            "LOGISTIC": lambda layer, _: self.graph.node("Sigmoid", self.value(layer.inputs[0])),
            "MAX_POOL_2D": self._pool,
            "MEAN": self._average,
            "PAD": self._pad,
            "PRELU": self._prelu,
            "RESHAPE": self._reshape,
            "RESIZE_BILINEAR": self._resize,
        }

    def output(self, index: int) -> str:
        """The value of one of the file's outputs. A picture has its channels first."""
        return self.value(self._file.outputs[index])

    def value(self, tensor: int) -> str:
        if tensor not in self._values:
            layer = self._file.layers[tensor]
            result = self._operators[layer.operator](layer, self._file.shapes[tensor])
            self._values[tensor] = self._activate(result, layer, self._file.shapes[tensor])
        return self._values[tensor]

    def _activate(self, value: str, layer: Layer, shape: tuple[int, ...]) -> str:
        options = layer.options
        match options.FusedActivationFunction() if hasattr(options, "FusedActivationFunction") else None:
            case None | tflite.ActivationFunctionType.NONE:
                return value
            case tflite.ActivationFunctionType.RELU:
                return self.graph.node("Relu", value)
            case tflite.ActivationFunctionType.RELU6:
                if len(shape) == 4 and not value.startswith("conv"):
                    value = self.graph.scale(value, np.ones(shape[3]))
                return self.graph.node("Clip", value, np.array(0, np.float32), np.array(6, np.float32))
            case other:
                raise NotImplementedError(f"fused activation {other}")

    def _window_pads(self, tensor: int, shape: tuple[int, ...], window: int, stride: int) -> list[int]:
        """Top, left, bottom and right pads that give an output of `shape`. An odd pixel goes at the end."""
        missing = [max(0, (shape[a] - 1) * stride + window - self._file.shapes[tensor][a]) for a in (1, 2)]
        return [n // 2 for n in missing] + [n - n // 2 for n in missing]

    def _convolve(self, layer: Layer, shape: tuple[int, ...]) -> str:
        source = layer.inputs[0]
        weights, bias = (self._file.constants[tensor] for tensor in layer.inputs[1:])
        stride = layer.options.StrideW()
        pads = self._window_pads(source, shape, weights.shape[1], stride)
        before = self._file.layers.get(source)
        if before and before.operator == "PAD" and not (extra := self._file.constants[before.inputs[1]])[3].any():
            source, pads = before.inputs[0], (extra[1:3].T.ravel() + pads).tolist()
        channels = self._file.shapes[source][3]
        if layer.operator == "DEPTHWISE_CONV_2D":
            return self.graph.conv(self.value(source), weights.transpose(3, 0, 1, 2), bias, stride, pads, channels)
        if before and before.operator == "RESIZE_BILINEAR" and weights.shape[1] == 1:  # Cheaper before the resize.
            small = self.graph.conv(self.value(before.inputs[0]), weights.transpose(0, 3, 1, 2), bias, stride, pads)
            return self._resize(before, shape, small)
        if len(weights) == 1 and shape[1] > 1:  # One output channel has no quick kernel, but these two steps have.
            each = self.graph.conv(
                self.value(source), weights.transpose(3, 0, 1, 2), np.zeros(channels), stride, pads, channels
            )
            return self.graph.conv(each, np.ones((1, channels, 1, 1)), bias, 1, [0] * 4)
        return self.graph.conv(self.value(source), weights.transpose(0, 3, 1, 2), bias, stride, pads)

    def _pool(self, layer: Layer, shape: tuple[int, ...]) -> str:
        window, stride = layer.options.FilterWidth(), layer.options.StrideW()
        pads = self._window_pads(layer.inputs[0], shape, window, stride)
        source = self.value(layer.inputs[0])
        return self.graph.node("MaxPool", source, kernel_shape=[window] * 2, strides=[stride] * 2, pads=pads)

    def _pad(self, layer: Layer, _: tuple[int, ...]) -> str:
        pads = self._file.constants[layer.inputs[1]][[0, 3, 1, 2]].T.ravel()
        return self.graph.node("Pad", self.value(layer.inputs[0]), pads)

    def _prelu(self, layer: Layer, _: tuple[int, ...]) -> str:
        """As slope * x + (1 - slope) * relu(x), which the CPU runtime does several times quicker than its own PRelu."""
        value, slopes = self.value(layer.inputs[0]), self._file.constants[layer.inputs[1]].ravel()
        above = self.graph.scale(self.graph.node("Relu", self.graph.scale(value, np.ones_like(slopes))), 1 - slopes)
        return self.graph.node("Add", self.graph.scale(value, slopes), above)

    def _resize(self, layer: Layer, shape: tuple[int, ...], source: str = "") -> str:
        if not layer.options.HalfPixelCenters():
            raise NotImplementedError("resizing without half-pixel centres")
        zoom = shape[1] / self._file.shapes[layer.inputs[0]][1]
        scales = np.array([1, 1, zoom, zoom], np.float32)
        return self.graph.node("Resize", source or self.value(layer.inputs[0]), "", scales, mode="linear")

    def _depth_to_space(self, layer: Layer, _: tuple[int, ...]) -> str:
        return self.graph.node("DepthToSpace", self.value(layer.inputs[0]), blocksize=layer.options.BlockSize())

    def _average(self, layer: Layer, shape: tuple[int, ...]) -> str:
        return self.graph.reshape(self.graph.node("GlobalAveragePool", self.value(layer.inputs[0])), shape[-1])

    def _connect_fully(self, layer: Layer, _: tuple[int, ...]) -> str:
        weights, bias = (self._file.constants[tensor] for tensor in layer.inputs[1:])
        return self.graph.node("Gemm", self.value(layer.inputs[0]), weights, bias, transB=1)

    def _reshape(self, layer: Layer, shape: tuple[int, ...]) -> str:
        value = self.value(layer.inputs[0])
        if self._file.shapes[layer.inputs[0]][1:3] != (1, 1):
            value = self.graph.node("Transpose", value, perm=[0, 2, 3, 1])
        return self.graph.reshape(value, *shape[1:])

    def _concatenate(self, layer: Layer, shape: tuple[int, ...]) -> str:
        if len(shape) == 4:
            raise NotImplementedError("joining pictures")
        return self.graph.node("Concat", *map(self.value, layer.inputs), axis=layer.options.Axis())
