import io
import zipfile

import numpy as np
import pytest
from PIL import Image

from arcade.games.lens import samples
from arcade.inference.runtime import Runtime
from arcade.perception.lens.sight import Looker, Sight, Thing
from arcade.perception.pictures import read_picture


@pytest.fixture(scope="session")
def looker():
    return Looker(Runtime())


@pytest.fixture(scope="session")
def pictures(shared):
    """`pictures("coco", step)` gives every so many pictures of a set, by name."""

    def read(name, step=1, start=0):
        with zipfile.ZipFile(shared / f"data/objects/{name}.zip") as archive:
            names = sorted(each for each in archive.namelist() if each.endswith(".jpg"))[start::step]
            return {each: read_picture(io.BytesIO(archive.read(each))) for each in names}

    return read


@pytest.fixture
def photos(tmp_path):
    """A folder with bottle.png and clock.png."""
    (folder := tmp_path / "mes photos é").mkdir()
    for paint in (samples.bottle, samples.clock):
        Image.fromarray(paint()).save(folder / f"{paint.__name__}.png")
    return folder


@pytest.fixture(scope="session")
def sight():
    """A made-up sight from MobileNet's scores, and boxes as (label, box) or (label, box, score)."""

    def make(scores=None, *boxes):
        scores = scores or {"velvet": 0.1}
        rows = [(*row, 0.99)[:3] for row in boxes]
        things = [Thing(label, score, box, score >= 0.9, {}) for label, box, score in rows]
        labels = sorted(scores.items(), key=lambda pair: -pair[1])
        return Sight((640, 480), labels, scores, np.eye(1, 1280, dtype=np.float32)[0], things)

    return make
