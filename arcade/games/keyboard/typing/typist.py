"""The on-screen keyboard: which keys there are, how likely each is, and what it does to the text."""

import os
import re
import string
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from arcade.games.keyboard.typing.codes import Code, huffman
from arcade.games.keyboard.typing.predictor import START, WORD, Predictor, tokens

OFFERS = 5
SCAN_BRANCHES = 4


class Command(StrEnum):
    space = "space"
    delete = "delete"
    undo = "undo"
    shift = "shift"
    enter = "enter"
    symbols = "123"
    letters = "abc"
    menu = "menu"


@dataclass(frozen=True)
class Offer:
    """The key for a predicted word."""

    word: str


Key = str | Command | Offer

_LETTERS = string.ascii_lowercase + "'"
_LETTER_ROWS = "abcdefghij", "klmnopqrst", "uvwxyz',.?"
_SYMBOL_ROWS = "1234567890", '!:;-"()/@&', "+=%#$*_,.?"
_ENGLISH = dict(  # Letters in a thousand characters.
    zip(
        "etaoinsrhldcumfpgwybvkxjqz'",
        (98, 73, 64, 61, 58, 56, 52, 49, 41, 32, 31, 25, 22, 20, 18, 16, 16, 15, 15, 12, 8, 6, 2, 1, 1, 1, 2),
        strict=True,
    )
)
_WORD_END = 0.19
_AFTER_A_WORD: dict[Key, float] = {Command.space: 0.88, ",": 0.05, ".": 0.06, "?": 0.01}
_ALWAYS: dict[Key, float] = {  # These stay within a few gestures whatever the forecast.
    Command.delete: 0.025,
    Command.undo: 0.015,
    Command.menu: 0.008,
    Command.shift: 0.004,
    Command.enter: 0.004,
    Command.symbols: 0.004,
    ",": 0.002,
    ".": 0.002,
    "?": 0.002,
}
_SYMBOL_ODDS: dict[Key, float] = {Command.letters: 0.3, Command.space: 0.1}
_SYMBOL_ODDS.update(dict.fromkeys("".join(_SYMBOL_ROWS), 0.02))
_UNKNOWN_WORD_SHARE = 0.04
_LEAST_ODDS = 0.0008
_HUGGING = ",.?!:;"  # They take the place of the space that a predicted word brought.
_CONTEXT = 200
_UNDO_DEPTH = 50


class Edit(NamedTuple):
    erase: int = 0  # Characters from the end.
    text: str = ""


class _Step(NamedTuple):
    back: Edit
    learned: tuple[str, str] | None
    spaced: bool


