"""The generator: learned textures for each coat, laid over the guide and finished by a small U-Net.

As in a JPEG, brightness has the frame's full resolution (the grain) and colour has half of it (the tint).
"""

from copy import deepcopy

import torch
from torch import Tensor, nn
from torch.nn import functional as F

from arcade.perception.cats.guide import DETAIL_LEVELS, FUR_MARGIN_PX, FUR_PX
from arcade.perception.cats.layout import GUIDE_PX, SIDE_PX

DARKEST = 0.2  # Detail scales with the guide's brightness, from this floor.
HUE_GAIN = 0.3  # Hues learn this much more slowly than brightness, or they come out speckled.


class Texture(nn.Module):
    """A picture that wraps round, as a sum of octaves so that coarse patterns learn quickly."""

    def __init__(self, start: Tensor, octaves: int) -> None:
        super().__init__()
        coarse = [torch.zeros_like(start[..., :: 2**step, :: 2**step]) for step in range(octaves - 1, 0, -1)]
        self.octaves = nn.ParameterList(octave.contiguous().clone() for octave in [*coarse, start])

    def forward(self) -> Tensor:
        picture, *finer = self.octaves
        for octave in finer:
            picture = stretched(picture, octave.shape[-1]) + octave
        return picture


def stretched(tile: Tensor, side_px: int) -> Tensor:
    """A picture that wraps round, enlarged to a square by whole factors."""
    down, across = (side_px // length for length in tile.shape[2:])
    larger = F.interpolate(F.pad(tile, (1, 1, 1, 1), "circular"), scale_factor=(down, across), mode="bilinear")
    return larger[:, :, down:-down, across:-across]


def doubled(pictures: Tensor) -> Tensor:
    return F.interpolate(pictures, scale_factor=2.0, mode="bilinear")


def scaled_hues(pictures: Tensor, gain: float) -> Tensor:
    return pictures * gain + pictures.mean(1, keepdim=True) * (1 - gain)


class Fur(nn.Module):
    """The grain of a tile of fur: hairs, which can only lie along x, over spots that may have any shape."""

    def __init__(self) -> None:
        super().__init__()
        self.hairs = nn.Parameter(torch.randn(1, 1, FUR_PX, FUR_PX // 4) * 0.05)
        self.locks = nn.Parameter(torch.randn(1, 1, FUR_PX // 2, FUR_PX // 8) * 0.03)
        self.spots = Texture(torch.zeros(1, 1, FUR_PX // 4, FUR_PX // 4), 2)

    def forward(self) -> Tensor:
        return stretched(self.hairs, FUR_PX) + stretched(self.locks, FUR_PX) + stretched(self.spots(), FUR_PX) / 2

    @torch.no_grad()
    def smooth_out(self) -> None:
        """Shuffle the phases. That keeps the grain that was learned, and loses the creases of the photos' poses."""
        dice = torch.Generator().manual_seed(0)
        for layer, gain in ((self.hairs, 1.1), (self.locks, 0.8), *((octave, 0.5) for octave in self.spots.octaves)):
            phases = torch.fft.rfft2(torch.randn(layer.shape, generator=dice)).sgn()
            layer.copy_(torch.fft.irfft2(torch.fft.rfft2(layer - layer.mean()).abs() * phases) * gain)


class CoatTextures(nn.Module):
    """The grain and the tint of a face, and the grain of the body's fur."""

    def __init__(self, average: Tensor, wash: Tensor) -> None:
        """The face starts as the difference between the coat's (1, 3, 256, 256) average face and its wash."""
        super().__init__()
        colour, wash = F.avg_pool2d(average, 2), F.interpolate(wash, GUIDE_PX, mode="bilinear")
        grain = ((average - doubled(colour)) / (doubled(colour) + DARKEST)).mean(1, keepdim=True)
        self.grain = Texture(grain, 1)
        self.tint = Texture(scaled_hues((colour - wash) / (wash + DARKEST), 1 / HUE_GAIN), 3)
        self.fur = Fur()

    def forward(self) -> list[Tensor]:
        """The face's grain and tint, and the fur with its margins."""
        margins = [FUR_MARGIN_PX] * 3 + [SIDE_PX - FUR_PX - FUR_MARGIN_PX]
        return [self.grain(), scaled_hues(self.tint(), HUE_GAIN), F.pad(self.fur(), margins, "circular")]


def laid_out(parts: list[Tensor], level: int) -> tuple[Tensor, Tensor]:
    """The grain and the tint, with face and fur side by side. A small head's face is blurred, or it would alias."""
    grain, tint, fur = parts
    for _ in range(level):
        grain = F.avg_pool2d(grain, 3, 1, 1)
        tint = (tint + F.avg_pool2d(tint, 3, 1, 1)) / 2 if level == 1 else F.avg_pool2d(tint, 3, 1, 1)
    return torch.cat([grain, fur], 3), F.pad(tint, (0, FUR_PX // 2 + FUR_MARGIN_PX))


def conv(inputs: int, outputs: int, stride: int = 1, dilation: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, 3, stride, dilation, dilation)
    nn.init.kaiming_normal_(layer.weight, 0.6)
    return nn.Sequential(layer, nn.LeakyReLU(0.2))


class Finisher(nn.Module):
    """The convolutional part."""

    def __init__(self, coats: int) -> None:
        super().__init__()
        self.downs = nn.ModuleList([conv(8, 16), conv(16, 32, 2), conv(32, 64, 2)])
        self.grain = nn.Conv2d(1, 16, 4, 2, 1, bias=False)
        self.styles = nn.Parameter(torch.zeros(coats * DETAIL_LEVELS, 64 + 32, 1, 1))
        self.middle = nn.Sequential(conv(64, 48), conv(48, 64, dilation=2))
        self.narrows = nn.ModuleList([nn.Conv2d(64, 32, 1), nn.Conv2d(32, 16, 1)])
        self.ups = nn.ModuleList([conv(32, 32), conv(16, 16)])
        self.out = nn.Conv2d(16, 4, 1)
        self.least_body_grain = 0.0
        for parameter in self.out.parameters():
            nn.init.zeros_(parameter)

    def forward(self, planes: Tensor, grid: Tensor, texture: Tensor, grain: Tensor, tint: Tensor) -> Tensor:
        grain = F.grid_sample(grain, grid, align_corners=False)
        tint = F.grid_sample(tint, grid[:, ::2, ::2], align_corners=False)
        coarse_style, fine_style = (1 + self.styles[texture]).split([64, 32], dim=1)
        half = self.downs[0](torch.cat([planes - 0.5, tint * 2], 1)) + self.grain(grain * 3)
        quarter = self.downs[1](half)
        x = self.downs[2](quarter) * coarse_style.to(half.dtype)
        x = x + self.middle(x)
        x = self.ups[0](quarter + F.interpolate(self.narrows[0](x), scale_factor=2.0)) * fine_style.to(half.dtype)
        x = self.ups[1](half + F.interpolate(self.narrows[1](x), scale_factor=2.0))
        more_tint, crispness = self.out(x).float().split([3, 1], dim=1)
        colour = doubled((planes[:, :3] + DARKEST) * (1 + tint + scaled_hues(more_tint, HUE_GAIN) * 0.4))
        crispness = 1 + crispness
        if self.least_body_grain:
            crispness = torch.maximum(crispness, self.least_body_grain * (1 - planes[:, 4:]))
        return colour * (1 + grain * F.interpolate(crispness, scale_factor=2.0)) - DARKEST


class Generator(nn.Module):
    """Trains on crops. Only the textures of a batch's coats get a gradient."""

    def __init__(self, averages: Tensor, washes: Tensor) -> None:
        super().__init__()
        self.coats = nn.ModuleList(map(CoatTextures, averages.split(1), washes.split(1)))
        self.finisher = Finisher(len(averages))

    def forward(self, planes: Tensor, grid: Tensor, texture: Tensor) -> Tensor:
        chosen = [divmod(index, DETAIL_LEVELS) for index in texture.tolist()]
        grains, tints = zip(*(laid_out(self.coats[coat](), level) for coat, level in chosen), strict=True)
        return self.finisher(planes, grid, texture, torch.cat(grains), torch.cat(tints))


class Finished(nn.Module):
    """The generator as it ships: with its octaves summed, and bodies that are even and always show their hair."""

    def __init__(self, generator: Generator) -> None:
        super().__init__()
        generator = deepcopy(generator).cpu()
        self.finisher = generator.finisher
        self.finisher.least_body_grain = 0.65
        for part in generator.modules():
            if isinstance(part, Fur):
                part.smooth_out()
        parts = zip(*(coat() for coat in generator.coats), strict=True)
        self.parts = nn.ParameterList(torch.cat(part).detach() for part in parts)

    def forward(self, planes: Tensor, grid: Tensor, texture: Tensor) -> Tensor:
        """The runtime works out both tables once, on loading."""
        levels = zip(*(laid_out(list(self.parts), level) for level in range(DETAIL_LEVELS)), strict=True)
        grains, tints = (torch.stack(table, 1).flatten(0, 1) for table in levels)
        return self.finisher(planes, grid, texture, grains[texture], tints[texture])
