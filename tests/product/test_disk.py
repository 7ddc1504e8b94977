"""Random input in every game, on a real file system that takes no more."""

import subprocess
import sys

import monkey
import pytest

from arcade.shell import catalog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs namespaces")


@pytest.mark.parametrize(
    ("mount", "cause"),
    [("size=4k && head -c 4096 /dev/zero >$ARCADE_HOME/all", "No space left"), ("ro", "Read-only file system")],
    ids=["full", "read-only"],
)
def test_every_game_says_what_is_wrong_and_plays_on(home, monkeypatch, mount, cause):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    home.mkdir()
    script = f'mount -t tmpfs none "$ARCADE_HOME" -o {mount} && exec "$@"'
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script, "sh", sys.executable, monkey.__file__]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600)
    assert (done.returncode, done.stderr) == (0, "")
    told = {line.split()[0] for line in done.stdout.splitlines() if cause in line}
    assert told == {entry.id for entry in catalog.BUILT_IN}, done.stdout
