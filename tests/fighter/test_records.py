import shutil
from pathlib import Path

import pytest

from arcade.errors import ArcadeError
from arcade.games.fighter import records
from arcade.games.fighter.records import Record
from arcade.games.fighter.rules.tally import Tally


@pytest.fixture
def stored(home):
    home.mkdir()
    return Path(shutil.copy(Path(__file__).parents[1] / "fixtures" / "fighter-v1.json", home / "fighter.json"))


def test_the_first_format_opens(stored):
    assert records.load() == {"easy": Record(), "normal": Record(3, 2, 2, 8575, 3, 624), "hard": Record()}


def test_a_match_improves_only_what_it_beat(stored):
    assert records.add("normal", Tally(0, best_combo=4, score=100), won=False, rungs=0) == ["combo"]
    assert records.add("normal", Tally(0, score=9000, fastest_knockout_ticks=500), True, 3) == ["score", "knockout"]
    assert records.add("hard", Tally(0, score=5, fastest_knockout_ticks=900), True, 1) == []
    assert records.load()["normal"] == Record(4, 3, 3, 9000, 4, 500)
    assert records.load()["hard"] == Record(1, 0, 1, 5, 0, 900)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"version": 2}', "newer"),
        ('{"version": 1, "easy"', "damaged"),
        ('{"version": 1, "easy": []}', "not counts"),
        ('{"version": 1, "hard": {"wins": "3"}}', "not counts"),
        ('{"version": 1, "hard": {"rungs": -1}}', "not counts"),
    ],
)
def test_a_file_that_cannot_be_read_is_left_alone(stored, text, words):
    stored.write_text(text)
    with pytest.raises(ArcadeError, match=words):
        records.add("normal", Tally(0), True, 1)
    assert stored.read_text() == text
