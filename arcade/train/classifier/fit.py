"""The training loop: seeded, and resumable at any epoch with the same result."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import numpy.typing as npt
import torch

from arcade.train.checkpoints import Stateful, load_checkpoint, save_checkpoint
from arcade.train.classifier.muon import Muon
from arcade.train.classifier.network import Classifier
from arcade.train.progress import progress_bar

Floats = npt.NDArray[np.float32]
Indices = npt.NDArray[np.intp]

CHUNK = 128
"""Examples that go through the network at once. More would not fit a CPU's cache."""
WARM_UP = 0.03


@dataclass(frozen=True)
class Examples:
    labels: Indices
    render: Callable[[Indices, np.random.Generator | None], Floats]
    """(n, height, width, channels) inputs for the chosen examples, augmented if there is a generator."""

    def take(self, chosen: Indices) -> "Examples":
        return Examples(self.labels[chosen], lambda among, rng: self.render(chosen[among], rng))

    def batches(self) -> Iterator[Floats]:
        for start in range(0, len(self.labels), CHUNK):
            yield self.render(np.arange(start, min(start + CHUNK, len(self.labels))), None)


@dataclass(frozen=True)
class Recipe:
    epochs: int
    chunks_per_step: int
    seed: int
    convolution_rate: float = 0.02
    other_rate: float = 0.004
    smoothing: float = 0.1


class History:
    """A row an epoch: the loss and the accuracy, on training and on validation examples."""

    def __init__(self) -> None:
        self.rows: list[dict[str, float]] = []

    def add(self, train: Sequence[float], validation: Sequence[float]) -> dict[str, float]:
        keys = ("epoch", "loss", "train_accuracy", "validation_loss", "validation_accuracy")
        self.rows.append(dict(zip(keys, (len(self.rows) + 1, *train, *validation), strict=True)))
        return self.rows[-1]

    def state_dict(self) -> list[dict[str, float]]:
        return self.rows

    def load_state_dict(self, rows: list[dict[str, float]]) -> None:
        self.rows = rows


def has_bfloat16() -> bool:
    """Whether the CPU multiplies bfloat16 itself, which halves a training's time. Emulated, it is far slower."""
    return torch.cpu._is_avx512_bf16_supported()


def balanced_epoch(labels: Indices, rng: np.random.Generator) -> Indices:
    """A shuffled choice of examples with as many of each class as the median class has."""
    members = [np.flatnonzero(labels == label) for label in np.unique(labels)]
    each = max(int(np.median([len(group) for group in members])), math.ceil(4 * CHUNK / len(members)))
    return rng.permutation(np.concatenate([np.resize(rng.permutation(group), each) for group in members]))


def settle(network: Classifier, train: Examples) -> None:
    """Measure batch norm's statistics afresh: the running ones lag the weights, and saw only augmented examples."""
    sample = train.take(balanced_epoch(train.labels, np.random.default_rng(0))[: 16 * CHUNK])
    torch.optim.swa_utils.update_bn(map(torch.from_numpy, sample.batches()), network, next(network.parameters()).device)


@torch.no_grad()
def predict(network: Classifier, examples: Examples) -> torch.Tensor:
    """(n, classes) logits."""
    network.eval()
    device = next(network.parameters()).device
    return torch.cat([network(torch.from_numpy(batch).to(device)) for batch in examples.batches()]).cpu()


def fit(
    network: Classifier,
    train: Examples,
    validation: Examples,
    recipe: Recipe,
    checkpoint: Path,
    identity: Mapping[str, Any],
) -> History:
    """Train in place, on a GPU if torch has one. A checkpoint with the same `identity` is resumed."""
    device = torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    network.to(device, memory_format=torch.channels_last)  # type: ignore[call-overload]
    weights = list(network.parameters())
    muon = Muon([weight for weight in weights if weight.ndim == 4], recipe.convolution_rate)
    adam = torch.optim.AdamW(
        [
            {"params": [weight for weight in weights if weight.ndim == 2], "weight_decay": 0.3},
            {"params": [weight for weight in weights if weight.ndim == 1], "weight_decay": 0.0},
        ],
        betas=(0.9, 0.98),
    )
    history = History()
    parts: dict[str, Stateful] = {"network": network, "muon": muon, "adam": adam, "history": history}
    config = {**identity, "seed": recipe.seed}
    done = load_checkpoint(checkpoint, config, parts)
    epoch_size = len(balanced_epoch(train.labels, np.random.default_rng(0)))
    steps = math.ceil(epoch_size / (CHUNK * recipe.chunks_per_step))

    with progress_bar("Training", recipe.epochs * steps, done * steps) as bar:
        if done:
            bar.print(f"Resuming from {checkpoint} after epoch {done}")
        for epoch in range(done, recipe.epochs):
            rng = np.random.default_rng([recipe.seed, epoch])
            torch.manual_seed(int(rng.integers(2**31)))
            network.train()
            totals = torch.zeros(2, device=device)
            for step, batch in enumerate(np.array_split(balanced_epoch(train.labels, rng), steps)):
                progress = (epoch + (step + 0.5) / steps) / recipe.epochs
                for optimiser, rate in ((muon, recipe.convolution_rate), (adam, recipe.other_rate)):
                    optimiser.zero_grad()
                    for group in optimiser.param_groups:
                        group["lr"] = rate * min(progress / WARM_UP, 1 - progress)
                for chunk in np.array_split(batch, recipe.chunks_per_step):
                    labels = torch.from_numpy(train.labels[chunk]).to(device)
                    with torch.autocast("cpu", torch.bfloat16, enabled=has_bfloat16()):
                        logits = network(torch.from_numpy(train.render(chunk, rng)).to(device)).float()
                    loss = torch.nn.functional.cross_entropy(logits, labels, label_smoothing=recipe.smoothing)
                    loss.backward()
                    totals += torch.stack([loss.detach() * len(chunk), (logits.argmax(1) == labels).sum()])
                muon.step()
                adam.step()
                bar.advance(f"Epoch {epoch + 1} of {recipe.epochs}")
            settle(network, train)
            held_out = measure(predict(network, validation), validation.labels, recipe.smoothing)
            row = history.add((totals / epoch_size).tolist(), held_out)
            save_checkpoint(checkpoint, epoch + 1, config, parts)
            bar.print(
                f"Epoch {epoch + 1}: loss {row['loss']:.3f}, right on {row['train_accuracy']:.1%} of training "
                f"and {row['validation_accuracy']:.1%} of validation examples"
            )
    network.cpu().eval()
    return history


def measure(logits: torch.Tensor, labels: Indices, smoothing: float = 0.0) -> tuple[float, float]:
    """The loss and the accuracy."""
    truth = torch.from_numpy(labels)
    loss = torch.nn.functional.cross_entropy(logits, truth, label_smoothing=smoothing)
    return float(loss), float((logits.argmax(1) == truth).float().mean())
