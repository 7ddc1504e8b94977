"""Runs the arcade under strace, in a namespace with no network."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from arcade.devices.clips import read_clip
from arcade.shell import catalog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs strace and namespaces")


@pytest.fixture
def clip(shared):
    return shared / "data/people/clips/tfjs_squats.mp4"


@pytest.fixture
def traced(tmp_path):
    """Runs a command, checks that it opened no network socket, and gives the files that it left."""

    def run(*arguments):
        log, ours = tmp_path / "calls.log", set(tmp_path.rglob("*"))
        strace = "strace", "-f", "--seccomp-bpf", "-o", log, "-e", "trace=socket,openat,creat"
        command = ["unshare", "--map-root-user", "--net", *strace, sys.executable, "-m", "arcade", *arguments]
        done = subprocess.run(list(map(str, command)), cwd=tmp_path, capture_output=True, text=True, timeout=900)
        assert done.returncode == 0, done.stderr
        calls = log.read_text()
        assert "arcade" in calls and not re.findall(r".*socket\(AF_(?:INET|PACKET).*", calls)
        made = {tmp_path / name for name in re.findall(r'"([^"]+)", [A-Z_|]*O_CREAT', calls)} | set(tmp_path.rglob("*"))
        return [path for path in made - ours - {log} if path.is_file()], calls

    return run


@pytest.mark.parametrize("game", [entry.id for entry in catalog.BUILT_IN])
def test_a_game_plays_in_silence_and_stores_only_its_timings(traced, clip, tmp_path, home, game):
    arguments = "--camera", clip, "--headless", "--demo", "--seconds", 1, "--screenshot", "last.png"
    made, calls = traced("play", game, *arguments)
    assert np.asarray(Image.open(tmp_path / "last.png")).std() > 10
    assert {path.parent for path in made if path.is_relative_to(tmp_path)} == {tmp_path, home / "stats"}
    assert not [path for path in made if path.suffix in (".jpg", ".png", ".mp4", ".npy") and path.name != "last.png"]
    assert game == "lens" or not re.search(r"/libtorch", calls)


@pytest.mark.parametrize(
    "command",
    [
        "pose CLIP",
        "pose CLIP --tracker mediapipe",
        "moves CLIP",
        "look photo.png",
        "cat sketch.png --out made",
        "guess sketch.png",
        "models fetch",
        "models list",
        "snap circle.ndjson",
        "guess circle.ndjson",
        "greenscreen CLIP --out made/cut.mp4",
        "mocap CLIP --out made/take.bvh",
        "play fighter --demo --tracker mediapipe --camera CLIP --headless --seconds 1 --record made/play.mp4",
        "doctor",
        "bench scheduler",
    ],
)
def test_a_command_works_in_silence(traced, shared, tmp_path, command):
    clip = shared / "data/people/clips/utd_basketball_shoot_s5_t2.mp4"
    Image.fromarray(next(read_clip(clip))[1]).save(tmp_path / "photo.png")
    Image.fromarray(np.pad(np.pad(np.full((80, 80), 255, np.uint8), 3), 30, constant_values=255)).save(
        tmp_path / "sketch.png"
    )
    (tmp_path / "circle.ndjson").write_text('{"drawing": [[[0, 50, 100, 50, 0], [50, 0, 50, 100, 50]]]}')
    made, _ = traced(*(clip if word == "CLIP" else word for word in command.split()))
    left = {path.relative_to(tmp_path).parent for path in made if path.is_relative_to(tmp_path)}
    assert left - {Path("home/stats")} == ({Path("made")} if "made" in command else set())


def test_teaching_training_and_plotting_work_in_silence(traced, tmp_path):
    for shade in (40, 200):
        (tmp_path / f"set/{shade}").mkdir(parents=True)
        for number, noise in enumerate(np.random.default_rng(0).integers(0, 50, (6, 32, 32, 3), np.uint8)):
            Image.fromarray(noise + shade).save(tmp_path / f"set/{shade}/{number}.png")
    stats = Path(__file__).parents[1] / "fixtures/stats-v1.jsonl"
    assert traced("teach", "learn", "me", "set")[0] and not traced("teach", "ask", "me", "set/40/0.png")[0]
    assert tmp_path / "mine.onnx" in traced("train", "images", "set", "--epochs", 1, "--out", "mine.onnx")[0]
    assert tmp_path / "run.png" in traced("stats", stats, "--plot", "run.png")[0]
