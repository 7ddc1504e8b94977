import random
import time
from pathlib import Path

import numpy as np
import pygame
import pytest

from arcade import storage
from arcade.devices import camera
from arcade.devices.input import Action, Buttons, Input
from arcade.games.lens.game import VIEW
from arcade.games.lens.watcher import Watcher
from arcade.perception.lens import corrections, objects, rules

TOWN = Path(__file__).parents[1] / "fixtures/bins-v1.toml"


@pytest.fixture
def no_detector(monkeypatch):
    monkeypatch.setattr(objects, "boxes_by_default", lambda: False)


def drop(driver, path):
    before = driver.game.watcher.photo
    driver.tick(Input(dropped=[path]))
    driver.until(lambda: driver.game.watcher.photo is not before and driver.game.verdict)


def test_a_dropped_photo_gets_boxes_from_the_background_lane_and_alt_text_to_copy(play, photos, no_detector):
    driver = play("lens")
    drop(driver, photos / "clock.png")
    assert [stream.name for stream in driver.game.host.streams] == ["features"]
    plain = driver.picture()
    driver.press("b")
    driver.until(lambda: driver.game.watcher.sight.things, seconds=600)
    assert driver.game.alt == "A clock in the middle."
    view = slice(int(VIEW.y), int(VIEW.bottom)), slice(int(VIEW.x), int(VIEW.right))
    assert (driver.picture()[view] != plain[view]).any(axis=2).sum() > 1500
    driver.press("ctrl+c")
    assert pygame.scrap.get_text() == driver.game.alt


def test_the_camera_is_sorted_live_and_is_off_while_a_picture_is_held(play, shared, no_detector):
    driver = play("lens", camera=shared / "data/objects/bottle-detection.mp4")
    game, webcam = driver.game, driver.game.host.camera
    driver.press("s")
    driver.until(lambda: game.verdict and game.verdict.bin == "recycling")
    driver.press("space")
    driver.until(lambda: game.verdict and not webcam._thread.is_alive())
    driver.picture()
    assert game.watcher.photo and game.host._camera is None
    driver.act("back")
    driver.until(lambda: game.verdict)
    assert game.watcher.photo is None and not game.host.left


def test_teaching_is_kept_for_the_next_visit_and_can_be_forgotten(play, photos, home, no_detector):
    driver = play("lens")
    drop(driver, photos / "bottle.png")
    for key in "s5":
        driver.press(key)
    assert driver.game.verdict.bin == "trash"
    assert corrections.file().stat().st_size < 4000  # No picture.
    driver = play("lens")
    drop(driver, photos / "bottle.png")
    assert driver.game.verdict.bin == "trash"
    for key in "sf":
        driver.press(key)
    assert driver.game.verdict.bin == "recycling" and not corrections.load()


def test_it_follows_the_rules_file_and_gives_no_bin_while_that_is_broken(play, photos, no_detector):
    driver = play("lens")
    drop(driver, photos / "bottle.png")
    for key in "sr":
        driver.press(key)
    assert rules.load_rules(rules.own_file()) == rules.default_rules()
    storage.write_bytes(rules.own_file(), TOWN.read_bytes())
    driver.until(lambda: driver.game.verdict.bin == "verre et métal")
    rules.own_file().write_text("[bins]\nblue = [")
    driver.until(lambda: driver.game.verdict.bin == "not sure")
    driver.picture()
    assert "bins.toml" in driver.game.rules_fault
    rules.own_file().unlink()
    driver.until(lambda: driver.game.verdict.bin == "recycling" and not driver.game.rules_fault)


@pytest.mark.parametrize("key", ["5", "f", "page down"])
def test_a_key_in_the_same_tick_as_leaving_the_photos(play, photos, shared, no_detector, key):
    driver = play("lens", camera=shared / "data/objects/bottle-detection.mp4")
    drop(driver, photos)
    for each in "s1":
        driver.press(each)
    driver.tick(Input(actions=[Action.BACK], keys=Buttons({key}, [key])))
    assert driver.game.watcher.photo is None and [each.bin for each in corrections.load()] == ["recycling"]


def test_a_folder_is_paged_through_past_a_bad_file(play, photos, no_detector):
    (photos / "a.jpg").write_text("not a picture")
    driver = play("lens")
    driver.tick(Input(dropped=[photos]))
    driver.until(lambda: "a.jpg is not a picture" in driver.cabinet.overlay.message)
    driver.press("page up")
    driver.until(lambda: driver.game.verdict)
    assert driver.game.watcher.title == "3 of 3: clock.png"


def test_the_demo_needs_no_camera_and_stores_nothing(play, home, no_detector):
    driver = play("lens", demo=True)
    driver.until(lambda: driver.game.verdict)
    for key in "s2r":
        driver.press(key)
    assert driver.game.verdict.bin == "compost"
    assert {path.name for path in home.glob("*")} <= {"stats"}


def test_random_input_crashes_nothing(play, photos, sight, no_detector, monkeypatch):
    """Often several things happen in one tick, while made-up sights arrive late for pictures that have gone."""
    rng, keys = random.Random(0), ["n", "s", "s", "space", "page up", "page down", "c", "1", "5", "9", "0", "f", "r"]
    seen = [sight({"wine bottle": 0.9}), sight(None, ("cup", (0.3, 0.3, 0.7, 0.7)), ("person", (0, 0, 1, 1)))]
    monkeypatch.setattr(Watcher, "_offer", lambda *_: None)
    monkeypatch.setattr(Watcher, "_take", lambda *_: rng.choice([None, None, *seen]))
    (photos / "bad.jpg").touch()
    driver = play("lens", camera=photos / "none.mp4")
    driver.cabinet.strict, host = True, driver.game.host
    monkeypatch.setattr(camera.Camera, "_run", lambda _: None)
    monkeypatch.setattr(host, "leave", lambda: None)
    for tick in range(1500):
        if not driver.game.watcher.photo and rng.random() < 0.3:
            host.camera._publish(camera.Frame(rng.choice([0, time.perf_counter()]), np.zeros((3, 4, 3), np.uint8)))
        if rng.random() < 0.02:
            storage.write_bytes(rules.own_file(), rng.choice([TOWN.read_bytes(), b"[", b'[bins]\na = ["glass"]']))
        driver.tick(
            Input(
                actions=rng.sample(list(Action), rng.randrange(3)),
                keys=Buttons(set(), rng.sample(keys, rng.randrange(3))),
                command=rng.random() < 0.1,
                dropped=[rng.choice([photos, photos / "clock.png", photos / "gone"])] * (rng.random() < 0.05),
            )
        )
        if tick % 100 == 0:
            assert driver.picture().std() > 10
