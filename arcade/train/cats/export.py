"""Writes the two networks as the files that the painter opens."""

from pathlib import Path

import numpy as np
import torch

from arcade.perception.cats.coats import Coat, pack_coats
from arcade.perception.cats.guide import lay_coat
from arcade.perception.cats.layout import Layout, halved
from arcade.train.cats.coats import CoatPhotos, stripiness
from arcade.train.cats.doodles import invent
from arcade.train.cats.generator import Finished, Generator
from arcade.train.cats.pairs import washed
from arcade.train.cats.reader import Reader, example
from arcade.train.export import export_onnx


def export_reader(reader: Reader, path: Path) -> None:
    sketches = torch.stack([example(invent(np.random.default_rng(seed)))[0] for seed in range(2)])
    export_onnx(reader, (sketches,), path, ["sketch"], ["regions", "marks", "traits"], tolerance=0.05)


def export_generator(generator: Generator, photos: list[CoatPhotos], path: Path) -> None:
    coats = [
        Coat.plain(coat.name, index, washed(coat.average), stripiness(coat.average))
        for index, coat in enumerate(photos)
    ]
    doodle = invent(np.random.default_rng(0))
    cat, head, creases = (halved(picture / np.float32(255)) for picture in (doodle.cat, doodle.head, doodle.ink))
    layout = Layout(cat, head, doodle.whiskers, creases, doodle.face)
    samples = [lay_coat(layout, coat).inputs() for coat in (coats[0], coats[-1])]
    inputs = tuple(torch.from_numpy(np.stack(values)) for values in zip(*samples, strict=True))
    sizes = {
        "guide": {2: "rows_128", 3: "columns_128"},
        "grid": {1: "height_256", 2: "width_256"},
        "fur": {2: "height_256", 3: "width_256"},
    }
    names = ["guide", "grid", "texture"]
    export_onnx(Finished(generator), inputs, path, names, ["fur"], pack_coats(coats), dynamic=sizes)
