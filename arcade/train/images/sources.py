"""Finds the labelled pictures in what the user points at, and the test set that comes with them."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from arcade.errors import ArcadeError
from arcade.perception.packed import plain_name
from arcade.perception.pictures import Pixels, is_picture
from arcade.train.images.tables import read_csv, read_idx

Item = Path | Pixels
"""A picture file, or a (height, width, 1 or 3) picture."""
Classes = dict[str, list[Item]]

_TEST_NAME = re.compile(r"(?<![a-z])(test|t10k)", re.IGNORECASE)


def read(source: Path, wanted: Collection[str], names: Sequence[str]) -> tuple[Classes, Classes]:
    """(training, test) pictures by class; the second may be empty. `names` replaces the labels 0, 1, 2..."""
    renamed = {str(index): name for index, name in enumerate(names)}
    train: Classes = defaultdict(list)
    test: Classes = defaultdict(list)
    for classes, parts in zip((train, test), _parts(source), strict=True):
        for part in parts:
            for label, item in _examples(part):
                name = renamed.get(label, label)
                if not wanted or name in wanted:
                    classes[name].append(item)
    return dict(train), dict(test)


def _parts(source: Path) -> tuple[list[Path], list[Path]]:
    """(training, test) tables or folders of class folders."""
    if not source.exists():
        raise ArcadeError(f"There is no {source}. Give a folder of class folders, an IDX file or a CSV file.")
    if not source.is_dir():
        return [source], []
    folders = {path.name.lower(): path for path in _visible(source) if path.is_dir()}
    train = folders.get("train") or folders.get("training")
    held = [folders[name] for name in ("test", "testing", "val", "valid", "validation") if name in folders]
    if train and (held or not any(map(is_picture, train.iterdir()))):  # Beside cars and buses, it is a class.
        return [part for parts in _parts(train) for part in parts], [it for path in held[:1] for it in _parts(path)[0]]
    if any(is_picture(path.relative_to(source)) for folder in folders.values() for path in folder.rglob("*")):
        return [source], []
    tables = {
        plain_name(path): path for path in _visible(source) if _is_csv(path) or re.search("images.idx", path.name)
    }
    if not tables:
        raise ArcadeError(f"{source} has no class folders, IDX or CSV files. Put each class's pictures in a folder.")
    tests = [path for path in tables.values() if _TEST_NAME.search(path.name)]
    others = [path for path in tables.values() if path not in tests]
    return (others, tests) if others else (tests, [])


def _examples(part: Path) -> Iterator[tuple[str, Item]]:
    if not part.is_dir():
        yield from read_csv(part) if _is_csv(part) else read_idx(part)
        return
    for folder in filter(Path.is_dir, _visible(part)):
        for path in sorted(folder.rglob("*")):
            inside = path.relative_to(part)
            if is_picture(inside) and not any(name.startswith(".") for name in inside.parts):
                yield unicodedata.normalize("NFC", folder.name), path


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))


def _is_csv(path: Path) -> bool:
    return plain_name(path).suffix.lower() in (".csv", ".tsv")
