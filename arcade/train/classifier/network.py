"""A small residual network. Dense 3x3 convolutions and ReLU are what a CPU trains fastest and int8 runs best."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

Stages = Sequence[tuple[int, int]]
"""(channels, residual blocks) at a half, a quarter, an eighth... of the input's size."""

DOODLE_STAGES = ((48, 0), (80, 2), (192, 2))
DOODLE_FEATURES = 768


def _convolution(inputs: int, outputs: int, kernel: int, stride: int = 1) -> nn.Sequential:
    padding = (kernel - 1) // 2
    return nn.Sequential(nn.Conv2d(inputs, outputs, kernel, stride, padding, bias=False), nn.BatchNorm2d(outputs))


class Block(nn.Module):
    """One convolution beside a shortcut."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = _convolution(channels, channels, 3)
        nn.init.constant_(self.branch.get_parameter("1.weight"), 0.5)

    def forward(self, maps: Tensor) -> Tensor:
        return (maps + self.branch(maps)).relu_()


class Classifier(nn.Module):
    """(n, height, width, channels) pictures to (n, classes) logits."""

    def __init__(self, channels: int, stages: Stages, features: int, classes: int) -> None:
        super().__init__()
        self.stages = nn.ModuleList()
        for index, (width, blocks) in enumerate(stages):
            entry = _convolution(channels, width, kernel=3 if index else 4, stride=2)
            self.stages.append(nn.Sequential(entry, nn.ReLU(inplace=True), *(Block(width) for _ in range(blocks))))
            channels = width
        self.expand = nn.Sequential(_convolution(channels, features, 1), nn.ReLU(inplace=True))
        self.head = nn.Sequential(nn.BatchNorm1d(features), nn.Dropout(0.1), nn.Linear(features, classes))

    def pooled(self, pictures: Tensor) -> tuple[Tensor, list[Tensor]]:
        """The (n, features) that the head reads, and each stage's maps."""
        maps = [pictures.permute(0, 3, 1, 2)]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return nn.functional.adaptive_avg_pool2d(self.expand(maps[-1]), 1).flatten(1), maps[1:]

    def forward(self, pictures: Tensor) -> Tensor:
        return self.head(self.pooled(pictures)[0])


class Deployed(nn.Module):
    """What is exported: (n, classes) scores that sum to 1, and (n, features) features for learning new classes.

    The last layer of a network that knows few classes has dropped most of what tells other classes apart, so
    `early` adds a coarse grid of each stage's maps to the features.
    """

    def __init__(self, classifier: Classifier, temperature: float, early: bool) -> None:
        super().__init__()
        self.classifier = classifier
        self.temperature = temperature
        self.early = early

    def forward(self, pictures: Tensor) -> tuple[Tensor, Tensor]:
        pooled, stages = self.classifier.pooled(pictures)
        normalise, _, linear = self.classifier.head
        features = normalise(pooled)
        scores = (linear(features) / self.temperature).softmax(1)
        if self.early:
            grids = [nn.functional.avg_pool2d(maps, -(-int(maps.shape[2]) // 4), ceil_mode=True) for maps in stages]
            features = torch.cat([features, *(grid.flatten(1) for grid in grids)], 1)
        return scores, features
