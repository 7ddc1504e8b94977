"""Other people's networks that the recipe and the judge use. Each is downloaded once, and the user is told."""

import sys
from pathlib import Path
from typing import Any

import timm

from arcade.inference.hub import fetched


def folder_of(name: str) -> Path:
    return fetched(name, lambda text, _: print(text, file=sys.stderr))


def timm_network(name: str) -> Any:
    weights = {"file": str(folder_of(f"timm/{name}") / "model.safetensors")}
    return timm.create_model(name, pretrained=True, pretrained_cfg_overlay=weights).eval()
