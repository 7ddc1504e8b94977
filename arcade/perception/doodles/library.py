"""The classifiers that the player has trained."""

from pathlib import Path

from arcade import storage
from arcade.errors import ArcadeError

SHIPPED = "doodle"


def folder() -> Path:
    return storage.home() / "classifiers"


def trained() -> list[Path]:
    return sorted(path for path in folder().glob("*.onnx") if not path.name.startswith("."))


def find(model: str) -> str | Path:
    """What `Runtime.open` takes, for an ONNX file, the name of a trained classifier, or the shipped one's."""
    known: dict[str, str | Path] = {path.stem: path for path in trained()} | {SHIPPED: SHIPPED}
    if model not in known and not Path(model).is_file():
        raise ArcadeError(f"There is no model {model}. Give an ONNX file, or one of: {', '.join(known)}.")
    return known.get(model, Path(model))
