import json

import cv2
import numpy as np
import pytest

from arcade.perception.cats.starters import starters
from arcade.ui.pad_ink import page_of


@pytest.fixture
def sketches(tmp_path):
    folder = tmp_path / "my sketches"
    folder.mkdir()
    for name, start in (("chaton é", "Kitten"), ("walker", "Walking")):
        (folder / f"{name}.png").write_bytes(cv2.imencode(".png", 255 - page_of(starters()[start], 300))[1].tobytes())
    return folder


def picture(path):
    return cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR_RGB)


def test_a_folder_gives_a_cat_for_each_sketch(arcade, sketches, tmp_path):
    lines = arcade("cat", sketches, "--out", "cats", "--coat", "mixed", "--json").stdout.splitlines()
    assert [json.loads(line)["coat"] for line in lines] == ["Ginger", "Tabby"]
    ginger = picture(tmp_path / "cats/chaton é.png")
    red, green, blue = ginger[110:140, 130:170].mean((0, 1))
    assert ginger.shape == (300, 300, 3)
    assert red > green > blue
    assert ginger[-3:, :3].min() == 255


def test_nothing_is_replaced_without_force(arcade, sketches, tmp_path):
    (tmp_path / "walker.png").write_text("mine")
    assert "--force" in arcade("cat", sketches, "--out", ".", ok=False).stderr
    assert [(file.name, file.read_text()) for file in tmp_path.glob("*.png")] == [("walker.png", "mine")]
    assert "its own sketch" in arcade("cat", sketches, "--out", sketches, "--force", ok=False).stderr


def test_two_sketches_of_one_name_are_refused(arcade, sketches):
    (sketches / "Walker.jpg").write_bytes(b"")
    assert "Rename one" in arcade("cat", sketches, "--out", "cats", ok=False).stderr


def test_a_bad_file_stops_no_other(arcade, sketches, tmp_path):
    (sketches / "broken.png").write_text("not a picture")
    assert "broken.png is not a picture" in arcade("cat", sketches, "--out", "cats", ok=False).stderr
    assert sorted(file.stem for file in (tmp_path / "cats").iterdir()) == ["chaton é", "walker"]


def test_an_unknown_coat_lists_the_coats(arcade, sketches):
    assert "Ginger, Tabby" in arcade("cat", sketches, "--out", "cats", "--coat", "plaid", ok=False).stderr
