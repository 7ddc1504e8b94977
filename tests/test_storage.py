import json
import multiprocessing
import os
import random
import shutil
import time
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade import storage
from arcade.errors import ArcadeError, explained
from arcade.settings import CONTROLS, Settings

FIXTURES = Path(__file__).parent / "fixtures"
forking = pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")


def fork(work):
    process = multiprocessing.get_context("fork").Process(target=work)
    process.start()
    return process


def count_up(path, times):
    for _ in range(times):
        with storage.editing(path, 1) as data:
            data["count"] = data.get("count", 0) + 1
            data["copies"] = [data["count"]] * 5000


@forking
def test_killed_at_200_random_moments_a_file_is_always_whole(home):
    path, rng, seen = home / "file.json", random.Random(0), 1
    count_up(path, 1)
    for _ in range(200):
        saving = multiprocessing.get_context("fork").Event()
        process = fork(lambda: (count_up(path, 1), saving.set(), count_up(path, 10**6)))  # noqa: B023
        assert saving.wait(60)
        time.sleep(rng.uniform(0, 0.01))
        process.kill()
        process.join()
        data = storage.load_json(path, 1)
        assert data["copies"] == [data["count"]] * 5000
        assert data["count"] > seen
        seen = data["count"]


@forking
def test_two_arcades_keep_each_others_changes(home):
    for process in [fork(lambda: count_up(home / "file.json", 15)) for _ in range(2)]:
        process.join()
    assert storage.load_json(home / "file.json", 1)["count"] == 30


def test_a_failed_write_keeps_the_old_file_and_names_it(home):
    storage.write_bytes(home / "a.txt", b"old")
    with pytest.raises(OSError) as caught, storage.replacing(home / "a.txt") as scratch:
        scratch.write_bytes(b"half")
        raise OSError(28, "No space left on device")
    assert explained(caught.value) == f"{home / 'a.txt'}: No space left on device."
    assert [path.read_bytes() for path in home.iterdir()] == [b"old"]


def test_only_old_leftovers_of_a_kill_are_swept_away(home):
    home.mkdir()
    old, fresh, theirs = (
        home / name for name in (".partial-0123456789ab.db", ".partial-ba9876543210", ".partial-mine")
    )
    for path in (old, fresh, theirs):
        path.touch()
    for path in (old, theirs):
        os.utime(path, (0, 0))
    storage.write_bytes(home / "new", b"")
    assert set(home.iterdir()) == {fresh, theirs, home / "new"}


def test_names_made_in_the_same_second_differ():
    assert len({storage.fresh_path("pictures", "cat", ".png") for _ in range(20)}) == 20


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_first_settings_format_opens_whole_however_an_editor_saved_it(home, encoding):
    text = (FIXTURES / "settings-v1.json").read_text()
    storage.write_bytes(home / "settings.json", text.replace("\n", "\r\n").encode(encoding))
    assert {"version": 1, **vars(Settings.load())} == json.loads(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [('{"version": 2, "fps": 30}', "newer"), ('{"version": 1, "fps"', "damaged"), ("[]", "no format version")],
)
def test_unreadable_settings_are_refused_and_left_alone(home, text, cause):
    storage.write_bytes(home / "settings.json", text.encode())
    for attempt in (Settings.load, lambda: Settings().save("fps")):
        with pytest.raises(ArcadeError, match=cause):
            attempt()
    assert (home / "settings.json").read_text() == text


@pytest.mark.parametrize(("name", "value"), [("fps", 0), ("volume", "loud"), ("mirror", 1), ("keys", [{}, {}])])
def test_a_bad_setting_is_named(home, name, value):
    storage.save_json(home / "settings.json", 1, {name: value})
    with pytest.raises(ArcadeError, match=f"{name} cannot be"):
        Settings.load()


def test_saving_one_setting_keeps_the_rest(home):
    home.mkdir()
    shutil.copy(FIXTURES / "settings-v1.json", home / "settings.json")
    Settings(volume=0.9).save("volume")
    assert (Settings.load().volume, Settings.load().fps) == (0.9, 120)


@given(st.lists(st.tuples(st.integers(0, 1), st.sampled_from(CONTROLS), st.sampled_from(["a", "k", "space", "z"]))))
def test_no_key_ever_does_two_things(changes):
    settings = Settings()
    for player, control, place in changes:
        settings.bind(player, control, place)
        assert settings.keys[player][control] == place
    assert len({place for keys in settings.keys for place in keys.values()}) == 2 * len(CONTROLS)
