"""Scripted players and whole simulated matches, to measure whether the bots are fair."""

import itertools
import random
from collections import deque
from collections.abc import Callable, Sequence

from arcade.games.fighter.rules.attacks import DIVE_KICK, SPARK, STANDING, UPPERCUT, Action, Attack, Height
from arcade.games.fighter.rules.bots import ACTIONS, Bot, Difficulty, Style
from arcade.games.fighter.rules.state import TICK_HZ, Build, Intent, Match, Phase, State, line_up
from arcade.games.fighter.rules.tick import IDLE, step

Player = Callable[[Match], Intent]
REACH_CM = 150
MOST_ROUNDS = 9  # Drawn rounds could go on for ever.


class Punisher:
    """Blocks what it saw coming and hits back at what it saw miss. It sees the opponent `reaction_ms` late."""

    def __init__(self, side: int = 0, reaction_ms: int = 300) -> None:
        self._side = side
        self._seen: deque[tuple[Height | None, bool, float]] = deque(maxlen=reaction_ms * TICK_HZ // 1000 + 1)
        self._replies = itertools.cycle((Action.LEFT_PUNCH, Action.RIGHT_PUNCH, Action.RIGHT_KICK))

    def __call__(self, match: Match) -> Intent:
        me, foe = match.fighters[self._side], match.fighters[1 - self._side]
        exposed = foe.recovering or foe.state in (State.HIT, State.STAGGERED)
        coming = foe.attack.height if foe.attack and foe.state is State.ATTACKING and not exposed else None
        if any(shot.side != self._side for shot in match.shots):
            coming = Height.MID
        elif foe.airborne and foe.state is State.FREE:
            coming = Height.OVERHEAD
        self._seen.append((coming, exposed, match.gap_cm))
        coming, exposed, gap_cm = self._seen[0]
        if coming:
            return Intent(block=True, duck=coming is Height.LOW)
        if gap_cm > REACH_CM:
            return Intent(walk=me.facing)
        ready = me.state is State.FREE or (me.state is State.ATTACKING and me.landed)
        if exposed and ready and not me.buffered:
            action = next(self._replies)
            return Intent(
                action=Action.SPECIAL if action is Action.RIGHT_KICK and me.meter >= SPARK.meter_cost else action
            )
        return IDLE


class Showman(Punisher):
    """For demos: a punisher who also starts things."""

    def __init__(self, side: int, seed: int) -> None:
        super().__init__(side)
        self._random = random.Random(seed + side)

    def __call__(self, match: Match) -> Intent:
        intent, me = super().__call__(match), match.fighters[self._side]
        if me.airborne and me.vy < -4:
            return Intent(action=Action.RIGHT_KICK)
        if intent.block or me.state is not State.FREE or match.gap_cm > REACH_CM or self._random.random() > 0.05:
            return intent
        action = self._random.choice([action for action in Action if action is not Action.SPECIAL])
        return Intent(action=action, duck=action is Action.RIGHT_PUNCH and self._random.random() < 0.4)


def repeater(attack: Attack) -> Player:
    """A player who walks into range and does one thing as fast as the rules allow."""

    def play(match: Match) -> Intent:
        me = match.fighters[0]
        if attack is DIVE_KICK:
            return Intent(me.facing, action=(ACTIONS[attack] if me.vy < -4 else None) if me.airborne else Action.JUMP)
        if match.gap_cm > REACH_CM - 20:
            return Intent(walk=me.facing)
        return Intent(action=ACTIONS[attack], duck=attack is UPPERCUT)

    return play


def flailer(seed: int) -> Player:
    """A beginner: about three punches or kicks every two seconds, at random, and no defence."""
    dice = random.Random(seed)

    def play(match: Match) -> Intent:
        if match.gap_cm > REACH_CM - 12:
            return Intent(walk=match.fighters[0].facing)
        return Intent(action=dice.choices(list(STANDING), (3, 4, 1, 1))[0]) if dice.random() < 1.5 / TICK_HZ else IDLE

    return play


def play_out(player: Player, style: Style, difficulty: Difficulty, seed: int) -> Match:
    """A whole match, with the player on the left."""
    bot = Bot(1, style, difficulty, seed)
    match = Match(line_up(Build(), bot.build))
    while match.winner is None and match.round <= MOST_ROUNDS:
        step(match, (player(match), bot(match)) if match.phase is Phase.FIGHT else (IDLE, IDLE))
    return match


def win_rate(
    make_player: Callable[[int], Player], styles: Sequence[Style], difficulty: Difficulty, matches: int
) -> float:
    """The player's share of the wins, against each style in turn. Each match has its own seed."""
    results = (play_out(make_player(seed), styles[seed % len(styles)], difficulty, seed) for seed in range(matches))
    return sum(match.winner == 0 for match in results) / matches
