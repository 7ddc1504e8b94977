"""The cache, with a package index that is a local folder."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import suppress

import psutil
import pytest
from filelock import FileLock

from arcade.cli.models import announce
from arcade.errors import ArcadeError
from arcade.inference import manifest, store

NAME = "palm_detector"  # The quickest to convert.


@pytest.fixture(scope="module")
def sound():
    """The real source and its conversion, from the usual cache."""
    return store.original(NAME), store.path(NAME)


@pytest.fixture
def cache(sound, tmp_path, monkeypatch):
    """An empty cache folder, and an empty index."""
    (tmp_path / "index").mkdir()
    monkeypatch.setenv("ARCADE_MODELS", str(tmp_path / "mödels cache"))
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    settings = {"PIP_CONFIG_FILE": os.devnull, "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": (tmp_path / "index").as_uri()}
    for name, value in (settings | {"HF_HUB_OFFLINE": "1"}).items():
        monkeypatch.setenv(name, value)
    return tmp_path / "mödels cache"


@pytest.fixture
def filled(cache, sound):
    cache.mkdir()
    return [shutil.copy(path, cache / path.name) for path in sound]


def publish(cache, content):
    with zipfile.ZipFile(cache.parent / "index" / "mediapipe-0.10.21-py3-none-any.whl", "w") as wheel:
        wheel.writestr(manifest.entry(NAME).sources[0].path, content)
        info = "mediapipe-0.10.21.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: mediapipe\nVersion: 0.10.21\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")


def test_an_interrupted_download_and_a_damaged_source_mend_themselves(cache, sound, filled):
    source, network = filled
    source.write_bytes(source.read_bytes()[:1000])
    network.unlink()
    (cache / ".partial-abc").mkdir()
    (cache / ".partial-abc" / "half.whl").write_bytes(b"PK")
    publish(cache, sound[0].read_bytes())
    told = []
    assert store.path(NAME, lambda text, _: told.append(text)).read_bytes() == sound[1].read_bytes()
    assert told[0].startswith("Downloading mediapipe==0.10.21")
    assert told[-1].startswith("Converting")
    assert not list(cache.glob(".partial-*"))


def test_a_flipped_bit_is_noticed_and_mended_with_no_network(sound, filled):
    damaged = bytearray(filled[1].read_bytes())
    damaged[len(damaged) // 2] ^= 1
    filled[1].write_bytes(damaged)
    assert store.find(NAME) is None
    assert store.path(NAME).read_bytes() == sound[1].read_bytes()


def test_a_full_cache_is_only_read(cache, filled, monkeypatch):
    monkeypatch.setattr(subprocess, "Popen", None)
    assert [store.original(NAME), store.path(NAME)] == filled
    assert sorted(cache.iterdir()) == sorted(filled)


def test_two_arcades_fill_one_cache_together(cache, sound, filled):
    filled[1].unlink()
    command = [sys.executable, "-m", "arcade", "models", "fetch", NAME]
    children = [subprocess.Popen(command, stderr=subprocess.PIPE, text=True) for _ in range(2)]
    said = [child.communicate()[1] for child in children]
    assert [child.returncode for child in children] == [0, 0]
    assert "".join(said).count("Converting") == 1
    assert store.find(NAME).read_bytes() == sound[1].read_bytes()


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_an_arcade_that_ends_while_fetching_leaves_no_process_to_hold_the_cache(cache, filled, how):
    filled[1].unlink()
    command = [sys.executable, "-m", "arcade", "models", "fetch", NAME]
    with FileLock(cache / ".lock"), psutil.Popen(command, stderr=subprocess.PIPE, text=True) as waiting:
        assert waiting.stderr.readline().startswith("Waiting for another download")
        (child,) = waiting.children()
        waiting.send_signal(how)
        assert "Traceback" not in waiting.stderr.read()
        with suppress(psutil.NoSuchProcess):
            while child.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.01)


def test_each_step_is_announced_once(capsys):
    for text, fraction in [("Downloading", 0.0), ("Downloading", 0.0), ("Downloading", 0.5), ("Converting", None)]:
        announce(text, fraction)
    assert capsys.readouterr().err == "Downloading\nConverting\n"


def test_a_file_with_the_wrong_checksum_is_refused(cache):
    publish(cache, b"something else")
    with pytest.raises(ArcadeError, match="wrong checksum"):
        store.path(NAME)
    assert not list(cache.glob("*.tflite"))


@pytest.mark.parametrize("name", [NAME, "mobilenet"])
def test_with_no_network_the_message_says_how_to_use_a_folder(cache, name):
    with pytest.raises(ArcadeError, match=r"(?s)Cannot download.*arcade models fetch.*ARCADE_MODELS"):
        store.path(name)


def test_a_cache_that_cannot_be_written_is_named(cache):
    cache.write_text("a file in the way")
    with pytest.raises(ArcadeError, match=r"mödels cache.*cannot be written"):
        store.path(NAME)


def test_the_commands_list_and_fetch(arcade, filled):
    listed = {row["name"]: row for row in map(json.loads, arcade("models", "list", "--json").stdout.splitlines())}
    assert (listed[NAME]["ready"], listed["mobilenet"]["ready"]) == (True, False)
    assert all(row["ready"] for row in listed.values() if row["shipped"])
    assert json.loads(arcade("models", "fetch", NAME, "--json").stdout) == {"name": NAME, "path": str(filled[1])}
    assert "no network named 'nonsense'" in arcade("models", "fetch", "nonsense", ok=False).stderr
