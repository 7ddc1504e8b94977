"""What a profile holds. Importing this pulls in the standard library only."""

import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from arcade.errors import ArcadeError

MAX_NAME_LENGTH = 80
REST_NAMES = frozenset({"neutral", "rest", "nothing", "none", "idle", "background"})


class Sense(StrEnum):
    """In the order that `auto` prefers among equals."""

    head = "head"
    hand = "hand"
    body = "body"
    image = "image"


class Press(StrEnum):
    tap = "tap"
    hold = "hold"
    repeat = "repeat"


class Method(StrEnum):
    """How the on-screen keyboard is worked."""

    gestures = "gestures"
    scanning = "scanning"
    pointer = "pointer"


@dataclass(frozen=True)
class Gesture:
    """A taught class, when it counts as made, and the real keys that it presses."""

    id: int
    name: str
    count: int = 0  # Of examples.
    threshold: float = 0.7  # The score at which it starts...
    dwell_s: float = 0.2  # ...once it has lasted this long.
    hysteresis: float = 0.25  # It ends this far below the threshold.
    keys: str = ""  # Such as "ctrl+z".
    press: Press = Press.tap

    @property
    def rests(self) -> bool:
        return is_rest(self.name)

    @property
    def options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _GESTURE_OPTIONS}


@dataclass(frozen=True)
class Settings:
    sense: Sense | None = None  # None is auto.
    mirrored: bool = False  # The examples are mirror images, so the camera is mirrored to match them.
    method: Method = Method.gestures
    prediction: bool = True
    repeat_s: float = 0.4
    scan_s: float = 1.2
    click_s: float = 1.0
    pointer_speed: float = 1.0
    start: str = ""  # The keyboard's page that was last in use; empty until the keyboard has used the profile.


def _between(low: float, high: float) -> Callable[[Any], float]:
    def checked(value: Any) -> float:
        if not low <= value <= high:
            raise ValueError(f"it must be from {low} to {high}")
        return float(value)

    return checked


_Readers = Mapping[str, Callable[[Any], Any]]
_GESTURE_OPTIONS: _Readers = {
    "threshold": _between(0.1, 1),
    "dwell_s": _between(0, 10),
    "hysteresis": _between(0, 1),
    "keys": str,
    "press": Press,
}
_SETTINGS: _Readers = {
    "sense": lambda value: None if value is None else Sense(value),
    "mirrored": bool,
    "method": Method,
    "prediction": bool,
    "repeat_s": _between(0.05, 10),
    "scan_s": _between(0.2, 10),
    "click_s": _between(0.2, 10),
    "pointer_speed": _between(0.1, 10),
    "start": str,
}


def gesture_from(gesture: Gesture, stored: Mapping[str, Any]) -> Gesture:
    return replace(gesture, **_checked(stored, _GESTURE_OPTIONS))


def settings_from(stored: Mapping[str, Any]) -> Settings:
    return Settings(**_checked(stored, _SETTINGS))


def _checked(stored: Mapping[str, Any], readers: _Readers) -> dict[str, Any]:
    values = {}
    for name in readers.keys() & stored.keys():
        try:
            values[name] = readers[name](stored[name])
        except (TypeError, ValueError) as error:
            raise ArcadeError(f"A profile's {name} cannot be {stored[name]!r} ({error}). Mend it.") from error
    return values


def is_rest(name: str) -> bool:
    """Whether a class of this name means that no gesture is being made."""
    return name.casefold() in REST_NAMES


def clean_name(text: str) -> str:
    """A class or profile name in any script, with one spelling for each accent and no control characters."""
    shown = (" " if unicodedata.category(letter) in ("Cc", "Cs") else letter for letter in text)
    name = " ".join(unicodedata.normalize("NFC", "".join(shown)).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise ArcadeError(f"{name[:40]!r} cannot be a name. Use 1 to {MAX_NAME_LENGTH} characters.")
    return name
