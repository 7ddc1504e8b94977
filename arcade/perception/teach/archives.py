"""Examples in from class folders, Teachable Machine projects and zips, and a whole profile out as a zip.

Nothing is ever unpacked: members are read into memory one at a time, and their names only name classes.
"""

import io
import json
import lzma
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, suppress
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, Any

from arcade import storage
from arcade.errors import ArcadeError, explained
from arcade.perception.parallel import in_parallel
from arcade.perception.pictures import files_under, is_picture, is_stray, read_picture
from arcade.perception.teach.profile import PICTURE_SIDE, VERSION, Profile, to_jpeg
from arcade.perception.teach.types import clean_name, settings_from

MAX_PICTURES = 20_000
MAX_MEMBER_MB = 100
MAX_ARCHIVE_MB = 2_000

_INDEX = "profile.json"
_TM_MANIFEST = "manifest.json"
_TM_SEPARATOR = "-!-"
_TM_SAMPLES = re.compile(r"(.+)-samples([ -]?\(?\d+\)?)?")  # Browsers number a second download.
_EXPORTED_MODELS = {"model.json", "keras_model.h5", "saved_model.pb", "model.tflite", "model_unquant.tflite"}
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, OSError, UnicodeDecodeError)
_UTF8_FLAG = 0x800


_Files = Mapping[PurePosixPath, Callable[[], IO[bytes]]]
"""How to open each file of a folder or an archive."""


@dataclass(frozen=True)
class _Picture:
    label: str
    mirrored: bool
    name: str  # For messages.
    open: Callable[[], IO[bytes]]


@dataclass
class _Source:
    pictures: list[_Picture]
    left_out: list[str]
    settings: dict[str, Any] = field(default_factory=dict)
    classes: dict[str, dict[str, Any]] = field(default_factory=dict)  # The options of each, from an exported profile.


def import_examples(
    profile: Profile,
    paths: Sequence[Path],
    mirrored: bool | None = None,
    on_picture: Callable[[], object] = lambda: None,
) -> list[str]:
    """Add every source's pictures, or none. Returns why each picture that has no class or is unreadable was left out.

    `mirrored` says whether the pictures are mirror images. By default only Teachable Machine's are.
    """
    with ExitStack() as opened:
        sources = [_folder(path) if path.is_dir() else _archive(path, opened) for path in paths]
        pictures = [picture for source in sources for picture in source.pictures]
        if len(pictures) > MAX_PICTURES:
            raise ArcadeError(f"There are more than {MAX_PICTURES:,} pictures. A few hundred a class are plenty.")
        if mirrored is not None:
            pictures = [replace(picture, mirrored=mirrored) for picture in pictures]
        settings = {} if profile.example_ids() else sources[0].settings | {"mirrored": pictures[0].mirrored}
        wanted = settings.get("mirrored", profile.settings.mirrored)
        options = {name: each for source in sources for name, each in source.classes.items()}
        groups: dict[str, list[_Picture]] = {name: [] for name in options}
        for picture in pictures:
            groups.setdefault(clean_name(picture.label), []).append(picture)
        skipped = [reason for source in sources for reason in source.left_out]
        jpegs = {name: _jpegs(group, wanted, skipped, on_picture) for name, group in groups.items()}
        profile.add(jpegs, options, settings)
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
    pictures: list[_Picture], mirrored: bool, skipped: list[str], on_picture: Callable[[], object]
) -> Iterator[bytes]:
    """Of one class."""
    before = len(skipped)
    for jpeg in in_parallel(partial(_jpeg, mirrored=mirrored), pictures):
        if isinstance(jpeg, bytes):
            on_picture()
            yield jpeg
        else:
            skipped.append(jpeg)
    if 0 < len(pictures) == len(skipped) - before:
        raise ArcadeError(f"No picture of {pictures[0].label!r} can be read. {skipped[-1]}")


def _jpeg(picture: _Picture, mirrored: bool) -> bytes | str:
    """Or why it cannot be read."""
    try:
        with picture.open() as file:
            pixels = read_picture(file, PICTURE_SIDE, picture.name)
    except (ArcadeError, OSError) as error:
        return explained(error)
    return to_jpeg(pixels if picture.mirrored == mirrored else pixels[:, ::-1])


def _folder(path: Path) -> _Source:
    """A folder of class folders, or one class's folder."""
    files = {PurePosixPath(*file.relative_to(path).parts): partial(_opened, file) for file in files_under(path)}
    return _classify(path, path.resolve().name, files)


