"""Trains on a user's own small pictures."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from arcade.errors import ArcadeError
from arcade.perception.doodles.inputs import Input, PictureInput, StrokeInput, background_of, read_small
from arcade.perception.pictures import Pixels
from arcade.train.classifier.fit import Examples, Floats, Indices
from arcade.train.classifier.request import Request
from arcade.train.classifier.run import Design, Problem, check_classes, run
from arcade.train.classifier.split import split
from arcade.train.images import sources
from arcade.train.images.sources import Classes, Item
from arcade.train.progress import progress_bar

DESIGN = Design(
    stages=((32, 1), (64, 2), (96, 1)),
    features=256,
    chunks_per_step=2,
    epochs=15,
    int8=False,
    early_features=True,
)
LARGEST_DEFAULT_SIZE = 48
TEST_SHARE = 0.1


@dataclass(frozen=True)
class Options:
    names: Sequence[str] = ()
    per_class: int | None = None
    size: int | None = None
    mirror: bool = False


def train(source: Path, options: Options, request: Request) -> dict[str, Any]:
    base_input = request.base_input()
    known, unseen = sources.read(source, request.classes, options.names)
    known = {name: items[: options.per_class] for name, items in known.items()}
    check_classes({name: len(items) for name, items in known.items()}, request.classes)
    if strangers := sorted(unseen.keys() - known.keys()):
        raise ArcadeError(f"The test set has a class {strangers[0]!r} that training lacks. Pick some with --classes.")
    names = sorted(known, key=lambda name: (int(name) if name.isdecimal() else -1, name))
    prepare = base_input or _suitable_input([item for name in names for item in known[name]], options.size)

    examples = _examples(known, names, prepare, options.mirror)
    if unseen:
        test = _examples(unseen, names, prepare, options.mirror)
    else:
        examples, test = map(examples.take, split(examples.labels, TEST_SHARE, request.seed))
    share = float(np.clip(500 / len(examples.labels), 0.03, 0.1))
    kept, held = split(examples.labels, share, request.seed)
    return run(Problem(prepare, names, examples.take(kept), examples.take(held), test), DESIGN, request)


def _pixels(item: Item) -> Pixels:
    return read_small(item) if isinstance(item, Path) else item


def _suitable_input(items: Sequence[Item], size: int | None) -> PictureInput:
    """The size, colour and background that a spread of the pictures has."""
    sample = [_pixels(item) for item in items[:: max(1, len(items) // 200)]]
    side = int(np.clip(np.median([max(picture.shape[:2]) for picture in sample]), 16, LARGEST_DEFAULT_SIZE))
    prepare = PictureInput(size or side, colour=any(np.ptp(picture, axis=2).max() > 16 for picture in sample))
    background, count = Counter(background_of(prepare.fit(picture)) for picture in sample).most_common(1)[0]
    return replace(prepare, background=background) if count > 0.9 * len(sample) and not prepare.colour else prepare


def _examples(classes: Classes, names: Sequence[str], prepare: Input, mirror: bool) -> Examples:
    items = [item for name in names for item in classes.get(name, ())]
    labels = np.arange(len(names)).repeat([len(classes.get(name, ())) for name in names])
    if isinstance(prepare, StrokeInput):
        files = [item for item in items if isinstance(item, Path)]
        if len(files) < len(items):
            raise ArcadeError("A doodle model learns from picture files of sketches, in class folders: not IDX or CSV.")
        return Examples(labels, lambda chosen, _: prepare([files[index] for index in chosen])[0])

    pictures = np.empty((len(items), prepare.size, prepare.size, 3 if prepare.colour else 1), np.uint8)
    with progress_bar("Reading", len(items)) as bar:
        for index, item in enumerate(items):
            pictures[index] = prepare.fit(_pixels(item))
            bar.advance()

    def render(chosen: Indices, rng: np.random.Generator | None) -> Floats:
        return PictureInput.scale(augmented(pictures[chosen], rng, mirror) if rng else pictures[chosen])

    return Examples(labels, render)


def augmented(pictures: Pixels, rng: np.random.Generator, mirror: bool) -> Pixels:
    """(n, size, size, channels) pictures, each moved a little, some with a patch hidden, and some mirrored if asked."""
    count, size = pictures.shape[:2]
    reach = max(1, size // 24)
    rows, columns = (np.arange(size) + rng.integers(-reach, reach + 1, (2, count, 1))).clip(0, size - 1)
    if mirror:
        columns = np.where(rng.random((count, 1)) < 0.5, columns[:, ::-1], columns)
    moved = pictures[np.arange(count)[:, None, None], rows[:, :, None], columns[:, None, :]]
    down, across = (
        np.abs(np.arange(size) - rng.uniform(0, size, (2, count, 1))) < rng.uniform(0.08, 0.25, (2, count, 1)) * size
    )
    hidden = down[:, :, None] & across[:, None, :] & (rng.random((count, 1, 1)) < 0.5)
    return np.where(hidden[..., None], rng.integers(0, 256, (count, 1, 1, 1), np.uint8), moved)
