"""From photos to a generator that the arcade can run."""

import hashlib
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from arcade import storage
from arcade.inference.runtime import Runtime
from arcade.perception.cats.painter import LAYOUT, CatPainter, Sketch
from arcade.perception.cats.starters import starters
from arcade.perception.pictures import Pixels
from arcade.train.cats.coats import gather_coats
from arcade.train.cats.export import export_generator, export_reader
from arcade.train.cats.gan import train_generator
from arcade.train.cats.landmarks import Survey, survey
from arcade.train.cats.photos import Photos, read_photos
from arcade.train.cats.reader import train_reader
from arcade.ui.pad_ink import page_of


def sample_sheet(model: Path | None, rows: int = 3) -> Pixels:
    """The starter sketches, and under them rows of their cats, which take the coats in turn."""
    painter = CatPainter(Runtime(), model)
    pages = [page_of(drawing) for drawing in starters().values()]
    cats = painter([Sketch(page, index % len(painter.coats)) for index, page in enumerate(pages * rows)])
    pictures = [np.dstack([255 - page] * 3) for page in pages] + cats
    return np.vstack([np.hstack(pictures[start : start + len(pages)]) for start in range(0, len(pictures), len(pages))])


def fingerprint(photos: Photos) -> str:
    digest = hashlib.sha256()
    for face in photos.faces.values():
        digest.update(face.picture.tobytes())
    return digest.hexdigest()[:12]


def kept_survey(photos: Photos, path: Path) -> Survey:
    """The landmarks take minutes to find, so a run that carries on reads them back."""
    if not path.exists():
        with storage.replacing(path) as scratch:
            np.savez(scratch, *survey([face.picture for face in photos.faces.values()]))
    with np.load(path) as stored:
        return Survey(*stored.values())


def train(source: Path, model: Path, steps: int, layout_steps: int, seed: int) -> None:
    """Writes `model`, with checkpoints and sample sheets in its folder."""
    cv2.setNumThreads(1)
    folder, photos = model.parent, read_photos(source)
    reader = train_reader(folder / "layout.pt", layout_steps, seed) if layout_steps else None
    photos_id = fingerprint(photos)
    coats = gather_coats(photos, kept_survey(photos, folder / f"landmarks-{photos_id}.npz"))
    print(f"{len(photos.faces)} faces gave the coats: {', '.join(coat.name for coat in coats)}.", file=sys.stderr)
    for done, generator in train_generator(folder / "generator.pt", coats, steps, {"seed": seed, "photos": photos_id}):
        if reader and done == steps:  # Not sooner, or a stopped run would find it in its way.
            export_reader(reader, folder / f"{LAYOUT}.onnx")
        with tempfile.TemporaryDirectory() as scratch:
            export_generator(generator, coats, latest := model if done == steps else Path(scratch, model.name))
            sheet = cv2.imencode(".jpg", sample_sheet(latest)[..., ::-1])[1]
        storage.write_bytes(folder / "samples" / f"{done:06}.jpg", sheet.tobytes())
