import json
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from arcade.games.lens import samples
from arcade.inference import store
from arcade.perception.lens import objects

TOWN = Path(__file__).parents[1] / "fixtures/bins-v1.toml"


def records(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_boxes_are_in_the_pixels_of_a_large_turned_photo(arcade, tmp_path):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    Image.fromarray(samples.clock()).resize((3200, 2400)).rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif)
    (record,) = records(arcade("look", "--json", "--boxes", "--device", "cpu", "a.jpg"))
    (clock,) = record["objects"]
    assert (record["file"], record["size"], record["alt"]) == ("a.jpg", [3200, 2400], "A clock in the middle.")
    assert len(record["labels"]) == 5 and "clock" in record["labels"][0]["label"]
    assert (clock["label"], clock["bin"]) == ("clock", None)
    assert clock["box"] == pytest.approx([730, 330, 2470, 2070], abs=150)


def test_a_folder_with_a_bad_file_and_odd_ones(arcade, photos):
    (photos / "broken.jpg").write_text("not a picture")
    (photos / "notes.txt").touch()
    (photos / "more").mkdir()
    Image.new("L", (1, 1)).save(photos / "more/dot.png")
    Image.new("RGBA", (3000, 8)).save(photos / "more/line.png")
    done = arcade("look", "--json", "--no-boxes", "--rules", TOWN, photos, ok=False)
    assert [Path(each["file"]).stem for each in records(done)] == ["bottle", "clock", "dot", "line"]
    assert (records(done)[0]["bin"], records(done)[0]["materials"]) == ("verre et métal", ["glass"])
    assert "broken.jpg is not a picture" in done.stderr and "1 of 5" in done.stderr


def test_teaching_and_forgetting(arcade, photos):
    taught = arcade("look", "--teach", "Trash", photos / "bottle.png", "gone.png", ok=False)
    assert "bin      trash (taught)" in taught.stdout and "gone.png" in taught.stderr
    assert [each["taught"] for each in records(arcade("look", "--json", "--no-boxes", photos))] == [True, False]
    assert "recycling (glass)" in arcade("look", "--forget", "--no-boxes", photos).stdout


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((), "Give pictures"),
        (("gone.jpg",), "gone.jpg"),
        ((".",), "no pictures"),
        (("--teach", "moon", "a.png"), "Choose from: recycling"),
    ],
)
def test_mistakes(arcade, arguments, words):
    done = arcade("look", *arguments, ok=False)
    assert words in done.stderr and len(done.stderr.splitlines()) == 1 and not done.stdout


def test_without_the_train_extra_it_says_how_to_get_boxes_and_downloads_nothing(photos, tmp_path, monkeypatch, capsys):
    from arcade.cli.look import look

    (models := tmp_path / "models").mkdir()
    (models / store.path("mobilenet").name).write_bytes(store.path("mobilenet").read_bytes())
    monkeypatch.setenv("ARCADE_MODELS", str(models))
    monkeypatch.setattr(objects, "find_spec", lambda name: None)
    look([photos / "clock.png"], as_json=True)
    out, err = capsys.readouterr()
    assert json.loads(out)["objects"] == [] and "--boxes" in err and len(list(models.iterdir())) == 1
