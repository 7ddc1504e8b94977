"""The child process that presses the keys.

It outlives a crash or a kill of the arcade just long enough to release them, and it releases them if the arcade hangs.
Each line in and out is a JSON list.
"""

import json
import queue
import signal
import threading
import time
from contextlib import suppress
from typing import Any

from arcade.devices.keys.outputs import Output, open_output
from arcade.errors import ArcadeError

SILENCE_S = 2.0
_POLL_S = 0.02
_TAP_S = 0.04  # Games that poll the keyboard once a frame miss anything shorter.


def _say(*message: object) -> None:
    with suppress(OSError):
        print(json.dumps(message), flush=True)


def _listen(orders: "queue.SimpleQueue[list[Any]]") -> None:
    with open(0, "rb", buffering=0) as pipe:  # Unbuffered, so that this thread holds no lock at exit.
        for line in pipe:
            with suppress(ValueError):  # A kill can cut the last line short.
                orders.put(json.loads(line))
    orders.put(["stop"])


def _serve(output: Output, orders: "queue.SimpleQueue[list[Any]]") -> None:
    held: list[str] = []

    def hold(keys: list[str]) -> None:
        for key in [key for key in reversed(held) if key not in keys]:
            output.set(key, False)
            held.remove(key)
        for key in [key for key in keys if key not in held]:
            held.append(key)
            output.set(key, True)

    heard = time.monotonic()
    try:
        while not output.panicked():
            try:
                order, heard = orders.get(timeout=_POLL_S), time.monotonic()
            except queue.Empty:
                order = ["hold", []] if time.monotonic() - heard > SILENCE_S else []
            match order:
                case ["hold", keys]:
                    hold(keys)
                case ["tap", keys]:
                    before = held.copy()
                    hold(list(dict.fromkeys(before + keys)))
                    time.sleep(_TAP_S)
                    hold(before)
                case ["type", erase, text]:
                    for down in (True, False) * erase:
                        output.set("backspace", down)
                    for letter in text:
                        output.type(letter)
                case ["stop"]:
                    return
        _say("panic")
    finally:
        hold([])
        output.close()


def main() -> None:
    orders: queue.SimpleQueue[list[Any]] = queue.SimpleQueue()
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_: orders.put(["stop"]))
    try:
        output = open_output()  # Before any read: on Windows, loading a library can wait for that to end.
        threading.Thread(target=_listen, args=(orders,), daemon=True).start()
        _say("ready", output.hears_panic)
        _serve(output, orders)
    except ArcadeError as error:
        _say("error", str(error))


if __name__ == "__main__":
    main()
