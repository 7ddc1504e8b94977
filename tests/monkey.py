"""Random input for a running arcade. As a script, it gives every game a few seconds of it and prints the messages."""

import random
import time
from functools import partial
from itertools import count

import pygame

from arcade.game import Options
from arcade.settings import Settings
from arcade.shell import catalog, launch

FEWEST_STEPS = 30  # However slow the machine is.
KEYS = [*"abcdefghijklmnopqrstuvwxyz123", *["space", "return", "left", "right", "up", "down"] * 4]
KEYS += ["backspace", "tab", "f1", "f3", "delete"]


def key(name, mod=0):
    fields = {"key": pygame.key.key_code(name), "scancode": getattr(pygame, f"KSCAN_{name.upper()}"), "mod": mod}
    return [pygame.Event(pygame.KEYDOWN, fields), pygame.Event(pygame.KEYUP, fields)]


def fidget(rng):
    at = rng.randrange(-20, 980), rng.randrange(-20, 560)
    tap = key(rng.choice(KEYS), rng.choice([0] * 6 + [pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT]))
    click = [pygame.Event(kind, pos=at, button=1) for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP)]
    return rng.choice(
        [
            *(tap, tap[:1], click, click[:1], click[1:]),
            [pygame.Event(pygame.TEXTINPUT, text=rng.choice("a é/<猫=."))],
            [pygame.Event(pygame.MOUSEMOTION, pos=at)],
            [pygame.Event(pygame.MOUSEWHEEL, precise_y=rng.uniform(-3, 3))],
            [pygame.Event(pygame.DROPFILE, file=__file__)] * (rng.random() < 0.05),
            key("s", pygame.KMOD_LCTRL) * (rng.random() < 0.1),
        ]
    )


def visit(loop, entry, rng, seconds):
    """Stay in a game for that long, entering it again if a button leads out."""
    cabinet, end, current = loop.cabinet, time.monotonic() + seconds, None
    for step in count():
        if step >= FEWEST_STEPS and time.monotonic() > end:
            break
        if cabinet.visit is not current or current is None:
            cabinet.play(entry)
            current = cabinet.visit
        if rng.random() < 0.005:  # Esc, where it closes or pauses something.
            current.game.back()
        for event in (event for _ in range(rng.randrange(3)) for event in fidget(rng)):
            loop.events.handle(event)
        loop.step()


if __name__ == "__main__":
    with launch.opened(Options(device="cpu"), Settings(), launch.Display(headless=True)) as opened:
        for game in catalog.BUILT_IN:
            opened.cabinet.overlay.toast = partial(print, game.id)
            visit(opened, game, random.Random(0), 1.5)
