"""Decides where `--device auto` runs a network: a trial in a child process, remembered for this driver."""

import functools
import hashlib
import os
import platform
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from arcade import storage
from arcade.errors import ArcadeError
from arcade.inference import onnx_backend
from arcade.inference.child import Child, ChildError, Progress, describe_error
from arcade.inference.onnx_backend import Array, Gpu, Session
from arcade.inference.trial import Verdict, judge

VERSION = 1
TRIAL_LIMIT_S = 120.0
NO_GPU = "No GPU can run the networks here. Use --device cpu, or install your graphics card's driver" + (
    " with Vulkan support." if sys.platform == "linux" else "."
)

_one_at_a_time = threading.Lock()  # Trials that ran together would spoil each other's times.


class Candidate(NamedTuple):
    """A network that might move to the GPU."""

    path: Path
    cpu_path: Path  # What the CPU runs: the same file, or its int8 twin.
    threads: int


def require_gpu() -> list[Gpu]:
    if found := onnx_backend.gpus():
        return found
    raise ArcadeError(NO_GPU)


def choose(network: Candidate, inputs: Sequence[Array], wanted: Callable[[], bool]) -> Gpu | None:
    """The GPU that runs this network best, or None for the CPU. A trial takes seconds: call it off the game loop."""
    for gpu in onnx_backend.gpus():
        with _one_at_a_time:
            if not wanted():
                return None
            key = _key(network, gpu)
            verdict = _remembered().get(key)
            if verdict is None:
                verdict = _try_in_child(network, gpu, inputs)
                if threading.main_thread().is_alive():  # At exit we end the child ourselves, which proves nothing.
                    _remember(key, verdict)
        if verdict.use_gpu:
            return gpu
    return None


def distrust(network: Candidate, gpu: Gpu, reason: str) -> None:
    """Keep this network off a GPU that has failed it, until the driver changes."""
    _remember(_key(network, gpu), Verdict(False, f"the GPU failed ({reason})"))


def describe() -> list[str]:
    """Lines for `arcade doctor`: the GPUs that networks can use, and what the trials on them found."""
    found = onnx_backend.gpus()
    if not found:
        return ["No GPU: the networks run on the CPU."]
    storage.load_json(_file(), VERSION)  # Play passes over a damaged or newer file in silence.
    verdicts = _remembered()
    trials = [
        f"{key.rsplit('#', 1)[0]}: {'GPU' if verdict.use_gpu else 'CPU'} ({verdict.reason})"
        for key, verdict in sorted(verdicts.items())
    ]
    note = f"Delete {_file()} to try them again." if trials else "Each network is tried on it during its first game."
    return [f"GPU: {', '.join(gpu.name for gpu in found)}.", *trials, note]


def _try_in_child(network: Candidate, gpu: Gpu, inputs: Sequence[Array]) -> Verdict:
    child = Child(quiet=True)
    limit = threading.Timer(TRIAL_LIMIT_S, child.kill)
    limit.daemon = True
    limit.start()
    try:
        child.start(functools.partial(_open_both, network, gpu.provider))
        verdict: Verdict = child(inputs)
    except ChildError:
        verdict = Verdict(False, "the GPU's driver crashed or hung")
    except ArcadeError as error:
        verdict = Verdict(False, f"the GPU failed ({describe_error(error)})")
    finally:
        limit.cancel()
        child.close()
    return verdict


def _open_both(network: Candidate, provider: str, _: Progress) -> Callable[[Sequence[Array]], Verdict]:
    plain, gpu = Session(network.path, network.threads), Session(network.path, network.threads, provider)
    cpu = plain if network.cpu_path == network.path else Session(network.cpu_path, network.threads)
    return lambda inputs: judge(cpu, gpu, inputs, plain(inputs))


def _key(network: Candidate, gpu: Gpu) -> str:
    content = hashlib.sha256(network.path.read_bytes()).hexdigest()[:12]
    return f"{network.path.stem} on {gpu.name}#{content}-{network.threads}"


def _file() -> Path:
    return storage.home() / "devices.json"


def _remembered() -> dict[str, Verdict]:
    with suppress(ArcadeError, OSError, KeyError, TypeError, AttributeError):
        stored = storage.load_json(_file(), VERSION)
        if stored["driver"] == _driver():
            return {key: Verdict(**verdict) for key, verdict in stored["networks"].items()}
    return {}


def _remember(key: str, verdict: Verdict) -> None:
    """The file only saves time, so it is no fault if it cannot be changed: `describe` tells of that."""
    with suppress(ArcadeError, OSError), storage.editing(_file(), VERSION) as stored:
        networks = {name: each._asdict() for name, each in (_remembered() | {key: verdict}).items()}
        stored.update(driver=_driver(), networks=networks)


def _driver() -> str:
    """Changes when the graphics driver, the system or onnxruntime does."""
    parts = [platform.release(), platform.version(), onnx_backend.library().__version__, *_driver_versions()]
    with suppress(metadata.PackageNotFoundError):
        parts.append(metadata.version("onnxruntime-ep-webgpu"))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _driver_versions() -> list[object]:
    versions: list[object] = []
    if sys.platform == "win32":
        import winreg

        adapters = r"SYSTEM\CurrentControlSet\Control\Class\{4d36e968-e325-11ce-bfc1-08002be10318}"
        for number in range(8):
            with suppress(OSError), winreg.OpenKey(winreg.HKEY_LOCAL_MACHINE, rf"{adapters}\{number:04}") as adapter:
                versions.append(winreg.QueryValueEx(adapter, "DriverVersion")[0])
    else:  # Linux packages rewrite these files with each driver. On macOS the driver is part of the system.
        chosen = [Path(name) for name in os.environ.get("VK_DRIVER_FILES", "").split(os.pathsep) if name]
        installed = (file for root in ("/usr/share", "/etc") for file in Path(root, "vulkan/icd.d").glob("*"))
        versions += [(str(file), file.stat().st_mtime) for file in chosen or sorted(installed) if file.exists()]
    return versions
