"""Random keys, clicks, gestures and drops, often several in one tick, beside a second arcade. No network runs."""

import os
import random
import time
import zipfile
from collections import Counter
from contextlib import suppress
from unittest.mock import Mock

import numpy as np
import pytest

from arcade.devices import camera
from arcade.devices.input import Action, Buttons, Input, Pointer
from arcade.errors import ArcadeError
from arcade.games.keyboard import arming
from arcade.games.keyboard.pages import guide
from arcade.perception.teach.gate import Gate
from arcade.perception.teach.profile import Profile, delete_profile, stored_profiles, to_jpeg
from arcade.perception.teach.senses import Reading
from arcade.ui.taught import steering
from arcade.ui.taught.watcher import Watcher

SEEDS = range(int(os.environ.get("ARCADE_MONKEY_SEEDS", 1)))
PIXELS = np.zeros((12, 16, 3), np.uint8)
NAMES = ["left", "right", "down", "neutral", "stop", "up", "ß", "犬", "ctrl+z", " "]
KEYS = ["left", "right", "up", "down", "return", "backspace", "f8"]


def fidget(rng, game, drops):
    input = Input()
    for kind in rng.choices(range(6), (8, 2, 3, 2, 1, 0.2), k=rng.choice([0, 1, 1, 2, 3])):
        if kind < 2:
            places = [widget.rect.at(rng.random(), 0.5) for widget in game.form.widgets if widget.label != "Exit"]
            at = rng.choice(places) if places and kind == 0 else (rng.uniform(240, 940), rng.uniform(200, 520))
            input.pointer = Pointer(at, down=rng.random() < 0.3, pressed=rng.random() < 0.8, moved=True)
        elif kind == 2:
            input.repeated = rng.sample(KEYS, 2)
            input.keys = Buttons(set(), input.repeated[: rng.randint(1, 2)])
        elif kind == 3:
            input.actions.append(rng.choice(list(Action)))
        elif kind == 4:
            input.text = rng.choice(NAMES)
        else:
            input.dropped = rng.sample(drops, rng.randint(1, 2))
    return input


def meddle(rng):
    with suppress(ArcadeError):
        for profile in stored_profiles()[:1]:
            if rng.random() < 0.15:
                delete_profile(profile.name)
            elif rng.random() < 0.4:
                profile.remove_class(rng.randrange(8))
            else:
                profile.add({rng.choice(NAMES): [to_jpeg(PIXELS)] * rng.choice([0, 1, 25])})


@pytest.mark.parametrize("seed", SEEDS)
def test_nothing_crashes(play, monkeypatch, tmp_path, caplog, seed):
    rng, held = random.Random(seed), [None]

    def read(self, profile, looks):
        return [Reading({sense: np.float32([id(look) % 7, 1]) for sense in look.senses}) for look in looks]

    monkeypatch.setattr(Watcher, "_read", read)
    monkeypatch.setattr(Watcher, "_load", lambda *_: list)
    monkeypatch.setattr(Watcher, "_submit", lambda *_: None)
    monkeypatch.setattr(Gate, "held", lambda gate, _: next((g.name for g in gate._gestures if g.name in held), None))
    monkeypatch.setattr(arming, "RealKeys", lambda: Mock(stopped=None))
    monkeypatch.setattr(guide, "COUNTDOWN_S", 0.02)
    monkeypatch.setattr(guide, "EXAMPLE_GAP_S", 0.0)
    monkeypatch.setattr(steering, "_HANDS_S", 0.02)
    monkeypatch.setattr(steering, "BACK_S", 0.2)
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as archive:
        for name in rng.sample(NAMES[:8], rng.randint(1, 8)):
            archive.writestr(f"{name}/1.jpg", to_jpeg(PIXELS))
    (tmp_path / "words.txt").write_text("Quokkas smile.")
    drops = [tmp_path / name for name in ("in.zip", "words.txt", "gone.txt", "home")]
    Profile.create("me").configure(start="type")
    driver = play("keyboard")
    driver.cabinet.strict = True
    visited = Counter()
    for tick in range(2500):
        game = driver.game
        game.host.camera._publish(camera.Frame(time.perf_counter(), PIXELS))
        game.host.leave = lambda: None
        if rng.random() < 0.15:
            held[0] = rng.choice([None, *NAMES[:6]])
        if rng.random() < 0.01:
            meddle(rng)
        page = game.desk.page
        visited[type(page).__name__] += 1
        driver.tick(fidget(rng, game, drops))
        if rng.random() < 0.5:
            game.desk.later("", int).result()  # Or a slow disk would keep it on the Importing page.
        if tick % 100 == 0 or (game.desk.page is not page and rng.random() < 0.1):
            driver.picture()
    assert len(visited) >= 8, visited
    assert not [record for record in caplog.records if record.exc_info]