def _opened(file: Path) -> IO[bytes]:
    return file.open("rb")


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

    def read(member: zipfile.ZipInfo) -> io.BytesIO:
        try:
            with archive.open(member) as stored:
                return io.BytesIO(stored.read(member.file_size + 1))  # The stated size bounds it, whatever the data.
        except _ZIP_FAULTS as error:
            raise ArcadeError(f"Cannot unpack {member.filename} from {path} ({error}).") from error

    files = {_member_path(member): partial(read, member) for member in members}
    return _classify(path, path.stem, {name: files[name] for name in files if not any(map(is_stray, name.parts))})


def _member_path(member: zipfile.ZipInfo) -> PurePosixPath:
    """macOS writes UTF-8 names without saying so, and old Windows tools write backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF8_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return PurePosixPath(*(part for part in re.split(r"[/\\]", name) if part not in ("", ".", "..")))


def _classify(path: Path, stem: str, files: _Files) -> _Source:
    """Work out which layout some files are in, and so the class of each picture."""
    names = sorted(filter(is_picture, files), key=_natural)
    from_project = [name for name in names if _TM_SEPARATOR in name.name[1:]]
    manifest = min((name for name in files if name.name == _TM_MANIFEST), key=lambda at: len(at.parts), default=None)
    if manifest and (from_project or not names) and _json(path, files[manifest]).get("type") == "audio":
        raise ArcadeError(f"{path} is a Teachable Machine audio project. Use an image or a pose project.")
    if not names and any(name.name in _EXPORTED_MODELS for name in files):
        raise ArcadeError(
            f"{path} is an exported model, which holds no examples. "
            'In Teachable Machine choose "Download project as file".'
        )
    if not names:
        raise ArcadeError(f"{path} holds no pictures. Give a folder of class folders, a .tm project or sample zips.")

    def source(classes: dict[PurePosixPath, tuple[str, bool]]) -> _Source:
        """From each picture's class, and whether it is a mirror image."""
        pictures = [_Picture(*classes[name], f"{path}/{name}", files[name]) for name in classes]
        return _Source(pictures, [f"{path}/{name} belongs to no class." for name in names if name not in classes])

    if from_project:
        outer = len(manifest.parent.parts) if manifest else 0  # A class's own name may hold a slash.
        inner = {name: "/".join(name.parts[outer:]) or name.name for name in from_project}
        return source({name: (inner[name].rpartition(_TM_SEPARATOR)[0], True) for name in inner})
    if all(len(name.parts) == 1 for name in names):
        return source(dict.fromkeys(names, _folder_class(stem)))
    filed, depth = [name for name in names if len(name.parts) > 1], 0
    while len({name.parts[depth] for name in filed}) == 1 and any(len(name.parts) > depth + 2 for name in filed):
        depth += 1  # One folder that wraps all the others.
        filed = [name for name in filed if len(name.parts) > depth + 1]
    if (index := PurePosixPath(*filed[0].parts[:depth], _INDEX)) not in files:
        return source({name: _folder_class(name.parts[depth]) for name in filed})
    settings, classes = _index(path, _json(path, files[index]))
    true_names, mirrored = {each["folder"]: name for name, each in classes.items()}, settings_from(settings).mirrored
    folders = {name: unicodedata.normalize("NFC", name.parts[depth]) for name in filed}  # macOS unpacks them as NFD.
    found = source({name: (true_names.get(folder, folder), mirrored) for name, folder in folders.items()})
    return replace(found, settings=settings, classes=classes)


def _folder_class(name: str) -> tuple[str, bool]:
    """The class that a folder or zip of this name holds, and whether it has Teachable Machine's mirror images."""
    samples = _TM_SAMPLES.fullmatch(name)
    return (samples[1], True) if samples else (name, False)


def _index(path: Path, index: dict[str, Any]) -> tuple[dict[str, Any], dict[str, dict[str, Any]]]:
    try:
        if index["version"] > VERSION:
            raise ArcadeError(f"{path} comes from a newer Neural Arcade. Upgrade to open it.")
        classes = {clean_name(each["name"]): {**each, "folder": str(each["folder"])} for each in index["classes"]}
        return dict(index["settings"]), classes
    except (KeyError, TypeError, ValueError) as error:
        raise ArcadeError(f"{_INDEX} in {path} is damaged ({error!r}). Export the profile again.") from error


def _json(path: Path, opener: Callable[[], IO[bytes]]) -> dict[str, Any]:
    try:
        with opener() as file:
            return dict(json.loads(file.read(MAX_MEMBER_MB * 10**6)))
    except (TypeError, ValueError, RecursionError) as error:
        raise ArcadeError(f"A JSON file in {path} is damaged ({error}). Save or export it again.") from error


def _natural(name: PurePosixPath) -> str:
    """Sorts 2.jpg before 10.jpg, which keeps frames in the order in which they were taken."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(12), str(name))
