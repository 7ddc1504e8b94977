import json
import shutil
import sys
import threading
from pathlib import Path

import pygame
import pytest

from arcade import storage
from arcade.devices.audio import NO_DEVICE, STOCK, Audio
from arcade.game import Game
from arcade.settings import Settings
from arcade.shell import catalog, hand_steering
from arcade.shell.cabinet import ATTRACT_AFTER_TICKS
from arcade.shell.menu import Menu
from arcade.ui.best_scores import BestScores


@pytest.fixture
def clip(shared):
    return shared / "data/people/clips/tfjs_squats.mp4"


@pytest.fixture
def custom(monkeypatch):
    """A catalog entry for a class."""

    def entry(game):
        monkeypatch.setattr(sys.modules["arcade.game"], "Custom", game, raising=False)
        return catalog.Entry("custom", "Custom", "arcade.game:Custom")

    return entry


def click(driver, label, form=None):
    driver.click(next(it for it in (form or driver.game.form).widgets if it.label == label).rect.centre)


def cameras():
    return sum(thread.name == "camera" for thread in threading.enumerate())


def test_keys_lead_into_a_game_and_back_to_its_card(play):
    driver = play()
    driver.act("right", "right", "right", "ok")
    assert type(driver.game).__name__ == "Shapes"
    driver.act("back")
    assert driver.game.form.focus.entry.id == "shapes"
    driver.act("back", "ok")
    assert not driver.cabinet.running


def test_an_idle_menu_stops_drawing(play):
    driver = play()
    assert not driver.cabinet.still
    driver.tick(times=200)
    assert driver.cabinet.still
    driver.act("right")
    assert not driver.cabinet.still


@pytest.mark.parametrize("where", ["__init__", "update", "draw", "close"])
def test_a_crash_leads_to_the_menu_with_a_message(play, custom, where):
    driver = play()
    driver.cabinet.strict = False
    driver.cabinet.play(custom(type("Broken", (Game,), {where: lambda *_: 1 / 0})))
    driver.tick()
    driver.picture()
    driver.act("back")
    assert isinstance(driver.game, Menu)
    assert "ZeroDivisionError" in driver.cabinet.overlay.message
    assert driver.picture().std() > 10


def test_the_help_stays_sharp_at_a_low_render_scale(play):
    driver = play()
    driver.press("f1")
    sharp, window = driver.picture(), driver.cabinet.window
    with window.frame() as canvas:
        driver.cabinet.draw(canvas, 1.0, 0.33)
    changed = (window.read() != sharp).any(axis=2)
    assert changed[:80].any() and not changed[170:370, 100:860].any()


def test_settings_are_saved_and_reach_the_next_game(play):
    driver = play()
    click(driver, "Settings")
    driver.act("down", "ok", "down", "down", "right")
    click(driver, "Fighter keys…")
    driver.click(driver.game.keys.buttons[0, "punch"].rect.centre)
    driver.press("f1")  # The shell's own, so not taken.
    driver.press("f1")
    driver.press("k")
    driver.picture()
    driver.act("back", "back")
    stored = Settings.load()
    assert (stored.mirror, stored.fps, stored.keys[0]["punch"], stored.keys[1]["punch"]) == (False, 120, "k", "f")
    assert isinstance(driver.game, Menu)
    assert driver.game.host.scheduler.target_fps == 120


def test_a_home_that_cannot_be_written_does_not_stop_play(play, home, monkeypatch):
    def refuse(*_, **__):
        raise OSError(30, "Read-only file system", str(home))

    monkeypatch.setattr(Path, "mkdir", refuse)
    driver = play("shapes")
    for _ in range(3):
        driver.loop.step()
    driver.press("f9")
    assert "Read-only file system" in driver.cabinet.overlay.message
    assert type(driver.game).__name__ == "Shapes"


def test_the_menu_outlives_the_profile_that_steered_it(play):
    driver = play(profile="gone")
    assert isinstance(driver.game, Menu) and "no profile named 'gone'" in driver.cabinet.overlay.message


def test_the_arrows_show_each_kept_run_and_its_last_picture_stays(play):
    for game in ("shapes", "doodle"):
        play(game).act("back")
    driver = play()
    click(driver, "Stats")
    driver.act("down")
    assert [button.label.split()[0] for button in driver.game.form.widgets if button.filled] == ["shapes"]
    driver.until(lambda: driver.cabinet.still)
    pygame.event.clear()
    driver.loop.step()
    assert (driver.cabinet.window.read() == driver.picture()).all()


def test_a_kiosk_plays_demos_until_someone_comes(play, home):
    Settings(attract=True).save("attract")
    driver = play()
    driver.tick(times=ATTRACT_AFTER_TICKS + 2)
    assert driver.game.host.options.demo
    driver.act("left")
    assert isinstance(driver.game, Menu)
    assert not list(home.glob("stats/*"))


def test_someone_who_leaves_a_game_from_afar_gets_a_menu_by_hand(play, custom, clip, monkeypatch):
    driver = play(custom(Game), camera=clip)
    driver.game.host.poses()
    driver.until(lambda: driver.game.host.sees_people)
    driver.game.host.leave()
    driver.tick()
    assert driver.game.hand
    driver.picture()
    monkeypatch.setattr(hand_steering, "PATIENCE_TICKS", 3)
    driver.until(lambda: not driver.game.hand and not cameras())


def test_the_camera_goes_off_with_its_game(play, custom, clip):
    driver = play(custom(Game), camera=clip)
    driver.game.host.poses()
    driver.until(lambda: driver.game.host.sees_people)
    driver.act("back")
    assert not driver.game.hand
    driver.until(lambda: not cameras())


def test_best_scores_open_whole_and_keep_another_arcades(play, home):
    (home / "scores").mkdir(parents=True)
    path = shutil.copy(Path(__file__).parents[1] / "fixtures/scores-v1.json", home / "scores/game.json")
    host = play().game.host
    ours, theirs = BestScores(host, "game"), BestScores(host, "game")
    assert not ours.submit("easy", 540)
    assert theirs.submit("easy", 900) and ours.submit("easy", 600) and ours.submit("hard", 1)
    assert json.loads(path.read_bytes())["best"] == {"easy": 900, "círculo": 97.5, "hard": 1}


def test_scores_from_a_newer_release_are_left_alone(play, home):
    storage.save_json(path := home / "scores/game.json", 2, {"best": {}})
    driver, before = play(), path.read_bytes()
    BestScores(driver.game.host, "game").submit("easy", 5)
    assert "newer" in driver.cabinet.overlay.message
    assert path.read_bytes() == before


def test_sound_starts_once_there_is_a_device(play, monkeypatch, capfd):
    driver = play()
    driver.cabinet.audio = audio = Audio(1.0)
    monkeypatch.setenv("SDL_AUDIODRIVER", "absent")
    driver.cabinet.show_menu()
    audio.play("ok")
    assert (driver.cabinet.overlay.message, capfd.readouterr().err) == (NO_DEVICE, "")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    driver.cabinet.show_menu()
    for name in STOCK:
        audio.play(name)
    assert pygame.mixer.get_busy()
