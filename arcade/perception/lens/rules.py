"""Which bin takes what: the town's rules, over our list of what things are made of."""

import difflib
import functools
import tomllib
from collections import defaultdict
from dataclasses import dataclass
from importlib import resources
from pathlib import Path
from typing import Any

from arcade import storage
from arcade.errors import ArcadeError
from arcade.perception.texts import read_text

VERSION = 1
NOT_SURE, NOT_WASTE = "not sure", "not waste"
MAX_BINS = 9
MAX_MB = 1

_STRAIGHTENED = str.maketrans("\u201c\u201d\u201e\u2018\u2019\u00a0", '"""\'\' ')  # TextEdit curls quotes by default.


def _shipped(name: str) -> bytes:
    return (resources.files(__package__) / name).read_bytes()


@functools.cache
def materials() -> dict[str, dict[str, Any]]:
    """Each material's `tip` and `things`."""
    return tomllib.loads(_shipped("materials.toml").decode())


@functools.cache
def made_of() -> dict[str, list[str]]:
    """The materials that each thing may be made of."""
    found = defaultdict(list)
    for name, material in materials().items():
        for thing in material["things"]:
            found[thing].append(name)
    return dict(found)


def own_file() -> Path:
    return storage.home() / "bins.toml"


def start_own_file() -> Path:
    """The user's rules, which begin as a copy of the default ones."""
    if not own_file().exists():
        storage.write_bytes(own_file(), _shipped("bins.toml"))
    return own_file()


@dataclass(frozen=True)
class Rules:
    bins: tuple[str, ...]
    listed: dict[str, str]  # The bin of each material or thing that the file names, in lower case.

    def bin(self, thing: str, material: str) -> str:
        return self.listed.get(thing.casefold()) or self.listed.get(material, NOT_SURE)


def default_rules() -> Rules:
    return parse(_shipped("bins.toml").decode(), "The default rules")


def load_rules(path: Path | None = None) -> Rules:
    """From that file, or else the user's own, or else the default ones."""
    if path is None and not own_file().exists():
        return default_rules()
    path = path or own_file()
    return parse(read_text(path, MAX_MB), str(path))


def parse(text: str, name: str) -> Rules:
    try:
        data = tomllib.loads(text.translate(_STRAIGHTENED))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise ArcadeError(f'{name} cannot be read: {error}. Write each bin as: compost = ["food"]') from error
    version, bins = data.pop("version", VERSION), data.pop("bins", None)
    if version != VERSION:
        raise ArcadeError(
            f"{name} has version {version!r}. Write version = {VERSION}, or upgrade if a newer Neural Arcade made it."
        )
    if data or not isinstance(bins, dict) or not 0 < len(bins) <= MAX_BINS:
        raise ArcadeError(f'{name} must have a [bins] line, then 1 to {MAX_BINS} bins such as: compost = ["food"]')
    known = [*materials(), *(thing.casefold() for thing in made_of())]
    listed: dict[str, str] = {}
    for bin, entries in bins.items():
        if not (bin.strip() and bin.isprintable()) or bin.casefold() in (NOT_SURE, NOT_WASTE):
            raise ArcadeError(f"{name}: {bin!r} cannot be the name of a bin. Choose another.")
        if not isinstance(entries, list) or not all(isinstance(entry, str) for entry in entries):
            raise ArcadeError(f'{name}: the bin {bin!r} needs a list of names, such as ["paper", "glass"].')
        for entry in (entry.strip().casefold() for entry in entries):
            if entry not in known:
                choices = difflib.get_close_matches(entry[:40], known) or materials()
                raise ArcadeError(f"{name}: the lens knows no {entry[:40]!r}. Try: {', '.join(choices)}.")
            if listed.setdefault(entry, bin) != bin:
                raise ArcadeError(f"{name}: {entry!r} is in both {listed[entry]!r} and {bin!r}. Keep it in one.")
    return Rules(tuple(bins), listed)
