import io
import struct
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from arcade.errors import ArcadeError
from arcade.perception import pictures
from arcade.perception.pictures import files_under, is_picture, read_picture

UPRIGHT = np.full((40, 64), 255, np.uint8)
UPRIGHT[:16, :24], UPRIGHT[24:, 40:] = 0, 128
PLAIN = Image.fromarray(UPRIGHT)


def turned(path):
    exif = Image.Exif()
    exif[0x0112] = 6
    PLAIN.rotate(90, expand=True).save(path, exif=exif)


def turned_with_an_odd_tag(path):
    """Its resolution is text, which Pillow reads but cannot write."""
    tags = struct.pack("<HHHII", 2, 0x0112, 3, 1, 6) + struct.pack("<HHI4sI", 0x011A, 2, 3, b"72", 0)
    PLAIN.rotate(90, expand=True).save(path, exif=b"Exif\0\0II*\0\x08\0\0\0" + tags)


def sixteen_bit_with_clear_paper(path):
    Image.fromarray(np.where(UPRIGHT == 255, 1, UPRIGHT.astype(np.uint16) * 257)).save(path, transparency=1)


SAVERS = {
    "turned.jpg": turned,
    "odd tag.jpg": turned_with_an_odd_tag,
    "turned.avif": turned,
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


@pytest.mark.parametrize("orientation", range(10))
def test_every_exif_turn_is_pillows(tmp_path, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    PLAIN.save(path := tmp_path / "a.png", exif=exif)
    with Image.open(path) as stored:
        assert np.array_equal(read_picture(path)[..., 0], ImageOps.exif_transpose(stored))


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("name", ["a.jpg", "a.tif", "a.avif", "corners.heic"])
def test_a_damaged_picture_opens_or_gets_one_line(request, tmp_path, monkeypatch, name):
    monkeypatch.setattr(pictures, "MAX_PIXELS", 10**5)
    if not (path := request.path.with_name("fixtures") / name).exists():
        turned(path := tmp_path / name)
    whole = path.read_bytes()

    @settings(max_examples=150)
    @given(st.integers(0, min(len(whole), 500) - 1), st.binary(min_size=1, max_size=1))
    def check(at, byte):
        try:
            assert read_picture(io.BytesIO(whole[:at] + byte + whole[at + 1 :]), 32, name).shape[2] == 3
        except ArcadeError as error:
            assert name in str(error) and "\n" not in str(error)

    check()


def test_a_folder_is_listed_without_strays_and_up_to_a_limit(tmp_path, monkeypatch):
    for name in ("b.jpg", "a/1.jpg", ".thumbnails/1.jpg", "__MACOSX/a/1.jpg", "a/.DS_Store", "../far/1.jpg"):
        (path := tmp_path / ".mine" / name).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    folder = tmp_path / ".mine"
    (folder / "linked").symlink_to(tmp_path / "far")
    (folder / "a/loop").symlink_to(folder)
    assert files_under(folder) == [folder / name for name in ("a/1.jpg", "b.jpg", "linked/1.jpg")]
    monkeypatch.setattr(pictures, "MAX_FOLDER_ENTRIES", 3)
    with pytest.raises(ArcadeError, match="more than 3 files"):
        files_under(folder)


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
