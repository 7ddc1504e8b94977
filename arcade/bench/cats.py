"""Sketch to cat, beside the U-Net of pix2pix in PyTorch eager."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

import cv2

from arcade.bench import measure
from arcade.inference.runtime import Runtime
from arcade.perception.cats.painter import CatPainter, Sketch
from arcade.perception.cats.starters import starters
from arcade.perception.pictures import Pixels
from arcade.ui.pad_ink import page_of

PEER = "pix2pix U-Net, PyTorch eager"
WIDTHS = (3, 64, 128, 256, 512, 512, 512, 512, 512)
WHOLE_CATS = ("Sitting", "Walking", "Loaf", "Portrait")


def pix2pix() -> Callable[[Pixels], Pixels]:
    """The 54M-parameter generator of edges2cats, from ink to picture. Its weights do not change its speed."""
    import torch
    from torch import nn

    torch.set_num_threads(1)
    downs, ups = [], []
    for level, (outer, inner) in enumerate(pairwise(WIDTHS)):
        first, last = level == 0, level == len(WIDTHS) - 2
        down, up = (
            nn.Conv2d(outer, inner, 4, 2, 1, bias=False),
            nn.ConvTranspose2d(inner * (2 - last), outer, 4, 2, 1, bias=first),
        )
        norm = nn.Identity() if first or last else nn.BatchNorm2d(inner)
        downs.append(nn.Sequential(nn.Identity() if first else nn.LeakyReLU(0.2), down, norm).eval())
        ups.append(nn.Sequential(nn.ReLU(), up, nn.Tanh() if first else nn.BatchNorm2d(outer)).eval())

    @torch.inference_mode()
    def paint(ink: Pixels) -> Pixels:
        maps = [(1 - torch.from_numpy(ink) / 127.5).expand(1, 3, -1, -1)]
        for down in downs:
            maps.append(down(maps[-1]))
        picture = ups[-1](maps.pop())
        for up in ups[-2::-1]:
            picture = up(torch.cat([maps.pop(), picture], 1))
        return (picture[0].permute(1, 2, 0) * 127.5 + 127.5).byte().numpy()

    return paint


def run(options: measure.Options) -> Iterator[measure.Row]:
    cv2.setNumThreads(1)
    painter, pages = CatPainter(Runtime()), {name: page_of(drawing) for name, drawing in starters().items()}
    cases = {
        "Sketch to picture, the starter sketches": list(pages.values()),
        "Sketch to picture, heads": [page for name, page in pages.items() if name not in WHOLE_CATS],
        "Sketch to picture, whole cats": [pages[name] for name in WHOLE_CATS],
    }

    def paint(inks: list[Pixels]) -> None:
        for ink in inks:
            painter([Sketch(ink)])

    contenders = {case: partial(paint, inks) for case, inks in cases.items()}
    peer = {PEER: partial(pix2pix(), pages["Whiskers"])} if find_spec("torch") else {}
    times = measure.race({**contenders, **peer}, 2 * options.seconds)
    for case, inks in cases.items():
        yield measure.Row(case, "ms", times[case] / len(inks), times.get(PEER), PEER if peer else "")

    with tempfile.TemporaryDirectory() as folder:
        files = [str(Path(folder, f"{name}-{copy}.png")) for copy in range(5) for name in pages]
        for file, page in zip(files, list(pages.values()) * 5, strict=True):
            Path(file).write_bytes(cv2.imencode(".png", 255 - page)[1].tobytes())
        for count in (1, len(files)):
            command = [
                sys.executable,
                "-m",
                "arcade",
                "cat",
                *files[:count],
                "--out",
                str(Path(folder, "cats")),
                "--force",
            ]
            call = partial(subprocess.run, command, stdout=subprocess.DEVNULL, check=True)
            yield measure.Row(f"arcade cat, {count} at a time", "ms", measure.race({"ours": call}, 0.1)["ours"])
