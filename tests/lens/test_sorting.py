import json
import shutil
from collections import Counter
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.errors import ArcadeError
from arcade.games.lens import samples
from arcade.inference.runtime import Runtime
from arcade.perception.features import ImageFeatures
from arcade.perception.lens import corrections, rules
from arcade.perception.lens.corrections import Correction
from arcade.perception.lens.sight import Shot
from arcade.perception.lens.sorting import Sorter

FIXTURES = Path(__file__).parents[1] / "fixtures"
TOWN = FIXTURES / "bins-v1.toml"
DEFAULT = Sorter(rules.default_rules())
CENTRE, CORNER = (0.3, 0.2, 0.7, 0.8), (0.0, 0.0, 0.35, 0.4)


@pytest.mark.parametrize(
    ("scores", "bin"),
    [
        ({"wine bottle": 0.1, "carton": 0.1}, "recycling"),
        ({"banana": 0.9}, "compost"),
        ({"modem": 0.3, "iPod": 0.3}, "e-waste"),
        ({"zucchini": 0.3}, "not sure"),
        ({"packet": 0.95}, "not sure"),
        ({"carton": 0.2, "plastic bag": 0.45}, "not sure"),
        ({"studio couch": 0.9}, None),
    ],
)
def test_beliefs_add_up_by_bin(sight, scores, bin):
    assert DEFAULT.picture(sight(scores)).bin == bin


def test_people_and_furniture_are_ignored_and_so_is_a_television_behind_them(sight):
    seen = sight({"lotion": 0.2}, ("person", CENTRE), ("chair", CENTRE), ("tv", CORNER), ("cup", CORNER, 0.75))
    assert DEFAULT.picture(seen).bin is None
    assert [verdict.bin for verdict in DEFAULT.things(seen)] == [None, None, "e-waste", "not sure"]
    assert DEFAULT.picture(sight(None, ("person", (0, 0, 1, 1)), ("cell phone", CENTRE))).bin == "e-waste"


def test_a_towns_rules_decide_and_a_thing_goes_before_its_material(sight):
    town = Sorter(rules.load_rules(TOWN))
    things = "wine bottle", "water bottle", "pop bottle", "plastic bag", "pizza", "banana", "laptop"
    bins = "verre et métal", "yellow", "not sure", "yellow", "black", "compost", "not sure"
    assert tuple(town.picture(sight({thing: 0.9})).bin for thing in things) == bins
    assert town.picture(sight({"wine bottle": 0.9})).tip.startswith("Glass. ")


def test_every_listed_thing_is_one_that_a_network_can_name():
    boxes = json.loads(Runtime().open("detr").metadata["labels"]).values()
    assert set(rules.made_of()) <= {*ImageFeatures(Runtime()).labels, *boxes}
    assert set(rules.default_rules().listed) == set(rules.materials())


def test_the_half_of_trashnet_that_set_no_threshold(looker, pictures):
    outcomes = Counter()
    for name, picture in pictures("trashnet", step=2, start=1).items():
        bin = DEFAULT.picture(looker([Shot(picture)])[0]).bin
        right = "trash" if name.startswith("trash") else "recycling"
        outcomes["right" if bin == right else "unsure" if bin in (None, "not sure") else "wrong"] += 1
    assert outcomes["right"] >= 30 and outcomes["wrong"] <= 3


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_rules_as_editors_save_them(tmp_path, encoding):
    text = TOWN.read_text(encoding="utf-8").replace("\n", "\r\n").replace('"paper"', "\u201cPaper \u201d")
    (tmp_path / "town.toml").write_bytes(text.encode(encoding))
    assert rules.load_rules(tmp_path / "town.toml") == rules.load_rules(TOWN)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", r"\[bins\]"),
        ('red = ["food"]\n[bins]\nblue = ["paper"]', r"\[bins\]"),
        ("[bins]\nblue = [paper]", "line 2"),
        ('[bins]\nblue = "paper"', "needs a list"),
        ('[bins]\nblue = ["papr"]', "Try: paper"),
        ('[bins]\nblue = ["paper"]\nred = ["paper"]', "both 'blue' and 'red'"),
        ('[bins]\n"Not sure" = ["paper"]', "cannot be the name"),
        ('version = 2\n[bins]\nblue = ["paper"]', "newer"),
        pytest.param("#" * 1_000_001, "at most 1 MB", id="large"),
    ],
)
def test_bad_rules_name_their_fault(tmp_path, text, words):
    (tmp_path / "town.toml").write_text(text)
    with pytest.raises(ArcadeError, match=words):
        rules.load_rules(tmp_path / "town.toml")


@given(st.integers(0, 200), st.integers(0, 20), st.text('[]"=,.\n{}1ab ', max_size=6))
def test_any_edit_gives_rules_or_a_message(start, length, inserted):
    text = TOWN.read_text(encoding="utf-8")
    with suppress(ArcadeError):
        town = rules.parse(text[:start] + inserted + text[start + length :], "town")
        assert set(town.listed.values()) <= set(town.bins)


def test_starting_a_rules_file_keeps_the_one_that_is_there():
    assert rules.load_rules(rules.start_own_file()) == rules.default_rules()
    shutil.copy(TOWN, rules.own_file())
    rules.start_own_file()
    assert rules.load_rules() == rules.load_rules(TOWN)


def test_a_correction_holds_for_that_thing_any_way_up_and_for_no_other(looker):
    upright, turned, other = looker(
        [Shot(samples.bottle()), Shot(np.rot90(samples.bottle()).copy()), Shot(samples.clock())]
    )
    corrections.add([Correction("compost", upright.look)])
    sorter = Sorter(DEFAULT.rules, corrections.add([Correction("trash", upright.look)]))
    assert [sorter.picture(each).bin for each in (upright, turned)] == ["trash", "trash"]
    assert not sorter.picture(other).taught
    assert [each.bin for each in corrections.remove(sorter.corrections[1:])] == ["compost"]
    assert not Sorter(rules.parse('[bins]\nblue = ["glass"]', "town"), corrections.load()).picture(upright).taught


def test_stored_corrections_open(looker, home):
    home.mkdir()
    shutil.copy(FIXTURES / "lens-corrections-v1.json", corrections.file())
    assert Sorter(DEFAULT.rules, corrections.load()).picture(looker([Shot(samples.clock())])[0]).bin == "e-waste"


@pytest.mark.parametrize("text", ['{"version": 2}', '{"version": 1, "corrections": [{"bin": "a", "look": "AAAA"}]}'])
def test_newer_or_damaged_corrections_are_left_untouched(home, text):
    home.mkdir()
    corrections.file().write_text(text)
    with pytest.raises(ArcadeError):
        corrections.add([Correction("trash", np.zeros(1280, np.float32))])
    assert corrections.file().read_text() == text