class Typist:
    """Text grows at its end only, so the same edits suit the page and any other program.

    A `discreet` one learns only words that it knows already, so that passwords are never stored.
    """

    def __init__(self, predictor: Predictor, text: str = "", discreet: bool = False) -> None:
        self.predictor = predictor
        self.text = text
        self.path: Code = ()  # The gestures made so far towards the next key.
        self.codes: dict[Key, Code] = {}
        self.offers: list[Offer] = []
        self._discreet = discreet
        self._shifted = self._symbols = False
        self._spaced = False  # The last space came by itself.
        self._steps: list[_Step] = []
        self._branches, self._prediction, self._scanning = 3, True, False
        self._plan()

    def configure(self, branches: int, prediction: bool, scanning: bool) -> None:
        """`branches` is how many gestures there are to choose with. Scanning needs only one."""
        wanted = SCAN_BRANCHES if scanning else branches, prediction, scanning
        if wanted != (self._branches, self._prediction, self._scanning):
            self._branches, self._prediction, self._scanning = wanted
            self._plan()

    @property
    def rows(self) -> list[list[Key]]:
        """The keys under the offers. They never move."""
        page = Command.letters if self._symbols else Command.symbols
        commands: list[Key] = [Command.menu, page, Command.shift, Command.space, Command.delete, Command.undo]
        return [*([*row] for row in (_SYMBOL_ROWS if self._symbols else _LETTER_ROWS)), [*commands, Command.enter]]

    @property
    def open_branches(self) -> int:
        return 1 + max(code[0] for key in self.codes if (code := self.remaining(key)))

    def remaining(self, key: Key) -> Code:
        """The gestures that a key still needs; none if the path has led away from it."""
        code = self.codes.get(key, ())
        return code[len(self.path) :] if code[: len(self.path)] == self.path else ()

    def label(self, key: Key) -> str:
        """What a key would type now, or its name."""
        if isinstance(key, Command):
            return key.value
        if isinstance(key, str):
            return key.upper() if self._capital else key
        prefix = self._prefix
        word = prefix + key.word[len(prefix) :]
        return word[0].upper() + word[1:] if (self._capital and not prefix) or re.match("i('|$)", word) else word

    def choose(self, branch: int) -> Key | None:
        """One gesture. Returns the key if that completes its code; the caller then presses it."""
        reached = [key for key in self.codes if self.remaining(key)[:1] == (branch,)]
        if len(reached) > 1:
            self.path += (branch,)
        return reached[0] if len(reached) == 1 else None

    def press(self, key: Key) -> Edit:
        before = self.text
        match key:
            case Command.shift:
                self._shifted = not self._shifted
            case Command.symbols | Command.letters:
                self._symbols = not self._symbols
            case Command.undo if self._steps:
                back, learned, self._spaced = self._steps.pop()
                self._apply(back)
                if learned:
                    self.predictor.count(*learned, times=-1)
            case Command.menu | Command.undo:
                pass
            case _:
                self._write(key)
        self._plan()
        return _difference(before, self.text)

    def insert(self, text: str) -> None:
        """Take letters from a real keyboard, exactly as they come."""
        self._steps = [*self._steps[-_UNDO_DEPTH:], _Step(Edit(len(text)), None, self._spaced)]
        self.text, self._spaced = self.text + text, False
        self._plan()

    def clear(self) -> None:
        """Empty the text, in a way that undo reverses."""
        self._steps.append(_Step(Edit(0, self.text), None, False))
        self.text, self._spaced = "", False
        self._plan()

    @property
    def _prefix(self) -> str:
        """The word that is being typed."""
        found = re.search(rf"{WORD}\Z", self.text[-40:])
        return found[0] if found else ""

    @property
    def _previous(self) -> str:
        return [START, *tokens(self.text[-_CONTEXT:].removesuffix(self._prefix))][-1]

    @property
    def _capital(self) -> bool:
        sentence_starts = not self.text or bool(re.search(r"([.?!] +|\n)\Z", self.text[-8:]))
        return sentence_starts != self._shifted

    def _apply(self, edit: Edit) -> None:
        self.text = self.text[: len(self.text) - edit.erase] + edit.text

    def _write(self, key: Key) -> None:
        before, prefix, previous, word = self.text, self._prefix, self._previous, ""
        if key is Command.delete:
            edit = Edit(min(1, len(before)))
        elif isinstance(key, Offer):
            edit, word = Edit(len(prefix), self.label(key) + " "), key.word
        else:
            text = {Command.space: " ", Command.enter: "\n"}[key] if isinstance(key, Command) else self.label(key)
            word = "" if text.lower() in _LETTERS else prefix.lower().rstrip("'")
            if text in _HUGGING and not self._symbols:
                edit = Edit(self._spaced, text + " ")
            else:
                edit = Edit(self._spaced and text in _HUGGING + " \n", text)
            if word and re.match("i('|$)", prefix) and self._prediction:
                edit = Edit(len(prefix), "I" + prefix[1:] + edit.text)
        self._apply(edit)
        learned = (previous, word) if word and not (self._discreet and not self.predictor.knows(word)) else None
        if learned:
            self.predictor.count(*learned)
        self._steps = [*self._steps[-_UNDO_DEPTH:], _Step(_difference(self.text, before), learned, self._spaced)]
        self._spaced, self._shifted = len(edit.text) > 1 and edit.text[-1] == " " and key is not Command.space, False

    def _plan(self) -> None:
        odds = _SYMBOL_ODDS if self._symbols else self._letter_odds()
        self.offers = [key for key in odds if isinstance(key, Offer)]
        keys = [*self.offers, *(key for row in self.rows for key in row)]
        odds = {key: odds.get(key, 0) + _ALWAYS.get(key, _LEAST_ODDS) for key in keys}
        self.codes, self.path = huffman(odds, self._branches, self._scanning), ()

    def _letter_odds(self) -> dict[Key, float]:
        plain: dict[Key, float] = {letter: count / 1000 for letter, count in _ENGLISH.items()}
        plain |= {key: _WORD_END * share for key, share in _AFTER_A_WORD.items()}
        if not self._prediction:
            return plain
        forecast = self.predictor.forecast(self._previous, self._prefix.lower(), _LETTERS, OFFERS)
        odds: dict[Key, float] = {Offer(word): p for word, p in forecast.words.items()}
        odds.update(forecast.letters.items())
        odds |= {key: forecast.end * share for key, share in _AFTER_A_WORD.items()}
        if self._spaced and self._previous != START:
            odds |= {key: share for key, share in _AFTER_A_WORD.items() if key is not Command.space}
        unknown = _UNKNOWN_WORD_SHARE if forecast.words or forecast.end else 1
        return {key: p + unknown * plain.get(key, 0) for key, p in odds.items()}


def _difference(before: str, after: str) -> Edit:
    start = max(0, min(len(before), len(after)) - _CONTEXT)  # No key changes anything further back.
    same = start + len(os.path.commonprefix([before[start:], after[start:]]))  # noqa: RUF071
    return Edit(len(before) - same, after[same:])
