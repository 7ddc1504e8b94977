"""The keyboard's own page, kept from one day to the next."""

from pathlib import Path
from typing import Any

from arcade import storage
from arcade.errors import ArcadeError

VERSION = 1


class Sheet:
    def __init__(self) -> None:
        self.path = storage.home() / "keyboard" / "page.json"
        self.stored = ""

    def load(self) -> str:
        self.stored = self._text(storage.load_json(self.path, VERSION))
        return self.stored

    def store(self, text: str) -> None:
        """What another arcade has typed meanwhile is kept too, as a text file."""
        with storage.editing(self.path, VERSION) as data:
            if (theirs := self._text(data)) not in (self.stored, text, ""):
                save_text(theirs)
            data["text"] = text
        self.stored = text

    def _text(self, data: dict[str, Any]) -> str:
        if not isinstance(text := data.get("text", ""), str):
            raise ArcadeError(f"{self.path} is damaged. Move it away to start afresh.")
        return text


def save_text(text: str) -> Path:
    path = storage.fresh_path("texts", "page", ".txt")
    storage.write_bytes(path, text.encode())
    return path
