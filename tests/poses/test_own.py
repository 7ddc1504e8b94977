import json
import shutil
from pathlib import Path

import pytest

from arcade.errors import ArcadeError
from arcade.games.poses import own
from arcade.games.poses.library import BUILT_IN
from arcade.games.poses.own import OwnPoses
from arcade.perception.posture import Posture, match

SAMPLE = Path(__file__).parents[1] / "fixtures/poses-v1.json"
[RECORD] = json.loads(SAMPLE.read_bytes())["poses"].values()


def loaded():
    poses = OwnPoses()
    poses.load()
    return poses


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_sample_opens(home, encoding):
    home.mkdir()
    (home / "poses.json").write_text(SAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    [(name, posture)] = loaded().poses.values()
    assert name == "Épouvantail"
    assert match(posture, Posture.from_degrees([0, 90, 0, 150, 150, 40, 40, 40, 40])).score > 0.999


def test_two_arcades_keep_each_others_poses():
    one, two = loaded(), loaded()
    first, second, third = one.add(BUILT_IN[0].posture), two.add(BUILT_IN[1].posture), one.add(BUILT_IN[2].posture)
    two.delete(first)
    one.rename(first, "Gone already")
    two.rename(second, '=Star "☆"')
    poses = loaded().poses
    assert {id: pose.name for id, pose in poses.items()} == {second: '=Star "☆"', third: "My pose 3"}
    assert match(poses[second].posture, BUILT_IN[1].posture).score > 0.999


@pytest.mark.parametrize(
    "stored",
    [
        {"version": 2, "poses": {}},
        {"version": 1, "poses": []},
        {"version": 1, "poses": {"a": None}},
        *(
            {"version": 1, "poses": {"a": RECORD | change}}
            for change in (
                {"name": 3},
                {"directions": [[0, 1]]},
                {"directions": [[0, float("nan")]] * 9},
                {"directions": "up"},
                {"seen": [False] * 9},
            )
        ),
    ],
)
def test_a_newer_or_damaged_file_is_refused_untouched(home, stored):
    home.mkdir()
    (path := home / "poses.json").write_text(json.dumps(stored))
    for attempt in (loaded, lambda: OwnPoses().add(BUILT_IN[0].posture)):
        with pytest.raises(ArcadeError, match=r"poses\.json"):
            attempt()
    assert path.read_text() == json.dumps(stored)


def test_a_full_shelf_says_so(home, monkeypatch):
    home.mkdir()
    shutil.copy(SAMPLE, home / "poses.json")
    monkeypatch.setattr(own, "MAX_POSES", 1)
    with pytest.raises(ArcadeError, match="Delete one"):
        loaded().add(BUILT_IN[0].posture)
    assert len(loaded().poses) == 1
