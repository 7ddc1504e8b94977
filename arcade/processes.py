"""Starts and ends our child processes, in the same way on each system."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

NICEST = 19


def start(command: Sequence[str], niceness: int = 0, **options: Any) -> subprocess.Popen[bytes]:
    """A process that neither Ctrl-C nor a closed terminal reaches, so that the arcade can end it in good order."""
    if sys.platform == "win32":
        classes = {0: 0, NICEST: subprocess.IDLE_PRIORITY_CLASS}
        priority = classes.get(niceness, subprocess.BELOW_NORMAL_PRIORITY_CLASS)
        process = subprocess.Popen(command, creationflags=subprocess.CREATE_NO_WINDOW | priority, **options)
    else:
        process = subprocess.Popen(command, process_group=0, **options)
        if niceness:
            with suppress(OSError):  # We are nicer than that already, and so is the child.
                os.setpriority(os.PRIO_PROCESS, process.pid, niceness)
    return process


def kill(process: subprocess.Popen[bytes]) -> None:
    """End a process and those that it has started, without waiting."""
    if process.poll() is None:
        import psutil

        offspring = []
        with suppress(psutil.Error):
            offspring = psutil.Process(process.pid).children(recursive=True)
        process.kill()
        for each in offspring:
            with suppress(psutil.Error):
                each.kill()
