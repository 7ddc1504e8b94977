"""The `arcade` command. Each module here adds its commands to `app`, and imports heavy libraries late."""

import importlib
import os
import pkgutil
import sys

from arcade.cli.app import app
from arcade.errors import ArcadeError


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin, and the cores are needed.
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    try:
        app(prog_name="arcade")
    except ArcadeError as error:
        sys.exit(f"arcade: {error}")
    except OSError as error:
        sys.exit(f"arcade: {error.filename}: {error.strerror}." if error.filename else f"arcade: {error}")
