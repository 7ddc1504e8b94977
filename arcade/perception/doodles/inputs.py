"""What a classifier looks at: strokes, or small pictures. Training and guessing both prepare inputs here.

A classifier's ONNX file describes itself in two metadata entries: `labels`, a JSON list, and `input`, a JSON object
with a format `version`, a `kind`, and the fields of the class of that kind below.
"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import ClassVar, Literal

import numpy as np
import numpy.typing as npt

from arcade.errors import ArcadeError
from arcade.perception.doodles.raster import Floats, Ink, rasterise
from arcade.perception.strokes import Drawing, bounds, simplified

VERSION = 1
MAX_PICTURE_SIDE = 256
_DENSE_STEP = 0.06  # Of the drawing's size. Google's simplified strokes take longer steps; a pen's are shorter.

Pixels = npt.NDArray[np.uint8]
Background = Literal["dark", "light", "mixed"]
Subject = Drawing | Path
"""Something to classify: strokes, or a picture file."""


@dataclass(frozen=True)
class StrokeInput:
    kind: ClassVar[str] = "strokes"

    def __call__(self, subjects: Sequence[Subject]) -> tuple[Floats, npt.NDArray[np.bool_]]:
        """The network's input, and which subjects are only a blank page or a dot."""
        drawings = [(_traced(it) if isinstance(it, Path) else it) or [np.zeros((1, 2), np.float32)] for it in subjects]
        ink = Ink.of(drawings)
        starts = ink.starts()
        length = np.add.reduceat(ink.steps(ink.fitted())[1], starts)
        dense = (length > 0) & (length < _DENSE_STEP * np.add.reduceat(~ink.lifted, starts))
        if dense.any():
            ink = Ink.of([simplified(it) if simplify else it for it, simplify in zip(drawings, dense, strict=True)])
        return rasterise(ink, np.array([isinstance(it, Path) for it in subjects])), length == 0


def _traced(path: Path) -> Drawing:
    from arcade.perception.doodles.trace import trace
    from arcade.perception.sketches import read_sketch

    return trace(read_sketch(path))


@dataclass(frozen=True)
class PictureInput:
    kind: ClassVar[str] = "pictures"
    size: int
    colour: bool
    background: Background = "mixed"
    """That of the training pictures. A grey picture on the opposite one is inverted to match."""

    def __call__(self, subjects: Sequence[Subject]) -> tuple[Floats, npt.NDArray[np.bool_]]:
        pictures = [self.fit(read_small(it) if isinstance(it, Path) else self._drawn(it)) for it in subjects]
        return self.scale(np.stack(pictures)), np.array([it == [] for it in subjects])

    def fit(self, picture: Pixels) -> Pixels:
        """(size, size, 1 or 3) from (height, width, 1 or 3)."""
        import cv2

        if picture.shape[:2] != (self.size, self.size):
            picture = np.atleast_3d(cv2.resize(picture, (self.size, self.size), interpolation=cv2.INTER_AREA))
        if self.colour:
            return np.broadcast_to(picture, (self.size, self.size, 3))
        if picture.shape[2] == 3:
            picture = cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY)[:, :, None]
        return 255 - picture if {self.background, background_of(picture)} == {"dark", "light"} else picture

    @staticmethod
    def scale(pictures: Pixels) -> Floats:
        return pictures.astype(np.float32) / np.float32(255)

    def _drawn(self, drawing: Drawing) -> Pixels:
        """Black strokes on white, centred and as bold as handwritten digits are."""
        import cv2

        side = MAX_PICTURE_SIDE
        page = np.full((side, side, 1), 255, np.uint8)
        if drawing:
            corner, extent = bounds(drawing)
            scale = 0.72 * side / max(float(extent.max()), 1e-6)
            placed = [
                ((stroke - corner - extent / 2) * scale + side / 2).round().astype(np.int32) for stroke in drawing
            ]
            cv2.polylines(page, [np.vstack([line, line[-1:]]) for line in placed], False, 0, side // 14, cv2.LINE_AA)
        return page


Input = StrokeInput | PictureInput


def read_small(path: Path) -> Pixels:
    from arcade.perception.pictures import read_picture

    return read_picture(path, MAX_PICTURE_SIDE)


def background_of(picture: Pixels) -> Background:
    """What most of the picture's rim is."""
    rim = np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])
    return "dark" if (rim < 64).mean() > 0.6 else "light" if (rim > 160).mean() > 0.8 else "mixed"


def describe(source: Input, labels: Sequence[str]) -> dict[str, str]:
    """The metadata of a classifier."""
    return {
        "labels": json.dumps(list(labels)),
        "input": json.dumps({"version": VERSION, "kind": source.kind, **asdict(source)}),
    }


def described(metadata: Mapping[str, str], name: object) -> tuple[Input, list[str]]:
    """The reverse of `describe`. `name` is for messages."""
    try:
        fields = json.loads(metadata["input"])
        if fields.pop("version") > VERSION:
            raise ArcadeError(f"{name} comes from a newer Neural Arcade. Upgrade to use it.")
        kind = {StrokeInput.kind: StrokeInput, PictureInput.kind: PictureInput}[fields.pop("kind")]
        return kind(**fields), json.loads(metadata["labels"])
    except (KeyError, TypeError, ValueError, AttributeError) as error:
        raise ArcadeError(f"{name} is not a classifier of the arcade's. Make one with `arcade train`.") from error
