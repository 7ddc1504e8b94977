"""Profiles on disk, and examples in and out of folders and archives."""

import io
import json
import re
import shutil
import sqlite3
import subprocess
import sys
import time
import unicodedata
import zipfile
from contextlib import closing, suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.errors import ArcadeError
from arcade.perception.teach import archives
from arcade.perception.teach.archives import export_profile, import_examples
from arcade.perception.teach.learner import learn
from arcade.perception.teach.profile import (
    Profile,
    delete_profile,
    folder,
    profile_names,
    profile_path,
    stored_profiles,
    to_jpeg,
)
from arcade.perception.teach.senses import Reading
from arcade.perception.teach.types import Method, Press, Sense

FIXTURES = Path(__file__).parents[1] / "fixtures"
PIXELS = np.zeros((16, 16, 3), np.uint8)
PIXELS[:, :8] = 255
JPEG = to_jpeg(PIXELS)
STRAYS = {".DS_Store": b"x", "__MACOSX/cat/._1.jpg": b"x", "cat/Thumbs.db": b"x", "cat/._2.jpg": b"x"}
STRAYS |= {".git/x.jpg": JPEG, "cat/manifest.json": "[1]", "cat/profile.json": "{"}
INDEX = {"version": 1, "settings": {}, "classes": [{"name": "a", "folder": "a", "threshold": 7}]}
AWKWARD = ["CON", "nul.txt", "dot.", "cat", "Cat", "a/b", "a\\b", "..", "=1+1", 'c:*?"<>|', "é", "한", "नमस्ते", "🙂"]
TEACHER = """
import sys, time
from arcade.perception.teach.profile import Profile
profile = Profile.open("me")
print(flush=True)
while True:
    profile.add({"a": [b"x" * 50_000], "b": [b"y" * 50_000]})
    time.sleep(0.001)
"""


def zipped(path, files):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return path


def counts(profile):
    return {gesture.name: gesture.count for gesture in profile.gestures()}


def imported(*paths):
    profile = Profile.create("new")
    assert import_examples(profile, paths) == []
    return profile


@pytest.mark.parametrize("wrapper", ["", "My pets/"])
@pytest.mark.parametrize("packed", [False, True])
def test_class_folders_as_people_have_them(tmp_path, packed, wrapper):
    files = {"cat/1.JPG": JPEG, "cat/more/2.jpeg": JPEG, "犬 dog/1.jpg": JPEG, "cafe\u0301/1.jpg": JPEG, **STRAYS}
    source = zipped(tmp_path / "pets.zip", {wrapper + name: data for name, data in files.items()})
    if not packed:
        shutil.unpack_archive(source, source := tmp_path / "pets")
    profile = imported(source)
    assert counts(profile) == {"café": 1, "cat": 2, "犬 dog": 1} and not profile.settings.mirrored


def test_a_teachable_machine_project_is_mirrored_and_other_pictures_are_turned_to_match(tmp_path):
    files = {"Class 1-!-0.jpg": JPEG, "Class 1-!-1.jpg": JPEG, "yes/no-!-0.jpg": JPEG}
    project = zipped(tmp_path / "project.tm", files | {"manifest.json": '{"type": "image"}'})
    samples = zipped(tmp_path / "wave-samples (1).zip", {"0.jpg": JPEG})
    profile = imported(project, samples, zipped(tmp_path / "plain.zip", {"own/0.jpg": JPEG}))
    assert counts(profile) == {"Class 1": 2, "yes/no": 1, "wave": 1, "own": 1} and profile.settings.mirrored
    ids = profile.example_ids()
    assert [picture[8, 2, 0] > 128 for picture in profile.pictures(ids["wave"] + ids["own"])] == [True, False]


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"model.json": "{}", "weights.bin": "x"}, "exported model"),
        ({"keras_model.h5": "x", "labels.txt": "x"}, "exported model"),
        ({"manifest.json": '{"type": "audio"}'}, "audio project"),
        ({"manifest.json": "{", "a-!-0.jpg": JPEG}, "damaged"),
        ({"notes.txt": "x"}, "no pictures"),
        ({"a/1.jpg": JPEG, "b/1.jpg": "not a picture"}, "No picture of 'b'"),
        ({"a/1.jpg": JPEG, "profile.json": '{"version": 2}'}, "newer"),
        ({"a/1.jpg": JPEG, "profile.json": json.dumps(INDEX)}, "threshold"),
        ({f"{number}/1.jpg": JPEG for number in range(201)}, "200 classes"),
    ],
)
def test_an_unusable_archive_is_explained_and_adds_nothing(tmp_path, files, words):
    profile = Profile.create("me")
    with pytest.raises(ArcadeError, match=words):
        import_examples(profile, [zipped(tmp_path / "in.zip", files)])
    assert counts(profile) == {}


