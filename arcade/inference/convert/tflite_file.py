"""Reads a TensorFlow Lite file into plain layers, with every weight dense and in float32."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import tflite

from arcade.inference.convert.graph import Array

_DTYPES = {
    tflite.TensorType.FLOAT32: "<f4",
    tflite.TensorType.FLOAT16: "<f2",
    tflite.TensorType.INT32: "<i4",
}
_INDEX_VECTORS = {
    tflite.SparseIndexVector.Int32Vector: tflite.Int32Vector,
    tflite.SparseIndexVector.Uint16Vector: tflite.Uint16Vector,
    tflite.SparseIndexVector.Uint8Vector: tflite.Uint8Vector,
}
_OPTION_TABLES = {number: name for name, number in vars(tflite.BuiltinOptions).items() if name.endswith("Options")}


@dataclass(frozen=True)
class Layer:
    operator: str  # As TensorFlow Lite names it: CONV_2D, ADD...
    inputs: tuple[int, ...]  # Tensor numbers.
    options: Any  # The operator's table in the flatbuffer, or None.


@dataclass(frozen=True)
class TfliteFile:
    """Each mapping is by tensor number. Pictures are (1, y, x, channel)."""

    input: int
    outputs: tuple[int, ...]
    shapes: dict[int, tuple[int, ...]]
    layers: dict[int, Layer]  # What computes the tensor.
    constants: dict[int, Array]


def read_tflite(data: bytes) -> TfliteFile:
    model = tflite.Model.GetRootAs(data)
    graph = model.Subgraphs(0)
    tensors = [graph.Tensors(number) for number in range(graph.TensorsLength())]
    shapes = {n: tuple(map(tensor.Shape, range(tensor.ShapeLength()))) for n, tensor in enumerate(tensors)}
    constants = {
        number: _values(tensor, buffer.DataAsNumpy(), shapes[number])
        for number, tensor in enumerate(tensors)
        if (buffer := model.Buffers(tensor.Buffer())).DataLength()
    }
    layers = {}
    for operator in map(graph.Operators, range(graph.OperatorsLength())):
        name = tflite.opcode2name(model.OperatorCodes(operator.OpcodeIndex()).BuiltinCode())
        if name in ("DEQUANTIZE", "DENSIFY"):
            constants[operator.Outputs(0)] = constants[operator.Inputs(0)]
        else:
            layers[operator.Outputs(0)] = Layer(name, tuple(operator.InputsAsNumpy().tolist()), _options(operator))
    return TfliteFile(graph.Inputs(0), tuple(graph.OutputsAsNumpy().tolist()), shapes, layers, constants)


def _options(operator: Any) -> Any:
    if table := operator.BuiltinOptions():
        return _view(getattr(tflite, _OPTION_TABLES[operator.BuiltinOptionsType()]), table)
    return None


def _view(kind: Any, table: Any) -> Any:
    view = kind()
    view.Init(table.Bytes, table.Pos)
    return view


def _values(tensor: Any, raw: Array, shape: tuple[int, ...]) -> Array:
    values = raw.view(_DTYPES[tensor.Type()])
    values = values.astype(np.float32 if values.dtype.kind == "f" else np.int64)
    return _densify(values, tensor.Sparsity(), shape) if tensor.Sparsity() else values.reshape(shape)


def _densify(values: Array, sparsity: Any, shape: tuple[int, ...]) -> Array:
    """Expand compressed rows. Only the last axis may be sparse, which is how MediaPipe stores its weights."""
    axes = [sparsity.DimMetadata(axis) for axis in range(sparsity.DimMetadataLength())]
    if [axis.Format() for axis in axes] != [tflite.DimensionType.DENSE] * (len(shape) - 1) + [
        tflite.DimensionType.SPARSE_CSR
    ]:
        raise NotImplementedError("weights that are sparse in blocks, or along an earlier axis")
    last = axes[-1]
    starts = _view(_INDEX_VECTORS[last.ArraySegmentsType()], last.ArraySegments()).ValuesAsNumpy()
    columns = _view(_INDEX_VECTORS[last.ArrayIndicesType()], last.ArrayIndices()).ValuesAsNumpy()
    dense = np.zeros((len(starts) - 1, shape[-1]), values.dtype)
    dense[np.repeat(np.arange(len(dense)), np.diff(starts)), columns] = values
    return dense.reshape(shape)
