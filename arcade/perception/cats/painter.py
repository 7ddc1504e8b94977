"""Sketch in, cat out."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from arcade.errors import ArcadeError
from arcade.inference.runtime import Runtime
from arcade.perception.cats.coats import Coat, surprise, unpack_coats
from arcade.perception.cats.decode import decode_layout
from arcade.perception.cats.finish import on_paper
from arcade.perception.cats.frame import Frame
from arcade.perception.cats.guide import Guide, in_frame, lay_coat
from arcade.perception.cats.layout import SIDE_PX, Floats, doubled, layout_input
from arcade.perception.pictures import Pixels

LAYOUT, GENERATOR = "cat_layout", "cat_generator"


@dataclass(frozen=True)
class Sketch:
    ink: Pixels  # (height, width); 255 is ink.
    coat: int = 0  # An index into `CatPainter.coats`.
    surprise: int | None = None  # The seed of a made-up coat, which then takes the place of `coat`.


class CatPainter:
    """Gives each sketch its cat: (height, width, 3) RGB on white, lying where it was drawn."""

    def __init__(self, runtime: Runtime, model: Path | None = None) -> None:
        """`model`, from `arcade train cats`, replaces the shipped generator; a layout network beside it is used too."""
        beside = model.with_name(f"{LAYOUT}.onnx") if model else None
        self._layout = runtime.open(beside if beside and beside.exists() else LAYOUT)
        self._generator = runtime.open(model or GENERATOR)
        if "coats" not in self._generator.metadata:
            raise ArcadeError(f"{model} is not a cat generator. Give the {GENERATOR}.onnx from `arcade train cats`.")
        self.coats = unpack_coats(self._generator.metadata)

    def __call__(self, batch: Sequence[Sketch]) -> list[Pixels]:
        return self.paint(batch)

    def paint(self, batch: Sequence[Sketch], generate: bool = True) -> list[Pixels]:
        """Without `generate`, the generator's input stands in for its output, to measure what it adds."""
        frames = [Frame.around(sketch.ink) for sketch in batch]
        drawn = [
            (frame.cut(sketch.ink), self._coat(sketch)) for frame, sketch in zip(frames, batch, strict=True) if frame
        ]
        cats = iter(self._paint_frames(drawn, generate) if drawn else [])
        return [
            frame.paste(next(cats), sketch.ink.shape) if frame else np.full((*sketch.ink.shape, 3), 255, np.uint8)
            for frame, sketch in zip(frames, batch, strict=True)
        ]

    def _coat(self, sketch: Sketch) -> Coat:
        return self.coats[sketch.coat] if sketch.surprise is None else surprise(self.coats, sketch.surprise)

    def _paint_frames(self, drawn: list[tuple[Pixels, Coat]], generate: bool) -> list[Pixels]:
        inks, coats = zip(*drawn, strict=True)
        readings = self._layout(np.stack([layout_input(ink) for ink in inks]))
        layouts = list(map(decode_layout, inks, *readings))
        guides = list(map(lay_coat, layouts, coats))
        return list(map(on_paper, map(self._generate if generate else _plain, guides), guides, layouts))

    def _generate(self, guide: Guide) -> Floats:
        """(3, 256, 256) fur. The generator runs only where the cat is."""
        window, fur = guide.window(), np.ones((3, SIDE_PX, SIDE_PX), np.float32)
        fur[:, *in_frame(window)] = self._generator(*(sample[None] for sample in guide.inputs(window)))[0][0]
        return fur


def _plain(guide: Guide) -> Floats:
    return doubled(guide.colour).transpose(2, 0, 1)
