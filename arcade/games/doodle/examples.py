"""Our own drawings, for the demo's pen and the lobby's cards."""

from pathlib import Path

from arcade.perception.strokes import Drawing, read_doodles

FILE = Path(__file__).with_name("examples.ndjson")


def examples() -> dict[str, Drawing]:
    return {str(doodle.word): doodle.drawing for doodle in read_doodles(FILE)}
