"""An open network, and how it moves between the CPU and the GPU."""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from arcade.errors import ArcadeError
from arcade.inference import onnx_backend, placement, system
from arcade.inference.child import describe_error
from arcade.inference.onnx_backend import Array, Gpu, Session
from arcade.inference.trial import Engine, refuse_nan

WORTH_A_TRIAL_S = 0.5  # `auto` looks at the GPU only once a network has kept the CPU busy this long.

_gpu_lane = threading.Lock()  # WebGPU sessions share one device, which takes one run at a time.


class Network:
    """An open network. Every input and output has the batch as its first axis.

    It keeps a copy on the CPU, which takes over for good if the GPU raises an error or gives NaN.
    """

    def __init__(self, cpu: Engine, metadata: dict[str, str]) -> None:
        self.metadata = metadata
        self.gpu_fault: str | None = None  # Why it has left the GPU.
        self._cpu = cpu
        self._gpu: Engine | None = None
        self._gpu_wait_s = -1.0  # How long to wait for another network's GPU run; -1 for as long as it takes.

    @property
    def device(self) -> str:
        return "gpu" if self._gpu else "cpu"

    def __call__(self, *inputs: Array) -> list[Array]:
        gpu, fault = self._gpu, None
        if gpu and _gpu_lane.acquire(timeout=self._gpu_wait_s):
            try:
                return _checked(gpu(inputs))
            except Exception as error:
                fault = describe_error(error)
            finally:
                _gpu_lane.release()
        outputs = _checked(self._on_cpu(inputs))  # If this raises too, the input is at fault, not the GPU.
        if fault:
            self.gpu_fault = fault
            self._leave_gpu(fault)
        return outputs

    def close(self) -> None:
        self._gpu = None

    def _on_cpu(self, inputs: Sequence[Array]) -> list[Array]:
        return self._cpu(inputs)

    def _leave_gpu(self, reason: str) -> None:
        self._gpu = None


class OnnxNetwork(Network):
    """`gpu_path` finds the file for the GPU, and is called only if there is one."""

    def __init__(self, path: Path, gpu_path: Callable[[], Path], device: str, threads: int) -> None:
        cpu = onnx_backend.open_on_cpu(path, threads)
        super().__init__(cpu, cpu.metadata)
        self.ports = cpu.ports  # Of the inputs: each has a name, a type and a shape.
        self._candidate = lambda: placement.Candidate(gpu_path(), path, threads)
        self._untried = device == "auto"
        self._busy_s = 0.0
        self._closed = False
        self._chosen: tuple[placement.Candidate, Gpu] | None = None
        if device == "gpu":
            self._gpu = _open_on_any_gpu(gpu_path(), threads)

    def close(self) -> None:
        self._closed = True
        with _gpu_lane:
            super().close()

    def _on_cpu(self, inputs: Sequence[Array]) -> list[Array]:
        start = time.perf_counter()
        outputs = self._cpu(inputs)
        run_s = time.perf_counter() - start
        self._busy_s += run_s
        if self._untried and self._busy_s >= WORTH_A_TRIAL_S:
            self._untried = False
            sample = [array.copy() for array in inputs]
            system.start_thread("gpu trial", lambda: self._try_gpu(sample, run_s))
        return outputs

    def _try_gpu(self, sample: list[Array], cpu_s: float) -> None:
        system.yield_to_others()
        try:
            if not onnx_backend.gpus():
                return
            candidate = self._candidate()
            if gpu := placement.choose(candidate, sample, lambda: not self._closed):
                self._chosen = candidate, gpu
                with _gpu_lane:
                    session = Session(candidate.path, candidate.threads, gpu.provider)
                    session(sample)  # The first run compiles shaders.
                    self._gpu_wait_s, self._gpu = cpu_s / 2, None if self._closed else session
        except Exception as error:
            self._leave_gpu(describe_error(error))

    def _leave_gpu(self, reason: str) -> None:
        super()._leave_gpu(reason)
        if self._chosen:
            placement.distrust(*self._chosen, reason)


def _open_on_any_gpu(path: Path, threads: int) -> Session:
    for gpu in placement.require_gpu():
        with suppress(Exception), _gpu_lane:
            return Session(path, threads, gpu.provider)
    raise ArcadeError(f"The GPU's driver cannot run {path.name}. Update the driver, or use --device cpu.")


def _checked(outputs: list[Array]) -> list[Array]:
    refuse_nan(outputs)
    return outputs
