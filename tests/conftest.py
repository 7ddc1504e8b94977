import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "offscreen")
os.environ.setdefault("SDL_AUDIODRIVER", "dummy")

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=40)
settings.load_profile("seeded")

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    """The folder of public data sets beside the checkout. Without it a test skips, or fails in CI."""
    if not SHARED.is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("the data sets in ../shared are absent")
    return SHARED


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """A fresh ARCADE_HOME for each test."""
    monkeypatch.setenv("ARCADE_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def arcade(tmp_path):
    """Run the real command in a scratch folder. `ok=False` expects a short error with no traceback."""

    def run(*args, ok=True):
        command = [sys.executable, "-m", "arcade", *map(str, args)]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", cwd=tmp_path, timeout=900, check=False)
        assert (done.returncode == 0) == ok, done.stderr
        assert "Traceback" not in done.stderr, done.stderr
        return done

    return run
