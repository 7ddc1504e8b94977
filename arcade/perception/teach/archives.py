"""Examples in from class folders, Teachable Machine projects and zips, and a whole profile out as a zip.

Nothing is ever unpacked: members are read into memory one at a time, and their names only name classes.
"""

import io
import json
import lzma
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import asdict, dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import Any

from arcade import storage
from arcade.errors import ArcadeError, explained
from arcade.perception.pictures import is_picture, read_picture
from arcade.perception.teach.pool import in_parallel
from arcade.perception.teach.profile import PICTURE_SIDE, VERSION, Profile, to_jpeg
from arcade.perception.teach.types import clean_name, gesture_from, settings_from

MAX_PICTURES = 20_000
MAX_MEMBER_MB = 100
MAX_ARCHIVE_MB = 2_000

_INDEX = "profile.json"
_TM_SEPARATOR = "-!-"
_EXPORTED_MODELS = {"model.json", "keras_model.h5", "saved_model.pb", "model.tflite", "model_unquant.tflite"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, UnicodeDecodeError)
_UTF8_FLAG = 0x800


@dataclass(frozen=True)
class _Picture:
    label: str
    name: str  # For messages.
    read: Callable[[], bytes]


@dataclass
class _Source:
    pictures: list[_Picture]
    mirrored: bool = False
    settings: dict[str, Any] = field(default_factory=dict)
    classes: dict[str, dict[str, Any]] = field(default_factory=dict)  # The options of each, from an exported profile.


def import_examples(
    profile: Profile,
    paths: Sequence[Path],
    mirrored: bool | None = None,
    on_picture: Callable[[], object] = lambda: None,
) -> list[str]:
    """Add every source's pictures, or none. Returns why each unreadable picture was left out.

    `mirrored` says whether the pictures are mirror images. By default only Teachable Machine's are.
    """
    with ExitStack() as opened:
        sources = [_folder(path) if path.is_dir() else _archive(path, opened) for path in paths]
        if sum(len(source.pictures) for source in sources) > MAX_PICTURES:
            raise ArcadeError(f"There are more than {MAX_PICTURES:,} pictures. A few hundred a class are plenty.")
        known = {gesture.name for gesture in profile.gestures()}
        settings = profile.settings
        if not known:
            first = sources[0]
            settings = settings_from(first.settings | {"mirrored": first.mirrored if mirrored is None else mirrored})
        options = {name: each for source in sources for name, each in source.classes.items() if name not in known}
        groups: dict[str, list[tuple[_Picture, bool]]] = {name: [] for name in options}
        for source in sources:
            flip = settings.mirrored != (source.mirrored if mirrored is None else mirrored)
            for picture in source.pictures:
                groups.setdefault(clean_name(picture.label), []).append((picture, flip))
        skipped: list[str] = []
        profile.add({name: _jpegs(name, group, skipped, on_picture) for name, group in groups.items()})
    profile.configure(**asdict(settings))
    for gesture in profile.gestures():
        if gesture.name in options:
            profile.change(gesture_from(gesture, options[gesture.name]))
    return skipped


def export_profile(profile: Profile, path: Path) -> None:
    """A zip with a folder of JPEGs for each class, and profile.json with the classes' true names and the settings."""
    ids, classes = profile.example_ids(), []
    with storage.replacing(path) as scratch, zipfile.ZipFile(scratch, "w") as archive:
        for number, gesture in enumerate(profile.gestures(), 1):
            folder = "-".join([str(number), *re.findall(r"\w+", gesture.name)])
            classes.append({"name": gesture.name, "folder": folder, **gesture.options})
            for count, id in enumerate(ids.get(gesture.name, ())):
                archive.writestr(f"{folder}/{count}.jpg", profile.jpegs([id])[0])
        index = {"version": VERSION, "settings": asdict(profile.settings), "classes": classes}
        archive.writestr(_INDEX, json.dumps(index, ensure_ascii=False, indent=1))


def _jpegs(
    label: str, pictures: list[tuple[_Picture, bool]], skipped: list[str], on_picture: Callable[[], object]
) -> Iterator[bytes]:
    before = len(skipped)
    for jpeg in in_parallel(lambda each: _jpeg(*each), pictures):
        on_picture()
        if isinstance(jpeg, bytes):
            yield jpeg
        else:
            skipped.append(jpeg)
    if 0 < len(pictures) == len(skipped) - before:
        raise ArcadeError(f"No picture of {label!r} can be read. {skipped[-1]}")


def _jpeg(picture: _Picture, flip: bool) -> bytes | str:
    """Or why it cannot be read."""
    try:
        pixels = read_picture(io.BytesIO(picture.read()), PICTURE_SIDE, picture.name)
    except (ArcadeError, OSError) as error:
        return explained(error)
    return to_jpeg(pixels[:, ::-1] if flip else pixels)


def _folder(path: Path) -> _Source:
    """A folder of class folders, or one class's folder."""
    files = {
        PurePosixPath(file.relative_to(path).as_posix()): file.read_bytes
        for child in path.iterdir()
        for file in (child.rglob("*") if child.is_dir() else [child])
        if file.is_file()
    }
    return _classify(path, path.resolve().name, files)


