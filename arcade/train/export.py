"""From torch to the ONNX files that the arcade runs: small on disk, and checked against the original."""

import logging
import tempfile
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import onnx
import torch
from onnx import helper, numpy_helper

from arcade import storage
from arcade.errors import ArcadeError
from arcade.inference.runtime import Runtime

OPSET = 17
_SMALL_TENSOR = 1024


def export_onnx(
    module: torch.nn.Module,
    example: tuple[torch.Tensor, ...],
    path: Path,
    inputs: Sequence[str],
    outputs: Sequence[str],
    metadata: Mapping[str, str] | None = None,
    tolerance: float = 0.02,
    dynamic: Mapping[str, Mapping[int, str]] | None = None,
) -> float:
    """Write `module` with a dynamic batch axis, any further `dynamic` axes, and weights stored as float16.

    Returns the largest difference from torch on `example`, as a share of that output's largest value. Beyond
    `tolerance`, nothing is written.
    """
    module.eval()
    axes = {name: {0: "batch", **(dynamic or {}).get(name, {})} for name in (*inputs, *outputs)}
    with storage.replacing(path) as scratch, torch.no_grad():
        with warnings.catch_warnings(action="ignore"):  # The tracing exporter is deprecated, and needs no onnxscript.
            torch.onnx.export(
                module,
                example,
                scratch,
                input_names=inputs,
                output_names=outputs,
                dynamic_axes=axes,
                opset_version=OPSET,
                dynamo=False,
            )
        model = onnx.load(scratch)
        _halve_weights(model.graph)
        helper.set_model_props(model, dict(metadata or {}))
        onnx.save(model, scratch)

        expected = module(*example)
        found = Runtime().open(scratch)(*(tensor.numpy() for tensor in example))
        pairs = zip(expected if isinstance(expected, tuple) else (expected,), found, strict=True)
        error = float(np.max([np.abs(a.numpy() - b).max() / (a.abs().max().item() + 1e-9) for a, b in pairs]))
        if not error <= tolerance:
            raise ArcadeError(f"The exported network differs from the trained one by {error:.1%}. Train it again.")
    return error


def _halve_weights(graph: onnx.GraphProto) -> None:
    """Store large tensors as float16, each with a cast that the runtime folds away on loading."""
    for tensor in graph.initializer:
        values, name = numpy_helper.to_array(tensor), tensor.name
        if values.dtype == np.float32 and values.size > _SMALL_TENSOR:
            tensor.CopyFrom(numpy_helper.from_array(values.astype(np.float16), f"{name}.half"))
            graph.node.insert(0, helper.make_node("Cast", [tensor.name], [name], to=onnx.TensorProto.FLOAT))


def quantise(
    source: Path,
    target: Path,
    batches: Iterable[npt.NDArray[Any]],
    operators: Sequence[str] = ("Conv", "Relu", "Add"),
    exclude: Sequence[str] = (),
) -> None:
    """Make a one-input network's `operators` int8, with ranges measured on `batches`. Check its quality afterwards.

    Weights get 7 bits, because sums of 8-bit products overflow on CPUs with AVX2 and no VNNI.
    """
    Runtime().open(source)  # Loads onnxruntime the arcade's way, with its telemetry off.
    from onnxruntime import quantization

    model = onnx.load(source)
    _restore_weights(model.graph)
    feeds = ({model.graph.input[0].name: batch} for batch in batches)

    class Feeds(quantization.CalibrationDataReader):
        def get_next(self) -> Any:
            return next(feeds, None)

    logging.disable(logging.WARNING)  # It warns on the root logger about optional steps.
    try:
        with tempfile.TemporaryDirectory() as folder, storage.replacing(target) as scratch:
            onnx.save(model, whole := Path(folder, "float32.onnx"))
            quantization.quantize_static(
                whole,
                scratch,
                Feeds(),
                op_types_to_quantize=list(operators),
                nodes_to_exclude=list(exclude),
                per_channel=True,
                reduce_range=True,
                activation_type=quantization.QuantType.QUInt8,
                weight_type=quantization.QuantType.QInt8,
            )
    finally:
        logging.disable(logging.NOTSET)


def _restore_weights(graph: onnx.GraphProto) -> None:
    """Undo `_halve_weights`: the quantiser takes only float32 constants as weights."""
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    for node in list(graph.node):
        if node.op_type == "Cast" and node.input[0].endswith(".half"):
            tensor = tensors[node.input[0]]
            tensor.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(tensor).astype(np.float32), node.output[0]))
            graph.node.remove(node)
