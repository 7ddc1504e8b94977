import json
import subprocess
import sys
from pathlib import Path

import pytest

from arcade.devices.clips import read_clip
from arcade.shell import launch

IDS = ["fighter", "cats", "doodle", "shapes", "keyboard", "poses", "greenscreen", "mocap", "lens", "wall"]


def test_list_names_the_ten_games(arcade):
    assert [json.loads(line)["id"] for line in arcade("list", "--json").stdout.splitlines()] == IDS


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("play pong", "no game called 'pong'"),
        ("play fighter --camera absent.mp4", "No such file"),
        ("play fighter --camera notes.txt", "not a video"),
        ("play cats --size big", "WIDTHxHEIGHT"),
        ("play cats --fps 0", "--fps"),
        ("play cats --device tpu", "--device"),
        ("play cats --colour", "--colour"),
        ("play cats --screenshot notes.txt", "--force"),
        ("play cats --stats notes.txt/run", "Cannot write"),
        ("play cats --stats /", "is a folder"),
        ("play cats --profile nobody", "no profile named 'nobody'"),
        ("play cats --record a --stats a", "named twice"),
        ("dance", "dance"),
    ],
)
def test_a_mistake_gets_a_line_or_two_and_harms_nothing(arcade, tmp_path, arguments, cause):
    (tmp_path / "notes.txt").write_text("mine " * 400)
    done = arcade(*arguments.split(), ok=False)
    assert cause in done.stderr and len(done.stderr.splitlines()) <= 2 and not done.stdout
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine " * 400]


@pytest.mark.skipif(sys.platform != "linux", reason="hides Mesa")
def test_no_opengl_names_the_remedy(arcade, monkeypatch):
    monkeypatch.setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json")
    assert "apt install" in arcade("play", "menu", "--headless", ok=False).stderr


def test_a_group_with_no_command_shows_its_help(arcade):
    assert arcade("models", ok=False).stderr == arcade("models", "--help").stdout


def test_the_menu_keeps_stats_when_asked(arcade):
    arcade("play", "menu", "--headless", "--seconds", 0.5, "--stats", "run")
    assert json.loads(arcade("stats", "run", "--json").stdout)["game"] == "menu"


def test_doctor_reports_each_part(arcade, home):
    from arcade.settings import Settings

    Settings(camera=-1).save("camera")
    found = {it["check"]: it["ok"] for it in map(json.loads, arcade("doctor", "--json").stdout.splitlines())}
    assert found["OpenGL"] and found["Files"] and found["Models"] and not found["Camera"]


def test_the_command_line_loads_no_heavy_library():
    code = "import atexit, sys, arcade.cli; atexit.register(lambda: print(*sys.modules)); arcade.cli.main()"
    loaded = subprocess.run([sys.executable, "-c", code, "list"], capture_output=True, text=True).stdout.split()
    assert "arcade.cli.play" in loaded
    assert not {"numpy", "cv2", "torch", "onnxruntime", "pygame", "matplotlib"} & set(loaded)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_there_is_a_tour(arcade, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    files = dict(line.split(": ") for line in arcade().stdout.splitlines())
    pictures = [pixels[::8, ::8].astype(int) for t, pixels in read_clip(Path(files.pop("Video"))) if t % 1 < 0.02]
    assert len(pictures) > 4 * len(launch.TOUR) and abs(pictures[0] - pictures[-1]).mean() > 5
    assert len(files) == len(launch.TOUR)
    assert json.loads(arcade("stats", files["Stats of cats"], "--json").stdout)["streams"]["cat"]["done"] > 0
