"""Reads cat photos: the prepared Oxford-IIIT archives, or any folder of one's own."""

import zipfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from arcade.errors import ArcadeError
from arcade.perception.cats.layout import SIDE_PX
from arcade.perception.pictures import Pixels, is_picture, open_picture, read_picture
from arcade.train.cats.snapshots import body_crop, face_crop, is_cut_out
from arcade.train.progress import progress_bar

MIN_FACES = 3
MAX_PHOTOS = 5000
LARGEST_PX = 1280


@dataclass(frozen=True)
class Cutout:
    picture: Pixels  # (256, 256, 3) RGB.
    mask: Pixels  # (256, 256); 255 is cat.


@dataclass(frozen=True)
class Photos:
    """Two crops of each photo, by its name. Either may be missing."""

    faces: dict[str, Cutout]
    bodies: dict[str, Cutout]


def read_archive(path: Path) -> dict[str, Cutout]:
    """A zip of NAME.jpg and NAME.mask.png, each 256 by 256."""
    try:
        with zipfile.ZipFile(path) as archive:

            def member(name: str) -> Pixels:
                picture = read_picture(archive.open(name), name=f"{name} in {path}")
                if picture.shape[:2] != (SIDE_PX, SIDE_PX):
                    raise ArcadeError(
                        f"{name} in {path} is not {SIDE_PX} by {SIDE_PX}. Give a folder of photos instead."
                    )
                return picture

            names = sorted(name.removesuffix(".jpg") for name in archive.namelist() if name.endswith(".jpg"))
            return {name: Cutout(member(f"{name}.jpg"), member(f"{name}.mask.png")[..., 0].copy()) for name in names}
    except (zipfile.BadZipFile, KeyError) as error:
        raise ArcadeError(f"{path} is not a zip of cats with their masks: {error}.") from error


def _cutout(crop: Pixels) -> Cutout:
    return Cutout(crop[..., :3].copy(), crop[..., 3].copy())


def _read_folder(folder: Path) -> Photos:
    files = sorted(file for file in folder.rglob("*") if is_picture(file))
    if len(files) > MAX_PHOTOS:
        raise ArcadeError(f"{folder} has more than {MAX_PHOTOS:,} pictures. Give a folder with your best ones.")
    photos = Photos({}, {})
    with progress_bar("faces", len(files)) as bar:
        for file in files:
            name = file.relative_to(folder).as_posix()
            try:
                photo = np.asarray(open_picture(file, LARGEST_PX))
            except ArcadeError as error:
                bar.print(f"Skipped: {error}")
            else:
                if (face := face_crop(photo)) is None:
                    bar.print(f"Skipped: no cat faces the camera in {file}.")
                else:
                    photos.faces[name] = _cutout(face)
                    if is_cut_out(photo):
                        photos.bodies[name] = _cutout(body_crop(photo))
            bar.advance()
    return photos


def read_photos(folder: Path) -> Photos:
    if not folder.is_dir():
        raise ArcadeError(f"{folder} is not a folder. Give a folder of cat photos.")
    faces, bodies = folder / "faces-train.zip", folder / "bodies-train.zip"
    if faces.exists():
        photos = Photos(read_archive(faces), read_archive(bodies) if bodies.exists() else {})
    else:
        photos = _read_folder(folder)
    if len(photos.faces) < MIN_FACES:
        raise ArcadeError(
            f"{folder} has {len(photos.faces)} usable photos. Give at least {MIN_FACES} of a cat that faces the camera."
        )
    return photos
