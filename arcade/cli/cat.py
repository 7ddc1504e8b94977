"""`arcade cat`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from arcade import storage
from arcade.cli.app import Device, DeviceOption, ForceOption, JsonOption, app, print_json
from arcade.errors import ArcadeError

COAT_HELP = "A coat's name or number, `mixed` for each coat in turn, or `surprise` for made-up ones."


@app.command()
def cat(
    sketches: Annotated[list[Path], typer.Argument(help="Pictures of sketches, or folders of them.")],
    out: Annotated[Path, typer.Option(help="The folder for the cats, as <stem>.png.")],
    coat: Annotated[str, typer.Option(help=COAT_HELP)] = "1",
    seed: Annotated[int, typer.Option(min=0, help="The number of the first surprise.")] = 0,
    model: Annotated[Path | None, typer.Option(help="A generator from `arcade train cats`.")] = None,
    device: DeviceOption = Device.cpu,
    force: ForceOption = False,
    as_json: JsonOption = False,
) -> None:
    """Paint a cat for each sketch: on white, lying where it was drawn."""
    import os
    from concurrent.futures import ThreadPoolExecutor

    import cv2

    from arcade.inference.runtime import Runtime
    from arcade.perception.cats.painter import CatPainter, Sketch
    from arcade.perception.sketches import read_sketch

    plan = _plan(sketches, out, force)
    cv2.setNumThreads(1)
    painter = CatPainter(Runtime(device), model)
    names = [one.name for one in painter.coats]
    choices = _coat_choices(coat.casefold(), names)

    def paint(turn: int, source: Path, target: Path) -> dict[str, object]:
        surprise = None if choices else seed + turn
        sketch = Sketch(read_sketch(source), choices[turn % len(choices)] if choices else 0, surprise)
        picture = cv2.cvtColor(painter([sketch])[0], cv2.COLOR_RGB2BGR)
        storage.write_bytes(target, cv2.imencode(".png", picture)[1].tobytes())
        worn = names[sketch.coat] if choices else f"surprise {surprise}"
        return {"file": str(source), "out": str(target), "coat": worn, "blank": not sketch.ink.any()}

    failures = 0
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8) if device is Device.cpu else 1)
    try:
        for job in [pool.submit(paint, turn, source, target) for turn, (target, source) in enumerate(plan.items())]:
            try:
                done = job.result()
            except ArcadeError as error:
                failures += 1
                print(f"arcade: {error}", file=sys.stderr)
            else:
                if as_json:
                    print_json(done)
                else:
                    print(f"{done['out']}{' (blank: no strokes found)' * bool(done['blank'])}")
    finally:
        pool.shutdown(cancel_futures=True)
    if failures:
        raise typer.Exit(1)


def _plan(sketches: list[Path], out: Path, force: bool) -> dict[Path, Path]:
    """Each cat's file with its sketch. Every clash is refused before anything is written."""
    from arcade.perception.pictures import is_picture

    if out.exists() and not out.is_dir():
        raise ArcadeError(f"{out} is a file. Give --out a folder.")
    plan: dict[Path, Path] = {}
    stems: dict[str, Path] = {}
    for given in sketches:
        sources = sorted(filter(is_picture, given.iterdir())) if given.is_dir() else [given]
        if not sources:
            raise ArcadeError(f"{given} has no pictures in it. Give PNG, JPEG, WebP, HEIC, TIFF, GIF or BMP files.")
        for source in sources:
            target = out / f"{source.stem}.png"
            if (twin := stems.setdefault(source.stem.casefold(), source)) != source:
                raise ArcadeError(f"{twin} and {source} would both become {target}. Rename one of them.")
            if target.exists() and source.exists() and target.samefile(source):
                raise ArcadeError(f"The cat would replace its own sketch, {source}. Give --out another folder.")
            storage.check_output(target, force)
            plan[target] = source
    return plan


def _coat_choices(coat: str, names: list[str]) -> list[int]:
    """The coats to take in turn; none for surprises."""
    choices = {"mixed": list(range(len(names))), "surprise": []}
    for index, name in enumerate(names):
        choices[name.casefold()] = choices[str(index + 1)] = [index]
    if coat not in choices:
        raise ArcadeError(f"There is no coat {coat!r}. Choose from {', '.join(names)}, mixed and surprise.")
    return choices[coat]
