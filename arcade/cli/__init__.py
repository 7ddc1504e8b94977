"""The `arcade` command. Each module here adds its commands to `app`, and imports heavy libraries late."""

import importlib
import pkgutil
import sys

from arcade.cli.app import app
from arcade.errors import ArcadeError


def main() -> None:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    try:
        app(prog_name="arcade")
    except ArcadeError as error:
        sys.exit(f"arcade: {error}")
