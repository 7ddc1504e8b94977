"""Speeds up the pose network's mask, whose last layers have 8 channels at up to 256 x 256.

The CPU runtime works on 16 channels at a time, and converts narrower values back and forth at every layer. So the
picture is cut into a top and a bottom strip, which pass through those layers side by side, as 16 channels. The
strips overlap by as much as the layers can see, so the result is the same.
"""

import numpy as np
import onnx
from onnx import helper, numpy_helper

from arcade.inference.convert.calibration import input_side
from arcade.inference.convert.graph import Array, Graph

_SIDE = 128  # Of the value that is cut. The mask has twice that.
_OVERLAP = 4


def mask_in_strips(network: bytes) -> bytes:
    """`network` must come from `Graph`, and have a `mask` output."""
    model = onnx.load_from_string(network)
    graph = Graph(input_side(model))
    constants = {tensor.name: numpy_helper.to_array(tensor) for tensor in model.graph.initializer}
    resizes = {node.output[0] for node in model.graph.node if node.op_type == "Resize"}
    joins = [node for node in model.graph.node if node.op_type == "Add" and node.input[0] in resizes]
    start = joins[-2].output[0]  # The last that takes anything from the rest of the network.
    values, cut = {"pixels": "pixels", "": ""}, {start}
    for node in model.graph.node:
        attributes = {attribute.name: helper.get_attribute_value(attribute) for attribute in node.attribute}
        inputs: list[str | Array] = [constants[name] if name in constants else values[name] for name in node.input]
        if node.input[0] in cut:
            cut.add(node.output[0])
            if node.op_type == "Conv":
                weights, bias = (constants[name] for name in node.input[1:])
                if attributes["group"] > 1:
                    attributes["group"] *= 2
                    inputs[1] = np.concatenate([weights, weights])
                else:
                    inputs[1] = np.kron(np.eye(2, dtype=np.float32)[:, :, None, None], weights)
                inputs[2] = np.concatenate([bias, bias])
        value = graph.node(node.op_type, *inputs, **attributes)
        if node.output[0] == start:
            strips = _part(graph, value, 0, _SIDE // 2 + _OVERLAP), _part(graph, value, _SIDE // 2 - _OVERLAP, _SIDE)
            value = graph.node("Concat", *strips, axis=1)
        values[node.output[0]] = value
    top = _part(graph, values["mask"], 0, _SIDE, channels=(0, 1))
    bottom = _part(graph, values["mask"], 2 * _OVERLAP, _SIDE + 2 * _OVERLAP, channels=(1, 2))
    values["mask"] = graph.node("Concat", top, bottom, axis=2)
    return graph.finish({port.name: values[port.name] for port in model.graph.output})


def _part(graph: Graph, value: str, top: int, bottom: int, channels: tuple[int, int] = (0, 8)) -> str:
    starts, ends, axes = (channels[0], top), (channels[1], bottom), (1, 2)
    return graph.node("Slice", value, *(np.array(it, np.int64) for it in (starts, ends, axes)))
