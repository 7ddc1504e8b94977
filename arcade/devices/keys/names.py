"""The keys that can be pressed, and what each system calls them."""

import string
from typing import NamedTuple

from arcade.errors import ArcadeError

PANIC_KEY = "f8"


class Names(NamedTuple):
    x11: str
    evdev: str
    pynput: str


SPECIAL = {
    "ctrl": Names("Control_L", "LEFTCTRL", "ctrl"),
    "alt": Names("Alt_L", "LEFTALT", "alt"),
    "shift": Names("Shift_L", "LEFTSHIFT", "shift"),
    "cmd": Names("Super_L", "LEFTMETA", "cmd"),
    "space": Names("space", "SPACE", "space"),
    "enter": Names("Return", "ENTER", "enter"),
    "backspace": Names("BackSpace", "BACKSPACE", "backspace"),
    "esc": Names("Escape", "ESC", "esc"),
    "pageup": Names("Prior", "PAGEUP", "page_up"),
    "pagedown": Names("Next", "PAGEDOWN", "page_down"),
    **{
        name: Names(name.title(), name.upper(), name)
        for name in ("left", "right", "up", "down", "tab", "delete", "home", "end", *(f"f{n}" for n in range(1, 13)))
    },
}
MODIFIERS = ("ctrl", "alt", "shift", "cmd")
PUNCTUATION = dict(
    zip(
        "`-=[]\\;',./",
        "GRAVE MINUS EQUAL LEFTBRACE RIGHTBRACE BACKSLASH SEMICOLON APOSTROPHE COMMA DOT SLASH".split(),  # noqa: SIM905
        strict=True,
    )
)
"""The marks that need no shift on a US keyboard, with evdev's names."""

KEY_NAMES = (*(name for name in SPECIAL if name != PANIC_KEY), *string.ascii_lowercase, *string.digits, *PUNCTUATION)

_ALIASES = {"control": "ctrl", "option": "alt", "command": "cmd", "win": "cmd", "super": "cmd", "return": "enter"}
_ALIASES |= {"escape": "esc", "del": "delete", "pgup": "pageup", "pgdn": "pagedown"}


def parse_chord(chord: str) -> tuple[str, ...]:
    """The keys of a chord such as "Ctrl + Z", modifiers first."""
    names = [_ALIASES.get(part, part) for part in "".join(chord.lower().split()).split("+")]
    for name in names:
        if name == PANIC_KEY:
            raise ArcadeError(f"{PANIC_KEY.upper()} is the panic key. Choose another.")
        if name not in KEY_NAMES:
            raise ArcadeError(f"There is no key named {name!r}. Write keys like a, space, left, f5 or ctrl+shift+z.")
    return tuple(sorted(dict.fromkeys(names), key=lambda name: name not in MODIFIERS))
