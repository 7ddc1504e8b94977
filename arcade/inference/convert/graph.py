"""Writes an ONNX graph, node by node. Values are named by strings; pictures flow as (batch, channel, y, x)."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt
import onnx
from onnx import helper, numpy_helper

Array = npt.NDArray[Any]

ORT_DOMAIN = "com.microsoft"

_OPSET = 17
_IR_VERSION = 8


class Graph:
    """A network whose one input is a batch of pictures: (batch, side, side, 3) RGB uint8. With no side, any size."""

    def __init__(self, side: int | None) -> None:
        shape = "batch", side or "height", side or "width", 3
        self._input = helper.make_tensor_value_info("pixels", onnx.TensorProto.UINT8, shape)
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def pixels(self, mean: float | Sequence[float], std: float | Sequence[float]) -> str:
        """The input as floats: (level - mean) / std, for all channels or for each."""
        value = self.node("Cast", self.node("Transpose", "pixels", perm=[0, 3, 1, 2]), to=onnx.TensorProto.FLOAT)
        if np.any(mean):
            value = self.node("Sub", value, np.array(mean, np.float32).reshape(1, -1, 1, 1))
        return self.node("Mul", value, 1 / np.array(std, np.float32).reshape(1, -1, 1, 1))

    def node(self, operator: str, *inputs: str | Array, **attributes: Any) -> str:
        """Add an operator and return its output. Arrays become constants."""
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{operator.lower()}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, names, [output], name=output, **attributes))
        return output

    def conv(self, value: str, weights: Array, bias: Array, stride: int, pads: Sequence[int], groups: int = 1) -> str:
        """`weights` is (out, in / groups, height, width), and `pads` is top, left, bottom, right."""
        shape = {"kernel_shape": weights.shape[2:], "strides": [stride, stride], "pads": pads, "group": groups}
        return self.node("Conv", value, weights.astype(np.float32), bias.astype(np.float32), **shape)

    def scale(self, value: str, gains: Array, offsets: Array | None = None) -> str:
        """Each channel times its gain, plus its offset.

        As a convolution, it keeps the value in the CPU runtime's blocked layout, and takes in a following activation.
        """
        offsets = np.zeros(len(gains)) if offsets is None else offsets
        return self.conv(value, gains.reshape(-1, 1, 1, 1), offsets, 1, [0] * 4, groups=len(gains))

    def reshape(self, value: str, *shape: int) -> str:
        """Give each item of the batch a new shape."""
        return self.node("Reshape", value, np.array([-1, *shape], np.int64))

    def finish(self, outputs: Mapping[str, str], metadata: Mapping[str, str] | None = None) -> bytes:
        """The ONNX file. `outputs` maps each output's name to its value."""
        renames = [helper.make_node("Identity", [value], [name], name=name) for name, value in outputs.items()]
        ports = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph([*self._nodes, *renames], "network", [self._input], ports, self._constants)
        opsets = [helper.make_opsetid("", _OPSET), helper.make_opsetid(ORT_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=opsets, ir_version=_IR_VERSION)
        helper.set_model_props(model, dict(metadata or {}))
        return model.SerializeToString()

    def _constant(self, array: Array) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name
