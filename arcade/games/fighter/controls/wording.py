"""How each move is made, in words, for each kind of control."""

from collections.abc import Mapping

from arcade.devices.sdl import key_label
from arcade.games.fighter.controls import buttons
from arcade.games.fighter.controls.seats import Control, Seats
from arcade.settings import CONTROLS, Settings

_BODY = {
    "Jab": "Punch fast with your left hand",
    "Cross": "Punch fast with your right hand",
    "Low kick": "Kick with your left foot",
    "Roundhouse": "Kick with your right foot",
    "Block": "Hold both fists in front of your face",
    "Duck": "Squat, and stay down",
    "Jump": "Jump",
    "Lean": "Lean away from your opponent",
    "Step": "Step to one side, then come back",
    "Uppercut": "Squat, and punch while you are down",
    "Special": "Push both hands forward together",
    "Combo": "Left, then right, quickly",
}
_SEATED = _BODY | {
    "Low kick": "Left hand overhead, then chop down",
    "Roundhouse": "Right hand overhead, then chop down",
    "Duck": "Dip your head, and stay down",
    "Jump": "Throw both hands overhead",
    "Lean": "Sit back",
    "Step": "Shift to one side, then come back",
    "Uppercut": "Dip your head, and punch while you are down",
}
_BUTTONS = {
    "Jab": "Press {punch}",
    "Cross": "Walk forward and press {punch}",
    "Low kick": "Hold {duck} and press {kick}",
    "Roundhouse": "Press {kick}",
    "Block": "Hold {block}",
    "Duck": "Hold {duck}",
    "Jump": "Press {jump}",
    "Step": "Hold {left} or {right}",
    "Uppercut": "Hold {duck} and press {punch}",
    "Special": "Press {special}",
    "Combo": "Press {punch}, {punch}, {kick}, quickly",
}


def labels(seats: Seats, side: int, settings: Settings) -> dict[str, str]:
    """The name of the key, button or gesture for each control that has one."""
    control = seats[side].control
    if control is Control.TAUGHT:
        return {meaning: name for name, meaning in seats.taught.items()}
    if control is Control.PAD:
        return {meaning: name.title() for name, meaning in reversed(list(buttons.PAD.items()))}
    return {meaning: key_label(place) for meaning, place in settings.keys[side].items()}


def instructions(seats: Seats, side: int, settings: Settings) -> Mapping[str, str]:
    """The moves that this player can make."""
    control, names = seats[side].control, labels(seats, side, settings)
    if control.bodily:
        return _SEATED if control is Control.SEATED else _BODY
    lacking = [f"{{{name}}}" for name in CONTROLS if name not in names]
    at_once = ("Low kick", "Uppercut", "Cross") if control is Control.TAUGHT else ()  # One gesture is held at a time.
    verb, keys = "Make" if control is Control.TAUGHT else "Press", {name: f"[{it}]" for name, it in names.items()}
    return {
        move: how.replace("Press", verb).format_map(keys)
        for move, how in _BUTTONS.items()
        if move not in at_once and not any(map(how.count, lacking))
    }


def reminder(seats: Seats, side: int, settings: Settings) -> str:
    """The main moves on one line."""
    control = seats[side].control
    if control.bodily:
        kick = "Chop to kick" if control is Control.SEATED else "Kick"
        return f"Punch · {kick} · Fists up to block · Push for a special"
    names = labels(seats, side, settings)
    walking = [f"[{names['left']}] [{names['right']}] walk"] if names.keys() >= {"left", "right"} else []
    return "   ".join(walking + [f"[{names[name]}] {name}" for name in CONTROLS[2:] if name in names])
