"""`arcade look`."""

import sys
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arcade.cli.app import Device, DeviceOption, JsonOption, app, print_json
from arcade.errors import ArcadeError

if TYPE_CHECKING:
    from arcade.perception.lens.sight import Sight
    from arcade.perception.lens.sorting import Sorter


@app.command()
def look(
    images: Annotated[
        list[Path] | None, typer.Argument(help="Pictures, or folders of them.", show_default=False)
    ] = None,
    boxes: Annotated[bool | None, typer.Option(help="Find objects too. The first time downloads 167 MB.")] = None,
    detector: Annotated[str | None, typer.Option(metavar="NAME", help="A Hugging Face detector, run by torch.")] = None,
    rules: Annotated[Path | None, typer.Option(metavar="FILE", help="Which bin takes what.")] = None,
    edit_rules: Annotated[bool, typer.Option("--edit-rules", help="Start your own rules file, and say where.")] = False,
    teach: Annotated[str | None, typer.Option(metavar="BIN", help="Learn that these things go in this bin.")] = None,
    forget: Annotated[bool, typer.Option("--forget", help="Forget all that was taught.")] = False,
    device: DeviceOption = Device.auto,
    as_json: JsonOption = False,
) -> None:
    """Name each picture, find its objects, write its alt text and choose its bin."""
    from arcade.perception.lens import corrections, files
    from arcade.perception.lens.rules import NOT_WASTE, load_rules, start_own_file
    from arcade.perception.lens.sorting import Sorter

    if forget:
        corrections.remove(taught := corrections.load())
        print(f"Corrections forgotten: {len(taught)}.", file=sys.stderr)
    if edit_rules:
        print_json({"rules": str(start_own_file())}) if as_json else print(start_own_file())
    if not images and (forget or edit_rules):
        return
    if not images:
        raise ArcadeError("Give pictures or folders to look at, as in `arcade look photo.jpg`.")
    paths, sorter = files.pictures_in(images), Sorter(load_rules(rules), corrections.load())
    bins = {_folded(bin): bin for bin in (*sorter.rules.bins, NOT_WASTE)}
    if teach is not None and _folded(teach) not in bins:
        raise ArcadeError(f"There is no bin called {teach!r}. Choose from: {', '.join(bins.values())}.")

    sights: Iterable[tuple[Path, Sight]] = _sights(paths, device, boxes if teach is None else bool(boxes), detector)
    if teach is not None:
        sights = list(sights)
        lessons = [corrections.Correction(bins[_folded(teach)], sight.look) for _, sight in sights]
        sorter = Sorter(sorter.rules, corrections.add(lessons))
    unread = len(paths)
    for path, sight in sights:
        record, unread = _record(path, sight, sorter), unread - 1
        print_json(record) if as_json else print(_summary(record))
        sys.stdout.flush()
    if unread:
        raise ArcadeError(f"{unread} of {len(paths)} files could not be read.")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _sights(paths: list[Path], device: str, boxes: bool | None, detector: str | None) -> Iterator[tuple[Path, "Sight"]]:
    """A file that cannot be read is reported, and stops no other."""
    from arcade.cli.models import fetch_with_progress
    from arcade.perception.lens import files, objects

    if len(paths) == 1:
        files.read(paths[0], 64)  # It is refused before any download.
    fetch_with_progress("mobilenet")
    wanted = boxes if boxes is not None else bool(detector) or objects.boxes_by_default()
    if boxes is None and not wanted:
        print(objects.how_to_get_boxes("Pass --boxes"), file=sys.stderr)
    if wanted and not detector:
        try:
            fetch_with_progress(objects.NETWORK)
        except ArcadeError as error:
            if boxes:
                raise
            print(f"Going on without boxes; --no-boxes skips this wait. {error}", file=sys.stderr)
            wanted = False
    for path, sight in zip(paths, files.look_at(paths, device, wanted, detector), strict=True):
        if isinstance(sight, ArcadeError):
            print(f"arcade: {sight}", file=sys.stderr)
        else:
            yield path, sight


def _record(path: Path, sight: "Sight", sorter: "Sorter") -> dict[str, Any]:
    from arcade.perception.lens.alt_text import describe

    verdict = sorter.picture(sight)
    objects = [
        {
            "label": thing.label,
            "score": round(thing.score, 4),
            "box": [round(share * length, 1) for share, length in zip(thing.box, sight.size * 2, strict=True)],
            "bin": its.bin,
            "sure": thing.sure,
        }
        for thing, its in zip(sight.things or (), sorter.things(sight), strict=True)
    ]
    return {
        "file": str(path),
        "size": sight.size,
        "labels": [{"label": label, "score": round(score, 4)} for label, score in sight.labels],
        "sure": sight.sure,
        "objects": objects,
        "alt": describe(sight),
        "bin": verdict.bin,
        "materials": verdict.materials,
        "taught": verdict.taught is not None,
    }


def _summary(record: dict[str, Any]) -> str:
    def listed(key: str) -> str:
        return ", ".join(f"{each['label']} {each['score']:.0%}" for each in record[key])

    why = "taught" if record["taught"] else " or ".join(record["materials"])
    lines = {
        "labels": ("" if record["sure"] else "not sure: ") + listed("labels"),
        "objects": listed("objects"),
        "alt": record["alt"],
        "bin": (record["bin"] or "not waste") + (f" ({why})" if why else ""),
    }
    return "\n".join([record["file"], *(f"  {name:8} {text}" for name, text in lines.items() if text)])
