"""A first-order Markov model of words: SymSpell's English counts, mixed with the user's own."""

import re
import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from importlib import resources
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
import numpy.typing as npt

from arcade import storage
from arcade.errors import ArcadeError
from arcade.perception.texts import read_text

VERSION = 1
MAX_TEXT_MB = 5
START = "."  # What comes before the first word of a sentence.
_MARKS = "".join(mark for mark in map(chr, range(0x300, 0x2000)) if unicodedata.category(mark)[0] == "M")
WORD = rf"[^\W\d_](?:[^\W\d_]|['{_MARKS}])*"  # `\w` leaves out the vowels of Hindi, Tamil and their kin.

_COMMON_WORDS = 30_000
_CONTRACTION_COUNT = 6e7  # The package gives them all one token count, far below their use.
_PAIR_SHARE = 0.7
_OWN_WORDS_PRIOR = 1500  # After this many words, the user's own counts weigh as much as the package's.
_OWN_SHARE_RANGE = 0.08, 0.6
_OWN_PAIRS_PRIOR = 4
_KEPT_WORDS, _KEPT_FOLLOWERS = 20_000, 30
_LONGEST_WORD = 30
_LAST = "\U0010ffff"
_NEVER_OFFERED = re.compile(  # Until the user has typed them. The counts come from the web.
    r"(porn|fuck|nigg|cunt|slut|whore|fagg|blowjob|dildo|bitch|shit|hentai|milf|orgas|masturb|erotic).*"
    r"|sexy?|nude|anal|cocks?|tits|pussy|cum|rape|incest|hardcore|dick|ass|boobs|horny"
)
_OPENERS = "i the it we you this can what how please thank yes no my he she they there is do"


def tokens(text: str) -> list[str]:
    """Lower-case words, with `START` at the end of each sentence."""
    plain = unicodedata.normalize("NFKC", text).lower().replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    found = re.findall(rf"({WORD})|[.!?]|\n\s*\n", plain)
    return [word.rstrip("'") or START for word in found if len(word) <= _LONGEST_WORD]


@dataclass
class Habits:
    """The user's own words, and which follow which."""

    words: Counter[str] = field(default_factory=Counter)
    followers: dict[str, Counter[str]] = field(default_factory=dict)
    unsaved: Counter[tuple[str, str]] = field(default_factory=Counter)

    @staticmethod
    def path() -> Path:
        return storage.home() / "keyboard" / "words.json"

    @classmethod
    def load(cls) -> Self:
        return cls._from(storage.load_json(cls.path(), VERSION))

    @classmethod
    def _from(cls, stored: dict[str, Any]) -> Self:
        try:
            return cls(+Counter(stored.get("words")), {a: +Counter(b) for a, b in stored.get("followers", {}).items()})
        except (TypeError, AttributeError) as error:
            raise ArcadeError(f"{cls.path()} is damaged. Move it away to start afresh.") from error

    def take_unsaved(self) -> Counter[tuple[str, str]]:
        taken, self.unsaved = self.unsaved, Counter()
        return taken

    @classmethod
    def store(cls, pairs: Counter[tuple[str, str]]) -> None:
        """Add counts to the stored ones, which another arcade may have changed meanwhile."""
        with storage.editing(cls.path(), VERSION) as stored:
            habits = cls._from(stored)
            for pair, times in pairs.items():
                habits.count(*pair, times)
            stored["words"] = words = dict(habits.words.most_common(_KEPT_WORDS))
            stored["followers"] = {
                word: dict(after.most_common(_KEPT_FOLLOWERS))
                for word, after in habits.followers.items()
                if after and (word in words or word == START)
            }

    def count(self, previous: str, word: str, times: int = 1) -> None:
        """A negative number of times takes a word back."""
        self.unsaved[previous, word] += times
        for counts in (self.words, self.followers.setdefault(previous, Counter())):
            counts[word] += times
            if counts[word] <= 0:
                del counts[word]

    def learn_text(self, text: str) -> int:
        """Returns how many words it held."""
        found = tokens(text)
        pairs = Counter(pair for pair in pairwise([START, *found]) if pair[1] != START)
        for pair, times in pairs.items():
            self.count(*pair, times)
        return pairs.total()


def learn_files(paths: Iterable[Path]) -> int:
    """Add the words of all these text files to the stored habits, or of none. Returns how many there were."""
    habits = Habits()
    count = sum(habits.learn_text(read_text(path, MAX_TEXT_MB)) for path in paths)
    Habits.store(habits.unsaved)
    return count


