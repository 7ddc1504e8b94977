"""The state of a training run on disk, so that a killed run carries on where it was."""

import pickle
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Protocol

import torch

from arcade import storage
from arcade.errors import ArcadeError

VERSION = 1


class Stateful(Protocol):
    def state_dict(self) -> Any: ...

    def load_state_dict(self, state: Any, /) -> Any: ...


def save_checkpoint(path: Path, step: int, config: Mapping[str, Any], parts: Mapping[str, Stateful]) -> None:
    """Store networks and optimisers, whole or not at all. `config` holds plain values that define the run."""
    states = {name: part.state_dict() for name, part in parts.items()}
    with storage.replacing(path) as scratch, scratch.open("wb") as file:
        torch.save({"version": VERSION, "step": step, "config": dict(config), "parts": states}, file)


def load_checkpoint(path: Path, config: Mapping[str, Any], parts: Mapping[str, Stateful]) -> int:
    """Restore `parts` and return the number of steps done: 0 where there is no checkpoint yet."""
    if not path.exists():
        return 0
    remedy = "Move it away to start afresh."
    try:
        stored = torch.load(path, map_location="cpu", weights_only=True)
    except (RuntimeError, OSError, EOFError, KeyError, IndexError, pickle.UnpicklingError) as error:
        raise ArcadeError(f"The checkpoint {path} is damaged. {remedy}") from error
    if not isinstance(stored, dict) or stored.get("version") != VERSION:
        raise ArcadeError(f"{path} is not a checkpoint of this release. {remedy}")
    if changed := [key for key, value in config.items() if stored["config"].get(key) != value]:
        raise ArcadeError(f"The checkpoint {path} is from a run with other {', '.join(changed)}. {remedy}")
    for name, part in parts.items():
        part.load_state_dict(stored["parts"][name])
    return int(stored["step"])
