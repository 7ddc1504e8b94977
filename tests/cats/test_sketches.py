import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from PIL import Image

from arcade.perception.cats.starters import starters
from arcade.perception.sketches import MAX_SIDE_PX, ink_of, read_sketch
from arcade.ui.pad_ink import page_of

INK = np.pad(page_of(starters()["Walking"], 420), ((30, 30), (110, 110)))
SHARE = INK[..., None] / 255


def inked(ink, paper):
    return (np.array(paper) + np.subtract(ink, paper) * SHARE).round().astype(np.uint8)


def photographed(picture, table=False):
    """Dim, warm, unevenly lit and grainy."""
    y, x = np.mgrid[: INK.shape[0], : INK.shape[1]]
    picture = picture * (0.5 + 0.4 * x / x.max() - 0.12 * (y + x / 3 > 380))[..., None] * [1, 0.94, 0.82]
    if table:
        picture[x + y / 12 < 60] = (90, 55, 30)
    grain = np.random.default_rng(0).normal(0, 3, picture.shape)
    return (cv2.GaussianBlur(picture, (0, 0), 0.9) + grain).clip(0, 255).astype(np.uint8)


def ruled(ink, squares=False, tilt=0):
    """A page of an exercise book: blue lines and a red margin, or squares."""
    paper = np.full((900, 900, 3), 255, np.uint8)
    paper[::24] = paper[1::24] = 160, 195, 230
    if squares:
        paper[:, ::24] = paper[:, 1::24] = 160, 195, 230
    else:
        paper[:, 190:192] = 240, 150, 160
    paper = cv2.warpAffine(paper, cv2.getRotationMatrix2D((450, 450), tilt, 1), (900, 900))
    return inked(ink, paper[210:690, 130:770])


def turned(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    photo = Image.fromarray(photographed(inked((40, 40, 90), 255))).resize((2560, 1920))
    photo.rotate(90, expand=True).save(path, exif=exif)


def saving(array, mode=None):
    return lambda path: Image.fromarray(array).convert(mode).save(path) if mode else Image.fromarray(array).save(path)


FILES = {
    "plain.png": saving(255 - INK),
    "one bit.bmp": saving(INK < 128),
    "palette.gif": saving(inked((200, 0, 0), 255), "P"),
    "yellow pen.png": saving(inked((250, 220, 0), 255)),
    "faint pencil.png": saving(inked((215, 215, 215), 250)),
    "white on black.png": saving(INK),
    "transparent.png": saving(np.dstack([INK * 0] * 3 + [INK])),
    "white on transparent.webp": saving(np.dstack([INK | 255] * 3 + [INK])),
    "grey and alpha.png": saving(np.dstack([INK * 0, INK])),
    "cmyk.jpg": saving(255 - INK, "CMYK"),
    "16 bits.png": saving((255 - INK).astype(np.uint16) * 257),
    "16 bits.tif": saving((255 - INK).astype(np.uint16) * 257),
    "phone.jpg": turned,
    "on a table.jpg": saving(photographed(inked((70, 70, 70), 255), table=True)),
    "squared.png": saving(ruled((0, 0, 0), squares=True)),
    "ruled.jpg": saving(photographed(ruled((30, 40, 140), tilt=4))),
    "pencil on squares.jpg": saving(photographed(ruled((85, 85, 85), squares=True, tilt=-9))),
    "chalk.jpg": saving(photographed(inked((250, 250, 250), (40, 70, 50)))),
}


def near(strokes):
    return cv2.dilate(strokes.astype(np.uint8), np.ones((7, 7), np.uint8)) > 0


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_strokes(tmp_path, name):
    FILES[name](tmp_path / name)
    ink = read_sketch(tmp_path / name)
    assert max(ink.shape) <= MAX_SIDE_PX
    assert ink.shape[1] / ink.shape[0] == pytest.approx(4 / 3, abs=0.01)
    found, drawn = cv2.resize(ink, INK.shape[::-1], interpolation=cv2.INTER_AREA) > 100, INK > 100
    assert near(found)[drawn].mean() > 0.99
    assert near(drawn)[found].all()
    assert cv2.resize(ink, INK.shape[::-1], interpolation=cv2.INTER_AREA)[~near(drawn)].mean() < 0.1


def lying_on(table, sheet):
    """The whole sheet, askew, and where its ink then is."""
    move = cv2.getRotationMatrix2D((320, 240), 6, 0.85) + np.array([[0, 0, 80], [0, 0, 60]])
    picture = np.broadcast_to(table, (600, 800, 3)).clip(0, 255).astype(np.uint8)
    cv2.warpAffine(sheet, move, (800, 600), picture, borderMode=cv2.BORDER_TRANSPARENT)
    return picture, cv2.warpAffine(INK, move, (800, 600)) > 100


GRAIN = 1 + 0.12 * cv2.resize(np.random.default_rng(0).normal(size=(150, 8)), (800, 600))[..., None]
TABLES = {"oak": GRAIN * (130, 85, 45), "pine": GRAIN * (190, 150, 100), "black": np.array((30, 30, 35))}


@pytest.mark.parametrize("table", TABLES)
def test_the_table_round_a_whole_sheet_is_no_ink(tmp_path, table):
    picture, drawn = lying_on(TABLES[table], photographed(inked((40, 40, 90), 255)))
    Image.fromarray(picture).save(tmp_path / "photo.jpg")
    found = read_sketch(tmp_path / "photo.jpg") > 100
    assert near(found)[drawn].mean() > 0.99
    assert near(drawn)[found].all()
    Image.fromarray(lying_on(TABLES[table], photographed(inked((255,) * 3, 255)))[0]).save(tmp_path / "blank.jpg")
    assert not read_sketch(tmp_path / "blank.jpg").any()


@pytest.mark.parametrize(
    ("corner", "fill", "pen"), [(60, (250, 200, 120), 4), (80, (0, 0, 0), 4), (14, (255, 255, 255), 18)], ids=str
)
def test_a_drawn_box_is_no_sheet(tmp_path, corner, fill, pen):
    page, box = np.full((400, 400, 3), 255, np.uint8), ((corner, corner), (399 - corner, 399 - corner))
    cv2.rectangle(cv2.rectangle(page, *box, fill, -1), *box, (0, 0, 0), pen)
    Image.fromarray(page).save(tmp_path / "box.png")
    assert read_sketch(tmp_path / "box.png")[200, corner] == 255


@given(arrays(np.uint8, st.tuples(st.integers(1, 5), st.integers(1, 5), st.just(4))))
def test_any_tiny_picture_is_read(rgba):
    assert ink_of(rgba).shape == rgba.shape[:2]


def test_legs_that_stand_in_the_grass_are_whole(tmp_path):
    page = inked((0, 0, 0), 255)
    page[330:] = np.minimum(page[330:], (120, 220, 120))
    Image.fromarray(page).save(tmp_path / "grass.png")
    assert near(read_sketch(tmp_path / "grass.png") > 100)[INK > 100].all()


@pytest.mark.parametrize(
    "paper",
    [np.full((1, 1), 255), np.zeros((50, 3)), np.zeros((64, 64, 4)), photographed(inked((255,) * 3, 255))],
    ids=["one pixel", "black", "transparent", "photo"],
)
def test_blank_paper_has_no_ink(tmp_path, paper):
    Image.fromarray(paper.astype(np.uint8)).save(tmp_path / "blank.png")
    assert not read_sketch(tmp_path / "blank.png").any()