@dataclass(frozen=True)
class Forecast:
    """What may follow the letters typed so far. The odds sum to 1, or to 0 if no known word starts like that."""

    words: dict[str, float]  # The likeliest completions, best first.
    letters: dict[str, float]  # The next letter of all the others.
    end: float  # The word is complete.


class Predictor:
    def __init__(self, habits: Habits) -> None:
        package = resources.files("symspellpy")
        self._pairs = (package / "frequency_bigramdictionary_en_243_342.txt").read_bytes()
        listed = (package / "frequency_dictionary_en_82_765.txt").read_text("utf-8-sig").splitlines()
        counts = {word: float(count) for word, count in map(str.split, listed[:_COMMON_WORDS])}
        counts |= {line.split()[0]: _CONTRACTION_COUNT for line in listed[_COMMON_WORDS:] if "'" in line}
        self._counts = counts
        self.adopt(habits)

    def adopt(self, habits: Habits) -> None:
        self.habits = habits
        self._words = sorted(self._counts.keys() | habits.words.keys())
        self._common = _shares(np.array([self._counts.get(word, 0) for word in self._words]))
        self._own = np.array([habits.words.get(word, 0) for word in self._words], float)
        self._after: tuple[str, npt.NDArray[np.float64]] | None = None

    def knows(self, word: str) -> bool:
        return self._index(word) is not None

    def count(self, previous: str, word: str, times: int = 1) -> None:
        self.habits.count(previous, word, times)
        at = bisect_left(self._words, word)
        if not self.knows(word):
            self._words.insert(at, word)
            self._common, self._own = np.insert(self._common, at, 0), np.insert(self._own, at, 0)
        self._own[at] = self.habits.words[word]
        self._after = None

    def forecast(self, previous: str, prefix: str, letters: Iterable[str], offers: int) -> Forecast:
        start, stop = self._range(prefix)
        odds = _shares(self._odds_after(previous)[start:stop])
        end = 0.0
        if self.knows(prefix):
            end, odds[0] = float(odds[0]), 0
        words: dict[str, float] = {}
        while len(words) < offers and odds.any():
            best = int(odds.argmax())
            word = self._words[start + best]
            if self._own[start + best] or not _NEVER_OFFERED.fullmatch(word):
                words[word] = float(odds[best])
            odds[best] = 0
        spans = {letter: self._range(prefix + letter) for letter in letters}
        return Forecast(
            words, {letter: float(odds[a - start : b - start].sum()) for letter, (a, b) in spans.items()}, end
        )

    def _odds_after(self, previous: str) -> npt.NDArray[np.float64]:
        if self._after and self._after[0] == previous:
            return self._after[1]
        if previous == START:
            pairs = {word: 1 / rank for rank, word in enumerate(_OPENERS.split(), 2)}
        else:
            found = re.findall(rb"\n%s (\S+) (\d+)" % re.escape(previous.encode()), self._pairs)
            pairs = {word.decode(): float(count) for word, count in found}
        own_total, own_pairs = self._own.sum(), self.habits.followers.get(previous, Counter())
        odds = _blend(self._common, self._vector(pairs.items()), _PAIR_SHARE * len(pairs) / (len(pairs) + 10))
        odds = _blend(odds, self._own, float(np.clip(own_total / (own_total + _OWN_WORDS_PRIOR), *_OWN_SHARE_RANGE)))
        own_share = own_pairs.total() / (own_pairs.total() + _OWN_PAIRS_PRIOR + 3 * len(own_pairs))
        self._after = previous, _blend(odds, self._vector(own_pairs.items()), own_share)
        return self._after[1]

    def _vector(self, counts: Iterable[tuple[str, float]]) -> npt.NDArray[np.float64]:
        vector = np.zeros(len(self._words))
        for word, count in counts:
            if (at := self._index(word)) is not None:
                vector[at] = count
        return vector

    def _index(self, word: str) -> int | None:
        at = bisect_left(self._words, word)
        return at if at < len(self._words) and self._words[at] == word else None

    def _range(self, prefix: str) -> tuple[int, int]:
        return bisect_left(self._words, prefix), bisect_left(self._words, prefix + _LAST)


def _shares(counts: npt.NDArray[np.float64]) -> npt.NDArray[np.float64]:
    return counts / (counts.sum() or 1)


def _blend(odds: npt.NDArray[np.float64], counts: npt.NDArray[np.float64], share: float) -> npt.NDArray[np.float64]:
    return (1 - share) * odds + share * _shares(counts)
