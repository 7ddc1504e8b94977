"""The adversarial game: the generator against a conditional discriminator on frozen ResNet-18 features."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from torch.nn.utils import fuse_conv_bn_eval
from torch.nn.utils.parametrizations import spectral_norm
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from arcade.perception.cats.guide import DETAIL_LEVELS
from arcade.train.cats.coats import CoatPhotos
from arcade.train.cats.eyes import retouching
from arcade.train.cats.generator import Generator
from arcade.train.cats.loop import fastest, run_steps
from arcade.train.cats.pairs import Pairs, washed
from arcade.train.cats.pretrained import timm_network

BATCH = 6
CRITIC_WIDTH = 96
WEIGHTS = {"adversarial": 0.1, "colour": 3.0, "likeness": 0.6, "texture": 2.0}
STAGE_WIDTHS = (64, 128, 256)


class Features(nn.Module):
    """The stem and first three stages of an ImageNet ResNet-18, frozen."""

    def __init__(self) -> None:
        super().__init__()
        net = timm_network("resnet18.tv_in1k")
        self.stages = nn.ModuleList([net.layer1, net.layer2, net.layer3])
        self.stem = fuse_conv_bn_eval(net.conv1, net.bn1)
        for block in (*net.layer1, *net.layer2, *net.layer3):
            block.conv1, block.conv2 = (
                fuse_conv_bn_eval(block.conv1, block.bn1),
                fuse_conv_bn_eval(block.conv2, block.bn2),
            )
            block.bn1 = block.bn2 = nn.Identity()
        self.eval().requires_grad_(False).to(memory_format=torch.channels_last)

    def forward(self, pictures: Tensor) -> list[Tensor]:
        pictures = ((pictures - 0.45) / 0.226).to(self.stem.weight.dtype, memory_format=torch.channels_last)
        stem = self.stem(pictures).relu()
        maps = [F.max_pool2d(stem, 2)]
        for stage in self.stages:
            maps.append(stage(maps[-1]))
        return maps


class Critic(nn.Module):
    """Scores patches of one feature map, given the guide and the coat."""

    def __init__(self, width: int, coats: int) -> None:
        super().__init__()
        stride = 2 if width == STAGE_WIDTHS[0] else 1
        self.body = nn.Sequential(
            spectral_norm(nn.Conv2d(width + 5, CRITIC_WIDTH, stride, stride)),
            nn.LeakyReLU(0.2),
            spectral_norm(nn.Conv2d(CRITIC_WIDTH, 64, 3, padding=1)),
            nn.LeakyReLU(0.2),
        )
        self.shared = nn.Parameter(torch.randn(64, 1, 1) / 8)
        self.by_coat = nn.Parameter(torch.zeros(coats, 64, 1, 1))

    def forward(self, fake: Tensor, real: Tensor, planes: Tensor, coat: Tensor) -> Tensor:
        """(n, h, w): how much more real each patch of the photo looks than the same patch of the fake."""
        spread, mean = torch.std_mean(real, (0, 2, 3), keepdim=True)
        gain = 2 / (spread + 0.3 * spread.mean())
        guide = F.avg_pool2d(planes * 2 - 1, planes.shape[-1] // real.shape[-1]).to(real.dtype)
        fake, real = (self.body(torch.cat([(features - mean) * gain, guide], 1)) for features in (fake, real))
        return ((real - fake) * (self.shared + self.by_coat[coat])).sum(1)


def texture_distance(fake: Tensor, real: Tensor) -> Tensor:
    """Sliced Wasserstein distance: how unlike the two sets of features are, wherever they lie."""
    directions = F.normalize(torch.randn(32, fake.shape[1]), dim=1).to(fake)
    fake, real = ((directions @ maps.flatten(2)).float() for maps in (fake, real))
    order = fake.detach().cpu().numpy().argsort()  # NumPy sorts several times faster.
    fake, real = fake.gather(-1, torch.from_numpy(order).to(fake.device)), real.new_tensor(np.sort(real.cpu().numpy()))
    return (fake - real).abs().mean() / real.std(-1).mean()


def likeness_distance(fake: Tensor, real: Tensor, head: Tensor) -> Tensor:
    """Relative L1 in place, which only a face can meet: where a body's stripes fall is not in the guide."""
    weight = F.avg_pool2d(head, head.shape[-1] // fake.shape[-1])
    return ((fake - real).abs() * weight).mean() / real.abs().mean()


def colour_distance(miss: Tensor, head: Tensor) -> Tensor:
    """L1 of blurred pictures: finely on a face, and coarsely on a body, to leave its spots free."""
    fine = F.avg_pool2d(miss, 4)
    return (fine.abs() * F.avg_pool2d(head, 2)).mean() * 0.6 + F.avg_pool2d(fine, 4).abs().mean() * 0.6


def new_generator(coats: list[CoatPhotos]) -> Generator:
    retouchings = [retouching(coat.average) for coat in coats]
    averages = np.array([coat.average * keep + add for coat, (keep, add) in zip(coats, retouchings, strict=True)])
    washes = np.array([washed(coat.average) for coat in coats])
    return Generator(*(torch.from_numpy(pictures).permute(0, 3, 1, 2) for pictures in (averages, washes)))


def train_generator(
    checkpoint: Path, coats: list[CoatPhotos], steps: int, config: Mapping[str, Any]
) -> Iterator[tuple[int, Generator]]:
    """Yields the running average of the generator at each checkpoint, and at the end."""
    seed = config["seed"]
    torch.manual_seed(seed)
    device, dtype = fastest()
    pairs, features = Pairs(coats, np.random.default_rng(seed)), Features().to(device, dtype)
    generator = new_generator(coats).to(device)
    critics = nn.ModuleList(Critic(width, len(coats)) for width in STAGE_WIDTHS).to(device)
    critics.to(memory_format=torch.channels_last)
    generator.finisher.to(memory_format=torch.channels_last)
    average = AveragedModel(generator, multi_avg_fn=get_ema_multi_avg_fn(0.985))
    textures: dict[str, Any] = {"params": generator.coats.parameters(), "lr": 2e-3}
    painting = torch.optim.Adam([textures, {"params": generator.finisher.parameters()}], 1e-3, (0.5, 0.99), fused=True)
    judging = torch.optim.Adam(critics.parameters(), 1.5e-3, (0.0, 0.99), fused=True)
    parts: dict[str, Any] = {
        "generator": generator,
        "average": average,
        "critics": critics,
        "painting": painting,
        "judging": judging,
    }

    def step(rng: np.random.Generator) -> dict[str, float]:
        planes, grid, texture, target = (tensor.to(device) for tensor in pairs.batch(rng, BATCH))
        planes = planes.contiguous(memory_format=torch.channels_last)
        photo, mask, coat = target[:, :3], target[:, 3:], texture // DETAIL_LEVELS
        with torch.autocast(device.type, dtype, dtype != torch.float32):
            fur = generator(planes, grid, texture)
        fake, real = (1 + (picture - 1) * mask for picture in (fur, photo))
        left, top = rng.integers(-2, 2, size=2).tolist()  # A shift hides the features' strides from the generator.
        fakes, reals = (features(F.pad(picture, (left, -left, top, -top), value=1)) for picture in (fake, real))
        with torch.autocast(device.type, dtype, dtype != torch.float32):
            leads = [critic(fakes[stage], reals[stage], planes, coat) for stage, critic in enumerate(critics, 1)]
        losses: dict[str, Any] = {
            "adversarial": sum(F.softplus(lead).mean() for lead in leads),
            "colour": colour_distance(fake - real, planes[:, 4:]),
            "likeness": sum(likeness_distance(fakes[stage], reals[stage], planes[:, 4:]) for stage in (2, 3)),
            "texture": sum(texture_distance(fakes[stage], reals[stage]) for stage in (0, 1, 2)) / 3,
            "critic": sum(F.softplus(-lead).mean() for lead in leads),
        }
        painting.zero_grad()
        judging.zero_grad()
        losses["critic"].backward(inputs=list(critics.parameters()), retain_graph=True)
        total = torch.stack([weight * losses[name] for name, weight in WEIGHTS.items()]).sum()
        torch.autograd.backward(total, inputs=list(generator.parameters()))
        painting.step()
        judging.step()
        if rng.random() < 0.25:
            average.update_parameters(generator)
        return {name: loss.item() for name, loss in losses.items()}

    averaged = cast(Generator, average.module)
    for done in run_steps(checkpoint, config, parts, steps, step):
        if done < steps:
            yield done, averaged
    yield steps, averaged
