"""`arcade train images`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade.cli import train_options as shared
from arcade.cli.app import ForceOption, JsonOption, train
from arcade.errors import ArcadeError


@train.command()
def images(
    source: Annotated[Path, typer.Argument(help="A folder of class folders; an IDX or CSV file, or a folder of them.")],
    out: shared.OutOption = None,
    base: shared.FromOption = None,
    classes: shared.ClassesOption = None,
    names: Annotated[list[str] | None, typer.Option(metavar="A,B,...", help="Names for the labels 0, 1, 2...")] = None,
    per_class: Annotated[int | None, typer.Option(min=3, help="Use at most this many pictures of each class.")] = None,
    size: Annotated[
        int | None, typer.Option(min=16, max=128, help="The side, in pixels, to scale pictures to.")
    ] = None,
    mirror: Annotated[bool, typer.Option("--mirror", help="Also learn mirror images. Not for letters.")] = False,
    epochs: shared.EpochsOption = None,
    seed: shared.SeedOption = 0,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Train a classifier on small pictures. A run that is stopped carries on when the command is repeated."""
    if base and (size or mirror):
        raise ArcadeError("--from keeps a model's features as they are. Leave out --size and --mirror.")
    request = shared.request(source, out, base, classes, epochs, seed, force)
    from arcade.train.images import recipe

    options = recipe.Options(shared.listed(names), per_class, size, mirror)
    shared.print_report(recipe.train(source, options, request), request, as_json)
