"""What `arcade train doodles` and `arcade train images` share."""

import csv
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arcade.cli.app import print_json
from arcade.errors import ArcadeError

if TYPE_CHECKING:
    from arcade.train.classifier.request import Request

OutOption = Annotated[
    Path | None, typer.Option(help="The .onnx file to write. By default it goes where the doodle pad finds it.")
]
FromOption = Annotated[
    str | None, typer.Option("--from", metavar="MODEL", help="Keep this model's features and learn only new classes.")
]
ClassesOption = Annotated[list[str] | None, typer.Option(metavar="A,B,...", help="Learn only these classes.")]
EpochsOption = Annotated[int | None, typer.Option(min=1, help="Passes over the data. By default, to suit its size.")]
SeedOption = Annotated[int, typer.Option(min=0, max=2**31, help="Seeds the split and the training.")]


def listed(values: list[str] | None) -> list[str]:
    """The names in an option that takes commas and may be repeated. Quotes keep a comma in a name."""
    return [name.strip() for row in csv.reader(values or (), skipinitialspace=True) for name in row if name.strip()]


def request(
    source: Path,
    out: Path | None,
    base: str | None,
    classes: list[str] | None,
    epochs: int | None,
    seed: int,
    force: bool,
) -> "Request":
    """Check that there is torch and somewhere to write, before any data is read."""
    from arcade import storage
    from arcade.perception.doodles import library
    from arcade.train import require_torch
    from arcade.train.classifier.request import Request

    require_torch()
    out = out or library.folder() / f"my-{source.resolve().name.split('.')[0]}.onnx"
    if out.suffix.lower() != ".onnx":
        raise ArcadeError(f"--out names the model's file, and {out} does not end in .onnx.")
    wanted = Request(out, base, listed(classes), epochs, seed)
    for path in wanted.outputs():
        storage.check_output(path, force)
    out.parent.mkdir(parents=True, exist_ok=True)
    return wanted


def print_report(report: Mapping[str, Any], wanted: "Request", as_json: bool) -> None:
    if as_json:
        print_json(report)
        return
    part = report["scored_on"]
    by_class = report["accuracy_by_class"]
    print(f"Right on {report['accuracy']:.1%} of {report['examples'][part]:,} {part} examples, averaged by class.")
    print("Hardest:", ", ".join(f"{name} {by_class[name]:.0%}" for name in sorted(by_class, key=by_class.get)[:5]))
    print("Wrote", *wanted.outputs(), sep="\n  ")
    print(f"Try it: arcade guess --model {shlex.quote(str(wanted.out))} FILE")
