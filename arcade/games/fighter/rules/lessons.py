"""The dojo's course: what the partner does in each lesson, and what counts as getting it right."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from arcade.games.fighter.rules import attacks
from arcade.games.fighter.rules.attacks import HEALTH, Attack
from arcade.games.fighter.rules.bots import ACTIONS
from arcade.games.fighter.rules.state import ROUND_TICKS, Happening, Intent, Match, State
from arcade.games.fighter.rules.tick import IDLE

REPETITIONS = 2
TELEGRAPH_TICKS = 60
REST_TICKS = 50
PRAISE_TICKS = 60
SPARRING_CM = 125


@dataclass(frozen=True)
class Lesson:
    name: str
    why: str
    done: Callable[[Match], bool]  # In this tick.
    against: Attack | None = None


def _happened(match: Match, side: int, *kinds: Happening) -> list[Attack | None]:
    return [event.attack for event in match.events if event.side == side and event.what in kinds]


def _throws(*wanted: Attack) -> Callable[[Match], bool]:
    return lambda match: any(attack in wanted for attack in _happened(match, 0, Happening.SWING))


def _evades(held: str) -> Callable[[Match], bool]:
    return lambda match: bool(_happened(match, 1, Happening.SWING)) and getattr(match.fighters[0], held)


def _blocks(match: Match) -> bool:
    return bool(_happened(match, 1, Happening.BLOCKED))


def _jumps(match: Match) -> bool:
    return bool(_happened(match, 0, Happening.JUMP))


def _steps(match: Match) -> bool:
    return bool(match.fighters[0].walk) and match.tick % 40 == 0


def _chains(match: Match) -> bool:
    return bool(_happened(match, 0, Happening.HIT)) and match.fighters[1].combo_taken == 2


LESSONS = (
    Lesson("Jab", "The quickest attack. It starts combos.", _throws(attacks.JAB)),
    Lesson("Cross", "Slower than the jab, and harder.", _throws(attacks.CROSS)),
    Lesson("Block", "It stops all but low kicks. Then hit back.", _blocks, attacks.CROSS),
    Lesson("Duck", "Punches pass over you. Duck and block to stop low kicks.", _evades("duck"), attacks.CROSS),
    Lesson("Roundhouse", "Long and heavy, but slow to recover from.", _throws(attacks.ROUNDHOUSE)),
    Lesson("Low kick", "It goes under a standing block.", _throws(attacks.LOW_KICK)),
    Lesson("Jump", "It clears low kicks. Attack in the air to beat a low block.", _jumps),
    Lesson("Lean", "Punches fall short of you.", _evades("lean"), attacks.JAB),
    Lesson("Step", "Back off, or press in.", _steps),
    Lesson("Uppercut", "It knocks down even an opponent who is winding up.", _throws(attacks.UPPERCUT)),
    Lesson("Special", "It spends the power bar. A full bar makes a nova.", _throws(attacks.SPARK, attacks.NOVA)),
    Lesson("Combo", "A hit can run straight into a heavier one.", _chains),
)


class Course:
    def __init__(self, moves: Collection[str]) -> None:
        """`moves` names the lessons that the player's controls allow."""
        self.lessons = [lesson for lesson in LESSONS if lesson.name in moves]
        self.index = self.successes = self.praise_ticks = 0

    @property
    def lesson(self) -> Lesson | None:
        """None in the free practice that follows the course."""
        return self.lessons[self.index] if self.index < len(self.lessons) else None

    def skip(self) -> None:
        self.index = (self.index + 1) % (len(self.lessons) + 1)
        self.successes = self.praise_ticks = 0

    def partner(self, match: Match) -> Intent:
        me, attack = match.fighters[1], self.lesson.against if self.lesson else None
        if me.state is not State.FREE:
            return IDLE
        if match.gap_cm > SPARRING_CM:
            return Intent(walk=me.facing)
        if attack and me.age > REST_TICKS and not self.praise_ticks:
            return Intent(action=ACTIONS[attack], telegraph_ticks=TELEGRAPH_TICKS)
        return IDLE

    def mark(self, match: Match) -> bool:
        """Judge the latest tick, and undo the harm that it did. True if the player got it right."""
        match.clock_ticks = ROUND_TICKS
        for me in match.fighters:
            me.health, me.recent = HEALTH, ()
        pupil = match.fighters[0]
        pupil.meter = max(pupil.meter, attacks.SPARK.meter_cost)
        if self.praise_ticks:
            self.praise_ticks -= 1
            if not self.praise_ticks:
                self.skip()
            return False
        right = bool(self.lesson and self.lesson.done(match))
        self.successes += right
        self.praise_ticks = PRAISE_TICKS * (self.successes == REPETITIONS)
        return right
