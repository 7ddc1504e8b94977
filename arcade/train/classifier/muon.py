"""Muon (Keller Jordan and others, 2024): momentum whose update to each layer is made orthogonal.

torch's own Muon takes no convolutions and works in bfloat16, which most CPUs emulate slowly.
"""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

MOMENTUM = 0.9


def orthogonal(matrix: Tensor) -> Tensor:
    """The matrix with its singular values set to 1, less the tiny ones, which are noise and stay small."""
    if len(matrix) > matrix.shape[1]:
        return orthogonal(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-12)
    squares, axes = torch.linalg.eigh(matrix @ matrix.T)
    return (axes * (squares.clamp(min=0) + 4e-6).rsqrt()) @ axes.T @ matrix


class Muon(torch.optim.Optimizer):
    """For layers that batch norm follows. Their scale is held, so `lr` is the relative size of a step."""

    def __init__(self, weights: Iterable[Tensor], lr: float) -> None:
        super().__init__(weights, {"lr": lr})

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        for group in self.param_groups:
            for weight in group["params"]:
                velocity = self.state[weight].setdefault("velocity", torch.zeros_like(weight))
                velocity.lerp_(weight.grad, 1 - MOMENTUM)
                update = orthogonal(weight.grad.lerp(velocity, MOMENTUM).flatten(1)).reshape(weight.shape)
                size = weight.norm()
                weight.sub_(update * (group["lr"] * size / (update.norm() + 1e-12)))
                weight.mul_(size / weight.norm())
