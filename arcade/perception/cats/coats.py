"""Coats: the colours that a cat starts from. They travel in the generator's metadata."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from arcade.perception.cats.layout import Floats
from arcade.perception.cats.warp import ATLAS_MARKS, cell_centres

WASH_PX = 32  # All finer detail is the generator's.
WHITE_FUR = np.array([0.84, 0.82, 0.79], np.float32)


@dataclass(frozen=True)
class Coat:
    name: str
    texture: int  # Which of the generator's textures goes with it.
    wash: Floats  # (32, 32, 3) RGB in 0..1: a blurred face in the atlas.
    body: Floats  # (32, 32, 3): the body's colour across the frame.
    limbs: Floats  # (3,)
    chest: Floats  # (3,)
    stripes: float  # How strongly its body is banded, in 0..1.

    @staticmethod
    def plain(name: str, texture: int, wash: Floats, stripes: float) -> "Coat":
        """The body takes after the neck, and the legs and tail after the brow and the backs of the ears."""
        neck, brow, ear = (
            wash[area].mean((0, 1)) for area in (np.s_[28:31, 8:11], np.s_[11:15, 11:15], np.s_[7:10, 8:11])
        )
        points = ear.mean() < neck.mean() * 0.6
        body = neck if points else (neck + 2 * brow) / 3
        limbs, chest = ear if points else body, wash[28:31, 13:19].mean((0, 1)) * 1.1
        return Coat(name, texture, wash, np.tile(body, (WASH_PX, WASH_PX, 1)), limbs, chest, stripes)


def pack_coats(coats: Sequence[Coat]) -> dict[str, str]:
    washes = {
        coat.name: base64.b64encode((coat.wash * 255).round().astype(np.uint8).tobytes()).decode() for coat in coats
    }
    return {"coats": json.dumps(washes), "stripes": json.dumps([coat.stripes for coat in coats])}


def unpack_coats(metadata: Mapping[str, str]) -> list[Coat]:
    texts, stripes = json.loads(metadata["coats"]), json.loads(metadata["stripes"])
    washes = [np.frombuffer(base64.b64decode(text), np.uint8) / np.float32(255) for text in texts.values()]
    return [
        Coat.plain(name, index, washes[index].reshape(WASH_PX, WASH_PX, 3), stripes[index])
        for index, name in enumerate(texts)
    ]


def surprise(coats: Sequence[Coat], seed: int) -> Coat:
    """A coat of its own for each seed: one coat, with patches of another's colour and often a white blaze and socks."""
    rng = np.random.default_rng(seed)
    base, other = (coats[index] for index in rng.choice(len(coats), 2, replace=len(coats) < 2))

    def patches(share: float) -> Floats:
        noise = cv2.resize(rng.normal(size=(6, 6)), (WASH_PX, WASH_PX), interpolation=cv2.INTER_CUBIC)
        return ((np.quantile(noise, share) - noise) * 4 + 0.5).clip(0, 1)[..., None].astype(np.float32)

    cells = cell_centres(WASH_PX)
    eyes_and_nose = np.linalg.norm(cells[:, :, None] - ATLAS_MARKS[:3], axis=3).min(2, keepdims=True)
    fur = ((eyes_and_nose - 11) / 8).clip(0, 1)
    shade = (base.wash.mean(2, keepdims=True) / cv2.blur(base.wash.mean(2), (7, 7))[..., None].clip(0.01)) ** 0.7
    wash = base.wash + ((other.body * shade).clip(0, 0.74) - base.wash) * patches(rng.uniform(0.25, 0.5)) * fur
    body, limbs, chest = base.body + (other.body - base.body) * patches(0.45), base.limbs, base.chest
    if rng.random() < 0.6:
        x, y = cells.transpose(2, 0, 1)
        blaze = ((y - rng.uniform(100, 150)) * 0.55 - np.abs(x - 127.5 - rng.normal(0, 3))) / 8 + 0.5
        wash += (WHITE_FUR * 0.88 - wash) * blaze.clip(0, 1)[..., None] * fur
        body, limbs, chest = body + (WHITE_FUR - body) * patches(0.25), WHITE_FUR * 0.92, WHITE_FUR
    return replace(base, name="Surprise", wash=wash.clip(0, 1), body=body, limbs=limbs, chest=chest)
