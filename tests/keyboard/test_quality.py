"""The targets in docs/keyboard.md."""

import io
import zipfile
from collections import Counter

import numpy as np
import pytest

from arcade.perception.pictures import read_picture
from arcade.perception.teach.learner import learn
from arcade.perception.teach.profile import PICTURE_SIDE, Profile, to_jpeg
from arcade.perception.teach.senses import Look
from arcade.perception.teach.types import Sense


def decode(data):
    return read_picture(io.BytesIO(data), PICTURE_SIDE)


def teach(name, rows, senses):
    profile = Profile.create(name)
    for row in rows:
        profile.add({row["label"]: [to_jpeg(decode(row["data"]))]})
    return learn(profile, senses)


def ask(lesson, data, senses):
    return lesson.classifier(senses([Look(decode(data), frozenset(lesson.classifier.senses))])[0].vectors).label


def photos(path, under="", step=1):
    with zipfile.ZipFile(path) as archive:
        names = sorted(name for name in archive.namelist() if name.startswith(under) and name.endswith(".jpg"))
        return [archive.read(name) for name in names[::step]]


@pytest.fixture(scope="module")
def unrelated(shared):
    objects = shared / "data/objects"
    cats = photos(shared / "data/cats/faces-test.zip", step=4)
    return [*photos(objects / "coco.zip", step=3), *photos(objects / "trashnet.zip", step=8), *cats]


def test_head_poses_are_known_in_another_series_and_other_things_are_not(heads, senses, unrelated):
    right = Counter()
    for subject in sorted({row["subject"] for row in heads}):
        own = [row for row in heads if row["subject"] == subject]
        lesson = teach(subject, [row for row in own if row["series"] == "1"], senses)
        assert Sense.head in lesson.classifier.senses
        right.update(ask(lesson, row["data"], senses) == row["label"] for row in own if row["series"] == "2")
    assert right[True] / right.total() >= 0.93
    assert sum(ask(lesson, data, senses) is None for data in unrelated) / len(unrelated) >= 0.9


def test_hand_signs_are_known_under_other_lights(hands, senses):
    own = [row for row in hands if row["subject"] == "1"]
    lesson = teach("hands", [row for row in own if row["lighting"] == "top"], senses)
    asked = [row for row in own if row["lighting"] != "top"][::2]
    assert lesson.classifier.senses == (Sense.hand,) and not lesson.warnings
    assert sum(ask(lesson, row["data"], senses) == row["label"] for row in asked) / len(asked) >= 0.95


def test_things_are_taught_by_image_and_rubbish_is_no_cat(shared, senses):
    path = shared / "data/cats/faces-train.zip"
    breeds = {breed: photos(path, breed)[:20] for breed in ("Bombay", "Siamese")}
    lesson = teach("cats", [{"label": b, "data": data} for b in breeds for data in breeds[b][:12]], senses)
    assert lesson.classifier.senses == (Sense.image,)
    assert sum(ask(lesson, data, senses) == breed for breed in breeds for data in breeds[breed][12:]) >= 14
    rubbish = photos(shared / "data/objects/trashnet.zip", step=8)
    assert sum(ask(lesson, data, senses) is None for data in rubbish) / len(rubbish) >= 0.9


def test_pictures_of_any_shape_can_be_taught(senses):
    profile, shapes = Profile.create("odd"), {"wide": (2, 3000, 3), "tall": (3000, 2, 3), "dot": (1, 1, 3)}
    profile.add({name: [to_jpeg(np.full(shapes[name], 120 * n, np.uint8))] for n, name in enumerate(shapes)})
    lesson = learn(profile, senses)
    assert [ask(lesson, jpeg, senses) for jpeg in profile.jpegs([1, 2, 3])] == list(shapes)


def test_two_classes_of_one_pose_are_said_to_look_alike(heads, senses):
    own = [row for row in heads if row["subject"] == "10" and row["series"] == "1" and row["label"] in ("left", "up")]
    twins = [row | {"label": "west"} for row in own if row["label"] == "left"]
    assert teach("twins", own + twins, senses).alike == [("left", "west")]
