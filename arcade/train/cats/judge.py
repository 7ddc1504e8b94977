"""Scores the painter on people's doodles, by an ImageNet ResNet-50 that takes no part in training."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import cv2
import numpy as np
import torch

from arcade.errors import ArcadeError
from arcade.inference.runtime import Runtime
from arcade.perception.cats.layout import Floats, disc, fill_outline
from arcade.perception.cats.painter import CatPainter, Sketch
from arcade.perception.pictures import Pixels
from arcade.perception.strokes import read_doodles
from arcade.train.cats.photos import read_archive
from arcade.train.cats.pretrained import timm_network
from arcade.train.progress import progress_bar
from arcade.ui.pad_ink import page_of

JUDGE = "resnet50.a1_in1k"
HOUSE_CATS = range(281, 286)  # Tabby, tiger cat, Persian, Siamese and Egyptian.
THINNEST_PX = 15


@dataclass(frozen=True)
class Scores:
    doodles: int
    called_a_cat: float
    input_called_a_cat: float
    real_called_a_cat: float
    kid: float
    input_kid: float
    median_iou: float


def overlap(ink: Pixels, cat: Pixels) -> float:
    """IoU of the filled drawing and the filled cat, without the thin parts of either."""
    marks = cv2.compare(ink, 127, cv2.CMP_GT), cv2.compare(cat.min(axis=2), 240, cv2.CMP_LT)
    drawn, painted = (cv2.morphologyEx(fill_outline(one, 9), cv2.MORPH_OPEN, disc(THINNEST_PX)) for one in marks)
    return cv2.countNonZero(drawn & painted) / max(1, cv2.countNonZero(drawn | painted))


def kernel_distance(a: Floats, b: Floats) -> float:
    """KID: the unbiased squared MMD between two sets of features, under a cubic kernel."""

    def mean_kernel(x: Floats, y: Floats) -> float:
        kernel = (x.astype(np.float64) @ y.T / x.shape[1] + 1) ** 3
        return float(kernel[~np.eye(len(x), dtype=bool)].mean() if x is y else kernel.mean())

    return mean_kernel(a, a) + mean_kernel(b, b) - 2 * mean_kernel(a, b)


def classify(pictures: Sequence[Pixels]) -> tuple[Floats, float]:
    """(n, 2048) features, and the share whose top class is a house cat."""
    network = timm_network(JUDGE).to(memory_format=torch.channels_last)
    mean, spread = (torch.tensor(network.pretrained_cfg[key]) for key in ("mean", "std"))
    features = []
    with torch.no_grad(), progress_bar("judging", len(pictures)) as bar:
        for picture in pictures:
            small = torch.from_numpy(cv2.resize(picture, (224, 224), interpolation=cv2.INTER_AREA))
            features.append(
                network.forward_features(((small / 255 - mean) / spread)[None].permute(0, 3, 1, 2)).mean((2, 3))
            )
            bar.advance()
        classes = network.fc(torch.cat(features)).argmax(1).numpy()
    return torch.cat(features).numpy(), float(np.isin(classes, HOUSE_CATS).mean())


def judge(doodles: Path, archives: Sequence[Path], model: Path | None, limit: int) -> Scores:
    """The doodles take the coats in turn."""
    painter = CatPainter(Runtime(), model)
    pages = [page_of(doodle.drawing) for doodle in islice(read_doodles(doodles), limit)]
    cutouts = [cutout for archive in archives for cutout in islice(read_archive(archive).values(), limit)]
    if min(len(pages), len(cutouts)) < 2:
        raise ArcadeError("There is too little to judge. Give at least two doodles and two real cats.")
    sketches = [Sketch(page, index % len(painter.coats)) for index, page in enumerate(pages)]
    cats, inputs = ([painter.paint([sketch], generate)[0] for sketch in sketches] for generate in (True, False))
    photos = [(255 - (255 - one.picture) * (one.mask[..., None] / 255)).astype(np.uint8) for one in cutouts]
    (ours, called), (given, input_called), (real, real_called) = map(classify, (cats, inputs, photos))
    iou = float(np.median(list(map(overlap, pages, cats))))
    return Scores(
        len(pages), called, input_called, real_called, kernel_distance(ours, real), kernel_distance(given, real), iou
    )
