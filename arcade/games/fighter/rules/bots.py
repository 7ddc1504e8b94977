"""The opponents. A bot sees only what is on the screen, reacts late, and warns before it attacks a free player."""

import random
from collections.abc import Mapping
from dataclasses import dataclass

from arcade.games.fighter.rules import attacks
from arcade.games.fighter.rules.attacks import Action, Attack, Height
from arcade.games.fighter.rules.state import PREDICTABLE_REPEATS, Build, Combatant, Intent, Match, Phase, State
from arcade.games.fighter.rules.tick import IDLE

SHORTEST_TELEGRAPH = 30
PUNISHING_CM = 162  # As far as a lunging jab touches.
NOVA_WEIGHT = 3  # Among its favourites, for a bot that otherwise never throws a special.
PATIENCE_TICKS = 90  # How long it puts off an attack to catch a player who repeats one.
ACTIONS = {attack: action for action, attack in attacks.STANDING.items()} | {
    attacks.UPPERCUT: Action.RIGHT_PUNCH,
    attacks.DIVE_KICK: Action.RIGHT_KICK,
    attacks.SPARK: Action.SPECIAL,
}
FOLLOW_UPS = {attacks.JAB: attacks.CROSS, attacks.CROSS: attacks.ROUNDHOUSE, attacks.LOW_KICK: attacks.ROUNDHOUSE}


@dataclass(frozen=True)
class Style:
    build: Build
    favourites: Mapping[Attack, float]  # How often it picks each attack.
    range_cm: float  # Where it likes to wait.
    rest_ticks: int  # Between attacks.
    caution: float  # The share of its waiting spent in defence.
    evasion: float  # The share of its defence that is ducking and leaning, not blocking.
    follow_up: float  # The chance that it extends a combo.
    extra_telegraph: int = 0


@dataclass(frozen=True)
class Difficulty:
    name: str
    telegraph_ticks: int
    reaction_ticks: int
    power: float
    poise: int
    wits: float  # Scales caution and combos.
    rest: float
    overcommit: float
    punishing: float  # The chance that it hits back at once when an attack misses or is blocked.


EASY = Difficulty("easy", 48, 30, power=0.85, poise=0, wits=0.55, rest=1.4, overcommit=0.7, punishing=0)
NORMAL = Difficulty("normal", 36, 18, power=1.2, poise=1, wits=1.0, rest=1.0, overcommit=0.45, punishing=0.3)
HARD = Difficulty("hard", SHORTEST_TELEGRAPH, 10, power=1.5, poise=2, wits=1.4, rest=0.5, overcommit=0, punishing=0.9)
DIFFICULTIES = (EASY, NORMAL, HARD)

# fmt: off
BOXER = Style(Build(power=0.8), {attacks.JAB: 3, attacks.CROSS: 4, attacks.UPPERCUT: 1},
              range_cm=115, rest_ticks=56, caution=0.45, evasion=0.35, follow_up=0.5)
KICKER = Style(Build(0.9, 1.25), {attacks.LOW_KICK: 3, attacks.ROUNDHOUSE: 3, attacks.DIVE_KICK: 2, attacks.JAB: 1},
               range_cm=175, rest_ticks=46, caution=0.45, evasion=0.6, follow_up=0.4)
BRUISER = Style(Build(power=1.35, speed=0.7, poise=1), {attacks.CROSS: 3, attacks.UPPERCUT: 3, attacks.ROUNDHOUSE: 1},
                range_cm=95, rest_ticks=56, caution=0.6, evasion=0.0, follow_up=0.15, extra_telegraph=6)
CASTER = Style(Build(power=1.1, speed=1.1), {attacks.SPARK: 9, attacks.LOW_KICK: 2, attacks.CROSS: 2,
                                             attacks.ROUNDHOUSE: 1},
               range_cm=250, rest_ticks=40, caution=0.65, evasion=0.3, follow_up=0.6)
SCRAPPER = Style(Build(speed=1.15), {attacks.JAB: 4, attacks.LOW_KICK: 2, attacks.CROSS: 1, attacks.SPARK: 2,
                                     attacks.DIVE_KICK: 1},
                 range_cm=125, rest_ticks=38, caution=0.6, evasion=0.5, follow_up=0.95)
ALL_ROUNDER = Style(Build(power=1.15, speed=1.15), dict.fromkeys(ACTIONS, 1),
                    range_cm=140, rest_ticks=34, caution=0.7, evasion=0.3, follow_up=0.75)
# fmt: on


def _has_habit(foe: Combatant) -> bool:
    return max(map(foe.recent.count, foe.recent), default=0) >= PREDICTABLE_REPEATS


