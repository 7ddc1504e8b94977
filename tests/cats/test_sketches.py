import cv2
import numpy as np
import pytest
from PIL import Image

from arcade.perception.cats.starters import starters
from arcade.perception.sketches import MAX_SIDE_PX, read_sketch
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


@pytest.mark.parametrize(
    "paper",
    [np.full((1, 1), 255), np.zeros((50, 3)), np.zeros((64, 64, 4)), photographed(inked((255,) * 3, 255))],
    ids=["one pixel", "black", "transparent", "photo"],
)
def test_blank_paper_has_no_ink(tmp_path, paper):
    Image.fromarray(paper.astype(np.uint8)).save(tmp_path / "blank.png")
    assert not read_sketch(tmp_path / "blank.png").any()
