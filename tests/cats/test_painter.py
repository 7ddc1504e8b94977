from itertools import islice

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.errors import ArcadeError
from arcade.inference import store
from arcade.inference.runtime import Runtime
from arcade.perception.cats.comb import comb
from arcade.perception.cats.decode import decode_layout
from arcade.perception.cats.frame import Frame
from arcade.perception.cats.layout import Mark, layout_input
from arcade.perception.cats.painter import LAYOUT, CatPainter, Sketch
from arcade.perception.cats.starters import starters
from arcade.perception.cats.warp import thin_plate
from arcade.perception.features import ImageFeatures
from arcade.perception.strokes import first_ink, read_doodles
from arcade.ui.pad_ink import page_of

PAGES = {name: page_of(drawing) for name, drawing in starters().items()}
HOUSE_CATS = range(281, 286)


@pytest.fixture(scope="module")
def painter():
    return CatPainter(Runtime())


@pytest.fixture(scope="module")
def read():
    network = Runtime().open(LAYOUT)

    def layout(page):
        ink = Frame.around(page).cut(page)
        return decode_layout(ink, *(output[0] for output in network(layout_input(ink)[None])))

    return layout


def painted(picture):
    return picture.min(axis=2) < 235


def test_a_blank_page_stays_blank(painter):
    (cat,) = painter([Sketch(np.zeros((90, 300), np.uint8))])
    assert cat.shape == (90, 300, 3)
    assert cat.min() == 255


def test_a_batch_gives_each_sketch_what_it_gets_alone(painter):
    sketches = [Sketch(PAGES["Walking"], 1), Sketch(PAGES["Wink"] * 0), Sketch(PAGES["Wink"], surprise=3)]
    for together, sketch in zip(painter(sketches), sketches, strict=True):
        assert cv2.absdiff(together, painter([sketch])[0]).max() <= 1


def test_coats_and_surprises_all_differ(painter):
    sketches = [Sketch(PAGES["Sitting"], coat) for coat in range(len(painter.coats))]
    cats = painter([*sketches, *(Sketch(PAGES["Sitting"], surprise=seed) for seed in range(3))])
    assert len(painter.coats) >= 8
    assert min(cv2.absdiff(a, b)[painted(a)].mean() for i, a in enumerate(cats) for b in cats[:i]) > 6


def test_the_cat_moves_with_the_drawing(painter):
    page = np.zeros((400, 900), np.uint8)
    page[100:356, 600:856] = PAGES["Kitten"]
    alone, placed = painter([Sketch(PAGES["Kitten"]), Sketch(page)])
    assert cv2.absdiff(placed[100:356, 600:856], alone).max() <= 1
    assert placed[:, :560].min() == 255


def test_stick_legs_are_fleshed_out_and_stay_apart(painter):
    page = PAGES["Walking"]
    shins = np.flatnonzero(page.any(axis=1))[-1] - 14
    edges = np.flatnonzero(np.diff(painted(painter([Sketch(page, 8)])[0])[shins]))
    assert [9 <= width <= 24 for width in np.diff(edges)[::2]] == [True] * 4


def test_whiskers_stay_thin_lines(painter):
    page = PAGES["Whiskers"]
    tips = np.flatnonzero(page.any(axis=0))[0] + 12
    marked = painted(painter([Sketch(page)])[0])[:, tips]
    assert 2 <= marked.sum() <= 9
    assert page[marked, tips].mean() > 100


def test_an_open_outline_is_closed(painter):
    page = PAGES["Kitten"].copy()
    page[200:, 95:160] = 0
    assert painted(painter([Sketch(page, 8)])[0])[195:212, 105:150].all()


def test_drawn_eyes_and_mouths_show(read):
    faces = {name: read(page).face for name, page in PAGES.items()}
    assert faces["Kitten"].eye_size > 1.4 * faces["Whiskers"].eye_size
    assert faces["Kitten"].shut == faces["Whiskers"].shut == (0, 0)
    assert faces["Sleepy"].shut == (1, 1)
    assert faces["Wink"].shut == (0, 1)
    assert faces["Whiskers"].smile > faces["Kitten"].smile + 0.2


@pytest.mark.parametrize("mirrored", [False, True])
def test_the_face_is_on_the_head(read, mirrored):
    x, y = read(cv2.flip(PAGES["Walking"], 1) if mirrored else PAGES["Walking"]).face.marks[Mark.NOSE]
    assert abs((255 - x if mirrored else x) - 55) < 12
    assert 80 < y < 125


def test_every_stage_of_a_drawing_has_a_cat(painter):
    for share in (0.001, 0.1, 0.3, 0.6):
        assert painted(painter([Sketch(page_of(first_ink(starters()["Sitting"], share)))])[0]).sum() > 1000


@pytest.mark.filterwarnings("error")
@given(st.integers(1, 500), st.integers(1, 500), st.integers(1, 60), st.lists(st.floats(0, 1), min_size=4, max_size=40))
def test_any_scribble_on_any_page_is_painted(painter, height, width, pen, places):
    points = np.reshape(places[: len(places) // 2 * 2], (-1, 2)) * [width - 1, height - 1]
    page = cv2.polylines(np.zeros((height, width), np.uint8), [points.astype(np.int32)], False, 255, pen)
    (cat,) = painter([Sketch(page, surprise=pen)])
    assert (cat.shape, cat.dtype) == ((height, width, 3), np.uint8)


def test_peoples_doodles_are_called_cats(painter, shared):
    doodles = islice(read_doodles(shared / "data/doodles/train/cat.ndjson.xz"), 500, 540)
    cats = [painter([Sketch(page_of(one.drawing), turn % 10)])[0] for turn, one in enumerate(doodles)]
    called = [int(np.argmax(found.scores)) in HOUSE_CATS for found in ImageFeatures(Runtime())(cats)]
    assert np.mean(called) >= 0.8


def test_fur_is_combed_along_the_back_and_down_a_leg():
    cat, head = np.zeros((2, 256, 256), np.float32)
    head[60:120, 10:60] = cat[60:120, 10:240] = cat[120:240, 200:222] = 1
    along, across = cv2.split(comb(cat, head))
    assert along[45, 85] - along[45, 45] == pytest.approx(80, rel=0.15)
    assert across[57, 64] - across[32, 64] == pytest.approx(50, rel=0.25)
    assert along[115, 105] - along[75, 105] == pytest.approx(80, rel=0.25)


def test_a_spline_takes_its_points_to_their_images():
    points = np.array([(40, 40), (200, 50), (60, 210), (190, 200), (128, 120)], np.float32)
    images = points * 0.8 + np.array([(0, 0)] * 4 + [(9, -6)], np.float32)
    assert thin_plate(points, images)[*points.astype(int).T[::-1]] == pytest.approx(images, abs=1)


def test_another_kind_of_network_is_refused():
    with pytest.raises(ArcadeError, match="not a cat generator"):
        CatPainter(Runtime(), store.path(LAYOUT))
