"""What the player chose on the settings screen."""

from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any, Self

from arcade import storage
from arcade.errors import ArcadeError

VERSION = 1
FRAME_RATES = (30, 60, 120, 144)
DEVICES = ("auto", "cpu", "gpu")

_VALID: dict[str, Any] = {
    "camera": lambda index: index >= -1,
    "device": DEVICES.__contains__,
    "fps": lambda fps: 10 <= fps <= 360,
    "volume": lambda volume: 0 <= volume <= 1,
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

    @property
    def camera_source(self) -> int | None:
        return None if self.camera < 0 else self.camera

    @property
    def loudness(self) -> float:
        return 0.0 if self.muted else self.volume

    @classmethod
    def load(cls) -> Self:
        stored, settings = storage.load_json(_path(), VERSION), cls()
        for field in fields(cls):
            value = stored.get(field.name, field.default)
            kinds = (int, float) if field.type is float else (field.type,)
            if type(value) not in kinds or not _VALID.get(field.name, lambda _: True)(value):
                raise ArcadeError(f"{_path()}: {field.name} cannot be {value!r}. Mend that line, or remove it.")
            setattr(settings, field.name, value)
        return settings

    def save(self) -> None:
        self.load()  # Refuses to replace a file that this release cannot read.
        storage.save_json(_path(), VERSION, asdict(self))
