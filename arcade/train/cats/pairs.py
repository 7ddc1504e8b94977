"""Training pairs: a guide, and the photo that it stands for."""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np
import torch
from torch import Tensor

from arcade.perception.cats.coats import WASH_PX
from arcade.perception.cats.comb import comb
from arcade.perception.cats.guide import FUR_PX, Guide, face_wash, in_frame
from arcade.perception.cats.layout import GUIDE_PX, SIDE_PX, Floats, Mark, doubled, halved
from arcade.perception.cats.warp import ATLAS_EYE_GAP_PX, ATLAS_MARKS, face_map, sample, thin_plate
from arcade.train.cats.coats import FACE, CoatPhotos, lifted, spread_colour
from arcade.train.cats.doodles import invent
from arcade.train.cats.eyes import retouching
from arcade.train.cats.landmarks import IN_ATLAS
from arcade.train.cats.lines import Rng

CROP_PX = 128
BODY_SHARE = 0.3
DOODLES = 1200
MIRRORED_MARKS = [1, 0, 2, 3, 5, 4, 7, 6, 9, 8]


def washed(face: Floats) -> Floats:
    return cv2.resize(face, (WASH_PX, WASH_PX), interpolation=cv2.INTER_AREA)


def sharpened(photo: Floats, amount: float) -> Floats:
    return photo + amount * (photo - cv2.GaussianBlur(photo, (0, 0), 1.3))


def exposure(photo: Floats, goal: Floats) -> Floats:
    """Gains for red, green and blue that bring a photo's lighting most of the way to the coat's."""
    return ((goal.mean((0, 1)) + 0.02) / (photo.mean((0, 1)) + 0.02)).clip(0.5, 2) ** 0.85


def lit_faces(coat: CoatPhotos) -> Iterator[tuple[Floats, Floats]]:
    """Each face and its mirror image with the exposure evened, and the coat's wash in that photo's light and shade."""
    keep, add = retouching(coat.average)
    for face in [*coat.faces, *(cv2.flip(one, 1) for one in coat.faces)]:
        photo, mask = sharpened(face[..., :3] * exposure(face[FACE][..., :3], coat.average[FACE]), 0.35), face[..., 3]
        lighting = (spread_colour(photo, mask, 12) + 0.03) / (spread_colour(coat.average, mask, 12) + 0.03)
        yield np.dstack([photo * keep + add, mask]), washed(coat.average * lighting).clip(0, 1)


class Pairs:
    """Heads are photos bent to invented doodles. Bodies are photos as they stand."""

    def __init__(self, coats: list[CoatPhotos], rng: Rng) -> None:
        self._coats = coats
        self._faces = [list(lit_faces(coat)) for coat in coats]
        self._washes = [washed(coat.average) for coat in coats]
        self._bodies = [[lifted(body.cutout) for body in coat.bodies] for coat in coats]
        doodles = (invent(rng) for _ in range(DOODLES))
        self._heads = [(one.head, one.face) for one in doodles if rng.random() < (one.head.mean() / 70) ** 1.5]
        outline = np.zeros((SIDE_PX, SIDE_PX), np.float32)
        cv2.ellipse(outline, (128, 146), (84, 86), 0, 0, 360, 1, -1)
        for ear in ATLAS_MARKS[Mark.LEFT_EAR_OUTER :].reshape(2, 3, 2).astype(np.int32):
            cv2.polylines(cv2.fillPoly(outline, [ear], 1), [ear], True, 1, 30)
        self._atlas_head = cv2.blur(outline, (15, 15))

    def head(self, rng: Rng, coat: int) -> tuple[Guide, Floats]:
        """The guide, and the (256, 256, 4) photo with its mask."""
        outline, drawn = self._heads[rng.integers(len(self._heads))]
        face, wash = self._faces[coat][rng.integers(len(self._faces[coat]))]
        places, scale, shade = face_map(replace(drawn, shut=(0, 0)) if rng.random() < 0.5 else drawn)
        source = cv2.GaussianBlur(face, (0, 0), 0.3 / scale) if scale < 0.7 else face
        photo = sample(source, doubled(places), cv2.INTER_CUBIC)
        photo[..., :3] *= doubled(shade)[..., None] ** 1.2
        photo[..., 3] = cat = cv2.blur(outline, (3, 3)) / np.float32(255) * (photo[..., 3] * 3 - 1.5).clip(0, 1)
        colour = face_wash(wash, places) * shade[..., None]
        return Guide(colour, halved(cat), np.ones_like(shade), places, scale, coat), photo

    def body(self, rng: Rng, coat: int) -> tuple[Guide, Floats]:
        index = rng.integers(len(self._bodies[coat]))
        source, marks = self._bodies[coat][index], self._coats[coat].bodies[index].marks
        move = cv2.getRotationMatrix2D((127.5, 127.5), rng.normal(0, 10), rng.uniform(0.85, 1.15))
        if rng.random() < 0.5:
            move[0], marks = [0, 0, SIDE_PX - 1] - move[0], marks[MIRRORED_MARKS]
        photo = cv2.warpAffine(source, move, (SIDE_PX, SIDE_PX), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
        marks = cv2.transform(marks[None], move)[0]
        places = thin_plate(marks, IN_ATLAS, GUIDE_PX)
        scale = float(np.linalg.norm(marks[1] - marks[0])) / ATLAS_EYE_GAP_PX
        mask = (photo[..., 3] * 3 - 1.6).clip(0, 1)
        cat, head, small = halved(mask), sample(self._atlas_head, places), halved(photo)[..., :3]
        colour, face = face_wash(self._washes[coat], places), (head * cat * 20)[..., None]
        gains = exposure(small * face, colour * face)
        photo = cv2.multiply(sharpened(photo, 0.35), (*gains.tolist(), 0))
        photo[..., 3] = mask
        blurred = cv2.GaussianBlur(small * gains, (0, 0), rng.uniform(1.2, 3)).clip(0, 1)
        colour = cv2.blendLinear(colour, blurred, head, 1 - head)
        combed = comb(cat, head) + rng.uniform(0, FUR_PX, 2).astype(np.float32)
        return Guide(colour, cat, head, places, scale, coat, combed), photo

    def batch(self, rng: Rng, size: int) -> list[Tensor]:
        """Crops of the generator's three inputs, then of the photos with their masks as a fourth channel."""
        samples = []
        for coat in rng.permutation(len(self._coats) * size)[:size] % len(self._coats):
            whole = self._bodies[coat] and rng.random() < BODY_SHARE
            guide, photo = (self.body if whole else self.head)(rng, coat)
            weights = (guide.cat * (1.3 - guide.head))[::4, ::4].astype(np.float64) + 1e-9
            centre = np.unravel_index(rng.choice(weights.size, p=weights.ravel() / weights.sum()), weights.shape)
            half = CROP_PX // 2
            top, left = np.clip(np.multiply(centre, 4) + rng.integers(0, 4, 2) - half // 2, 0, GUIDE_PX - half)
            window = np.s_[top : top + half, left : left + half]
            samples.append((*guide.inputs(window), photo[in_frame(window)].clip(0, 1)))
        *inputs, photos = (torch.from_numpy(np.stack(values)) for values in zip(*samples, strict=True))
        return [*inputs, photos.permute(0, 3, 1, 2)]
