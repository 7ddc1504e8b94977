"""Advances a match by one tick. The same match and intents always give the same result."""

from collections.abc import Sequence
from dataclasses import replace

from arcade.games.fighter.rules.attacks import Action, Attack, attack_for
from arcade.games.fighter.rules.hits import resolve_hits
from arcade.games.fighter.rules.state import (
    ROUND_TICKS,
    WALL_CM,
    Combatant,
    Event,
    Happening,
    Intent,
    Match,
    Phase,
    Shot,
    State,
    line_up,
)

READY_TICKS = 100
ROUND_OVER_TICKS = 190
KNOCKOUT_HITSTOP = 26
BUFFER_TICKS = 10
DOWN_TICKS = 44
WALK_SPEED = 3.0  # Speeds are in cm a tick.
RETREAT_SPEED = 2.4
JUMP_SPEED = 13.5
LEAP_SPEED = 3.6
GRAVITY = 0.62
SLIDE_SHARE = 0.2  # Of the remaining pushback, travelled each tick.
LUNGE_SHORT_CM = 14  # A lunge aims this far before the middle of the opponent.
NEAREST_CM = 74
FARTHEST_CM = 470
PUSH_HEIGHT_CM = 110
IDLE = Intent()


def step(match: Match, intents: Sequence[Intent]) -> None:
    match.tick += 1
    match.events = []
    if match.phase is not Phase.FIGHT:
        intents = IDLE, IDLE
    for me, intent in zip(match.fighters, intents, strict=True):
        if intent.action:
            me.buffered, me.buffer_ticks = intent, BUFFER_TICKS
    if match.hitstop:
        match.hitstop -= 1
        return
    match.phase_age += 1
    places = [me.x for me in match.fighters]
    for me, intent in zip(match.fighters, intents, strict=True):
        _act(match, me, intent, places[1 - me.side])
        _move(match, me, places[1 - me.side])
    _keep_apart(*match.fighters)
    match.shots = tuple(
        replace(shot, x=shot.x + shot.attack.shot_speed * shot.facing)
        for shot in match.shots
        if abs(shot.x) < WALL_CM + 200
    )
    if match.phase is Phase.FIGHT:
        resolve_hits(match)
    _referee(match)


def _act(match: Match, me: Combatant, intent: Intent, foe_x: float) -> None:
    me.age += 1
    if me.state not in (State.FREE, State.FALLING) and me.age >= me.duration and me.health:
        me.enter(State.FREE)
        me.combo_taken = 0
    if me.state is State.FREE:
        grounded = not me.airborne
        if grounded and foe_x != me.x:
            me.facing = 1 if foe_x > me.x else -1
        me.duck, me.block = intent.duck and grounded, intent.block and grounded
        me.lean = intent.lean and grounded and not (me.duck or me.block)
        me.walk = intent.walk if grounded and not (me.duck or me.block or me.lean) else 0
    elif me.state is State.GUARDING:
        me.duck = intent.duck
    if me.buffered and match.phase is Phase.FIGHT:
        me.buffer_ticks -= 1
        if _begin(match, me, me.buffered) or not me.buffer_ticks:
            me.buffered = None
    if me.state is State.ATTACKING and me.attack and me.strikes_in == 0:
        match.events.append(Event(Happening.SWING, me.side, me.x, me.y, me.attack))
        if me.attack.shot_speed:
            match.shots += (Shot(me.side, me.attack, me.x, me.facing),)


def _begin(match: Match, me: Combatant, intent: Intent) -> bool:
    """Start the intent's action if the fighter can. False leaves it in the buffer."""
    assert intent.action is not None
    free = me.state is State.FREE
    if intent.action is Action.JUMP:
        if not free or me.airborne:
            return False
        me.vx, me.vy = intent.walk * LEAP_SPEED, JUMP_SPEED
        me.duck = me.block = me.lean = False
        me.walk = 0
        match.events.append(Event(Happening.JUMP, me.side, me.x))
        return True
    attack = attack_for(intent.action, airborne=me.airborne, ducking=intent.duck, meter=me.meter)
    if attack is None:
        if free and not me.airborne:
            match.events.append(Event(Happening.NO_METER, me.side, me.x))
        return free
    if not (free or _cancels(me, attack)):
        return False
    me.attack, me.telegraph, me.poise = attack, intent.telegraph_ticks, me.build.poise
    recovery = attack.recovery + round(me.build.overcommit * me.telegraph)
    me.enter(State.ATTACKING, me.telegraph + attack.startup + attack.active + recovery)
    me.meter -= attack.meter_cost
    me.repeats = me.recent.count(attack)
    me.recent = (*me.recent[-3:], attack)
    me.spent = me.landed = me.duck = me.block = me.lean = False
    me.walk = 0
    if me.telegraph:
        match.events.append(Event(Happening.WIND_UP, me.side, me.x, me.y, attack))
    return True


