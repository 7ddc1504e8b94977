"""What the user asks of any training. It needs no torch, so a bad request is refused at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from arcade.inference import store
from arcade.inference.runtime import Runtime
from arcade.perception.doodles import library
from arcade.perception.doodles.inputs import Input, described


@dataclass(frozen=True)
class Request:
    out: Path
    base: str | None = None
    classes: Sequence[str] = ()
    epochs: int | None = None
    seed: int = 0

    def beside(self, ending: str) -> Path:
        return self.out.with_name(self.out.stem + ending)

    def outputs(self) -> list[Path]:
        """The model, its curves, its confusion matrix and its report."""
        return [self.out, *map(self.beside, ("-curves.png", "-confusion.png", "-report.json"))]

    def base_file(self) -> Path | None:
        found = library.find(self.base) if self.base else None
        return store.path(found) if isinstance(found, str) else found

    def base_input(self) -> Input | None:
        """The input that new classes must be prepared as, if there is a model to start from."""
        path = self.base_file()
        return described(Runtime().open(path).metadata, self.base)[0] if path else None
