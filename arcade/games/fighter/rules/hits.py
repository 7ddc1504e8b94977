"""Which attacks connect in a tick, and what they do."""

from dataclasses import dataclass

from arcade.games.fighter.rules.attacks import FULL_METER, Attack, Box, Height
from arcade.games.fighter.rules.state import PREDICTABLE_REPEATS, Combatant, Event, Happening, Match, Shot, State

COUNTER_DAMAGE = 1.3
COUNTER_EXTRA_TICKS = 8
CHIP_DAMAGE = 0.12
ABSORBED_DAMAGE = 0.5
COMBO_DECAY = 0.12  # Of the damage, for each earlier hit of the combo.
REPEAT_DECAY = 0.12  # Of the damage, for each repeat after the first.
LONGEST_COMBO = 5
STAGGER_TICKS = 44
KNOCKDOWN_LAUNCH = 8.0


@dataclass(frozen=True)
class Contact:
    """A hit as things stood before any hit of its tick was applied, so that neither side goes first."""

    side: int
    attack: Attack
    facing: int
    x: float
    y: float
    repeats: int


def resolve_hits(match: Match) -> None:
    contacts = _strikes(match) + _shots(match)
    for contact in contacts:
        _apply(match, contact)


def _contact(match: Match, side: int, attack: Attack, box: Box, facing: int, repeats: int) -> Contact | None:
    for hurt in match.fighters[1 - side].hurt_boxes():
        if box.touches(hurt):
            x = hurt.left if facing > 0 else hurt.right
            return Contact(
                side, attack, facing, x, (max(box.bottom, hurt.bottom) + min(box.top, hurt.top)) / 2, repeats
            )
    return None


def _strikes(match: Match) -> list[Contact]:
    contacts = []
    for me in match.fighters:
        box = me.hit_box()
        if box and me.attack and (contact := _contact(match, me.side, me.attack, box, me.facing, me.repeats)):
            me.spent = True
            contacts.append(contact)
    return contacts


def _shots(match: Match) -> list[Contact]:
    contacts: list[Contact] = []
    flying: list[Shot] = []
    for shot in match.shots:
        box = shot.box()
        rivals = [other for other in match.shots if other.side != shot.side and box.touches(other.box())]
        if any(other.attack.rank >= shot.attack.rank for other in rivals):
            match.events.append(
                Event(Happening.CLASH, shot.side, (box.left + box.right) / 2, (box.bottom + box.top) / 2)
            )
        elif contact := _contact(match, shot.side, shot.attack, box, shot.facing, 0):
            contacts.append(contact)
        else:
            flying.append(shot)
    match.shots = tuple(flying)
    return contacts


def _guards(target: Combatant, height: Height) -> bool:
    return target.block and height is not (Height.OVERHEAD if target.duck else Height.LOW)


def _apply(match: Match, contact: Contact) -> None:
    me, target, attack = match.fighters[contact.side], match.fighters[1 - contact.side], contact.attack
    predictable = contact.repeats >= PREDICTABLE_REPEATS
    damage = attack.damage * me.build.power * (1 - REPEAT_DECAY * max(0, contact.repeats - 1))
    if _guards(target, attack.height):
        what = Happening.READ if predictable else Happening.BLOCKED
        damage = min(damage * CHIP_DAMAGE, target.health - 1)
        target.enter(State.GUARDING, attack.blockstun)
        target.slide_cm = attack.pushback_cm * contact.facing * 0.4
        if predictable:
            me.enter(State.STAGGERED, STAGGER_TICKS)
    elif target.winding_up and not attack.launch and (target.poise or predictable) and damage < target.health:
        what = Happening.ABSORBED
        damage *= ABSORBED_DAMAGE
        target.poise = max(0, target.poise - 1)
    else:
        countered = target.state is State.ATTACKING and not target.recovering
        what = Happening.COUNTER if countered else Happening.HIT
        damage *= COUNTER_DAMAGE if countered else 1 - COMBO_DECAY * target.combo_taken
        me.landed = True
        _stun(target, contact, COUNTER_EXTRA_TICKS * countered, fatal=round(damage) >= target.health)
    target.health = max(0, target.health - round(damage))
    clean = what in (Happening.HIT, Happening.COUNTER)
    if not attack.meter_cost:
        me.meter = min(FULL_METER, me.meter + (8 if clean else 2))
    target.meter = min(FULL_METER, target.meter + (4 if clean else 7))
    match.hitstop = max(match.hitstop, attack.hitstop if clean else attack.hitstop * 2 // 3)
    match.events.append(Event(what, contact.side, contact.x, contact.y, attack))


def _stun(target: Combatant, contact: Contact, extra_ticks: int, fatal: bool) -> None:
    attack = contact.attack
    target.combo_taken += 1
    target.attack = attack
    target.block = target.lean = False
    target.walk = 0
    if attack.launch or fatal or target.airborne or target.combo_taken >= LONGEST_COMBO:
        target.enter(State.FALLING)
        target.duck = False
        target.vx, target.vy = 3.4 * contact.facing, max(attack.launch, KNOCKDOWN_LAUNCH + 3 * fatal)
    else:
        target.enter(State.HIT, attack.hitstun + extra_ticks - 2 * (target.combo_taken - 1) - 3 * contact.repeats)
        target.slide_cm = attack.pushback_cm * contact.facing