def test_a_bad_picture_and_one_with_no_class_are_left_out_and_named(tmp_path):
    profile, files = Profile.create("me"), {"a/1.jpg": JPEG, "a/2.jpg": JPEG[:30], "loose.jpg": JPEG}
    loose, bad = import_examples(profile, [zipped(tmp_path / "in.zip", files)])
    assert "loose.jpg" in loose and "a/2.jpg" in bad and counts(profile) == {"a": 1}


def test_sample_zips_that_safari_has_unpacked(tmp_path):
    profile = imported(zipped(tmp_path / "in.zip", {"wave-samples/0.jpg": JPEG, "wave-samples-2/0.jpg": JPEG}))
    assert counts(profile) == {"wave": 2} and profile.settings.mirrored


@pytest.mark.parametrize(("name", "encoding"), [("que\u0301?", "utf-8"), ("qué?", "cp437")])
def test_names_in_a_zip_from_macos_or_windows(tmp_path, name, encoding):
    stand_in = "#" * len(name.encode(encoding))
    data = zipped(io.BytesIO(), {f"{stand_in}/1.jpg": JPEG}).getvalue()
    (tmp_path / "in.zip").write_bytes(data.replace(stand_in.encode(), name.encode(encoding)))
    assert counts(imported(tmp_path / "in.zip")) == {"qué?": 1}


def test_an_import_keeps_the_settings_of_an_empty_profile(tmp_path):
    profile = Profile.create("me")
    profile.configure(method=Method.pointer, start="type")
    import_examples(profile, [zipped(tmp_path / "a-samples.zip", {"0.jpg": JPEG})])
    settings = Profile.open("me").settings
    assert (settings.method, settings.start, settings.mirrored) == (Method.pointer, "type", True)


def test_awkward_class_names_come_back_from_an_export_that_any_system_can_unpack(tmp_path):
    profile = Profile.create("me")
    profile.add({name: [JPEG] for name in AWKWARD})
    export_profile(profile, tmp_path / "out.zip")
    with zipfile.ZipFile(tmp_path / "out.zip") as archive:
        files = {unicodedata.normalize("NFD", f"out/{name}"): archive.read(name) for name in archive.namelist()}
        assert all(re.fullmatch(r"\d+(-\w+)*/0\.jpg|profile\.json", name) for name in archive.namelist())
    assert list(counts(imported(zipped(tmp_path / "mac.zip", files))).items()) == [(name, 1) for name in AWKWARD]


def test_awkward_profile_names_in_an_awkward_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("ARCADE_HOME", str(tmp_path / "100% Zoë's? #1"))
    names = [name for name in AWKWARD if name != "Cat"]
    assert all(re.fullmatch(r"[a-z0-9-]+-\w{10}\.sqlite", Profile.create(name).path.name) for name in names)
    assert sorted(profile_names()) == sorted(names)
    assert [Profile.open(name).name for name in ("CAT", "e\u0301")] == ["cat", "é"]


