"""Random runs of the puppet's gestures."""

from collections.abc import Callable

import numpy as np

from arcade.train.moves import everyday, strikes
from arcade.train.moves.puppet import Motion, Puppet
from arcade.train.moves.stances import GUARD, HANGING, SIDE_ON, SPREAD, STANDING

REPERTOIRE: dict[Callable[[Puppet], None], float] = {
    strikes.punches: 6.5,
    strikes.special: 1.5,
    strikes.kick: 2.5,
    everyday.settle: 4,
    everyday.swing_arms: 1.5,
    everyday.chop: 1.8,
    everyday.wave: 4.5,
    everyday.clap: 2.5,
    everyday.talk: 2.5,
    everyday.curl: 2.2,
    everyday.reach_slowly: 0.4,
    everyday.walk: 2,
    everyday.shift_feet: 0.7,
    everyday.crouch: 1.5,
    everyday.sway: 1,
}


def start(rng: np.random.Generator, turn: float = 0) -> Puppet:
    """Someone standing at rest."""
    low, high = (HANGING, HANGING, GUARD, SPREAD)[rng.integers(4)]
    return Puppet(rng, rng.uniform(low, high, (2, 4)), rng.uniform(*STANDING, (2, 4)), turn)


def improvise(rng: np.random.Generator, seconds: float) -> Motion:
    """A random run of gestures, mostly facing the camera."""
    puppet = start(rng, rng.normal(0, 16) if rng.random() < 0.76 else rng.choice((-1, 1)) * rng.triangular(25, 88, 105))
    gestures, weights = list(REPERTOIRE), np.array(list(REPERTOIRE.values()))
    if abs(puppet.trunk.pose[0]) > SIDE_ON:  # People turn their side to a fighting game to box, and seldom to chat.
        weights[gestures.index(strikes.punches)] *= 4
    while puppet.sync() < seconds:
        gestures[rng.choice(len(gestures), p=weights / weights.sum())](puppet)
    return puppet.motion()
