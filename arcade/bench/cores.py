"""Holds a suite to one core."""

import os
import sys


def one_core() -> None:
    """Pin this thread, and the threads and processes that it starts, on systems that allow it."""
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
