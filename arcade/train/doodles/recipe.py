"""Trains on ndjson files. They are streamed, and a bounded number of each word is kept however large they are."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from arcade.errors import ArcadeError
from arcade.perception.doodles.inputs import StrokeInput
from arcade.perception.doodles.raster import Floats, Indices, Ink
from arcade.perception.packed import plain_name
from arcade.perception.strokes import Drawing, is_ndjson, read_doodles, simplified
from arcade.train.classifier.fit import Examples
from arcade.train.classifier.network import DOODLE_FEATURES, DOODLE_STAGES
from arcade.train.classifier.request import Request
from arcade.train.classifier.run import Design, Problem, check_classes, run
from arcade.train.classifier.split import split
from arcade.train.doodles.augment import augmented
from arcade.train.progress import progress_bar

DESIGN = Design(
    stages=DOODLE_STAGES,
    features=DOODLE_FEATURES,
    chunks_per_step=4,
    epochs=25,
    int8=True,
    early_features=False,
)
VALIDATION_EXAMPLES = 2760
"""About this many in all, and never more than a tenth of the data."""
_PROOF_OF_ONE_WORD = 2000  # Lines.


def train(sources: Sequence[Path], per_class: int, request: Request) -> dict[str, Any]:
    if not isinstance(request.base_input(), StrokeInput | None):
        raise ArcadeError(f"{request.base} looks at pictures, not strokes. Use `arcade train images` with it.")
    by_word = load(sources, per_class, request.classes)
    check_classes({word: len(drawings) for word, drawings in by_word.items()}, request.classes)
    words = sorted(by_word)
    sizes = [len(by_word[word]) for word in words]
    drawings = [drawing for word in words for drawing in by_word[word]]

    def render(chosen: Indices, rng: np.random.Generator | None) -> Floats:
        batch = [drawings[index] for index in chosen]
        return augmented(Ink.of(batch), rng) if rng else StrokeInput()(batch)[0]

    examples = Examples(np.arange(len(words)).repeat(sizes), render)
    share = min(0.1, VALIDATION_EXAMPLES / len(words) / float(np.median(sizes)))
    kept, held = split(examples.labels, share, request.seed)
    return run(Problem(StrokeInput(), words, examples.take(kept), examples.take(held)), DESIGN, request)


def load(sources: Sequence[Path], per_word: int, only: Collection[str] = ()) -> dict[str, list[Drawing]]:
    """The first drawings of each word, less those that Google's game did not recognise.

    A line with no word takes its file's name. A file that is named after its one word, as Google's are, is read
    only as far as needed.
    """
    files = [path for it in sources for path in (sorted(filter(is_ndjson, it.iterdir())) if it.is_dir() else [it])]
    if not files:
        raise ArcadeError(f"There are no .ndjson files in {sources[0]}. Give the folder that holds them.")
    kept: dict[str, list[Drawing]] = defaultdict(list)
    with progress_bar("Reading", len(files)) as bar:
        for path in files:
            stem, one_word = plain_name(path).stem, True
            for count, doodle in enumerate(read_doodles(path)):
                word = doodle.word or stem
                one_word = one_word and stem.endswith(word)
                if (not only or word in only) and len(kept.get(word, ())) < per_word:
                    if doodle.drawing and doodle.recognized:
                        kept[word].append(simplified(doodle.drawing) if doodle.raw else doodle.drawing)
                elif one_word and count >= _PROOF_OF_ONE_WORD:
                    break
            bar.advance()
    return dict(kept)
