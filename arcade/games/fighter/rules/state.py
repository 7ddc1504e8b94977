"""What a fight consists of at one tick, what goes into the tick, and what it reports."""

import copy
from dataclasses import dataclass, field
from enum import Enum, auto

from arcade.games.fighter.rules.attacks import HEALTH, Action, Attack, Box

TICK_HZ = 60
ROUND_TICKS = 60 * TICK_HZ
ROUNDS_TO_WIN = 2
WALL_CM = 350  # From the middle of the stage.
START_CM = 105
PREDICTABLE_REPEATS = 3

LEGS = Box(-24, 26, 0, 95)
TRUNK = Box(-22, 26, 95, 176)
LEANING_TRUNK = Box(-75, -22, 95, 165)
DUCKING = Box(-26, 32, 0, 118)


@dataclass(frozen=True, slots=True)
class Intent:
    """One player's input for one tick."""

    walk: int = 0  # -1 to the left of the screen, +1 to the right.
    duck: bool = False
    block: bool = False
    lean: bool = False  # Away from the opponent.
    action: Action | None = None
    telegraph_ticks: int = 0  # A visible wind-up before the attack. Bots give one; a real arm is its own.


@dataclass(frozen=True, slots=True)
class Build:
    """How one fighter differs from another."""

    power: float = 1.0
    speed: float = 1.0
    poise: int = 0  # Hits that a wind-up survives.
    overcommit: float = 0.5  # Ticks of recovery added for each tick of telegraph.


class State(Enum):
    FREE = auto()
    ATTACKING = auto()
    HIT = auto()
    GUARDING = auto()  # Held by the force of a blocked attack.
    STAGGERED = auto()  # A predictable attack was blocked.
    FALLING = auto()
    DOWN = auto()


class Phase(Enum):
    READY = auto()
    FIGHT = auto()
    ROUND_OVER = auto()
    MATCH_OVER = auto()


class Happening(Enum):
    WIND_UP = auto()
    SWING = auto()
    HIT = auto()
    COUNTER = auto()
    ABSORBED = auto()
    BLOCKED = auto()
    READ = auto()
    CLASH = auto()
    NO_METER = auto()
    JUMP = auto()
    LAND = auto()
    FALL = auto()
    FIGHT = auto()
    KNOCKOUT = auto()
    TIME_UP = auto()


@dataclass(frozen=True, slots=True)
class Event:
    """Something worth a sound or a spark. `side` did it."""

    what: Happening
    side: int = 0
    x: float = 0
    y: float = 0
    attack: Attack | None = None


@dataclass(slots=True)
class Combatant:
    side: int
    build: Build
    x: float
    facing: int
    y: float = 0
    vx: float = 0
    vy: float = 0
    slide_cm: float = 0  # Pushback still to be travelled.
    health: int = HEALTH
    meter: int = 0
    state: State = State.FREE
    age: int = 0  # Ticks in this state.
    duration: int = 0  # Ticks that this state lasts.
    walk: int = 0
    duck: bool = False
    block: bool = False
    lean: bool = False
    attack: Attack | None = None  # The one being made or, when hit, the one taken.
    telegraph: int = 0
    poise: int = 0
    spent: bool = False  # The attack has touched the opponent.
    landed: bool = False  # And was not blocked.
    repeats: int = 0  # How often the attack is among the four before it.
    recent: tuple[Attack, ...] = ()
    buffered: Intent | None = None
    buffer_ticks: int = 0
    combo_taken: int = 0

    @property
    def airborne(self) -> bool:
        return self.y > 0 or self.vy > 0

    @property
    def strikes_in(self) -> int:
        """Ticks until the attack's first active tick; negative after it."""
        assert self.attack is not None
        return self.telegraph + self.attack.startup - self.age

    @property
    def winding_up(self) -> bool:
        return self.state is State.ATTACKING and self.age < self.telegraph

    @property
    def recovering(self) -> bool:
        return self.state is State.ATTACKING and self.attack is not None and -self.strikes_in >= self.attack.active

    def enter(self, state: State, duration: int = 0) -> None:
        self.state, self.age, self.duration = state, 0, duration

    def hit_box(self) -> Box | None:
        attack = self.attack
        if self.state is not State.ATTACKING or attack is None or self.spent or attack.shot_speed:
            return None
        return attack.box.placed(self.x, self.y, self.facing) if 0 <= -self.strikes_in < attack.active else None

    def hurt_boxes(self) -> list[Box]:
        if self.state in (State.FALLING, State.DOWN):
            return []
        boxes = [DUCKING] if self.duck else [LEGS, LEANING_TRUNK if self.lean else TRUNK]
        return [box.placed(self.x, self.y, self.facing) for box in boxes]


@dataclass(frozen=True, slots=True)
class Shot:
    """A projectile. Its attack's box lies relative to `x` as it did to the thrower."""

    side: int
    attack: Attack
    x: float
    facing: int

    def box(self) -> Box:
        return self.attack.box.placed(self.x, 0, self.facing)


@dataclass(slots=True)
class Match:
    fighters: tuple[Combatant, Combatant]
    shots: tuple[Shot, ...] = ()
    phase: Phase = Phase.READY
    phase_age: int = 0
    tick: int = 0
    round: int = 1
    clock_ticks: int = ROUND_TICKS
    hitstop: int = 0
    wins: tuple[int, int] = (0, 0)
    round_winner: int | None = None
    events: list[Event] = field(default_factory=list)  # Of the latest tick only.

    @property
    def winner(self) -> int | None:
        return self.wins.index(ROUNDS_TO_WIN) if ROUNDS_TO_WIN in self.wins else None

    @property
    def gap_cm(self) -> float:
        return abs(self.fighters[0].x - self.fighters[1].x)

    def snapshot(self) -> "Match":
        twin = copy.copy(self)
        twin.fighters = copy.copy(self.fighters[0]), copy.copy(self.fighters[1])
        return twin


def line_up(left: Build, right: Build) -> tuple[Combatant, Combatant]:
    """Two fresh fighters on their marks."""
    return Combatant(0, left, -START_CM, 1), Combatant(1, right, START_CM, -1)
