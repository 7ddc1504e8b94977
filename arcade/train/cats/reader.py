"""The layout network, which reads a doodle, and what it is taught."""

from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F

from arcade.perception.cats.layout import LAYOUT_PX, SIDE_PX, Mark, layout_input
from arcade.train.cats.doodles import Doodle, invent
from arcade.train.cats.lines import Rng
from arcade.train.cats.loop import run_steps
from arcade.train.classifier.fit import has_bfloat16

CELLS = LAYOUT_PX // 4
MARKS = len(Mark)
HEAD_REACH = 0.16  # How far from the chosen head a cell's vote carries, as a share of the frame.
EYE_SIZE_GAIN = 4  # Brings eye sizes to the range of the other traits.


def block(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU())


class Reader(nn.Module):
    """A small U-Net. It picks one place for the head, and the cells around it vote on each landmark."""

    cells: Tensor

    def __init__(self) -> None:
        super().__init__()
        widths = [16, 32, 64, 96]
        self.downs = nn.ModuleList(
            nn.Sequential(block(a, b, 2), block(b, b)) for a, b in zip([2, *widths], widths, strict=False)
        )
        self.middle = nn.Sequential(block(96, 96), block(96, 96))
        self.narrows = nn.ModuleList(nn.Conv2d(a, b, 1) for a, b in [(96, 64), (64, 32), (32, 16)])
        self.ups = nn.ModuleList(block(width, width) for width in (64, 32, 16))
        self.regions = nn.Sequential(nn.Conv2d(16, 12, 1), nn.PixelShuffle(2))
        self.votes = nn.Conv2d(32, 1 + MARKS * 5, 1)
        centres = (torch.arange(CELLS) + 0.5) / CELLS
        self.register_buffer("cells", torch.stack(torch.meshgrid(centres, centres, indexing="xy")).flatten(1))

    def maps(self, sketch: Tensor) -> tuple[Tensor, Tensor]:
        """(n, 3, 96, 96) logits of cat, head and whisker; (n, 66, cells) head logits, then votes."""
        levels = [sketch]
        for down in self.downs:
            levels.append(down(levels[-1]))
        rising = [levels[-1] + self.middle(levels[-1])]
        for narrow, up, skip in zip(self.narrows, self.ups, levels[-2:0:-1], strict=True):
            rising.append(up(skip + F.interpolate(narrow(rising[-1]), scale_factor=2.0)))
        return self.regions(rising[3]), self.votes(rising[2]).flatten(2)

    def distances(self, centre: Tensor) -> Tensor:
        """(n, cells) squared distances from (n, 2) places."""
        return (self.cells - centre[:, :, None]).square().sum(1)

    def count(self, votes: Tensor, centre: Tensor) -> tuple[Tensor, Tensor]:
        """(n, 13, 2) landmarks as shares of the frame, and (n, 5) traits: two eye sizes, two shut eyes, the smile."""
        votes = votes[:, 1:].reshape(-1, MARKS, 5, CELLS**2)
        weights = (votes[:, :, 0] - self.distances(centre)[:, None] / (2 * HEAD_REACH**2)).softmax(-1)[:, :, None]
        marks = (weights * (self.cells + votes[:, :, 1:3] * 0.1)).sum(-1)
        traits = (weights[:, :3] * votes[:, :3, 3:]).sum(-1)
        return marks, torch.cat([traits[:, :2, 0] / EYE_SIZE_GAIN, traits[:, :2, 1], traits[:, 2:, 0]], 1)

    def forward(self, sketch: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        regions, votes = self.maps(sketch)
        marks, traits = self.count(votes, (votes[:, 0] * 20).softmax(-1) @ self.cells.T)
        return regions.sigmoid(), marks * SIDE_PX, traits


def example(doodle: Doodle) -> list[Tensor]:
    """The input, regions, landmarks and traits of one doodle."""
    regions = np.dstack([doodle.cat, doodle.head, doodle.whiskers])
    regions = cv2.resize(regions, (LAYOUT_PX, LAYOUT_PX), interpolation=cv2.INTER_AREA).transpose(2, 0, 1)
    face = doodle.face
    traits = [face.eye_size, face.eye_size, *face.shut, face.smile]
    values = [layout_input(doodle.ink), regions / 255, face.marks / SIDE_PX, traits]
    return [torch.tensor(value, dtype=torch.float32) for value in values]


def reader_loss(reader: Reader, rng: Rng, batch: int) -> Tensor:
    """The loss on a batch of fresh doodles."""
    sketch, regions, marks, traits = map(torch.stack, zip(*(example(invent(rng)) for _ in range(batch)), strict=True))
    with torch.autocast("cpu", torch.bfloat16, has_bfloat16()):
        logits, votes = reader.maps(sketch.contiguous(memory_format=torch.channels_last))
    logits, votes = logits.float(), votes.float()
    centre = marks[:, Mark.CHIN : Mark.RIGHT_CHEEK + 1].mean(1)
    width = (marks[:, Mark.LEFT_CHEEK] - marks[:, Mark.RIGHT_CHEEK]).norm(dim=1)
    found, seen = reader.count(votes, centre + torch.randn(batch, 2) * 0.02)
    ink = sketch[:, 0]
    whiskers = F.binary_cross_entropy_with_logits(logits[:, 2], (regions[:, 2] / (ink + 1e-3)).clamp(max=1), ink)
    return (
        6 * F.binary_cross_entropy_with_logits(logits[:, :2], regions[:, :2])
        + whiskers / ink.mean()
        + 0.3 * F.cross_entropy(votes[:, 0], (-reader.distances(centre) / (2 * 0.03**2)).softmax(-1))
        + 8 * ((found - marks).abs().mean((1, 2)) / width.sqrt()).mean()
        + 2 * ((seen - traits) * torch.tensor([EYE_SIZE_GAIN, EYE_SIZE_GAIN, 1, 1, 0.5])).square().mean()
    )


def train_reader(checkpoint: Path, steps: int, seed: int) -> Reader:
    torch.manual_seed(seed)
    reader = Reader().to(memory_format=torch.channels_last)
    optimiser = torch.optim.AdamW(reader.parameters(), 4e-3, (0.9, 0.98), weight_decay=0.03, fused=True)

    def step(rng: Rng) -> dict[str, float]:
        loss = reader_loss(reader, rng, 16)
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(reader.parameters(), 5)
        optimiser.step()
        return {"loss": loss.item()}

    list(run_steps(checkpoint, {"seed": seed}, {"reader": reader, "optimiser": optimiser}, steps, step))
    return reader.eval()