@pytest.mark.parametrize("limit", ["MAX_MEMBER_MB", "MAX_ARCHIVE_MB", "MAX_PICTURES"])
def test_an_oversized_archive_is_refused(tmp_path, monkeypatch, limit):
    monkeypatch.setattr(archives, limit, 1)
    with pytest.raises(ArcadeError, match=r"too large|more than"):
        imported(zipped(tmp_path / "in.zip", {"a/1.jpg": JPEG, "a/2.jpg": bytes(2_000_000)}))


def test_names_in_an_archive_are_never_paths(tmp_path):
    source = zipped(tmp_path / "in.zip", {"../../up/1.jpg": JPEG, "back\\1.jpg": JPEG})
    profile = imported(source)
    assert counts(profile) == {"back": 1, "up": 1}
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == {source, profile.path}


def test_a_damaged_zip_is_an_error_or_imports(tmp_path):
    whole = zipped(io.BytesIO(), {"a/1.jpg": JPEG, "b/1.jpg": JPEG}).getvalue()
    profile = Profile.create("me")

    @given(st.integers(0, len(whole) - 1), st.binary(max_size=4))
    def check(at, patch):
        (tmp_path / "in.zip").write_bytes(whole[:at] + patch + whole[at + 4 :])
        before = sum(counts(profile).values())
        with suppress(ArcadeError):
            import_examples(profile, [tmp_path / "in.zip"])
        assert 0 <= sum(counts(profile).values()) - before <= 2

    check()


@given(st.text(min_size=1, max_size=40))
def test_any_profile_name_stays_in_the_folder(name):
    with suppress(ArcadeError):
        assert profile_path(name).parent == folder() and profile_path(name).name.isascii()


def is_the_sample(profile):
    gesture, settings = profile.gestures()[0], profile.settings
    assert counts(profile) == {"左": 1, "neutral": 1}
    assert (gesture.keys, gesture.press, gesture.threshold) == ("ctrl+z", Press.repeat, 0.8)
    assert (settings.method, settings.sense) == (Method.scanning, Sense.hand)
    return [round(picture.mean()) for picture in profile.pictures([1, 2])] == [40, 200]


def test_the_first_formats_open_and_an_export_comes_back(tmp_path):
    stored = Profile(Path(shutil.copy(FIXTURES / "profile-v1.sqlite", tmp_path)))
    assert stored.name == "Zoë" and is_the_sample(stored)
    assert stored.vectors()[1][Sense.hand][41] == 41 and stored.vectors()[2][Sense.hand] is None
    export_profile(stored, tmp_path / "out.zip")
    for export in (FIXTURES / "profile-export-v1.zip", tmp_path / "out.zip"):
        assert is_the_sample(imported(export))
        delete_profile("new")


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        ("PRAGMA user_version = 2", "newer"),
        ("UPDATE profile SET settings = '{'", "move the file away"),
        ("UPDATE classes SET options = '7'", "move the file away"),
        ("DROP TABLE classes", "move the file away"),
    ],
)
def test_a_newer_or_damaged_profile_is_reported_and_left_untouched(harm, words):
    profile, faults = Profile.create("me"), []
    profile.add({"a": [JPEG]})
    with closing(sqlite3.connect(profile.path)) as db, db:
        db.execute(harm)
    data = profile.path.read_bytes()
    assert stored_profiles(faults.append) == [] and words in faults[0]
    with pytest.raises(ArcadeError, match=words):
        profile.configure(prediction=False) if "settings" in harm else profile.change(1, keys="a")
    assert profile.path.read_bytes() == data


def test_a_copy_under_another_file_name_is_no_second_profile():
    path, faults = Profile.create("me").path, []
    path.rename(path.with_name("backup.sqlite"))
    assert stored_profiles(faults.append) == [] and path.name in faults[0]


def test_two_arcades_keep_each_others_changes():
    one, other = Profile.create("me"), Profile.open("me")
    one.add({"a": [JPEG]})
    one.configure(mirrored=True)
    other.configure(method=Method.scanning)
    one.rename(1, "b")
    one.change(1, keys="x")
    other.change(1, threshold=0.9)
    [gesture], settings = one.gestures(), Profile.open("me").settings
    assert (gesture.name, gesture.keys, gesture.threshold) == ("b", "x", 0.9)
    assert (settings.mirrored, settings.method) == (True, Method.scanning)