def _cancels(me: Combatant, attack: Attack) -> bool:
    return me.state is State.ATTACKING and me.landed and me.attack is not None and attack.rank > me.attack.rank


def _move(match: Match, me: Combatant, foe_x: float) -> None:
    me.x += me.walk * me.build.speed * (WALK_SPEED if me.walk == me.facing else RETREAT_SPEED)
    slid = me.slide_cm * SLIDE_SHARE if abs(me.slide_cm) > 1 else me.slide_cm
    me.x += slid
    me.slide_cm -= slid
    if me.state is State.ATTACKING and me.attack and 0 <= me.strikes_in < me.attack.startup:
        shortfall_cm = (foe_x - me.x) * me.facing - me.attack.box.right - LUNGE_SHORT_CM
        me.x += me.facing * max(0, min(shortfall_cm, me.attack.lunge_cm / me.attack.startup))
    if not me.airborne:
        return
    me.x += me.vx
    me.y += me.vy
    me.vy -= GRAVITY
    if me.y <= 0:
        me.y = me.vy = 0
        fell = me.state is State.FALLING
        match.events.append(Event(Happening.FALL if fell else Happening.LAND, me.side, me.x))
        if fell:
            me.enter(State.DOWN, DOWN_TICKS)
            me.slide_cm = me.vx * 6
        elif me.state is State.ATTACKING and me.attack:
            me.spent = True
            me.duration = min(me.duration, me.age + me.attack.recovery)
        me.vx = 0


def _keep_apart(one: Combatant, two: Combatant) -> None:
    """Bodies do not overlap, leave the screen or pass the walls. Pushback into a wall moves the attacker instead."""
    left, right = sorted((one, two), key=lambda me: (me.x, -me.facing))
    gap = right.x - left.x
    level = abs(one.y - two.y) < PUSH_HEIGHT_CM
    mend = max(0, NEAREST_CM - gap) * level - max(0, gap - FARTHEST_CM)
    mend = min(mend, 24)
    left.x -= mend / 2
    right.x += mend / 2
    for me, foe in ((left, right), (right, left)):
        over = me.x - max(-WALL_CM, min(WALL_CM, me.x))
        me.x -= over
        if over and (mend > 0 or (me.slide_cm and gap < 2.5 * NEAREST_CM)):
            foe.x = max(-WALL_CM, min(WALL_CM, foe.x - over))


def _referee(match: Match) -> None:
    one, two = match.fighters
    if match.phase is Phase.READY and match.phase_age >= READY_TICKS:
        _enter(match, Phase.FIGHT)
        match.events.append(Event(Happening.FIGHT))
    elif match.phase is Phase.FIGHT:
        match.clock_ticks -= 1
        knockout = not (one.health and two.health)
        if knockout or not match.clock_ticks:
            _enter(match, Phase.ROUND_OVER)
            match.round_winner = winner = None if one.health == two.health else int(two.health > one.health)
            match.wins = match.wins[0] + (winner == 0), match.wins[1] + (winner == 1)
            match.hitstop = KNOCKOUT_HITSTOP * knockout
            match.events.append(Event(Happening.KNOCKOUT if knockout else Happening.TIME_UP, winner or 0))
    elif match.phase is Phase.ROUND_OVER and match.phase_age >= ROUND_OVER_TICKS:
        if match.winner is not None:
            _enter(match, Phase.MATCH_OVER)
            return
        _enter(match, Phase.READY)
        match.fighters = line_up(one.build, two.build)
        match.fighters[0].meter, match.fighters[1].meter = one.meter, two.meter
        match.round += 1
        match.shots, match.clock_ticks, match.round_winner = (), ROUND_TICKS, None


def _enter(match: Match, phase: Phase) -> None:
    match.phase, match.phase_age = phase, 0
