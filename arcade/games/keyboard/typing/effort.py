"""A faultless user who copies a text. The demo shows one at work, and the benchmark counts its gestures."""

import re
import string
from collections.abc import Iterator
from itertools import pairwise

from arcade.games.keyboard.typing.codes import Code
from arcade.games.keyboard.typing.predictor import WORD
from arcade.games.keyboard.typing.typist import Command, Key, Typist

_ROW = string.ascii_lowercase + " ',.?"


def next_key(typist: Typist, text: str) -> Key | None:
    """The key that brings the typist's text nearer to `text`, taking any offer that fits; None when it is there."""
    typed = typist.text
    if typed.rstrip() == text:
        return None
    at = len(typed) if text.lower().startswith(typed.lower()) else len(typed) - 1  # A mark may replace a space.
    word = next((found[0] for found in re.finditer(WORD, text) if found.start() <= at < found.end()), None)
    if offer := next((offer for offer in typist.offers if typist.label(offer) == word), None):
        return offer
    wanted = text[at]
    if wanted.isalpha() and typist.label(wanted.lower()) != wanted:
        return Command.shift
    return Command.space if wanted == " " else wanted.lower()


def copy_text(typist: Typist, text: str) -> Iterator[Code]:
    """Type a text of letters and ',.? and give the code of each key that it took."""
    while key := next_key(typist, text):
        yield typist.codes[key]
        typist.press(key)


def alphabet_row_gestures(text: str) -> int:
    """Left, right and select along a row that wraps round, always the shorter way. Capitals are free."""
    places = [0, *map(_ROW.index, text.lower())]
    steps = [abs(a - b) for a, b in pairwise(places)]
    return sum(min(step, len(_ROW) - step) + 1 for step in steps)
