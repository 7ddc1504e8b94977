"""A run of walls, tick by tick. It knows nothing of cameras or drawing."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import count

from arcade.games.poses.library import Pose
from arcade.perception.posture import Match, Posture, match

LIVES = 3
PASS = 0.65
GRADES = ((0.9, "Perfect!"), (0.78, "Great!"), (PASS, "Just made it"), (0.0, "Crash!"))
MAX_MULTIPLIER = 5

# In ticks.
COUNTDOWN = 180
SLOWEST, FASTEST = 330, 75
EARLY = 12  # A fit counts from this long before the wall arrives,
LATE = 9  # until this long after, which covers the camera's delay.
VERDICT = 48

_SPEED_UP = 0.9  # What each wall leaves of the gap to the fastest.
_EASY_FIRST = 5  # In the first deal, a pose comes up to this many places early or late.


class Phase(Enum):
    COUNTDOWN = auto()
    APPROACH = auto()
    VERDICT = auto()
    OVER = auto()


@dataclass
class Player:
    lives: int = LIVES
    score: int = 0
    walls: int = 0  # Cleared.
    streak: int = 0
    playing: bool = True  # This wall is theirs too.
    match: Match | None = None  # With this wall, as they stand now.
    fit: float = 0  # The best while the wall was upon them.
    gained: int = 0  # From the last wall.

    @property
    def multiplier(self) -> int:
        return min(1 + self.streak // 3, MAX_MULTIPLIER)

    @property
    def passed(self) -> bool:
        return self.fit >= PASS

    @property
    def grade(self) -> str:
        return next(words for least, words in GRADES if self.fit >= least)

    def judge(self) -> None:
        self.gained = round(100 * self.fit) * self.multiplier * self.passed
        self.score += self.gained
        self.walls += self.passed
        self.lives -= not self.passed
        self.streak = (self.streak + 1) * self.passed


def approach_ticks(wall: int) -> int:
    """How long the wall of this number, from 0, takes to arrive."""
    return round(FASTEST + (SLOWEST - FASTEST) * _SPEED_UP**wall)


def deal(deck: Sequence[Pose], rng: random.Random) -> Iterator[Pose]:
    """Every pose before any comes again, never one twice running, and each either way round."""
    last = None
    for turn in count():
        spread = len(deck) ** 2 if turn else _EASY_FIRST
        order = sorted(range(len(deck)), key=lambda place: place + rng.uniform(-spread, spread))
        order = order[::-1] if order[0] == last else order
        last = order[-1]
        for name, posture in (deck[place] for place in order):
            yield Pose(name, posture.mirrored() if rng.random() < 0.5 else posture)


class Run:
    def __init__(self, deck: Sequence[Pose], players: int, seed: int) -> None:
        self.players = [Player() for _ in range(players)]
        self.phase, self.ticks = Phase.COUNTDOWN, 0
        self.wall = 0
        self._poses = deal(deck, random.Random(seed))
        self.pose = next(self._poses)

    @property
    def ticks_left(self) -> int:
        """Until the wall arrives."""
        return approach_ticks(self.wall) - self.ticks

    def tick(self, postures: Sequence[Posture | None]) -> None:
        """A posture for each player, or None for one who is not seen."""
        self.ticks += 1
        if self.phase is Phase.COUNTDOWN and self.ticks >= COUNTDOWN:
            self._enter(Phase.APPROACH)
        elif self.phase is Phase.APPROACH:
            self._approach(postures)
        elif self.phase is Phase.VERDICT and self.ticks >= VERDICT:
            if any(player.lives for player in self.players):
                self._next_wall()
            else:
                self.end()

    def end(self) -> None:
        self._enter(Phase.OVER)

    def _approach(self, postures: Sequence[Posture | None]) -> None:
        for player, posture in zip(self.players, postures, strict=True):
            player.match = match(posture, self.pose.posture) if posture and player.playing else None
            if player.match and self.ticks_left <= EARLY:
                player.fit = max(player.fit, player.match.score)
        if self.ticks_left <= -LATE:
            for player in self.players:
                if player.playing:
                    player.judge()
            self._enter(Phase.VERDICT)

    def _next_wall(self) -> None:
        self.wall += 1
        self.pose = next(self._poses)
        for player in self.players:
            player.playing, player.match, player.fit = player.lives > 0, None, 0
        self._enter(Phase.APPROACH)

    def _enter(self, phase: Phase) -> None:
        self.phase, self.ticks = phase, 0
