"""Seated mode's stand-ins for the moves that need legs. Lengths are in torsos, and heights from the shoulders."""

import math
from collections.abc import Sequence

from arcade.perception.moves.body import Body
from arcade.perception.moves.postures import HOME_S, SHOULDERS, WRISTS
from arcade.perception.moves.signals import Baseline, Latch, Speed, direction
from arcade.perception.moves.strikes import SIDES
from arcade.perception.moves.types import Move, MoveEvent, Reading
from arcade.perception.pose.types import Joint

DUCK_DROP = 0.24
STEP = 0.24
RECLINE = 0.13  # Of the apparent size.
OVERHEAD, LOWERED = 0.65, 0.25
RAISED_S = 0.12  # A high punch passes overhead in less than this.
POISED_S = 1.5  # A hand that stays up for longer is not about to chop.
CHOP_S = 0.25
WAVE, LEVEL_SPEED = 0.4, 1.5  # How far a waving hand goes sideways, while it neither rises nor falls this fast.
PUNCH_S = 0.45


class Chop:
    """One hand goes overhead and comes down fast."""

    def __init__(self) -> None:
        self._raised_s: float | None = None
        self._overhead_s = self.busy_s = -math.inf  # `busy_s`: when the hand last did something else.
        self._left = self._right = 0.0
        self._climb = Speed(0.06)

    def raised(self, t: float) -> bool:
        """It is or has just been held overhead, so what it does next is no punch."""
        return (
            self._raised_s is not None
            and self._overhead_s - self._raised_s > RAISED_S
            and t - self._overhead_s < PUNCH_S
        )

    def update(self, t: float, x: float, height: float) -> float | None:
        """How long the chop took, in the frame that completes one."""
        level = abs(self._climb.update(t, height)) < LEVEL_SPEED
        if height > OVERHEAD:
            if self._raised_s is None or t - self._overhead_s > CHOP_S:
                self._raised_s, self._left, self._right = t, math.inf, -math.inf
            if level:
                self._left, self._right = min(self._left, x), max(self._right, x)
            self._overhead_s = t
        elif height < LOWERED and self._raised_s is not None and self._raised_s - self.busy_s > PUNCH_S:
            self.busy_s = self._raised_s
            if t - self._overhead_s < CHOP_S and t - self._raised_s < POISED_S and self._right - self._left < WAVE:
                return t - self._overhead_s
        return None


class Seated:
    """Both hands overhead jump, a chop from overhead kicks, a dip ducks, a shift steps and sitting back leans."""

    def __init__(self) -> None:
        self._head = Baseline(rise_s=1.0, fall_s=8)
        self._home = Baseline(HOME_S, HOME_S)
        self._size = Baseline(rise_s=4, fall_s=8)
        self._duck, self._jump, self._recline = Latch(0.06), Latch(0.03), Latch(0.1)
        self._chops = Chop(), Chop()
        self._step = 0

    def read(self, t: float, elapsed_s: float, body: Body, strikes: Sequence[MoveEvent]) -> Reading:
        x, y = body.between(*SHOULDERS)
        hands = [(body.points[wrist][0] - x, body.points[wrist][1] - y) for wrist in WRISTS]
        lower = min(height for _, height in hands)
        events = [] if any(chop.raised(t) for chop in self._chops) else list(strikes)
        for side, chop, hand in zip(SIDES, self._chops, hands, strict=True):
            if lower > 0.7 * OVERHEAD or any(event.side in (side, None) for event in events):
                chop.busy_s = t
            if (took_s := chop.update(t, *hand)) is not None:
                events.append(MoveEvent(Move.KICK, side, took_s))
        if self._jump.update(t, lower > OVERHEAD, lower > LOWERED):
            events.append(MoveEvent(Move.JUMP))
        drop = -self._head.offset(body.points[Joint.NOSE][1], elapsed_s)
        shrunk = -self._size.offset(math.log(body.torso_px), elapsed_s)
        self._recline.update(t, shrunk > RECLINE, shrunk > 0.7 * RECLINE)
        if self._duck.update(t, drop > DUCK_DROP and not self._recline.on, drop > 0.6 * DUCK_DROP):
            events.append(MoveEvent(Move.DUCK))
        self._step = direction(self._home.offset(x, elapsed_s), self._step, STEP, 0.7 * STEP)
        return Reading(tuple(events), duck=self._duck.on, step=self._step, recline=self._recline.on)
