"""`arcade guess`."""

from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from arcade.cli.app import JsonOption, app, print_json
from arcade.errors import ArcadeError

if TYPE_CHECKING:
    from arcade.perception.doodles.inputs import Subject


@app.command()
def guess(
    files: Annotated[list[Path], typer.Argument(help="Quick, Draw! ndjson files, or pictures.", show_default=False)],
    model: Annotated[str, typer.Option(help="A classifier from `arcade train`: its file or its name.")] = "doodle",
    as_json: JsonOption = False,
) -> None:
    """Name each drawing or picture: the best five guesses."""
    from collections import deque

    from arcade.inference.runtime import Runtime
    from arcade.perception.doodles import library, own_words
    from arcade.perception.doodles.recognizer import Recognizer

    network = library.find(model)
    recognizer = Recognizer(
        Runtime(), network, own_words.learnt(own_words.load()) if network == library.SHIPPED else ()
    )
    places: deque[dict[str, Any]] = deque()

    def subjects() -> Iterator["Subject"]:
        for path in files:
            for line, subject in _subjects_in(path):
                places.append({"file": str(path), "line": line} if line else {"file": str(path)})
                yield subject

    for reading in recognizer.read_all(subjects()):
        place = places.popleft()
        if as_json:
            guesses = [{"label": label, "score": round(score, 5)} for label, score in reading.guesses]
            print_json({"guesses": guesses, **place, **({"unwanted": True} if reading.unwanted else {})})
        else:
            answer = ", ".join(f"{label} {score:.0%}" for label, score in reading.guesses) or "nothing drawn"
            print(f"{':'.join(map(str, place.values()))}: {answer}{' (unwanted)' if reading.unwanted else ''}")


def _subjects_in(path: Path) -> Iterator[tuple[int | None, "Subject"]]:
    """Each drawing with its line number, or the picture itself."""
    from arcade.perception.strokes import holds_json, read_doodles

    if path.is_dir():
        raise ArcadeError(f"{path} is a folder. Give the files in it, as in {path / '*'}.")
    if not holds_json(path):
        yield None, path
        return
    for doodle in read_doodles(path):
        yield doodle.line, doodle.drawing
