"""Opens networks on a device."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt

from arcade.inference import store


def refuse_nan(outputs: Iterable[Any]) -> None:
    for output in outputs:
        is_array = isinstance(output, np.ndarray | np.generic) and output.dtype.kind == "f"
        if (is_array or isinstance(output, float)) and np.isnan(np.min(output, initial=0)):
            raise FloatingPointError("the model's output holds NaN")


class Network:
    """An open ONNX network. Every input and output has the batch as its first axis."""

    def __init__(self, path: Path, threads: int) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        import onnxruntime

        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(path, options, ["CPUExecutionProvider"])
        self._inputs = [port.name for port in self._session.get_inputs()]
        self.metadata: dict[str, str] = self._session.get_modelmeta().custom_metadata_map

    def __call__(self, *inputs: npt.NDArray[Any]) -> list[npt.NDArray[Any]]:
        outputs: list[npt.NDArray[Any]] = self._session.run(None, dict(zip(self._inputs, inputs, strict=True)))
        return outputs


class Runtime:
    def __init__(
        self, device: str = "cpu", threads: int = 1, progress: Callable[[str, float | None], None] | None = None
    ) -> None:
        self._progress = progress
        self.placed = "cpu"
        self.device = device
        self.threads = threads

    def open(self, network: str | Path) -> Network:
        """Open a network by its name in the manifest, or any ONNX file by its path."""
        return Network(network if isinstance(network, Path) else store.path(network, self._progress), self.threads)

    def close(self) -> None:
        pass
