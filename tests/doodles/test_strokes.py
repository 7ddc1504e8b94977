import gzip
import json
import lzma

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.errors import ArcadeError
from arcade.perception import strokes
from arcade.perception.doodles.inputs import StrokeInput
from arcade.perception.doodles.raster import PEN_CHANNELS, Ink, rasterise
from arcade.train.doodles.augment import augmented, unfinished

LINES = ['{"word":"café","drawing":[[[0,9,20],[5,0,5]],[[3],[4]]]}', '{"drawing":[[[1,2],[3,4],[0,17]]]}']
TEXT = "\n".join(LINES) + "\n"

points = st.tuples(st.integers(0, 255), st.integers(0, 255))
drawings = st.lists(
    st.lists(points, min_size=1, max_size=8).map(lambda it: np.array(it, np.float32)), min_size=1, max_size=4
)


def read(path):
    return [(it.word, [stroke.tolist() for stroke in it.drawing]) for it in strokes.read_doodles(path)]


def ink_length(drawing):
    return sum(float(strokes.lengths(stroke)[-1]) for stroke in drawing)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("plain.ndjson", TEXT.encode()),
        ("windows.ndjson", TEXT.replace("\n", "\r\n\r\n").encode("utf-8-sig")),
        ("powershell.ndjson", TEXT.encode("utf-16")),
        ("joined.ndjson", b"\n".join(line.encode("utf-8-sig") for line in LINES)),
        ("packed.ndjson.gz", gzip.compress(TEXT.encode())),
        ("packed.ndjson.xz", lzma.compress(TEXT.encode())),
        ("renamed.txt", TEXT.encode("utf-8-sig")),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_files_read_alike_however_they_were_saved(tmp_path, name, data):
    (path := tmp_path / name).write_bytes(data)
    assert strokes.holds_json(path)
    assert read(path) == [("café", [[[0, 5], [9, 0], [20, 5]], [[3, 4]]]), (None, [[[1, 3], [2, 4]]])]


@pytest.mark.parametrize(
    "line",
    [
        '{"drawing":[[[0,1],[0',
        "[1]",
        '{"word":"cat"}',
        '{"word":3,"drawing":[]}',
        '{"drawing":[[[0,1],[0]]]}',
        '{"drawing":[[["0"],[0]]]}',
        '{"drawing":[[[true],[0]]]}',
        '{"drawing":[[[NaN],[0]]]}',
        '{"drawing":[[[1e30],[0]]]}',
    ],
)
def test_a_bad_line_is_named(tmp_path, line):
    (path := tmp_path / "bad.ndjson").write_text(f"{LINES[1]}\n\n{line}\n")
    with pytest.raises(ArcadeError, match=r"bad\.ndjson, line 3: "):
        read(path)


def test_an_empty_file_is_named(tmp_path):
    (path := tmp_path / "none.ndjson").write_text("\r\n")
    with pytest.raises(ArcadeError, match=r"none\.ndjson is empty"):
        read(path)


def test_a_cut_archive_is_named(tmp_path):
    (path := tmp_path / "cut.ndjson.xz").write_bytes(lzma.compress(TEXT.encode())[:40])
    with pytest.raises(ArcadeError, match=r"Cannot read .*cut\.ndjson\.xz"):
        read(path)


@given(drawings)
def test_export_is_in_googles_layout(drawing):
    record = json.loads(strokes.ndjson_line([stroke * 3 + 100 for stroke in drawing], "cat", True))
    corner, extent = strokes.bounds(strokes.from_lists(record["drawing"]))
    assert len(record["drawing"]) == len(drawing)
    assert corner.min() >= 0
    assert (corner + extent).max() <= 255


@given(drawings, st.floats(0.05, 0.95))
def test_training_and_scoring_cut_a_drawing_at_the_same_ink(drawing, fraction):
    wanted = pytest.approx(fraction * ink_length(drawing), abs=0.05)
    assert ink_length(strokes.first_ink(drawing, fraction)) == wanted
    cut = unfinished(Ink.of([drawing]), np.array([fraction], np.float32))
    assert cut.steps(cut.points)[1].sum() == wanted


@given(drawings, drawings)
def test_a_raster_ignores_place_size_and_neighbours(drawing, other):
    moved = [stroke * 4 - 512 for stroke in drawing]
    assert np.allclose(rasterise(Ink.of([drawing]))[0], rasterise(Ink.of([other, moved]))[1], atol=0.01)


@given(st.lists(drawings, min_size=1, max_size=4))
def test_augmenting_keeps_ink_for_every_drawing(batch):
    inputs = augmented(Ink.of(batch), np.random.default_rng(0))
    assert len(inputs) == len(batch)
    assert (inputs[..., :4].sum(axis=(1, 2, 3)) > 0).all()


def test_a_stroke_whose_ends_meet_keeps_every_side():
    square = [[0, 0], [255, 0], [255, 255], [0, 255], [0, 0]]
    assert strokes.simplified([np.array(square, np.float32)])[0].tolist() == square


def test_only_the_pen_channels_see_direction():
    stroke = np.array([[0, 0], [100, 0], [100, 80]], np.float32)
    forward, backward = rasterise(Ink.of([[stroke], [stroke[::-1]]]))
    assert np.allclose(forward[..., :4], backward[..., :4], atol=0.15)
    assert np.allclose(forward[..., 4:6], -backward[..., 4:6], atol=1e-4)
    assert forward[..., 4].sum() > 10
    assert not rasterise(Ink.of([[stroke]]), np.array([True]))[..., PEN_CHANNELS].any()


def test_a_mouse_s_pixel_steps_are_smoothed_away():
    steps = np.arange(400)
    jagged = np.column_stack([(steps + 1) // 2, steps // 2]).astype(np.float32)
    (rough, straight), _ = StrokeInput()([[jagged], [jagged[[0, -1]]]])
    assert np.allclose(rough, straight, atol=0.01)