class Bot:
    def __init__(self, side: int, style: Style, difficulty: Difficulty, seed: int) -> None:
        self._side, self._style, self._difficulty = side, style, difficulty
        self._random = random.Random(seed)
        own = style.build
        self.build = Build(own.power * difficulty.power, own.speed, own.poise + difficulty.poise, difficulty.overcommit)
        self._rest = style.rest_ticks
        self._plan: Attack | None = None
        self._stance, self._stance_ticks = IDLE, 0
        self._shot_age = 0
        self._chained = self._alert = False

    def __call__(self, match: Match) -> Intent:
        if match.phase is not Phase.FIGHT or match.hitstop:
            return IDLE
        me, foe = match.fighters[self._side], match.fighters[1 - self._side]
        self._rest -= 1
        if foe.state is State.ATTACKING and foe.age == 0:
            self._alert = self._random.random() < self._difficulty.punishing
        self._shot_age = self._shot_age + 1 if any(shot.side != self._side for shot in match.shots) else 0
        if me.state is State.ATTACKING:
            self._rest = max(self._rest, self._draw_rest()) if me.age == me.duration - 1 else self._rest
            return self._follow_up(me, foe)
        if me.state is not State.FREE:
            self._stance_ticks = 0
            return self._defence(foe) if self._wary(foe) else IDLE
        if me.airborne:
            diving = self._plan is attacks.DIVE_KICK and me.vy < -4
            return self._strike(attacks.DIVE_KICK, 0) if diving else IDLE
        exposed = foe.state is State.STAGGERED or (foe.recovering and self._alert)
        if exposed and foe.duration - foe.age > attacks.JAB.startup + 1 and match.gap_cm < PUNISHING_CM:
            return self._strike(attacks.JAB, 0) if foe.age >= self._difficulty.reaction_ticks else self._stance
        if self._shot_age > self._difficulty.reaction_ticks:
            return Intent(block=True)
        lying_in_wait = _has_habit(foe) and self._rest > -PATIENCE_TICKS * self._difficulty.wits
        if self._rest <= 0 and foe.state not in (State.FALLING, State.DOWN) and not lying_in_wait:
            return self._offence(me, match.gap_cm)
        return self._wait(me, foe, match.gap_cm)

    def _draw_rest(self) -> int:
        return round(self._style.rest_ticks * self._difficulty.rest * self._random.uniform(0.5, 1.5))

    def _strike(self, attack: Attack, telegraph_ticks: int) -> Intent:
        self._plan, self._chained = None, False
        return Intent(action=ACTIONS[attack], duck=attack is attacks.UPPERCUT, telegraph_ticks=telegraph_ticks)

    def _follow_up(self, me: Combatant, foe: Combatant) -> Intent:
        if self._chained or not me.landed or foe.state is not State.HIT or me.attack not in FOLLOW_UPS:
            return IDLE
        self._chained = True
        if self._random.random() < self._style.follow_up * self._difficulty.wits:
            return self._strike(FOLLOW_UPS[me.attack], 0)
        return IDLE

    def _offence(self, me: Combatant, gap_cm: float) -> Intent:
        if self._plan is None:
            nova = {attacks.SPARK: NOVA_WEIGHT} if me.meter == attacks.FULL_METER else {}
            options = {
                attack: weight
                for attack, weight in {**nova, **self._style.favourites}.items()
                if attack.meter_cost <= me.meter and me.recent.count(attack) < PREDICTABLE_REPEATS
            }
            [self._plan] = self._random.choices(list(options), list(options.values()))
        plan = self._plan
        leaps = plan is attacks.DIVE_KICK
        if not plan.shot_speed and gap_cm > (200 if leaps else plan.box.right + plan.lunge_cm - 10):
            return Intent(walk=me.facing)
        if leaps:  # The jump is its own warning.
            return Intent(walk=me.facing * (gap_cm > 120), action=Action.JUMP)
        return self._strike(plan, self._difficulty.telegraph_ticks + self._style.extra_telegraph)

    def _wary(self, foe: Combatant) -> bool:
        """Whether to defend: nearly always against a player who keeps repeating one attack."""
        return self._random.random() < (0.9 if _has_habit(foe) else self._style.caution) * self._difficulty.wits

    def _defence(self, foe: Combatant) -> Intent:
        """The answer to one of the player's last attacks, picked at random: a guess from their habits."""
        guess = self._random.choice(foe.recent or (attacks.JAB,))
        habit = foe.recent.count(guess) >= PREDICTABLE_REPEATS
        if guess.height is Height.HIGH and not habit and self._random.random() < self._style.evasion:
            return self._random.choice((Intent(duck=True), Intent(lean=True)))
        return Intent(block=True, duck=guess.height is Height.LOW)

    def _wait(self, me: Combatant, foe: Combatant, gap_cm: float) -> Intent:
        self._stance_ticks -= 1
        if self._stance_ticks <= 0:
            self._stance_ticks = self._random.randint(18, 36)
            error_cm = gap_cm - self._style.range_cm + self._random.uniform(-30, 30)
            if gap_cm < 190 and self._wary(foe):
                self._stance = self._defence(foe)
            else:
                self._stance = Intent(walk=me.facing * ((error_cm > 25) - (error_cm < -25)))
        return self._stance
