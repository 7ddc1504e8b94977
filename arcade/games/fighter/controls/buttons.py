"""Keys, gamepad buttons and taught gestures as intents. A layout maps each one's name to one of `settings.CONTROLS`."""

from collections.abc import Mapping, Sequence

from arcade.devices.input import Buttons
from arcade.games.fighter.rules.attacks import JAB, Action
from arcade.games.fighter.rules.state import Combatant, Intent, Match, State
from arcade.settings import CONTROLS

Layout = Mapping[str, str]

PAD: Layout = {
    **{"left": "left", "right": "right", "up": "jump", "down": "duck"},
    **{"x": "punch", "a": "kick", "y": "special", "b": "block", "lb": "block", "rb": "block"},
}
GUARD_TICKS = 8  # Walking away blocks an attack that is this near.
GUARD_CM = 200
_OTHER_NAMES = {"up": "jump", "down": "duck", "crouch": "duck", "guard": "block"}
_MOST_NEEDED = ("punch", "block", "kick", "special", "duck", "jump")


def key_layout(*players: Mapping[str, str]) -> Layout:
    """From `Settings.keys`."""
    return {place: control for keys in players for control, place in keys.items()}


def taught_layout(classes: Sequence[str]) -> Layout:
    """A class that is named like a control is that control. The others take the free ones, the most needed first."""
    meant = {name: _OTHER_NAMES.get(name.casefold(), name.casefold()) for name in classes}
    named = {name: control for name, control in meant.items() if control in CONTROLS}
    free = [control for control in _MOST_NEEDED if control not in named.values()]
    return named | dict(zip((name for name in classes if name not in named), free, strict=False))


def intent(buttons: Buttons, layout: Layout, match: Match, side: int) -> Intent:
    me, pressed = match.fighters[side], {layout.get(name) for name in buttons.pressed}
    held = pressed | {layout.get(name) for name in buttons.held}
    walk, duck = ("right" in held) - ("left" in held), "duck" in held
    backing_off = walk == -me.facing and _threatened(match, side)
    return Intent(walk, duck, "block" in held or backing_off, action=_action(pressed, me, walk, duck))


def _action(pressed: set[str | None], me: Combatant, walk: int, duck: bool) -> Action | None:
    """One punch button and one kick button stand in for four limbs."""
    if "special" in pressed:
        return Action.SPECIAL
    if "kick" in pressed:
        return Action.LEFT_KICK if duck else Action.RIGHT_KICK
    if "punch" in pressed:
        one_two = me.state is State.ATTACKING and me.attack is JAB
        return Action.RIGHT_PUNCH if one_two or walk == me.facing else Action.LEFT_PUNCH
    return Action.JUMP if "jump" in pressed else None


def _threatened(match: Match, side: int) -> bool:
    me, foe = match.fighters[side], match.fighters[1 - side]
    if any(shot.side != side and abs(shot.x - me.x) < GUARD_CM for shot in match.shots):
        return True
    striking = foe.state is State.ATTACKING and not foe.recovering and foe.strikes_in < GUARD_TICKS
    return striking and match.gap_cm < GUARD_CM
