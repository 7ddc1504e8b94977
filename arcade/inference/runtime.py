"""Opens networks on a device."""

from pathlib import Path
from typing import Any

from arcade.errors import ArcadeError
from arcade.inference import placement, store
from arcade.inference.network import Network, OnnxNetwork

DEVICES = ("auto", "cpu", "gpu")


class Runtime:
    """`auto` starts each network on the CPU at no extra cost, and moves it to the GPU if that proves faster."""

    def __init__(self, device: str = "cpu", threads: int = 1, progress: store.Progress | None = None) -> None:
        if device not in DEVICES:
            raise ArcadeError(f"There is no device {device!r}. Choose from {', '.join(DEVICES)}.")
        self.device = device
        self.threads = threads
        self.report: store.Progress = progress or (lambda text, fraction: None)
        """Tells the player what is being fetched or loaded, and how far along it is, if that is known."""
        self._networks: list[Network] = []

    @property
    def placed(self) -> str:
        """`gpu` if any of its networks runs there now, else `cpu`."""
        return "gpu" if any(network.device == "gpu" for network in self._networks) else "cpu"

    @property
    def gpu_fault(self) -> str | None:
        """Why one of its networks has handed over from the GPU to the CPU."""
        return next((network.gpu_fault for network in self._networks if network.gpu_fault), None)

    def open(self, network: str | Path) -> OnnxNetwork:
        """Open a network by its name in the manifest, or any ONNX file by its path."""
        if self.device == "gpu":
            placement.require_gpu()  # Before any download.
        if isinstance(network, Path):
            opened = OnnxNetwork(network, lambda: network, self.device, self.threads)
        else:
            path = store.path(store.cpu_twin(network), self.report)
            opened = OnnxNetwork(path, lambda: store.path(network, self.report), self.device, self.threads)
        self._networks.append(opened)
        return opened

    def torch(self, module: Any, half: bool = True) -> Network:
        """Run a `torch.nn.Module` on arrays. Its output may be a tensor, or tensors in tuples, lists and dicts.

        `half` allows half precision on CUDA, where it is used only if it gives the CPU's answers.
        """
        from arcade.inference.torch_backend import TorchNetwork

        opened = TorchNetwork(module, self.device, self.threads, half)
        self._networks.append(opened)
        return opened

    def close(self) -> None:
        """Free the GPU, and start no more trials."""
        for network in self._networks:
            network.close()
