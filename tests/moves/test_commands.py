import json
import shlex
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from moves.acting import filmed, kick, person, punch

from arcade.errors import ArcadeError
from arcade.perception.moves.limbs import INPUTS
from arcade.perception.moves.network import StrikeNetwork
from arcade.perception.pose.recording import write_recording
from arcade.train.moves import precog


def events(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_moves_prints_each_files_events_independently(arcade, tmp_path):
    write_recording(tmp_path / "é one.jsonl", filmed(punch(person(), 0)))
    write_recording(tmp_path / "two.jsonl", filmed(kick(person(), 1), id=1))
    first, second, third = events(arcade("moves", "--json", "é one.jsonl", "two.jsonl", "é one.jsonl"))
    assert (
        first
        == third
        == {"file": "é one.jsonl", "t": pytest.approx(1.15, abs=0.1), "player": 0, "move": "punch", "side": "left"}
    )
    assert (second["file"], second["player"], second["move"], second["side"]) == ("two.jsonl", 1, "kick", "right")
    assert arcade("moves", "--seated", "two.jsonl").stdout == "two.jsonl  no moves\n"


def test_a_bad_file_stops_no_other_and_fails_the_command(arcade, tmp_path):
    write_recording(tmp_path / "jab.jsonl", filmed(punch(person(), 0)))
    done = arcade("moves", "--json", "missing.jsonl", "jab.jsonl", ok=False)
    assert [event["move"] for event in events(done)] == ["punch"]
    assert "missing.jsonl" in done.stderr
    assert "1 of 2 files" in done.stderr


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["moves", "missing.jsonl"], "missing.jsonl"),
        (["moves", "bad.jsonl"], "line 1"),
        (["moves", "--model", "bad.jsonl", "bad.jsonl"], "not a strike network"),
        (["train", "moves", "bad.jsonl"], "as PRECOG"),
        (["train", "moves", "--out", "bad.jsonl"], "--force"),
        (["train", "moves", "--subject", "3"], "subject 3"),
    ],
)
def test_bad_input_is_a_short_error(arcade, tmp_path, args, words):
    (tmp_path / "bad.jsonl").write_text('{"t": 0}\n')
    message = arcade(*args, ok=False).stderr
    assert words in message
    assert len(message.splitlines()) <= 2


def test_a_network_with_other_outputs_is_refused(tmp_path):
    np.savez(tmp_path / "other.npz", weight0=np.zeros((INPUTS, 2)), bias0=np.zeros(2))
    with pytest.raises(ArcadeError, match="not a strike network"):
        StrikeNetwork(tmp_path / "other.npz")


def test_precog_with_an_untracked_take_loads_and_with_a_wrong_layout_is_refused(shared, tmp_path):
    data = dict(np.load(shared / "data/people/skeletons/precog.npz"))
    data["joints"][: data["length"][0]] = np.nan
    np.savez(path := tmp_path / "changed.npz", **data)
    assert len(precog.load(path)) == 45
    for change in ({"fps": 0}, {"label_names": ["None"]}, {"joints": [1.0]}):
        np.savez(path, **data | change)
        with pytest.raises(ArcadeError, match="layout"):
            precog.load(path)


def test_the_scorers_targets_hold(shared):
    command = [sys.executable, shared / "tools/score_moves.py", shared / "data/people/skeletons", "--half", "even"]
    score = json.loads(subprocess.check_output([*command, "--arcade", shlex.join([sys.executable, "-m", "arcade"])]))
    assert min(score["recall"].values()) >= 0.93
    assert score["attack_precision"] >= 0.93
    assert score["false_attacks_per_idle_minute"] <= 1
    assert score["false_jumps_ducks_blocks_per_minute"] <= 1
    assert score["median_ms_after_full_extension"] <= -100


def test_clips_through_the_tracker(arcade, shared):
    clips = shared / "data/people/clips"
    boxing = [clips / "kth_boxing_person01_d2.mp4", *clips.glob("depth-rendered/*boxing*")]
    calm = [*clips.glob("intel_asl_s*"), *clips.glob("depth-rendered/*wave*"), *clips.glob("depth-rendered/*clap*")]
    found = events(arcade("moves", "--json", "--device", "cpu", *boxing, *calm, clips / "tfjs_squats.mp4"))
    counts = Counter((Path(event["file"]), event["move"]) for event in found)
    assert counts[boxing[0], "punch"] >= 8  # In 15.6 s.
    assert [clip.name for clip in boxing if not counts[clip, "punch"]] == []
    assert sum(counts[clip, move] for clip in calm for move in ("punch", "kick", "special")) <= 1
    assert counts[clips / "tfjs_squats.mp4", "duck"] == 3


def test_a_short_training_gives_a_network_that_reads_kicks(shared, tmp_path, monkeypatch):
    pytest.importorskip("torch")
    from arcade.perception.moves.reader import read_moves
    from arcade.train.moves import recipe

    takes = [take for _, take in precog.load(shared / "data/people/skeletons/precog.npz")]
    assert len(takes) == 46
    assert all(np.nansum(take.labels) > 0 for take in takes)
    monkeypatch.setattr(recipe, "IMPROVISATIONS", 60)
    recipe.train(takes[:10], tmp_path / "short.npz", rounds=4, seed=0)
    found = read_moves(filmed(kick(person(), 1)), network=StrikeNetwork(tmp_path / "short.npz"))
    assert [(event.move, event.side) for _, _, event in found] == [("kick", "right")]
