"""Trains the strike network, exports it and checks the export."""

import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import nn

from arcade import storage
from arcade.perception.moves.limbs import INPUTS
from arcade.perception.moves.network import StrikeNetwork
from arcade.train.moves import webcam
from arcade.train.moves.improvisation import improvise
from arcade.train.moves.puppet import Motion
from arcade.train.progress import progress_bar

IMPROVISATIONS = 500  # A round, of ten seconds each.
REAL_VIEWS = 5  # Of each real take, a round.
PASSES = 3  # Over this round's examples and the last two rounds'.
BATCH = 512
LEARNING_RATE = 3e-3


def draw_examples(takes: Sequence[Motion], rng: np.random.Generator) -> tuple[torch.Tensor, torch.Tensor]:
    films = [webcam.film(improvise(rng, 10), rng, speed=rng.uniform(0.9, 1.25)) for _ in range(IMPROVISATIONS)]
    for take in [*takes] * REAL_VIEWS:
        turn = rng.normal(0, 15) if rng.random() < 0.8 else rng.uniform(-90, 90)
        films.append(webcam.film(take, rng, turn, speed=rng.uniform(0.8, 1.5)))
    inputs, labels = zip(*(webcam.examples(film, rng) for film in films), strict=True)
    return torch.from_numpy(np.concatenate(inputs)), torch.from_numpy(np.concatenate(labels))


def _loss(logits: torch.Tensor, labels: torch.Tensor) -> torch.Tensor:
    losses = nn.functional.binary_cross_entropy_with_logits(logits, labels.nan_to_num(), reduction="none")
    return (losses * labels.isfinite()).mean()


def train(takes: Sequence[Motion], out: Path, rounds: int, seed: int) -> None:
    """Each round draws new examples, so the loss before it learns them is a fair check."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    net = nn.Sequential(
        nn.Linear(INPUTS, 160), nn.ReLU(), nn.Linear(160, 96), nn.ReLU(), nn.Linear(96, 48), nn.ReLU(), nn.Linear(48, 3)
    )
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.1, fused=True)
    drawn: list[tuple[torch.Tensor, torch.Tensor]] = []
    with progress_bar("Training the strike network", rounds, 0) as bar:
        for done in range(rounds):
            drawn = [*drawn[1 - PASSES :], draw_examples(takes, rng)]
            with torch.no_grad():
                bar.print(f"round {done + 1}: loss on new examples {_loss(net(drawn[-1][0]), drawn[-1][1]):.4f}")
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 + math.cos(math.pi * (done + 0.3) / rounds)) / 2
            for inputs, labels in drawn:
                for batch in torch.randperm(len(inputs)).split(BATCH):
                    optimiser.zero_grad()
                    _loss(net(inputs[batch]), labels[batch]).backward()
                    optimiser.step()
            bar.advance()
    _export(net, drawn[-1][0][:BATCH], out)


def _export(net: nn.Sequential, inputs: torch.Tensor, out: Path) -> None:
    arrays = {}
    for n, layer in enumerate(layer for layer in net if isinstance(layer, nn.Linear)):
        arrays[f"weight{n}"], arrays[f"bias{n}"] = (
            layer.weight.detach().T.half().numpy(),
            layer.bias.detach().half().numpy(),
        )
    with storage.replacing(out) as scratch:
        with scratch.open("wb") as file:
            np.savez(file, allow_pickle=False, **arrays)
        np.testing.assert_allclose(
            StrikeNetwork(scratch)(inputs.numpy()), net(inputs).sigmoid().detach().numpy(), atol=0.02
        )
