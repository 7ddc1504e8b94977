"""`arcade teach`: the keyboard's profiles, without a window."""

import sys
from contextlib import nullcontext
from dataclasses import replace
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from arcade import storage
from arcade.cli.app import Device, DeviceOption, ForceOption, JsonOption, app, print_json
from arcade.errors import ArcadeError

if TYPE_CHECKING:
    from arcade.perception.teach.classifier import Verdict
    from arcade.perception.teach.learner import Lesson, Reader
    from arcade.perception.teach.pool import SensePool
    from arcade.perception.teach.profile import Profile

teach = typer.Typer(help="Teach classes from pictures, and ask about new ones.", no_args_is_help=True)
app.add_typer(teach, name="teach")

Name = Annotated[str, typer.Argument(help="The profile.")]

_MOST_REASONS = 10


class SenseChoice(StrEnum):
    auto = "auto"
    image = "image"
    head = "head"
    body = "body"
    hand = "hand"


@teach.command()
def learn(
    name: Name,
    sources: Annotated[
        list[Path], typer.Argument(help="Folders of class folders, .tm projects, sample zips or exported profiles.")
    ],
    sense: Annotated[SenseChoice | None, typer.Option(help="What to look at.", show_default="auto")] = None,
    mirrored: Annotated[
        bool | None,
        typer.Option(
            "--mirrored/--unmirrored",
            help="Whether the pictures are mirror images.",
            show_default="only Teachable Machine's are",
        ),
    ] = None,
    add: Annotated[bool, typer.Option("--add", help="Top up a profile that exists.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace a profile that exists.")] = False,
    device: DeviceOption = Device.auto,
    json: JsonOption = False,
) -> None:
    """Make a profile from example pictures."""
    from arcade.perception.teach.archives import import_examples
    from arcade.perception.teach.profile import Profile
    from arcade.perception.teach.types import Sense

    if add and force:
        raise ArcadeError("--add keeps a profile's examples and --force replaces them. Pass only one.")
    with nullcontext(Profile.open(name)) if add else Profile.building(name, force) as profile:
        skipped = import_examples(profile, sources, mirrored)
        if sense:  # It is stored only once it has proved to see something.
            profile.settings = replace(profile.settings, sense=None if sense == SenseChoice.auto else Sense(sense))
        try:
            lesson = _learn(profile, _reader(device))
            if not lesson.classifier.names:
                raise ArcadeError(f"No {profile.settings.sense} is seen in any of the pictures. Try --sense auto.")
        except ArcadeError as error:
            raise ArcadeError(f"{error} The pictures were added, so do not add them again." if add else error) from None
        profile.configure(sense=profile.settings.sense)

    notes = [f"Left out: {reason}" for reason in skipped[:_MOST_REASONS]]
    if len(skipped) > _MOST_REASONS:
        notes.append(f"{len(skipped):,} pictures were left out in all.")
    notes += lesson.warnings
    if profile.settings.mirrored and mirrored is None:
        notes.append("The pictures are taken to be mirror images, as Teachable Machine's are. If not: --unmirrored.")
    for note in notes:
        print(note, file=sys.stderr)
    counts, senses = _counts(profile), lesson.classifier.senses
    if json:
        print_json({"profile": profile.name, "senses": senses, "classes": counts, "path": str(profile.path)})
    else:
        print(f"Taught {profile.name} by {' and '.join(senses)}: {_describe(counts)}.")
        print(f"A copy of the pictures is kept in {profile.path}")


@teach.command()
def ask(
    name: Name,
    images: Annotated[list[Path], typer.Argument(help="Picture files.")],
    device: DeviceOption = Device.auto,
    json: JsonOption = False,
) -> None:
    """Say which of a profile's classes each picture shows, or that it shows none of them."""
    from arcade.perception.parallel import in_parallel
    from arcade.perception.pictures import read_picture
    from arcade.perception.teach.profile import PICTURE_SIDE, Profile
    from arcade.perception.teach.senses import Look

    pool = _reader(device)
    classifier = _learn(Profile.open(name), pool).classifier
    if not classifier.names:
        raise ArcadeError(f"The profile {name!r} has no usable examples. Add some with `arcade teach learn --add`.")

    def judge(image: Path) -> "Verdict | ArcadeError":
        try:
            picture = read_picture(image, PICTURE_SIDE)
        except ArcadeError as error:
            return error
        return classifier(pool.read(Look(picture, frozenset(classifier.senses))).vectors)

    failed = False
    for image, verdict in zip(images, in_parallel(judge, images), strict=True):
        if isinstance(verdict, ArcadeError):
            print(f"arcade: {verdict}", file=sys.stderr)
            failed = True
        elif json:
            print_json({"file": str(image), "label": verdict.label, "score": round(verdict.score, 4)})
        else:
            print(f"{image}: {verdict.label or 'none of these'} ({verdict.score:.0%})")
    if failed:
        raise typer.Exit(1)


@teach.command("list")
def list_profiles(json: JsonOption = False) -> None:
    """Show the profiles and their classes."""
    from arcade.perception.teach.profile import folder, stored_profiles

    for profile in stored_profiles(partial(print, file=sys.stderr)):
        if json:
            print_json({"profile": profile.name, "classes": _counts(profile), "path": str(profile.path)})
        else:
            print(f"{profile.name}: {_describe(_counts(profile))}")
    if not json:
        print(f"Profiles are kept in {folder()}")


@teach.command()
def export(
    name: Name, out: Annotated[Path, typer.Argument(help="The zip to write.")], force: ForceOption = False
) -> None:
    """Write a profile's pictures, keys and settings to a zip, which `learn` reads back."""
    from arcade.perception.teach.archives import export_profile
    from arcade.perception.teach.profile import Profile

    storage.check_output(out, force)
    export_profile(Profile.open(name), out)
    print(f"Wrote {out}. It holds the example pictures.")


@teach.command()
def delete(name: Name) -> None:
    """Delete a profile and its pictures."""
    from arcade.perception.teach.profile import delete_profile

    delete_profile(name)
    print(f"Deleted {name} and its pictures.")


@teach.command()
def words(files: Annotated[list[Path], typer.Argument(help="Plain text files, such as your own letters.")]) -> None:
    """Teach the keyboard's word prediction from text files."""
    from arcade.games.keyboard.typing.predictor import learn_files

    print(f"Learned from {learn_files(files):,} words.")


def _reader(device: Device) -> "SensePool":
    from arcade.cli.models import fetch_with_progress
    from arcade.perception.teach.pool import SensePool

    return SensePool(device, fetch_with_progress)


def _learn(profile: "Profile", read: "Reader") -> "Lesson":
    from arcade.perception.teach.learner import learn

    def show(done: int, total: int) -> None:
        print(f"\rReading the examples: {done} of {total}", end="\n" if done == total else "", file=sys.stderr)

    return learn(profile, read, show if sys.stderr.isatty() else None)


def _counts(profile: "Profile") -> dict[str, int]:
    return {gesture.name: gesture.count for gesture in profile.gestures()}


def _describe(counts: dict[str, int]) -> str:
    return ", ".join(f"{name} ({count})" for name, count in counts.items()) or "no classes yet"
