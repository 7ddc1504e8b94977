"""What the move reader reports."""

from dataclasses import dataclass
from enum import StrEnum


class Move(StrEnum):
    PUNCH = "punch"
    KICK = "kick"
    JUMP = "jump"
    DUCK = "duck"
    BLOCK = "block"
    SPECIAL = "special"


class Side(StrEnum):
    """The player's own."""

    LEFT = "left"
    RIGHT = "right"


@dataclass(frozen=True)
class MoveEvent:
    move: Move
    side: Side | None = None
    took_s: float | None = None  # For a strike: from when the limb set off to the frame that decided it.


@dataclass(frozen=True)
class Reading:
    """One frame's moves, and what the player is holding. Directions are -1 to their own left and +1 to their right."""

    events: tuple[MoveEvent, ...] = ()
    duck: bool = False
    block: bool = False
    step: int = 0  # Away from where they began.
    lean: int = 0
    recline: bool = False  # Seated only: sitting back.
