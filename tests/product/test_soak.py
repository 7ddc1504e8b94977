"""Random input across every game.

ARCADE_SOAK_MINUTES=30 makes it the long run, with 300 switches. ARCADE_SOAK_SEED picks other input.
"""

import ctypes
import gc
import os
import random
import statistics
import sys
import threading
from pathlib import Path

import monkey
import pytest

from arcade.devices import sdl
from arcade.game import Host
from arcade.inference.network import OnnxNetwork
from arcade.shell import catalog

MINUTES = float(os.environ.get("ARCADE_SOAK_MINUTES", 0))
SEED = int(os.environ.get("ARCADE_SOAK_SEED", 0))
ROUNDS, VISIT_S = (30, MINUTES * 60 / 300) if MINUTES else (4, 1.0)
# Memory swings by about 100 MB, and takes five rounds to warm up, so only the long run can judge it closely.
SLACK = {"megabytes": 100 if MINUTES else 300, "threads": 2, "files": 2, "gl": 8, "hosts and networks": 6}


def gl_objects():
    address = ctypes.PyDLL(sdl.LIBRARY).SDL_GL_GetProcAddress
    address.restype = ctypes.c_void_p
    kinds = b"glIsTexture", b"glIsBuffer", b"glIsFramebuffer", b"glIsVertexArray"
    return sum(sum(map(ctypes.PYFUNCTYPE(ctypes.c_bool, ctypes.c_uint)(address(it)), range(50_000))) for it in kinds)


def holdings(driver):
    """What the arcade holds once it is back at the menu and the last game's threads have ended."""
    driver.cabinet.show_menu()
    driver.until(lambda: not any(it.name.startswith(("inference", "camera", "video")) for it in threading.enumerate()))
    for _ in range(2):
        driver.loop.step()
        driver.cabinet.show_menu()
    return {
        "megabytes": int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGESIZE") >> 20,
        "threads": len(list(Path("/proc/self/task").iterdir())),
        "files": len(list(Path("/proc/self/fd").iterdir())),
        "gl": gl_objects(),
        "hosts and networks": sum(type(it) in (Host, OnnxNetwork) for it in gc.get_objects()),
    }


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_random_input_crashes_nothing_and_leaks_nothing(play, shared, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY"):  # So that no real key can be pressed.
        monkeypatch.delenv(name, raising=False)
    driver, rng, held = play(camera=shared / "data/people/clips/tfjs_squats.mp4"), random.Random(SEED), []
    for _ in range(ROUNDS):
        for entry in rng.sample(catalog.BUILT_IN, len(catalog.BUILT_IN)):
            monkey.visit(driver.loop, entry, rng, VISIT_S)
        held.append(holdings(driver))
        print(held[-1])
    warm, late = held[: ROUNDS // 2], held[-max(2, ROUNDS // 6) :]
    for name, slack in SLACK.items():
        assert statistics.median(it[name] for it in late) <= max(it[name] for it in warm) + slack, held
