"""What the scheduler asks of the operating system: cores, threads and priorities."""

import atexit
import ctypes
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakSet

from arcade import processes

_PREFIX = "inference "
_EXIT_WAIT_S = 2.0

children: WeakSet[subprocess.Popen[bytes]] = WeakSet()  # Killed at exit, so that no thread waits for them.


def cores() -> int:
    """How many cores this process may use."""
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def start_thread(name: str, work: Callable[[], None]) -> threading.Thread:
    """A thread that cannot keep the program alive for more than a moment, even if its model hangs."""
    thread = threading.Thread(target=work, name=_PREFIX + name, daemon=True)
    thread.start()
    return thread


def join_all(threads: list[threading.Thread], timeout_s: float) -> None:
    end = time.perf_counter() + timeout_s
    for thread in threads:
        thread.join(max(end - time.perf_counter(), 0))


def yield_to_others() -> None:
    """Let the game loop and the urgent lanes go before the calling thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(10)  # On Linux both apply to one thread.
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))  # Its waking interrupts no frame.
    elif sys.platform == "win32":
        below_normal, this_thread = -1, ctypes.c_void_p(-2)
        ctypes.windll.kernel32.SetThreadPriority(this_thread, below_normal)
    elif sys.platform == "darwin":
        utility = 0x11
        ctypes.CDLL(None).pthread_set_qos_class_self_np(utility, 0)


def exit_if_busy() -> None:
    """For a program that has saved everything: end now, with success, instead of waiting for a slow or hung model."""
    if _stop_work():
        sys.stdout.flush()
        os._exit(0)


def _stop_work() -> list[threading.Thread]:
    """Kill the children, and give the threads that are still at work."""
    for child in list(children):
        processes.kill(child)
    return [thread for thread in threading.enumerate() if thread.name.startswith(_PREFIX)]


@atexit.register
def _let_threads_leave_native_code() -> None:
    """A thread that returns from C++ while the interpreter shuts down aborts the process."""
    join_all(_stop_work(), _EXIT_WAIT_S)
