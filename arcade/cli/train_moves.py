"""`arcade train moves`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade import storage
from arcade.cli.app import ForceOption, train
from arcade.cli.train_options import SeedOption
from arcade.errors import ArcadeError


@train.command()
def moves(
    precog: Annotated[
        Path | None, typer.Argument(help="PRECOG as an .npz. Without it, only the puppet teaches.")
    ] = None,
    out: Annotated[Path, typer.Option(help="The .npz file to write.")] = Path("moves.npz"),
    subject: Annotated[list[int] | None, typer.Option(help="Learn only from this person. It may be repeated.")] = None,
    rounds: Annotated[int, typer.Option(min=1, help="Each round draws and learns new examples.")] = 28,
    seed: SeedOption = 0,
    force: ForceOption = False,
) -> None:
    """Train the network that reads punches, kicks and specials."""
    from arcade.train import require_torch
    from arcade.train.moves.precog import load

    require_torch()
    storage.check_output(out, force)
    takes = load(precog) if precog else []
    if missing := set(subject or ()) - {number for number, _ in takes}:
        raise ArcadeError(f"There are no takes of subject {min(missing)}. Give a PRECOG file that has some.")
    out.parent.mkdir(parents=True, exist_ok=True)
    from arcade.train.moves import recipe

    recipe.train([take for number, take in takes if not subject or number in subject], out, rounds, seed)
    print(f'Wrote {out}. Try it: arcade moves --model "{out}" CLIP')
