import struct
import zlib

import numpy as np
import pytest
from PIL import Image

from arcade.errors import ArcadeError
from arcade.perception.pictures import is_picture, read_picture

UPRIGHT = np.full((40, 64), 255, np.uint8)
UPRIGHT[:16, :24], UPRIGHT[24:, 40:] = 0, 128
PLAIN = Image.fromarray(UPRIGHT)


def turned(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PLAIN.rotate(90, expand=True).save(path, exif=exif)


def sixteen_bit_with_clear_paper(path):
    Image.fromarray(np.where(UPRIGHT == 255, 1, UPRIGHT.astype(np.uint16) * 257)).save(path, transparency=1)


SAVERS = {
    "turned.jpg": turned,
    "turned.png": turned,
    "turned.webp": turned,
    "turned.tif": turned,
    "cmyk.jpg": lambda path: PLAIN.convert("CMYK").save(path),
    "cmyk.tif": lambda path: PLAIN.convert("CMYK").save(path),
    "palette.gif": lambda path: PLAIN.convert("P").save(path),
    "alpha.png": lambda path: Image.fromarray(np.dstack([0 * UPRIGHT] * 3 + [255 - UPRIGHT])).save(path),
    "16 bits é.png": lambda path: Image.fromarray(UPRIGHT.astype(np.uint16) * 257).save(path),
    "16 bits clear.png": sixteen_bit_with_clear_paper,
    "16 bits.tif": lambda path: Image.fromarray((UPRIGHT.astype(np.uint16) * 257).astype(">u2")).save(path),
    "float.tif": lambda path: Image.fromarray(UPRIGHT.astype(np.float32) / 255).save(path),
    "modern.avif": lambda path: PLAIN.convert("RGB").save(path),
    "really-a-png.JPG": lambda path: PLAIN.save(path, "PNG"),
}


@pytest.mark.parametrize("name", SAVERS)
def test_every_way_of_saving_gives_the_same_picture(tmp_path, name):
    SAVERS[name](tmp_path / name)
    assert is_picture(name)
    assert np.abs(read_picture(tmp_path / name) - UPRIGHT[..., None].astype(int)).mean() < 2


def test_an_iphone_picture_opens(request):
    pixels = read_picture(request.path.with_name("fixtures") / "corners.heic")
    assert np.abs(pixels - UPRIGHT[..., None].astype(int)).mean() < 2


def test_a_huge_picture_is_refused_from_its_header(tmp_path):
    PLAIN.save(path := tmp_path / "huge.png")
    data = bytearray(path.read_bytes())
    data[16:24] = struct.pack(">II", 60_000, 60_000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    path.write_bytes(data)
    with pytest.raises(ArcadeError, match="megapixels"):
        read_picture(path)


@pytest.mark.parametrize(("keep", "cause"), [(0, "not a picture"), (70, "Cannot read")])
def test_a_cut_file_gets_a_clear_error(tmp_path, keep, cause):
    PLAIN.save(path := tmp_path / "cut.png")
    path.write_bytes(path.read_bytes()[:keep])
    with pytest.raises(ArcadeError, match=cause):
        read_picture(path)


@pytest.mark.parametrize("name", [".DS_Store", "cats/._a.jpg", "__MACOSX/cats/a.jpg", "Thumbs.db"])
def test_strays_are_not_pictures(name):
    assert not is_picture(name)


@pytest.mark.parametrize(("size", "shape"), [((3000, 2), (1, 200)), ((2, 3000), (200, 1)), ((90, 60), (60, 90))])
def test_shrinking_keeps_the_shape_and_never_empties_a_picture(tmp_path, size, shape):
    PLAIN.resize(size).save(tmp_path / "a.jpg")
    assert read_picture(tmp_path / "a.jpg", 200).shape == (*shape, 3)
