"""What someone outside the checkout gets: the wheel, and the add-on game that the docs show."""

import json
import platform
import re
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

CHECKOUT = Path(__file__).parents[2]


def run(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_wheel_plays_outside_the_checkout_with_no_torch(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    source = tmp_path / "source"
    for folder in ("arcade", "shaders", "models"):
        shutil.copytree(CHECKOUT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(CHECKOUT / name, source)
    files = {path.relative_to(source) for path in source.glob("*/**/*") if path.is_file()}
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, source)
    shutil.rmtree(source)

    venv.create(tmp_path / "env", with_pip=True)
    programs = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    wheels_only = ["--only-binary=:all:"] * (platform.machine() != "aarch64")  # There moderngl has no wheel.
    run(programs / "python", "-m", "pip", "install", *wheels_only, "--no-compile", *tmp_path.glob("*.whl"))
    package = next((tmp_path / "env").glob("**/site-packages/arcade"))
    assert not [it for it in files if not (package.parent / it if it.parts[0] == "arcade" else package / it).exists()]
    assert not (package.parent / "torch").exists()
    for game, stream in (("cats", "cat"), ("doodle", "doodle")):
        run(programs / "arcade", "play", game, "--headless", "--demo", "--seconds", 4, "--stats", game, cwd=tmp_path)
        assert json.loads(run(programs / "arcade", "stats", game, "--json", cwd=tmp_path))["streams"][stream]["done"]
    for game in ("fighter", "shapes", "keyboard", "poses", "greenscreen", "mocap", "lens", "wall"):
        run(programs / "arcade", "play", game, "--headless", "--demo", "--camera", "none", "--seconds", 0, cwd=tmp_path)
    shutil.rmtree(tmp_path / "env")


@pytest.mark.parametrize("kind", ["torch", "onnx"])
def test_the_add_on_game_of_the_docs_runs(arcade, shared, tmp_path, monkeypatch, kind):
    page = (CHECKOUT / "docs/adding-a-game.md").read_text(encoding="utf-8")
    code, project = (re.search(rf"```{language}\n(.*?)```", page, re.S)[1] for language in ("python", "toml"))
    if kind == "onnx":
        import torch

        from arcade.train.export import export_onnx

        exec(code, example := {})
        export_onnx(example["edge_finder"](), (torch.rand(2, 3, 240, 320),), tmp_path / "edges.onnx", ["in"], ["out"])
        opening = re.search(r"`(runtime\.open.*?)`", page)[1]
        code = code.replace("runtime.torch(edge_finder())", opening).replace("import torch", "from pathlib import Path")
    (tmp_path / "add-on").mkdir()
    (tmp_path / "add-on/neon.py").write_text(code)
    (tmp_path / "add-on/pyproject.toml").write_text(project)
    run(sys.executable, "-m", "pip", "install", "--target", tmp_path / "site", tmp_path / "add-on")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "site"))

    assert "Your outline in neon." in arcade("list").stdout
    clip = shared / "data/people/clips/tfjs_squats.mp4"
    arcade("play", "neon", "--camera", clip, "--headless", "--seconds", 2, "--screenshot", "neon.png")
    assert (np.asarray(Image.open(tmp_path / "neon.png"))[110:430, 500:930, 0] > 150).mean() > 0.01
