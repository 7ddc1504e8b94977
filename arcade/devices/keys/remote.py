"""The arcade's end of the pipe to the process that presses the keys."""

import json
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress

from arcade import processes

_HEARTBEAT_S = 0.25


class RealKeys:
    """Armed from its creation until `close`, the panic key or an error. No call waits for the desktop."""

    def __init__(self) -> None:
        self.ready = False
        self.hears_panic = False  # The panic key works while another program has the focus.
        self.stopped: str | None = None  # Why it disarmed itself.
        self._held: list[str] = []
        self._sent_at = 0.0
        command = sys.executable, "-P", "-m", "arcade.devices.keys.sender"
        self._child = processes.start(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        threading.Thread(target=self._listen, name="keys", daemon=True).start()

    def hold(self, keys: Sequence[str]) -> None:
        """Have exactly these keys down. Call it every tick: they are released when the calls stop."""
        if self.ready and (list(keys) != self._held or time.monotonic() - self._sent_at > _HEARTBEAT_S):
            self._held, self._sent_at = list(keys), time.monotonic()
            self._send("hold", keys)

    def tap(self, keys: Sequence[str]) -> None:
        self._send("tap", keys)

    def type(self, text: str, erase: int = 0) -> None:
        """Press backspace `erase` times, then type the text."""
        self._send("type", erase, text)

    def close(self) -> None:
        assert self._child.stdin
        self._send("stop")  # Forked children may hold the pipe open too.
        self._child.stdin.close()

    def _send(self, *order: object) -> None:
        assert self._child.stdin
        with suppress(OSError, ValueError):  # It has ended, and `stopped` says why.
            self._child.stdin.write(json.dumps(order).encode() + b"\n")

    def _listen(self) -> None:
        assert self._child.stdout
        reason = "Key output ended."
        with self._child.stdout as lines:
            for line in lines:
                match json.loads(line) if line.startswith(b'["') else None:
                    case ["ready", hears_panic]:
                        self.hears_panic, self.ready = hears_panic, True
                    case ["panic"]:
                        reason = "The panic key was pressed."
                    case ["error", message]:
                        reason = message
        self._child.wait()
        self.ready, self.stopped = False, reason
