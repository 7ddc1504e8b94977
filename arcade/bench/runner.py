"""Finds the suites, and runs each in a process of its own so that none inherits another's threads or memory."""

import ast
import importlib
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import IO

from arcade.bench.measure import Options, Row
from arcade.errors import ArcadeError


class SkippedError(ArcadeError):
    """A suite needs something that this machine lacks."""


def suites(folder: Path = Path(__file__).parent) -> dict[str, str]:
    """What each module with a `run` function measures. None is imported, as some need torch."""
    trees = {path.stem: ast.parse(path.read_bytes()) for path in sorted(folder.glob("*.py"))}
    return {
        name: (ast.get_docstring(tree) or "").partition("\n")[0]
        for name, tree in trees.items()
        if any(isinstance(node, ast.FunctionDef) and node.name == "run" for node in tree.body)
    }


def run_suite(module: str, options: Options) -> Iterator[Row]:
    """The suite's rows, as they are measured."""
    command = [sys.executable, "-P", "-m", __name__, module, str(options.seconds), str(options.clip or "")]
    with (
        tempfile.TemporaryFile() as log,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=log, env=os.environ | {"OMP_NUM_THREADS": "1"}
        ) as child,
    ):
        for line in child.stdout or ():
            message = json.loads(line)
            if "skipped" in message:
                raise SkippedError(message["skipped"])
            yield Row(**message)
        if child.wait():
            raise ArcadeError(last_line(log) or f"It ended with code {child.returncode}.")


def last_line(log: IO[bytes]) -> str:
    log.seek(0)
    return log.read().decode(errors="replace").strip().rpartition("\n")[2]


def _serve(module: str, seconds: str, clip: str) -> None:
    rows = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # Peers print.
    try:
        for row in importlib.import_module(module).run(Options(Path(clip) if clip else None, float(seconds))):
            print(json.dumps(asdict(row), default=float), file=rows)
    except ModuleNotFoundError as error:
        print(json.dumps({"skipped": f"It needs {error.name}, which is not installed."}), file=rows)
    except ArcadeError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    _serve(*sys.argv[1:])
