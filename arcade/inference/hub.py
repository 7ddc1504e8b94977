"""Whole repositories from Hugging Face, for the networks that torch opens."""

import tempfile
from contextlib import suppress
from pathlib import Path

from arcade.errors import ArcadeError
from arcade.inference.cache import Cache
from arcade.inference.child import Progress, describe_error


def fetched(name: str, report: Progress) -> Path:
    """The folder in our cache with the repository's JSON and safetensors. Once it is there, the hub is never asked."""
    folder = Cache.chosen().folder / "hub" / name
    if folder.is_dir():
        return folder
    import huggingface_hub

    report(f"Downloading {name} from Hugging Face", None)
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder.parent) as scratch:
        arrived = Path(scratch, "model")
        try:
            huggingface_hub.snapshot_download(name, local_dir=arrived, allow_patterns=["*.json", "*.safetensors"])
        except Exception as error:
            raise ArcadeError(
                f"Cannot download {name} ({describe_error(error)}). Check the name and the network."
            ) from error
        with suppress(OSError):  # Another arcade was quicker.
            arrived.rename(folder)
    return folder
