"""`arcade train cats` and `arcade train judge-cats`."""

import shlex
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from arcade import storage
from arcade.cli.app import ForceOption, JsonOption, print_json, train


@train.command()
def cats(
    photos: Annotated[Path, typer.Argument(help="A folder of cat photos, or the one with faces-train.zip.")],
    out: Annotated[
        Path | None, typer.Option(help="The folder for the networks, checkpoints and sample sheets.")
    ] = None,
    steps: Annotated[int, typer.Option(min=1, help="Of the generator, with six crops each.")] = 5000,
    layout_steps: Annotated[int, typer.Option(min=0, help="Also train a layout network. It needs no photos.")] = 0,
    seed: Annotated[int, typer.Option(min=0, help="The same seed and photos give the same model.")] = 0,
    force: ForceOption = False,
) -> None:
    """Train the sketch-to-cat GAN. A run that is stopped carries on when the command is repeated."""
    from arcade.perception.cats.painter import GENERATOR, LAYOUT
    from arcade.train import require_torch

    require_torch("timm", "transformers")
    folder = out or storage.home() / "cats" / photos.resolve().name
    model = folder / f"{GENERATOR}.onnx"
    storage.check_output(model, force)
    if layout_steps:
        storage.check_output(folder / f"{LAYOUT}.onnx", force)
    from arcade.train.cats import recipe

    recipe.train(photos, model, steps, layout_steps, seed)
    print(f"Saved {model}. Try it with: arcade play cats --model {shlex.quote(str(model))}")


@train.command()
def judge_cats(
    doodles: Annotated[Path, typer.Argument(help="Quick, Draw! cats, as ndjson.")],
    real: Annotated[list[Path], typer.Argument(help="Archives of real cats with masks, such as faces-test.zip.")],
    model: Annotated[Path | None, typer.Option(help="A generator from `arcade train cats`.")] = None,
    limit: Annotated[int, typer.Option(min=2, help="Use at most this many doodles, and photos of each archive.")] = 200,
    as_json: JsonOption = False,
) -> None:
    """Score a cat generator, with a classifier that takes no part in training."""
    from arcade.train import require_torch

    require_torch("timm")
    from arcade.train.cats.judge import judge

    scores = asdict(judge(doodles, real, model, limit))
    if as_json:
        print_json(scores)
    else:
        print("\n".join(f"{name.replace('_', ' '):<20}{value:.4g}" for name, value in scores.items()))
