"""Runs any `torch.nn.Module`: on CUDA with graphs and half precision, on Apple's MPS, or on the CPU."""

import copy
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
import torch

from arcade.inference import placement
from arcade.inference.network import Network
from arcade.inference.onnx_backend import Array
from arcade.inference.trial import TOLERANCE, disagreement, judge

MAX_GRAPHS = 8  # One for each set of input shapes. Further shapes run without.
_WARM_UP_RUNS = 3


def accelerator() -> str | None:
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else None


class Eager:
    def __init__(self, module: torch.nn.Module, device: str, half: bool = False) -> None:
        self._module = module
        self._device = device
        self._half = half

    @torch.inference_mode()
    def __call__(self, inputs: Sequence[Array]) -> list[Array]:
        outputs = self._run([torch.from_numpy(np.array(array, order="C")) for array in inputs])
        return [(output.float() if output.is_floating_point() else output).cpu().numpy() for output in outputs]

    def _run(self, inputs: list[torch.Tensor]) -> list[torch.Tensor]:
        return self._forward([tensor.to(self._device) for tensor in inputs])

    def _forward(self, inputs: list[torch.Tensor]) -> list[torch.Tensor]:
        if not self._half:
            return _tensors(self._module(*inputs))
        with torch.autocast(self._device, torch.float16, cache_enabled=False):  # A graph cannot hold the cache.
            return _tensors(self._module(*inputs))


class Graphed(Eager):
    """Replays CUDA graphs, which saves launching each kernel from Python. A module that defeats them runs eagerly."""

    def __init__(self, module: torch.nn.Module, device: str, half: bool = False) -> None:
        super().__init__(module, device, half)
        self._graphs: dict[object, tuple[torch.cuda.CUDAGraph, list[torch.Tensor], list[torch.Tensor]]] = {}
        self._capturable = True

    def _run(self, inputs: list[torch.Tensor]) -> list[torch.Tensor]:
        shapes = tuple((tensor.shape, tensor.dtype) for tensor in inputs)
        if shapes not in self._graphs and self._capturable and len(self._graphs) < MAX_GRAPHS:
            self._capture(shapes, [tensor.to(self._device) for tensor in inputs])
        if shapes not in self._graphs:
            return super()._run(inputs)
        graph, fixed_inputs, fixed_outputs = self._graphs[shapes]
        for fixed, tensor in zip(fixed_inputs, inputs, strict=True):
            fixed.copy_(tensor)
        graph.replay()
        return fixed_outputs

    def _capture(self, shapes: object, inputs: list[torch.Tensor]) -> None:
        side = torch.cuda.Stream()
        side.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(side):
            for _ in range(_WARM_UP_RUNS):
                self._forward(inputs)
        torch.cuda.current_stream().wait_stream(side)
        graph = torch.cuda.CUDAGraph()
        try:
            with torch.cuda.graph(graph, capture_error_mode="thread_local"):
                outputs = self._forward(inputs)
        except RuntimeError:  # It reads a tensor's value in Python, for example.
            self._capturable = False
        else:
            self._graphs[shapes] = graph, inputs, outputs


class TorchNetwork(Network):
    """The first call, which brings a real input, chooses the device and the precision."""

    def __init__(self, module: torch.nn.Module, device: str, threads: int, half: bool) -> None:
        self._module = module.eval().cpu()
        super().__init__(Eager(self._module, "cpu"), {})
        self._threads = threads
        self._must_be_faster = device == "auto"
        self._half = half
        self._untried = None if device == "cpu" else accelerator()
        if device == "gpu" and self._untried is None:
            placement.require_gpu()  # A GPU that only WebGPU can reach leaves torch on the CPU.

    def _on_cpu(self, inputs: Sequence[Array]) -> list[Array]:
        if torch.get_num_threads() != self._threads:  # Each thread has its own setting.
            torch.set_num_threads(self._threads)
        outputs = self._cpu(inputs)
        if self._untried:
            device, self._untried = self._untried, None
            with suppress(RuntimeError, TypeError):  # Out of memory, or an operator or type that the device lacks.
                self._try_gpu(device, inputs, outputs)
        return outputs

    def _try_gpu(self, device: str, inputs: Sequence[Array], expected: list[Array]) -> None:
        module = copy.deepcopy(self._module).to(device)
        engine = Graphed if device == "cuda" else Eager
        for half in (True, False) if self._half and device == "cuda" else (False,):
            gpu = engine(module, device, half)
            if disagreement(expected, gpu(inputs)) <= TOLERANCE:
                if not self._must_be_faster or judge(self._cpu, gpu, inputs, expected).use_gpu:
                    self._gpu = gpu
                return


def _tensors(output: Any) -> list[torch.Tensor]:
    """The tensors in a module's output, in order."""
    if isinstance(output, torch.Tensor):
        return [output]
    parts = output.values() if isinstance(output, Mapping) else output if isinstance(output, list | tuple) else ()
    return [tensor for part in parts for tensor in _tensors(part)]
