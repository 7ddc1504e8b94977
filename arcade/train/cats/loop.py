"""The loop that both networks train in: seeded by the step, and resumable from the last checkpoint."""

import math
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
import torch

from arcade.train.checkpoints import Stateful, load_checkpoint, save_checkpoint
from arcade.train.classifier.fit import has_bfloat16
from arcade.train.progress import progress_bar

CHECKPOINT_STEPS = 250
WARMUP_STEPS = 40

Step = Callable[[np.random.Generator], Mapping[str, float]]


def fastest() -> tuple[torch.device, torch.dtype]:
    """Where to train, and in which numbers: bfloat16 on a CPU that has it in hardware."""
    if torch.cuda.is_available():
        return torch.device("cuda"), torch.float32
    return torch.device("cpu"), torch.bfloat16 if has_bfloat16() else torch.float32


def rate_share(step: int, steps: int) -> float:
    """The share of the full learning rate: a warm-up, a plateau, then a cosine fall over the second half."""
    fall = max(0.0, 2 * step / steps - 1)
    return min(1.0, (step + 1) / WARMUP_STEPS) * (0.02 + 0.49 * (1 + math.cos(math.pi * fall)))


def run_steps(
    checkpoint: Path, config: Mapping[str, Any], parts: Mapping[str, Stateful], steps: int, train_step: Step
) -> Iterator[int]:
    """Train until `steps` are done, and yield the count at each checkpoint. `config` must hold the seed."""
    optimisers = [part for part in parts.values() if isinstance(part, torch.optim.Optimizer)]
    full_rates = [group["lr"] for optimiser in optimisers for group in optimiser.param_groups]
    done = load_checkpoint(checkpoint, config, parts)
    groups = [group for optimiser in optimisers for group in optimiser.param_groups]
    recent: list[Mapping[str, float]] = []
    with progress_bar(checkpoint.stem, steps, done) as bar:
        for step in range(done, steps):
            rng = np.random.default_rng([config["seed"], step])
            torch.manual_seed(rng.integers(2**31))
            for group, rate in zip(groups, full_rates, strict=True):
                group["lr"] = rate * rate_share(step, steps)
            recent.append(train_step(rng))
            bar.advance()
            if (step + 1) % CHECKPOINT_STEPS == 0 or step + 1 == steps:
                save_checkpoint(checkpoint, step + 1, config, parts)
                means = (f"{name} {np.mean([losses[name] for losses in recent]):.3f}" for name in recent[0])
                bar.print(f"{checkpoint.stem} {step + 1}/{steps}: {', '.join(means)}")
                recent.clear()
                yield step + 1