def _archive(path: Path, opened: ExitStack) -> _Source:
    if not path.exists():
        raise ArcadeError(f"{path} does not exist. Give a folder of class folders, a .tm project or a zip.")
    try:
        archive = opened.enter_context(zipfile.ZipFile(path))
    except _ZIP_FAULTS as error:
        raise ArcadeError(
            f"Cannot open {path} ({error}). Give a folder of class folders, a .tm project or a zip."
        ) from error
    members = [member for member in archive.infolist() if not member.is_dir()]
    sizes_mb = [member.file_size / 1e6 for member in members]
    if sum(sizes_mb) > MAX_ARCHIVE_MB or max(sizes_mb, default=0) > MAX_MEMBER_MB:
        raise ArcadeError(
            f"{path} is too large: an archive may unpack to {MAX_ARCHIVE_MB:,} MB, and a file in it to "
            f"{MAX_MEMBER_MB} MB. Use fewer or smaller pictures."
        )

    def read(member: zipfile.ZipInfo) -> bytes:
        try:
            with archive.open(member) as stored:
                return stored.read(member.file_size + 1)  # The stated size bounds the read, whatever the data holds.
        except _ZIP_FAULTS as error:
            raise ArcadeError(f"Cannot unpack {member.filename} from {path} ({error}).") from error

    return _classify(path, path.stem, {_member_path(member): partial(read, member) for member in members})


def _member_path(member: zipfile.ZipInfo) -> PurePosixPath:
    """macOS writes UTF-8 names without saying so, and old Windows tools write backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        as_utf8 = name.encode("cp437", "replace").decode("utf-8", "replace")
        name = name if "\ufffd" in as_utf8 or "?" in as_utf8 else as_utf8
    return PurePosixPath(*(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")))


def _classify(path: Path, stem: str, files: dict[PurePosixPath, Callable[[], bytes]]) -> _Source:
    """Work out which layout some files are in, and so the class of each picture."""
    files = {name: read for name, read in files.items() if "__MACOSX" not in name.parts}
    by_name = {name.name: read for name, read in files.items()}
    if "manifest.json" in by_name and _json(path, by_name["manifest.json"]).get("type") == "audio":
        raise ArcadeError(f"{path} is a Teachable Machine audio project. Use an image or a pose project.")
    shown = (name for name in files if is_picture(str(name)) and not any(p.startswith(".") for p in name.parts))
    names = sorted(shown, key=_natural)
    if not names and _EXPORTED_MODELS & by_name.keys():
        raise ArcadeError(
            f"{path} is an exported model, which holds no examples. "
            'In Teachable Machine choose "Download project as file".'
        )
    if not names:
        raise ArcadeError(f"{path} holds no pictures. Give a folder of class folders, a .tm project or sample zips.")

    def pictures(labels: dict[PurePosixPath, str]) -> list[_Picture]:
        return [_Picture(label, f"{path}/{name}", files[name]) for name, label in labels.items()]

    if any(_TM_SEPARATOR in name.name for name in names):
        outer = 1 if "manifest.json" in by_name and PurePosixPath("manifest.json") not in files else 0
        labels = {name: "/".join(name.parts[outer:]).rpartition(_TM_SEPARATOR)[0] for name in names}
        return _Source(pictures({name: label for name, label in labels.items() if label}), mirrored=True)
    if all(len(name.parts) == 1 for name in names):
        samples = re.fullmatch(r"(.+)-samples( ?\(\d+\))?", stem)
        return _Source(pictures(dict.fromkeys(names, samples[1] if samples else stem)), mirrored=bool(samples))
    names = [name for name in names if len(name.parts) > 1]
    depth = 0
    while len({name.parts[depth] for name in names}) == 1 and any(len(name.parts) > depth + 2 for name in names):
        depth += 1  # One folder that wraps all the others.
        names = [name for name in names if len(name.parts) > depth + 1]
    labels = {name: name.parts[depth] for name in names}
    if _INDEX not in by_name:
        return _Source(pictures(labels))
    settings, classes = _index(path, _json(path, by_name[_INDEX]))
    renamed = {each["folder"]: name for name, each in classes.items()}
    labels = {name: renamed.get(label, label) for name, label in labels.items()}
    return _Source(pictures(labels), bool(settings.get("mirrored")), settings, classes)


def _index(path: Path, index: dict[str, Any]) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    try:
        if index["version"] > VERSION:
            raise ArcadeError(f"{path} comes from a newer Neural Arcade. Upgrade to open it.")
        classes = {clean_name(each["name"]): {**each, "folder": str(each["folder"])} for each in index["classes"]}
        return dict(index["settings"]), classes
    except (KeyError, TypeError, ValueError) as error:
        raise ArcadeError(f"{_INDEX} in {path} is damaged ({error!r}). Export the profile again.") from error


def _json(path: Path, read: Callable[[], bytes]) -> dict[str, Any]:
    try:
        return dict(json.loads(read()))
    except (TypeError, ValueError, RecursionError) as error:
        raise ArcadeError(f"A JSON file in {path} is damaged ({error}). Save or export it again.") from error


def _natural(name: PurePosixPath) -> str:
    """Sorts 2.jpg before 10.jpg, which keeps frames in the order in which they were taken."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(name))
