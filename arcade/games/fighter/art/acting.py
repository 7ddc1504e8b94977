"""Turns a combatant's state into a moving pose, tick by tick."""

import math
from collections import deque
from typing import NamedTuple

from arcade.games.fighter.art import figure, poses
from arcade.games.fighter.art.anatomy import Costume, Mood
from arcade.games.fighter.art.poses import Pose
from arcade.games.fighter.rules import attacks
from arcade.games.fighter.rules.attacks import Height
from arcade.games.fighter.rules.state import Combatant, Match, Phase, State
from arcade.gfx.geometry import Point, clamp, lerp

CELEBRATES_AFTER_TICKS = 60
TRAIL_TICKS = 7
STRIDE_CM = 84
_FLINCHES = {
    Height.HIGH: poses.HIT_HIGH,
    Height.OVERHEAD: poses.HIT_HIGH,
    Height.MID: poses.HIT_MID,
    Height.LOW: poses.HIT_LOW,
}
_LIMBS = {
    attacks.JAB: "lead_fist",
    attacks.CROSS: "rear_fist",
    attacks.UPPERCUT: "rear_fist",
    attacks.LOW_KICK: "lead_foot",
    attacks.ROUNDHOUSE: "rear_foot",
    attacks.DIVE_KICK: "lead_foot",
    attacks.SPARK: "rear_fist",
    attacks.NOVA: "rear_fist",
}


class Look(NamedTuple):
    x: float
    y: float
    pose: Pose
    tail: float  # The angle of whatever streams behind.

    def towards(self, other: "Look", share: float) -> "Look":
        x, y, tail = lerp(self.x, other.x, share), lerp(self.y, other.y, share), lerp(self.tail, other.tail, share)
        return Look(x, y, self.pose.towards(other.pose, share), tail)


def breathing(pose: Pose, ticks: float) -> Pose:
    """The pose with a fighter's bounce."""
    beat, late = math.sin(ticks * 0.11), math.sin(ticks * 0.11 - 0.9)
    return pose._replace(
        hip_y=pose.hip_y + 2.2 * beat - 1,
        spine=pose.spine - 1.2 * late,
        lead_y=pose.lead_y + 2.2 * late,
        rear_y=pose.rear_y + 1.6 * late,
    )


def fluttering(ticks: float) -> float:
    return 0.45 + 0.12 * math.sin(ticks * 0.09)


class Actor:
    def __init__(self, costume: Costume, me: Combatant) -> None:
        self.costume = costume
        self.mood = Mood.CALM
        self.stance = poses.STANCE  # Between moves. It may follow a real player's.
        self.trail: deque[Point] = deque(maxlen=TRAIL_TICKS)  # The striking fist or foot, on the stage.
        self._before = self._now = Look(me.x, me.y, poses.STANCE, 0.45)

    def look(self, blend: float) -> Look:
        return self._before.towards(self._now, blend)

    def follow(self, me: Combatant, match: Match) -> None:
        before = self._now
        if match.phase is Phase.READY and match.phase_age == 0:
            before = Look(me.x, me.y, poses.STANCE, before.tail)
        target, rate, self.mood = self._direction(me, match)
        gust = clamp((me.x - before.x) * me.facing * 0.16 - (me.y - before.y) * 0.1, -0.5, 1.3)
        tail = lerp(before.tail, 1.5 if me.state is State.DOWN else fluttering(match.tick) + gust, 0.16)
        self._before, self._now = before, Look(me.x, me.y, before.pose.towards(target, rate), tail)
        if me.state is State.ATTACKING and me.attack and -me.attack.active <= me.strikes_in <= 4:
            self.trail.append(self.weapon(me, self._now))
        elif self.trail:
            self.trail.popleft()

    def weapon(self, me: Combatant, look: Look) -> Point:
        """Where the fist or foot of the present attack is."""
        assert me.attack is not None
        x, y = getattr(figure.assemble(self.costume, look.pose, self.mood, 0), _LIMBS[me.attack])
        return look.x + x * me.facing, look.y + y

    def _direction(self, me: Combatant, match: Match) -> tuple[Pose, float, Mood]:
        """The pose to make for, the share of the way to go in this tick, and the face."""
        if me.state is State.ATTACKING:
            return *self._strike(me), Mood.FIERCE
        if me.state is State.HIT and me.attack:
            flinch = poses.DUCK._replace(spine=10, head=-40) if me.duck else _FLINCHES[me.attack.height]
            recovered = clamp(2 * me.age / max(me.duration, 1) - 1)
            return flinch.towards(poses.DUCK if me.duck else poses.STANCE, recovered), 0.55, Mood.HURT
        if me.state is State.STAGGERED:
            return breathing(poses.STAGGER, me.age * 3), 0.3, Mood.HURT
        if me.state is State.FALLING:
            return (poses.HIT_HIGH, 0.55, Mood.HURT) if me.age == 0 else (poses.FALLING, 0.16, Mood.HURT)
        if me.state is State.DOWN:
            rising = me.health and me.duration - me.age < 14
            return (poses.DUCK, 0.25, Mood.FIERCE) if rising else (poses.DOWN, 0.45, Mood.HURT)
        if me.airborne:
            return poses.RISING if abs(me.vy) > 7 else poses.TUCKED, 0.25, Mood.CALM
        if match.phase is Phase.MATCH_OVER or (
            match.phase is Phase.ROUND_OVER and match.phase_age > CELEBRATES_AFTER_TICKS
        ):
            won = match.round_winner == me.side
            return breathing(poses.VICTORY if won else poses.DEFEAT, match.tick), 0.15, Mood.HAPPY if won else Mood.HURT
        if me.block:
            return (
                poses.LOW_BLOCK if me.duck else poses.BLOCK,
                0.5,
                Mood.FIERCE if me.state is State.GUARDING else Mood.CALM,
            )
        if me.duck or me.lean:
            return poses.DUCK if me.duck else poses.LEAN, 0.4, Mood.CALM
        pose = breathing(self.stance, match.tick + 20 * me.side)
        return _walking(pose, me) if me.walk else pose, 0.35, Mood.CALM

    def _strike(self, me: Combatant) -> tuple[Pose, float]:
        assert me.attack is not None
        wind_up, extended = poses.STRIKES[me.attack]
        if me.strikes_in > 2:
            return wind_up, 0.16 if me.winding_up else 0.5
        if not me.recovering:
            return extended, 0.5 if me.strikes_in > 0 else 0.85
        recovery = me.duration - me.telegraph - me.attack.startup - me.attack.active
        left = (me.duration - me.age) / max(recovery, 1)
        return (poses.TUCKED if me.airborne else poses.STANCE).towards(extended, clamp(left * 1.6 - 0.15)), 0.45


def _walking(pose: Pose, me: Combatant) -> Pose:
    """The feet keep time with the ground that is covered, and so do not slide."""
    turn = me.x * me.facing / STRIDE_CM * math.tau
    swing, lift = 17 * math.sin(turn), 9 * math.cos(turn)
    return pose._replace(
        spine=pose.spine + 4 * me.walk * me.facing,
        lead_foot_x=20 + swing,
        lead_foot_y=9 + max(0, lift),
        rear_foot_x=-30 - swing,
        rear_foot_y=9 + max(0, -lift),
    )
