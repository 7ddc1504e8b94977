"""What the player chose on the settings screen."""

import reprlib
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, Self

from arcade import storage
from arcade.errors import ArcadeError

VERSION = 1
FRAME_RATES = (30, 60, 120, 144)
DEVICES = ("auto", "cpu", "gpu")

CONTROLS = ("left", "right", "jump", "duck", "block", "punch", "kick", "special")
DEFAULT_KEYS = ("a", "d", "w", "s", "r", "f", "g", "t"), ("left", "right", "up", "down", "i", "k", "l", "o")


def _default_keys() -> list[dict[str, str]]:
    return [dict(zip(CONTROLS, places, strict=True)) for places in DEFAULT_KEYS]


def _valid_keys(players: list[Any]) -> bool:
    return len(players) == len(DEFAULT_KEYS) and all(
        isinstance(keys, dict) and set(keys) == set(CONTROLS) and all(isinstance(it, str) for it in keys.values())
        for keys in players
    )


_VALID: dict[str, Any] = {
    "camera": lambda index: index >= -1,
    "device": DEVICES.__contains__,
    "fps": lambda fps: 10 <= fps <= 360,
    "volume": lambda volume: 0 <= volume <= 1,
    "keys": _valid_keys,
}


def _path() -> Path:
    return storage.home() / "settings.json"


@dataclass
class Settings:
    camera: int = 0  # -1 is none.
    mirror: bool = True
    device: str = "auto"
    fps: int = 60
    volume: float = 0.7
    muted: bool = False
    reduced_motion: bool = False
    attract: bool = False  # An idle menu plays demos, for a kiosk.
    keys: list[dict[str, str]] = field(default_factory=_default_keys)
    """For each player, the key of each of `CONTROLS`, as `Input.places` names it."""

    @property
    def camera_source(self) -> int | None:
        return None if self.camera < 0 else self.camera

    @property
    def loudness(self) -> float:
        return 0.0 if self.muted else self.volume

    def bind(self, player: int, control: str, place: str) -> None:
        """Whatever had that key gets this control's old one, so no key does two things."""
        old = self.keys[player][control]
        swapped = {place: old, old: place}
        self.keys = [{name: swapped.get(key, key) for name, key in keys.items()} for keys in self.keys]

    @classmethod
    def load(cls) -> Self:
        stored, settings = storage.load_json(_path(), VERSION), cls()
        for name, default in asdict(settings).items():
            value = stored.get(name, default)
            kinds = (int, float) if type(default) is float else (type(default),)
            if type(value) not in kinds or not _VALID.get(name, lambda _: True)(value):
                raise ArcadeError(f"{_path()}: {name} cannot be {reprlib.repr(value)}. Mend it, or remove it.")
            setattr(settings, name, value)
        return settings

    def save(self, name: str) -> None:
        """Store one setting. The others stay as they are, since another arcade may have changed them."""
        with storage.editing(_path(), VERSION) as stored:
            stored[name] = getattr(self, name)
