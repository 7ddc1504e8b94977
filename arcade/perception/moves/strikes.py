"""Turns the network's frame-by-frame chances into one event for each punch, kick and special."""

import math

import numpy as np

from arcade.perception.moves import limbs
from arcade.perception.moves.network import KICK, PUNCH, SPECIAL, StrikeNetwork
from arcade.perception.moves.types import Move, MoveEvent, Side
from arcade.perception.pose.types import Floats
from arcade.perception.tracking.timing import blend

SIDES = (Side.LEFT, Side.RIGHT)
HISTORY_FRAMES = 128  # The longest lag, at 140 frames a second.
FIRE = {PUNCH: 0.6, KICK: 0.6, SPECIAL: 0.8}
CONFIRM_S = 0.042  # Chances are smoothed over this, so that one bad frame attacks no one.
REARM = 0.25
SIDE_ON = 0.35  # The shoulders' width in the picture, in torsos.
SIDE_ON_SHARE = 0.4  # Of the thresholds. From the side, a tracker blurs quick alternate punches into one wobble.
FALLING, FALLING_S = 0.3, 0.14  # A hand that has dropped this many torsos in this time is being lowered.
SAME_ARM_S = 0.25
OTHER_ARM_S = 0.12
SPECIAL_S = 0.6
KICK_S = 0.45
FOOT_DOWN = 0.3  # Torso lengths between the feet's heights.
FOOT_DOWN_S = 0.1
LIFTED = 0.15  # A tracker's depth for legs jumps about, so a kick must also show in the picture.
LONGEST_KICK_S = 1.3


class StrikeReader:
    def __init__(self, network: StrikeNetwork) -> None:
        self._network = network
        self._times_s = np.empty(0)
        self._limbs = np.empty((0, 2, limbs.SPINE + 1, 3), np.float32)
        self._chances = np.zeros((2, 3), np.float32)
        self._armed = [True, True]
        self._punched_s = [-math.inf, -math.inf]
        self._kicked_s = [-math.inf, -math.inf]
        self._foot_up_s = [-math.inf, -math.inf]
        self._kicking = [False, False]
        self._special_s = -math.inf

    @property
    def kicking(self) -> bool:
        """From a kick until its foot is down again."""
        return any(self._kicking)

    def pushing(self, t: float) -> bool:
        """A special is under way. From the front it looks much like a block."""
        return t - self._special_s < SPECIAL_S

    def read(self, t: float, vectors: Floats, legs_seen: bool) -> list[MoveEvent]:
        """`vectors` is this frame's `limb_vectors`, in torso lengths."""
        self._times_s = np.append(self._times_s[1 - HISTORY_FRAMES :], t)
        self._limbs = np.concatenate([self._limbs[1 - HISTORY_FRAMES :], vectors[None]])
        [window] = limbs.windows(self._times_s, self._limbs, self._times_s[-1:])
        found = self._network(limbs.network_input(window, legs_seen))
        self._chances += (found - self._chances) * blend(t - self._times_s[-2:][0], CONFIRM_S)
        chances = self._chances.tolist()
        return self._legs(t, window, chances, legs_seen) or self._arms(t, window, chances)

    def _legs(self, t: float, window: Floats, chances: list[list[float]], legs_seen: bool) -> list[MoveEvent]:
        heights = window[:, 0, limbs.LEG, 1].tolist()
        for side in (0, 1):
            if heights[side] - heights[1 - side] > FOOT_DOWN:
                self._foot_up_s[side] = t
            since_s = t - self._kicked_s[side]
            down = t - self._foot_up_s[side] > FOOT_DOWN_S or since_s > LONGEST_KICK_S
            if since_s > KICK_S and down and chances[side][KICK] < REARM:
                self._kicking[side] = False
        side = int(chances[1][KICK] > chances[0][KICK])
        lift = window[side, 0, [limbs.THIGH, limbs.LEG], 1] - window[1 - side, 0, [limbs.THIGH, limbs.LEG], 1]
        if (
            not legs_seen
            or lift.max() < LIFTED
            or chances[side][KICK] < FIRE[KICK]
            or self._kicking[side]
            or t - max(self._kicked_s) < KICK_S
        ):
            return []
        self._kicking[side], self._kicked_s[side] = True, t
        return [MoveEvent(Move.KICK, SIDES[side], _under_way_s(window[side, :, limbs.LEG]))]

    def _arms(self, t: float, window: Floats, chances: list[list[float]]) -> list[MoveEvent]:
        if self.pushing(t) or (self.kicking and t - max(self._foot_up_s) < FOOT_DOWN_S):
            return []  # Arms swing for balance during a kick.
        if (chances[0][SPECIAL] + chances[1][SPECIAL]) / 2 > FIRE[SPECIAL]:
            self._special_s = t
            return [MoveEvent(Move.SPECIAL, None, _under_way_s(window[0, :, limbs.ARM]))]
        events = []
        side_on = np.abs(window[0, :, limbs.SHOULDER_LINE, 0]).max() < SIDE_ON
        share = SIDE_ON_SHARE if side_on else 1
        for side in sorted((0, 1), key=lambda side: -chances[side][PUNCH]):
            chance = chances[side][PUNCH]
            rested = t - self._punched_s[side] > SAME_ARM_S
            if _fall(window[side, :, limbs.ARM]) > FALLING:
                chance = min(chance, FIRE[PUNCH] * share)
            if chance < REARM * share and rested:
                self._armed[side] = True
            elif chance > FIRE[PUNCH] * share and self._armed[side] and t - self._punched_s[1 - side] > OTHER_ARM_S:
                self._armed[side], self._punched_s[side] = False, t
                events.append(MoveEvent(Move.PUNCH, SIDES[side], _under_way_s(window[side, :, limbs.ARM])))
        return events


def _fall(path: Floats) -> float:
    return float(path[limbs.LAGS_S < FALLING_S, 1].max() - path[0, 1])


def _under_way_s(path: Floats) -> float:
    """How long a hand or foot took over nine tenths of its last half second's travel. `path` is (lags, 3)."""
    travelled = np.linalg.norm(path - path[0], axis=1)[limbs.LAGS_S <= 0.5]
    return float(limbs.LAGS_S[np.argmax(travelled >= 0.9 * travelled.max())])
