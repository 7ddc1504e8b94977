"""The `arcade` command. Each module here adds its commands to `app`, and imports heavy libraries late."""

import importlib
import os
import pkgutil
import sys

import typer

from arcade.cli.app import app
from arcade.errors import ArcadeError, explained


def main() -> None:
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin, and the cores are needed.
    for stream in (sys.stdout, sys.stderr):  # A redirected stream on Windows is otherwise in a legacy code page.
        stream.reconfigure(encoding="utf-8", errors="backslashreplace")  # type: ignore[union-attr]
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    try:
        sys.exit(app(prog_name="arcade", standalone_mode=False))
    except typer.Abort:
        sys.exit(1)
    except typer.TyperException as error:  # A bad command line. For a group with no command, the message is its help.
        message = error.format_message()
        advice = f"arcade: {message.rstrip('.')}. Add --help to see what is allowed."
        sys.exit(message if message.startswith("Usage:") else advice)
    except (ArcadeError, OSError) as error:
        sys.exit(f"arcade: {explained(error)}")
