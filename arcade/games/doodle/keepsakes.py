"""What is left of a match: its gallery on disk, and a picture of its drawings."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw

from arcade import storage
from arcade.errors import ArcadeError
from arcade.games.doodle.match import LEVELS, ROUNDS, Round
from arcade.gfx import fonts
from arcade.gfx.geometry import Rect
from arcade.perception.doodles.recognizer import Guess, Reading
from arcade.perception.pictures import Pixels
from arcade.perception.strokes import from_lists, to_lists
from arcade.ui.pad_ink import fitted, rasterised

VERSION = 1
_CELL = Rect(0, 0, 480, 480)


def file() -> Path:
    return storage.home() / "doodle" / "gallery.json"


def keep(rounds: Sequence[Round]) -> None:
    """Store the rounds played so far, in place of the previous match."""
    with storage.editing(file(), VERSION) as stored:
        stored["level"] = rounds[0].level.name
        stored["rounds"] = [
            {
                "word": it.word,
                "won": it.won,
                "seconds": round(it.elapsed_s, 3),
                "drawing": to_lists(it.drawing),
                "guesses": [[label, round(score, 4)] for label, score in it.reading.guesses],
                "unwanted": it.reading.unwanted,
            }
            for it in rounds
        ]


def last_match() -> list[Round]:
    stored = storage.load_json(file(), VERSION)
    try:
        level = {level.name: level for level in LEVELS}[stored["level"]]
        return [
            Round(
                str(it["word"]),
                level,
                float(it["seconds"]),
                from_lists(it["drawing"]),
                Reading(tuple(Guess(str(label), float(score)) for label, score in it["guesses"]), bool(it["unwanted"])),
                bool(it["won"]),
            )
            for it in [stored["rounds"][0], *stored["rounds"][1:ROUNDS]]
        ]
    except (LookupError, TypeError, ValueError) as error:
        raise ArcadeError(f"{file()} is damaged. Mend it, or move it away to start afresh.") from error


def sheet(rounds: Sequence[Round]) -> Pixels:
    """A grey picture of the drawings, three to a row, each with its word."""
    columns = min(3, len(rounds))
    page = Image.new("L", (int(_CELL.w) * columns, int(_CELL.h) * -(-len(rounds) // columns)), 255)
    for index, it in enumerate(rounds):
        left, top = int(_CELL.w) * (index % columns), int(_CELL.h) * (index // columns)
        ink = rasterised(fitted(it.drawing, Rect(50, 40, 380, 340)), _CELL, int(_CELL.w), 5)
        page.paste(Image.fromarray(255 - ink), (left, top))
        caption = fonts.shorten(it.word, _CELL.w - 30, 34, "bold")
        start = left + (_CELL.w - fonts.text_width(caption, 34, "bold")) / 2
        for letter, offset in zip(caption, fonts.offsets(caption, "bold"), strict=False):
            ImageDraw.Draw(page).text(
                (start + offset * 34, top + 444), letter, 0, fonts.font_for(letter, "bold", 34), "ls"
            )
    return np.asarray(page)
