import time

import cv2
import numpy as np

from arcade.devices.input import Input, Pointer
from arcade.games.cats import EASEL, FADE_TICKS, PAPER

CIRCLE = [(220 + 90 * np.cos(turn), 270 + 80 * np.sin(turn)) for turn in np.linspace(0, 6.3, 24)]


def settle(driver):
    """Wait for the cat of the present sketch to fade in."""
    driver.tick()
    driver.until(lambda: driver.game.painted is driver.game.sketch)
    driver.tick(times=FADE_TICKS)


def easel(driver):
    x, y, width, height = map(int, EASEL.inset(12))
    return driver.picture()[y : y + height, x : x + width]


def test_the_cat_comes_while_the_pen_is_down_and_goes_with_the_drawing(play):
    driver = play("cats")
    driver.until(lambda: driver.game.stream.ready)
    assert easel(driver).min() == 255
    for index, at in enumerate(CIRCLE):
        driver.tick(Input(pointer=Pointer(at, True, index == 0, moved=True, trail=[at])))
    end = time.monotonic() + 120
    while driver.game.cat.shown.min() > 100:
        time.sleep(1 / 60)
        assert time.monotonic() < end
        assert driver.game.pad.busy
        assert not driver.game.stream.error
        driver.tick(Input(pointer=Pointer(at, True)))
    assert easel(driver).min() <= 110
    driver.press("c")
    settle(driver)
    assert easel(driver).min() == 255


def test_nothing_runs_while_nothing_changes(play, monkeypatch):
    driver = play("cats")
    driver.press("n")
    settle(driver)
    submitted = []
    monkeypatch.setattr(driver.game.stream, "submit", lambda *given: submitted.append(given))
    driver.tick(Input(pointer=Pointer(PAPER.centre, moved=True)), times=60)
    driver.press("1")
    assert not submitted
    driver.press("2")
    assert len(submitted) == 1


def test_a_new_coat_fades_in_steadily(play):
    driver = play("cats")
    driver.press("n")
    settle(driver)
    game, ginger = driver.game, driver.game.cat.shown
    driver.press("9")
    driver.until(lambda: game.painted is game.sketch)
    gaps = [cv2.norm(ginger, game.cat.goal, cv2.NORM_L1)]
    for _ in range(FADE_TICKS):
        gaps.append(cv2.norm(game.cat.shown, game.cat.goal, cv2.NORM_L1))
        driver.tick()
    assert gaps[-1] == 0
    assert all(0 <= step < gaps[0] / 4 for step in -np.diff(gaps))


def test_a_surprise_on_a_blank_page_is_saved_as_it_is_shown(play, home):
    driver = play("cats")
    driver.press("space")
    settle(driver)
    driver.press("ctrl+s")
    driver.press("ctrl+shift+s")
    cat, both = (cv2.imread(str(file), cv2.IMREAD_COLOR_RGB) for file in sorted((home / "pictures").iterdir()))
    assert cat.min() < 100
    assert np.array_equal(cat, driver.game.cat.shown)
    assert np.array_equal(both[:, len(cat) :], cat)


def test_nothing_is_saved_before_the_first_cat_has_come(play, home, monkeypatch):
    driver = play("cats")
    driver.until(lambda: driver.game.stream.ready)
    monkeypatch.setattr(driver.game.stream, "take", lambda: None)
    driver.press("n")
    driver.press("ctrl+s")
    assert not (home / "pictures").exists()


def test_the_demo_draws_a_cat_and_stores_nothing(play, home):
    driver = play("cats", demo=True)
    driver.until(lambda: driver.game.cat.shown.min() < 100 and driver.game.pad.strokes)
    driver.cabinet.show_menu()
    assert not (home / "pads").exists()
