"""The moves that are a place and not a gesture: jump, duck, block, step and lean. Lengths are in torsos."""

import math
from dataclasses import replace

from arcade.perception.moves.body import Body
from arcade.perception.moves.signals import Baseline, Latch, Speed, direction
from arcade.perception.moves.types import Move, MoveEvent, Reading
from arcade.perception.pose.types import Joint

SHOULDERS = Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER
HIPS = Joint.LEFT_HIP, Joint.RIGHT_HIP
WRISTS = Joint.LEFT_WRIST, Joint.RIGHT_WRIST
ELBOWS = Joint.LEFT_ELBOW, Joint.RIGHT_ELBOW
ANKLES = Joint.LEFT_ANKLE, Joint.RIGHT_ANKLE

JUMP_RISE, JUMP_SPEED, JUMP_FEET, JUMP_S = 0.2, 1.2, 0.13, 0.5
SPRING_SPEED, SPRING_S = 3.2, 0.25  # After shoulders rise this fast, the feet need hardly be seen to lift.
DUCK_DROP = 0.36
FOOT_UP = 0.35
STEP = 0.5
LEAN_DEGREES = 14
HOME_S = 25  # Someone who stays in a new place is at home there in the end.
PASSING_SPEED = 2.0  # Hands that meet or part faster than this are waving or clapping.
HUNCH = 0.11  # The most that a crouch is taken to shrink the apparent size.


class Guard:
    """Both fists in front of the face, or forearms crossed on the chest."""

    def __init__(self) -> None:
        self.latch = Latch(0.1)
        self._parting = Speed(0.09)

    def update(self, t: float, body: Body, pushing: bool) -> bool:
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
            crossed = facing and left_x - right_x > -0.25 - slack and lowest > -0.45 - slack and highest < 0.6
            return widest < 0.55 + slack and (covers or (crossed and upright > 0.08 - slack))

        passing = abs(self._parting.update(t, left_x - right_x)) > PASSING_SPEED
        return self.latch.update(t, holds(0) and not (passing or pushing), holds(0.08) and not pushing)


class Standing:
    def __init__(self) -> None:
        self._stature = Baseline(rise_s=0.4, fall_s=10)  # Shoulders above the floor.
        self._shoulders = Baseline(rise_s=1.0, fall_s=8)  # In the picture, for when the floor is out of it.
        self._floor = Baseline(rise_s=1.0, fall_s=1.0)
        self._home = Baseline(HOME_S, HOME_S)
        self._size, self._floor_px = Baseline(rise_s=1.0, fall_s=3), Baseline(rise_s=3, fall_s=3)
        self._climb = Speed(0.09)
        self._duck, self._rooted = Latch(0.06), Latch(0.5)
        self._jumped_s = self._sprang_s = self._foot_up_s = -math.inf
        self._held = Reading()

    def read(self, t: float, elapsed_s: float, body: Body, kicking: bool) -> Reading:
        (x, y), (hip_x, hip_y) = body.between(*SHOULDERS), body.between(*HIPS)
        tilt = math.degrees(math.atan2(x - hip_x, y - hip_y))
        floor, other_foot = sorted(body.points[ankle][1] for ankle in ANKLES)
        scale = 1 - self._hunch(t, elapsed_s, body, floor)
        y, floor, other_foot = y * scale, floor * scale, other_foot * scale
        rise, speed = self._shoulders.offset(y, elapsed_s), self._climb.update(t, y)
        self._sprang_s = t if speed > SPRING_SPEED else self._sprang_s
        sprang = t - self._sprang_s < SPRING_S
        if body.feet_seen:
            drop = -self._stature.offset(y - floor, elapsed_s)
            off_the_floor = self._floor.offset(floor, elapsed_s) > JUMP_FEET * (0.3 if sprang else 1)
        else:
            drop, off_the_floor = -rise, rise > 1.5 * JUMP_RISE
        if (other_foot - floor > FOOT_UP) if body.feet_seen else kicking:
            self._foot_up_s = t
        planted = t - self._foot_up_s > 0.25
        events = []
        rising = rise > JUMP_RISE and (sprang or speed > JUMP_SPEED)
        if rising and off_the_floor and planted and t - self._jumped_s > JUMP_S:
            self._jumped_s = t
            events.append(MoveEvent(Move.JUMP))
        # Both measures must agree: a tracker that lifts the ankles has not seen a duck.
        low = min(drop, 0.05 - rise)
        if self._duck.update(t, low > DUCK_DROP and planted and t - self._jumped_s > 0.9, drop > 0.6 * DUCK_DROP):
            events.append(MoveEvent(Move.DUCK))
        self._held = Reading(
            duck=self._duck.on,
            step=direction(self._home.offset(hip_x, elapsed_s), self._held.step, STEP, 0.7 * STEP),
            lean=direction(tilt, self._held.lean, LEAN_DEGREES, 0.7 * LEAN_DEGREES) * (planted and not self._duck.on),
        )
        return replace(self._held, events=tuple(events))

    def _hunch(self, t: float, elapsed_s: float, body: Body, floor: float) -> float:
        """The share by which a crouch has shrunk the torso. Someone whose feet have not moved is no further away."""
        shrunk = -self._size.offset(math.log(body.torso_px), elapsed_s)
        strayed = abs(self._floor_px.offset(floor * body.torso_px, elapsed_s)) / body.torso_px
        self._rooted.update(t, strayed < JUMP_FEET, strayed < 1.8 * JUMP_FEET)
        return min(max(shrunk, 0), HUNCH) if body.feet_seen and self._rooted.on else 0