def test_a_long_import_does_not_hold_up_another_arcade():
    one, other = Profile.create("me"), Profile.open("me")

    def slowly():
        yield from [bytes(100_000)] * 50  # More than SQLite's cache holds.
        other.add({"a": [JPEG]})
        assert counts(other) == {"a": 1}

    one.add({"a": slowly()})
    assert counts(other) == {"a": 51}


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
def test_a_full_disk_is_explained_loses_nothing_and_stops_no_learning():
    import resource

    profile = Profile.create("me")
    profile.add({"a": [JPEG]})
    before, limits = profile.path.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        for change in (lambda: profile.add({"b": [JPEG]}), lambda: Profile.create("other")):
            with pytest.raises(ArcadeError, match="room"):
                change()
        lesson = learn(profile, lambda looks: [Reading(dict.fromkeys(Sense, np.ones(3, np.float32))) for _ in looks])
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert lesson.classifier.names == ("a",)
    assert [path.read_bytes() for path in folder().iterdir()] == [before]


def test_a_deleted_example_leaves_no_trace():
    profile = Profile.create("me")
    profile.add({"a": [JPEG]})
    assert JPEG in profile.path.read_bytes()
    profile.remove_class(profile.gestures()[0].id)
    assert JPEG[-40:] not in profile.path.read_bytes()


def test_two_arcades_that_are_killed_while_teaching_leave_whole_changes():
    profile = Profile.create("me")
    children = [subprocess.Popen([sys.executable, "-c", TEACHER], stdout=subprocess.PIPE) for _ in range(2)]
    for child in children:
        child.stdout.readline()
    while counts(profile).get("a", 0) < 20:
        time.sleep(0.01)
    for child in children:
        child.kill()
        child.communicate()
    assert counts(profile)["a"] == counts(profile)["b"] >= 20


def test_the_commands_learn_ask_and_replace_nothing_unasked(arcade, heads, tmp_path):
    own = [row for row in heads if row["subject"] == "10" and row["label"] in ("left", "right")]
    zipped(tmp_path / "in.zip", {row["file"]: row["data"] for row in own if row["series"] == "1"})
    asked = next(row for row in own if row["series"] == "2")
    (tmp_path / "ask.jpg").write_bytes(asked["data"])
    (tmp_path / "other.jpg").write_bytes(JPEG)

    learned = json.loads(arcade("teach", "learn", "Zoë", "in.zip", "--json").stdout)
    assert (learned["senses"], learned["classes"]) == (["head"], {"left": 5, "right": 5})
    before = profile_path("Zoë").read_bytes()
    assert "--force" in arcade("teach", "learn", "zoë", "in.zip", ok=False).stderr
    assert "No hand" in arcade("teach", "learn", "Zoë", "in.zip", "--force", "--sense", "hand", ok=False).stderr
    assert profile_path("Zoë").read_bytes() == before
    assert "were added" in arcade("teach", "learn", "Zoë", "in.zip", "--add", "--sense", "hand", ok=False).stderr
    assert Profile.open("Zoë").settings.sense is None

    done = arcade("teach", "ask", "Zoë", "ask.jpg", "missing.jpg", "other.jpg", "--json", ok=False)
    answers = [(each["file"], each["label"]) for each in map(json.loads, done.stdout.splitlines())]
    assert answers == [("ask.jpg", asked["label"]), ("other.jpg", None)] and "missing.jpg" in done.stderr

    assert "--force" in arcade("teach", "export", "Zoë", "in.zip", ok=False).stderr
    assert "Zoë: left (10), right (10)" in arcade("teach", "list").stdout
    arcade("teach", "delete", "Zoë")
    assert not list(folder().iterdir())
