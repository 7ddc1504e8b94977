"""ONNX Runtime sessions on the CPU and on the GPU."""

import functools
import os
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy.typing as npt

from arcade.errors import ArcadeError

Array = npt.NDArray[Any]

CPU = "CPUExecutionProvider"
CUDA = "CUDAExecutionProvider"
WEBGPU = "WebGpuExecutionProvider"

_ERRORS_ONLY, _FATAL_ONLY = 3, 4
_first_use = threading.Lock()


class Gpu(NamedTuple):
    provider: str
    name: str


@functools.cache
def library() -> Any:
    """The onnxruntime module, with its telemetry off."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        import onnxruntime
    except ImportError as error:
        remedy = "Microsoft's Visual C++ Redistributable" if sys.platform == "win32" else "Neural Arcade again"
        raise ArcadeError(f"ONNX Runtime does not load ({error}). Install {remedy}.") from error
    onnxruntime.disable_telemetry_events()  # Its Windows builds ignore the variable.
    onnxruntime.set_default_logger_severity(_ERRORS_ONLY)
    return onnxruntime


def gpus() -> list[Gpu]:
    """The ways to reach a GPU, best first. This loads no driver, so it is quick and cannot crash."""
    found = [Gpu(CUDA, "CUDA")] if CUDA in library().get_available_providers() else []
    for hardware in (each.device for each in _webgpu_devices()[:1]):
        name = hardware.metadata.get("Description") or f"{hardware.vendor} {hardware.device_id:04x}"
        found.append(Gpu(WEBGPU, f"WebGPU ({name if hardware.type.name == 'GPU' else 'software adapter'})"))
    return found


def _webgpu_devices() -> list[Any]:
    with _first_use:
        _register_webgpu()
    return [device for device in library().get_ep_devices() if device.ep_name == WEBGPU]


@functools.cache
def _register_webgpu() -> None:
    with suppress(Exception):  # Some platforms have no plug-in, and it refuses an older onnxruntime.
        import onnxruntime_ep_webgpu

        library().register_execution_provider_library("webgpu", onnxruntime_ep_webgpu.get_library_path())


class Session:
    def __init__(self, path: Path, threads: int, provider: str = CPU) -> None:
        options = library().SessionOptions()
        options.intra_op_num_threads = threads
        options.log_severity_level = _FATAL_ONLY  # Errors arrive as exceptions.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        if provider == WEBGPU:
            options.add_provider_for_devices(_webgpu_devices()[:1], {"powerPreference": "high-performance"})
        elif provider == CUDA:
            library().preload_dlls()
        providers = None if provider == WEBGPU else [provider]
        self._session = library().InferenceSession(path, options, providers, enable_fallback=False)
        if provider not in self._session.get_providers():
            raise RuntimeError(f"{provider} did not start")
        self.ports = self._session.get_inputs()
        self._names = [port.name for port in self.ports]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, inputs: Sequence[Array]) -> list[Array]:
        outputs: list[Array] = self._session.run(None, dict(zip(self._names, inputs, strict=True)))
        return outputs


def open_on_cpu(path: Path, threads: int) -> Session:
    if not path.is_file():
        raise ArcadeError(f"There is no file {path}. Give the path of an ONNX network.")
    try:
        return Session(path, threads)
    except ArcadeError:
        raise
    except Exception as error:
        reason = str(error).strip().rsplit(":", 1)[-1].strip()[:200].rstrip(".")
        raise ArcadeError(f"Cannot open {path} as an ONNX network ({reason}). Export it again.") from error
