"""The rules of a match: six words, twenty seconds each."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field

from arcade.games.doodle import words
from arcade.perception.doodles.recognizer import Guess, Reading
from arcade.perception.strokes import Drawing

ROUNDS = 6
ROUND_S = 20.0
WIN_POINTS = 100
POINTS_PER_SECOND_LEFT = 5


@dataclass(frozen=True)
class Level:
    name: str
    blurb: str
    prompts: Sequence[str]
    rank: int  # The word must be among this many best guesses,
    confidence: float  # and have this score, with its look-alikes'.


LEVELS = (
    Level("Easy", "Simple things. Second guesses count.", words.EASY, rank=2, confidence=0.25),
    Level("Normal", "Trickier things. Best guess only.", words.NORMAL, rank=1, confidence=0.35),
    Level("Hard", "Awkward things, and I must be sure.", words.HARD, rank=1, confidence=0.5),
)


@dataclass
class Round:
    word: str
    level: Level
    elapsed_s: float = 0.0
    drawing: Drawing = field(default_factory=list)
    reading: Reading = field(default_factory=Reading)
    won: bool = False
    skipped: bool = False

    @property
    def left_s(self) -> float:
        return max(0.0, ROUND_S - self.elapsed_s)

    @property
    def over(self) -> bool:
        return self.won or self.skipped or not self.left_s

    @property
    def points(self) -> int:
        return WIN_POINTS + round(POINTS_PER_SECOND_LEFT * self.left_s) if self.won else 0

    @property
    def other_guesses(self) -> list[Guess]:
        """What else it looked like."""
        return [guess for guess in self.reading.guesses if guess.label != self.word]

    def see(self, drawing: Drawing, reading: Reading) -> None:
        """Take what the network makes of the drawing so far. Nothing of an unwanted one is kept."""
        if self.over:
            return
        self.drawing, self.reading = ([], Reading(unwanted=True)) if reading.unwanted else (drawing, reading)
        accepted = words.accepted(self.word)
        score = sum(guess.score for guess in self.reading.guesses if guess.label in accepted)
        ahead = sum(guess.score > score for guess in self.reading.guesses if guess.label not in accepted)
        self.won = score >= self.level.confidence and ahead < self.level.rank


def deal(level: Level, rng: random.Random, own: Sequence[str] = (), recent: Sequence[str] = ()) -> list[Round]:
    """Six words, no two alike, and none of the `recent` while others last. One is the player's own, if any is."""
    pool = rng.sample(level.prompts, len(level.prompts))
    pool.sort(key=lambda word: word in recent)
    chosen = rng.sample(own, min(1, len(own)))
    for word in pool:
        if len(chosen) < ROUNDS and not words.accepted(word).intersection(chosen):
            chosen.append(word)
    rng.shuffle(chosen)
    return [Round(word, level) for word in chosen]
