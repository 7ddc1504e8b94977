"""`arcade train doodles`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade.cli import train_options as shared
from arcade.cli.app import ForceOption, JsonOption, train


@train.command()
def doodles(
    sources: Annotated[list[Path], typer.Argument(help="Quick, Draw! ndjson files, or folders of them.")],
    out: shared.OutOption = None,
    base: shared.FromOption = None,
    classes: shared.ClassesOption = None,
    per_class: Annotated[int, typer.Option(min=3, help="Keep at most this many drawings of each word.")] = 2000,
    epochs: shared.EpochsOption = None,
    seed: shared.SeedOption = 0,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Train a doodle recognizer. A run that is stopped carries on when the command is repeated."""
    request = shared.request(sources[0], out, base, classes, epochs, seed, force)
    from arcade.train.doodles import recipe

    shared.print_report(recipe.train(sources, per_class, request), request, as_json)
