"""Saves what the player asks to keep under a new name in the arcade's home folder, and says where."""

import cv2

from arcade import storage
from arcade.game import Host
from arcade.perception.pictures import Pixels


def save_file(host: Host, stem: str, suffix: str, data: bytes) -> None:
    with host.reporting("Not saved"):
        path = storage.fresh_path("pictures", stem, suffix)
        storage.write_bytes(path, data)
        host.audio.play("shutter")
        host.toast(f"Saved {path}")


def save_png(host: Host, stem: str, picture: Pixels) -> None:
    """An RGB or a grey picture."""
    save_file(
        host, stem, ".png", cv2.imencode(".png", picture[..., ::-1] if picture.ndim == 3 else picture)[1].tobytes()
    )
