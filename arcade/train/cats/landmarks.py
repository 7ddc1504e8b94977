"""Finds eyes, nose and ears in face crops with no labels, from a frozen DINOv2's patch features."""

from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from arcade.perception.cats.layout import SIDE_PX, Floats
from arcade.perception.cats.warp import cell_centres
from arcade.perception.pictures import Pixels
from arcade.train.cats.pretrained import folder_of
from arcade.train.classifier.fit import has_bfloat16
from arcade.train.progress import progress_bar

# Eyes, nose, chin, ear tips, inner and outer ear bases: x, y in the average crop, and how far they stray.
USUAL = np.array(
    [
        *[(96, 137, 16), (160, 137, 16), (128, 188, 18), (128, 220, 18), (44, 30, 35), (212, 30, 35)],
        *[(92, 66, 20), (164, 66, 20), (52, 108, 20), (204, 108, 20)],
    ],
    np.float32,
)
IN_ATLAS = np.array(
    [
        *[(95, 140), (160, 140), (127.5, 184), (127.5, 213), (41, 21), (214, 21)],
        *[(91, 66), (164, 66), (53, 101), (202, 101)],
    ],
    np.float32,
)


class Survey(NamedTuple):
    marks: Floats  # (n, 10, 2) in the order of `USUAL`.
    confidence: Floats  # (n,)
    looks: Floats  # (n, 384) unit vectors; alike cats lie close.


def patch_features(pictures: Sequence[Pixels]) -> Tensor:
    """(n, 384, 16, 16), from the ninth layer: later ones know less about place."""
    from transformers import AutoModel

    network = AutoModel.from_pretrained(folder_of("facebook/dinov2-small"), local_files_only=True).eval()
    del network.encoder.layer[9:]
    features = []
    halving = torch.autocast("cpu", torch.bfloat16, has_bfloat16())
    with torch.no_grad(), halving, progress_bar("landmarks", len(pictures)) as bar:
        for picture in pictures:
            small = torch.from_numpy(cv2.resize(picture, (224, 224), interpolation=cv2.INTER_AREA))
            tokens = network((small.permute(2, 0, 1)[None] / 255 - 0.45) / 0.226).last_hidden_state[0, 1:]
            features.append(tokens.T.reshape(-1, 16, 16))
            bar.advance()
    return torch.stack(features).float()


def survey(pictures: Sequence[Pixels]) -> Survey:
    """Each landmark's template is the mean feature at its usual place; a photo's best match near there is its own."""
    features = patch_features(pictures)
    looks = features[:, :, 5:14, 4:12].mean((2, 3))
    features = F.normalize(features - features.mean((2, 3), keepdim=True))
    usual, spread = torch.from_numpy(USUAL).split([2, 1], dim=1)
    cells = torch.from_numpy(cell_centres(64)).flatten(0, 1)
    prior = -torch.cdist(usual, cells).square() / (2 * spread**2)
    marks = usual.expand(len(features), -1, -1)
    for _ in range(2):
        found = F.grid_sample(features, marks[:, None] / (SIDE_PX / 2) - 1, padding_mode="border", align_corners=False)
        likeness = torch.einsum("nchw,ck->nkhw", features, F.normalize(found[:, :, 0].mean(0), dim=0))
        likeness = F.interpolate(likeness, scale_factor=4, mode="bicubic").flatten(2)
        weights = (likeness * 30 + prior).softmax(-1)
        marks = weights @ cells
    confidence = (weights * likeness).sum(-1).mean(-1)
    return Survey(marks.numpy(), confidence.numpy(), F.normalize(looks - looks.mean(0)).numpy())
