"""The moves that are a place and not a gesture: jump, duck, block, step and lean. Lengths are in torsos."""

import math
from dataclasses import replace

from arcade.perception.moves.body import Body
from arcade.perception.moves.signals import Baseline, Latch, Speed, direction
from arcade.perception.moves.strikes import SIDES
from arcade.perception.moves.types import Move, MoveEvent, Reading
from arcade.perception.pose.types import Joint

SHOULDERS = Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER
HIPS = Joint.LEFT_HIP, Joint.RIGHT_HIP
WRISTS = Joint.LEFT_WRIST, Joint.RIGHT_WRIST
ELBOWS = Joint.LEFT_ELBOW, Joint.RIGHT_ELBOW
ANKLES = Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE

JUMP_RISE, JUMP_SPEED, JUMP_FEET, JUMP_S = 0.2, 1.2, 0.13, 0.5
DUCK_DROP, SEATED_DUCK_DROP = 0.42, 0.22
FOOT_UP = 0.35
STEP, SEATED_STEP = 0.5, 0.24
LEAN_DEGREES = 14
RECLINE = 0.13  # Of the apparent size.
HOME_S = 25  # Someone who stays in a new place is at home there in the end.
OVERHEAD = 0.5  # Above the shoulders.
CHOP_S = 0.7


class Guard:
    """Both fists in front of the face, or forearms crossed on the chest."""

    def __init__(self) -> None:
        self.latch = Latch(0.1)

    def update(self, t: float, body: Body) -> bool:
        x, y = body.between(*SHOULDERS)
        (left_x, left_y), (right_x, right_y) = (body.points[wrist] for wrist in WRISTS)
        lowest, highest = min(left_y, right_y) - y, max(left_y, right_y) - y
        widest = max(abs(left_x - x), abs(right_x - x))
        upright = min(
            body.points[wrist][1] - body.points[elbow][1] for wrist, elbow in zip(WRISTS, ELBOWS, strict=True)
        )
        facing = body.points[Joint.RIGHT_SHOULDER][0] - body.points[Joint.LEFT_SHOULDER][0] > 0.35

        def holds(slack: float) -> bool:
            covers = lowest > 0.1 - slack and highest < 0.75 + slack and upright > 0.2 - slack
            crossed = facing and left_x - right_x > 0.1 - slack and lowest > -0.45 - slack and highest < 0.6
            return widest < 0.55 + slack and (covers or (crossed and upright > 0.08 - slack))

        return self.latch.update(t, holds(0), holds(0.08))


class Standing:
    def __init__(self) -> None:
        self._stature = Baseline(rise_s=0.4, fall_s=10)  # Shoulders above the floor.
        self._shoulders = Baseline(rise_s=1.0, fall_s=8)  # In the picture, for when the floor is out of it.
        self._floor = Baseline(rise_s=1.0, fall_s=1.0)
        self._home = Baseline(HOME_S, HOME_S)
        self._climb = Speed(0.09)
        self._duck = Latch(0.06)
        self._jumped_s = self._foot_up_s = -math.inf
        self._held = Reading()

    def read(self, t: float, elapsed_s: float, body: Body, kicking: bool) -> Reading:
        (x, y), (hip_x, _) = body.between(*SHOULDERS), body.between(*HIPS)
        floor, other_foot = sorted(body.points[ankle][1] for ankle in ANKLES)
        rise, speed = self._shoulders.offset(y, elapsed_s), self._climb.update(t, y)
        if body.feet_seen:
            drop = -self._stature.offset(y - floor, elapsed_s)
            off_the_floor = self._floor.offset(floor, elapsed_s) > JUMP_FEET
        else:
            drop, off_the_floor = -rise, rise > 1.5 * JUMP_RISE
        if kicking or (body.feet_seen and other_foot - floor > FOOT_UP):
            self._foot_up_s = t
        planted = t - self._foot_up_s > 0.25
        events = []
        if rise > JUMP_RISE and speed > JUMP_SPEED and off_the_floor and planted and t - self._jumped_s > JUMP_S:
            self._jumped_s = t
            events.append(MoveEvent(Move.JUMP))
        # Both measures must agree: a tracker that lifts the ankles has not seen a duck.
        low = min(drop, 0.2 - rise)
        if self._duck.update(t, low > DUCK_DROP and planted and t - self._jumped_s > 0.9, drop > 0.6 * DUCK_DROP):
            events.append(MoveEvent(Move.DUCK))
        tilt = math.degrees(math.atan2(x - hip_x, y - body.between(*HIPS)[1]))
        self._held = Reading(
            duck=self._duck.on,
            step=direction(self._home.offset(hip_x, elapsed_s), self._held.step, STEP, 0.7 * STEP),
            lean=direction(tilt, self._held.lean, LEAN_DEGREES, 0.7 * LEAN_DEGREES) * (planted and not self._duck.on),
        )
        return replace(self._held, events=tuple(events))


class Seated:
    """Both hands overhead jump, a chop from overhead kicks, a dip ducks, a shift steps and sitting back leans."""

    def __init__(self) -> None:
        self._head = Baseline(rise_s=1.0, fall_s=8)
        self._home = Baseline(HOME_S, HOME_S)
        self._size = Baseline(rise_s=4, fall_s=8)
        self._duck, self._jump, self._recline = Latch(0.06), Latch(0), Latch(0.1)
        self._raised_s: list[float | None] = [None, None]
        self._overhead_s = -math.inf
        self._step = 0

    def arms_up(self, t: float) -> bool:
        """A hand is or has just been overhead, so what it does next is no punch."""
        return t - self._overhead_s < 0.4

    def read(self, t: float, elapsed_s: float, body: Body) -> Reading:
        x, y = body.between(*SHOULDERS)
        heights = [body.points[wrist][1] - y for wrist in WRISTS]
        events = [MoveEvent(Move.JUMP)] * self._jump.update(t, min(heights) > 0.75, min(heights) > 0.2)
        for side, height in enumerate(heights):
            raised_s = self._raised_s[side]
            if height > OVERHEAD:
                self._overhead_s = t
                both = heights[1 - side] > 0.7 * OVERHEAD
                self._raised_s[side] = -math.inf if both else t if raised_s is None else raised_s
            elif raised_s is not None and height < 0.2:
                self._raised_s[side] = None
                if t - raised_s < CHOP_S:
                    events.append(MoveEvent(Move.KICK, SIDES[side], t - self._overhead_s))
        drop = -self._head.offset(body.points[Joint.NOSE][1], elapsed_s)
        shrunk = -self._size.offset(math.log(body.torso_px), elapsed_s)
        self._recline.update(t, shrunk > RECLINE, shrunk > 0.7 * RECLINE)
        if self._duck.update(t, drop > SEATED_DUCK_DROP and not self._recline.on, drop > 0.6 * SEATED_DUCK_DROP):
            events.append(MoveEvent(Move.DUCK))
        self._step = direction(self._home.offset(x, elapsed_s), self._step, SEATED_STEP, 0.7 * SEATED_STEP)
        return Reading(tuple(events), duck=self._duck.on, step=self._step, recline=self._recline.on)
