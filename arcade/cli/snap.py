"""`arcade snap`."""

from pathlib import Path
from typing import Annotated

import typer

from arcade.cli.app import JsonOption, app, print_json
from arcade.errors import ArcadeError


@app.command()
def snap(
    file: Annotated[Path, typer.Argument(help="A Quick, Draw! ndjson file.", show_default=False)],
    as_json: JsonOption = False,
) -> None:
    """Find the perfect shape, if any, that each rough drawing is."""
    from arcade.inference.runtime import Runtime
    from arcade.perception.shapes.snap import Snapper
    from arcade.perception.strokes import holds_json, read_doodles

    if not holds_json(file):
        raise ArcadeError(f"{file} is not ndjson. Give strokes, one drawing on each line: pictures are not snapped.")
    snapper = Snapper(Runtime())
    for doodle in read_doodles(file):
        (shape,) = snapper([doodle.drawing])
        if as_json:
            points = shape.rounded() if shape else []
            print_json({"shape": shape.name if shape else None, "points": points, "line": doodle.line})
        else:
            print(f"{file}:{doodle.line}: {shape.summary() if shape else 'no shape'}")
