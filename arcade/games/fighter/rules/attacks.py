"""Every attack, as data. Times are ticks at 60 Hz; lengths are centimetres, x forwards and y up from the feet."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Action(Enum):
    """What a player can ask for. The fighter's state decides which attack it becomes."""

    LEFT_PUNCH = auto()
    RIGHT_PUNCH = auto()
    LEFT_KICK = auto()
    RIGHT_KICK = auto()
    SPECIAL = auto()
    JUMP = auto()


class Height(Enum):
    HIGH = auto()  # Any guard stops it, and it passes over a duck.
    MID = auto()  # Any guard stops it.
    LOW = auto()  # Only a ducking guard stops it.
    OVERHEAD = auto()  # Only a standing guard stops it.


class Box(NamedTuple):
    left: float
    right: float
    bottom: float
    top: float

    def placed(self, x: float, y: float, facing: int) -> "Box":
        """This box on the stage, for an owner at (x, y) who faces +1 or -1."""
        near, far = x + self.left * facing, x + self.right * facing
        return Box(min(near, far), max(near, far), y + self.bottom, y + self.top)

    def touches(self, other: "Box") -> bool:
        return (
            self.left < other.right and other.left < self.right and self.bottom < other.top and other.bottom < self.top
        )


@dataclass(frozen=True, eq=False)
class Attack:
    name: str
    height: Height
    box: Box
    startup: int
    active: int
    recovery: int
    damage: int
    hitstop: int
    hitstun: int
    blockstun: int
    pushback_cm: float
    rank: int  # An attack that hits may be cut short by one of a higher rank.
    lunge_cm: float = 0  # How far it steps in, if the opponent is out of reach.
    launch: float = 0  # The upward speed that it gives, in cm a tick.
    meter_cost: int = 0
    shot_speed: float = 0  # In cm a tick; with one, the box flies off as a projectile.


HEALTH = 1000
FULL_METER = 100

# fmt: off
# After the box: startup, active, recovery, damage, hitstop, hitstun, blockstun, pushback, rank and lunge.
JAB =        Attack("jab",        Height.HIGH,     Box(30,  92, 128, 162),  3,  4,  9,  34,  6, 20,  9,  16, 1, 48)
CROSS =      Attack("cross",      Height.HIGH,     Box(30,  98, 126, 162),  5,  3, 16,  56,  9, 23, 11,  26, 2, 56)
LOW_KICK =   Attack("low kick",   Height.LOW,      Box(30, 108,   0,  45),  7,  4, 24,  52,  9, 22, 10,  24, 3, 44)
ROUNDHOUSE = Attack("roundhouse", Height.MID,      Box(30, 116,  85, 150),  8,  5, 26,  88, 12, 24, 12,  62, 4, 50)
UPPERCUT =   Attack("uppercut",   Height.MID,      Box(15,  76,  90, 225),  5,  6, 32,  84, 12, 24, 11,  46, 4, 50,
                    launch=13)
DIVE_KICK =  Attack("dive kick",  Height.OVERHEAD, Box(10,  92, -12,  70),  4, 14,  8,  66, 10, 24, 12,  28, 0)
SPARK =      Attack("spark",      Height.MID,      Box(40, 100,  88, 140),  9,  1, 26, 100, 11, 26, 14,  58, 5,
                    meter_cost=35, shot_speed=7)
NOVA =       Attack("nova",       Height.MID,      Box(35, 125,  65, 160), 14,  1, 30, 250, 20, 30, 22, 110, 6,
                    launch=12, meter_cost=FULL_METER, shot_speed=9)
# fmt: on

ATTACKS = (JAB, CROSS, LOW_KICK, ROUNDHOUSE, UPPERCUT, DIVE_KICK, SPARK, NOVA)
PUNCHES = (Action.LEFT_PUNCH, Action.RIGHT_PUNCH)
STANDING = {
    Action.LEFT_PUNCH: JAB,
    Action.RIGHT_PUNCH: CROSS,
    Action.LEFT_KICK: LOW_KICK,
    Action.RIGHT_KICK: ROUNDHOUSE,
}


def attack_for(action: Action, *, airborne: bool, ducking: bool, meter: int) -> Attack | None:
    """The attack that an action starts, if any."""
    if action is Action.SPECIAL:
        return None if airborne else next((shot for shot in (NOVA, SPARK) if meter >= shot.meter_cost), None)
    if action is Action.JUMP:
        return None
    if airborne:
        return DIVE_KICK
    return UPPERCUT if ducking and action in PUNCHES else STANDING[action]
