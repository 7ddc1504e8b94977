import gzip
import struct

import numpy as np
import pytest

from arcade.errors import ArcadeError
from arcade.train.images import sources
from arcade.train.images.tables import read_csv, read_idx

PICTURES = np.arange(3 * 25, dtype=np.uint8).reshape(3, 5, 5) * 3
HEADER = ["label", *(f"pixel{index}" for index in range(1, 26))]
ROWS = [[str(label), *map(str, picture.ravel())] for label, picture in enumerate(PICTURES)]


def table(rows, separator=",", ending="\n"):
    return "".join(separator.join(row) + ending for row in rows)


def idx(array):
    return bytes([0, 0, 8, array.ndim]) + struct.pack(f">{array.ndim}I", *array.shape) + array.tobytes()


def assert_is_the_sample(examples):
    labels, pictures = zip(*examples, strict=True)
    assert labels == ("0", "1", "2")
    assert np.array_equal(pictures, PICTURES[..., None])


SAVED = {
    "clean": table([HEADER, *ROWS]).encode(),
    "no header": table(ROWS).encode("utf-8-sig"),
    "european": table([HEADER, [""] * 26, *([f"{cell},0" for cell in row] for row in ROWS)], ";", "\r\n").encode(),
    "unicode text": table([HEADER, *ROWS], "\t", "\r\n").encode("utf-16"),
    "title": ("sep=;\n" + table([["My set", *[""] * 25], [], HEADER, *ROWS], ";")).encode(),
    "quoted": table([[f'"{cell}"' for cell in row] for row in [HEADER, *ROWS]]).encode(),
    "label last": table([[*row[1:], row[0]] for row in [HEADER, *ROWS]]).encode(),
    "reordered, with an id": table([[*row[::-1], f"id{at}"] for at, row in enumerate([HEADER, *ROWS])]).encode(),
    "margins": table([["", *row, "", ""] for row in [HEADER, *ROWS]]).encode(),
    "joined": table([HEADER, ROWS[0], HEADER, *ROWS[1:]]).encode(),
    "floats": table([[f"{cell}.0" for cell in row] for row in ROWS]).encode(),
}


@pytest.mark.parametrize("form", SAVED)
def test_csv_reads_alike_however_it_was_saved(tmp_path, form):
    (path := tmp_path / "set.csv").write_bytes(SAVED[form])
    assert_is_the_sample(read_csv(path))


@pytest.mark.parametrize("ending", [[], ["256"], ["-1"], ["0.5"], ["nan"], ["x"], ["1", "2"]])
def test_a_bad_csv_line_is_named(tmp_path, ending):
    (path := tmp_path / "set.csv").write_text(table([["Title"], HEADER, ROWS[0], [], ROWS[1][:-1] + ending]))
    with pytest.raises(ArcadeError, match=r"set\.csv, line 5: "):
        list(read_csv(path))


def test_a_workbook_is_told_what_is_read(tmp_path):
    (path := tmp_path / "set.xlsx").write_bytes(b"PK\3\4")
    with pytest.raises(ArcadeError, match="Give class folders, IDX or CSV"):
        sources.read(path, (), ())


def test_a_csv_past_a_limit_is_refused(tmp_path, monkeypatch):
    (endless := tmp_path / "endless.csv.gz").write_bytes(gzip.compress(b"1," * 500_000) * 4000)
    with pytest.raises(ArcadeError, match="line 1: longer than"):
        list(read_csv(endless))
    monkeypatch.setattr("arcade.train.images.tables.MAX_PIXEL_BYTES", 60)
    (path := tmp_path / "set.csv").write_text(table(ROWS))
    with pytest.raises(ArcadeError, match="smaller set"):
        list(read_csv(path))


@pytest.mark.parametrize(
    ("files", "train", "test"),
    [
        (["bus/1.png", "train/1.png", "train/.thumbs/small/1.png"], {"bus": 1, "train": 1}, {}),
        (["train/bus/1.png", "train/train/1.png", "test/bus/1.png"], {"bus": 1, "train": 1}, {"bus": 1}),
    ],
)
def test_a_folder_named_train_may_be_a_class(tmp_path, files, train, test):
    for name in files:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    found = sources.read(tmp_path, (), ())
    assert [{name: len(items) for name, items in part.items()} for part in found] == [train, test]


def test_idx_pairs_are_found_and_t10k_is_the_test_set(tmp_path):
    for part in ("train", "t10k"):
        (tmp_path / f"{part}-images-idx3-ubyte.gz").write_bytes(gzip.compress(idx(PICTURES)))
        (tmp_path / f"{part}-labels-idx1-ubyte.gz").write_bytes(gzip.compress(idx(np.arange(3, dtype=np.uint8))))
    assert_is_the_sample(read_idx(tmp_path / "train-images-idx3-ubyte.gz"))
    train, test = sources.read(tmp_path, wanted=["hat", "2"], names=["hat", "sock"])
    assert {name: len(items) for name, items in train.items()} == {"hat": 1, "2": 1}
    assert test.keys() == train.keys()


@pytest.mark.parametrize(
    ("images", "labels", "message"),
    [(idx(PICTURES)[:-1], 3, "cut short"), (idx(PICTURES), 2, "3 pictures"), (b"PK\3\4", 3, "not an IDX")],
    ids=["cut", "count", "other"],
)
def test_bad_idx_is_refused(tmp_path, images, labels, message):
    (tmp_path / "images-idx3").write_bytes(images)
    (tmp_path / "labels-idx1").write_bytes(idx(np.zeros(labels, np.uint8)))
    with pytest.raises(ArcadeError, match=message):
        read_idx(tmp_path / "images-idx3")
