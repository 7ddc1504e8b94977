"""The screens, by mouse and keys."""

import subprocess
import sys
import zipfile
from contextlib import closing

import pygame
from psutil import Process

from arcade.devices.input import Input
from arcade.devices.video import VideoWriter
from arcade.errors import ArcadeError
from arcade.games.keyboard.pages.dialogs import Prompt
from arcade.games.keyboard.pages.guide import EXAMPLES, Guide, Welcome
from arcade.games.keyboard.pages.importing import Importing
from arcade.games.keyboard.pages.teach import Thumbnail
from arcade.games.keyboard.typing.predictor import Habits
from arcade.games.keyboard.typing.typist import Command, Offer
from arcade.perception.teach.profile import Profile, profile_names, to_jpeg
from arcade.perception.teach.roles import Roles
from arcade.perception.teach.types import Press
from arcade.shell.menu import Menu
from arcade.ui.taught import watcher


def click(driver, *labels):
    for label in labels:
        widgets = sorted(driver.game.form.widgets, key=lambda widget: widget.label != label)
        driver.click(next(widget for widget in widgets if widget.label.startswith(label)).rect.centre)
    assert driver.picture().std() > 10


def answer(driver, text):
    driver.tick(Input(text=text))
    driver.press("return")


def counts(name="me"):
    return {gesture.name: gesture.count for gesture in Profile.open(name).gestures()}


def test_with_no_camera_the_page_is_typed_copied_saved_and_there_tomorrow(play, home):
    driver = play("keyboard")
    assert isinstance(driver.game.desk.page, Welcome)
    click(driver, "Skip", "Start typing")
    board = driver.game.desk.page.board
    for branch in board.typist.codes[Offer("the")]:
        driver.press(board.branches[branch])
    driver.click(board.places["x"].centre)
    driver.tick(Input(text="é"))
    driver.click(board.places[Command.space].centre)
    click(driver, "Copy", "Save")
    assert pygame.scrap.get_text() == next(home.glob("texts/*.txt")).read_text("utf-8") == "The xé "
    driver.act("back", "back")
    assert isinstance(driver.game, Menu) and not profile_names() and Habits.load().words["xé"] == 1
    assert play("keyboard").game.desk.tabs["type"].board.typist.text == "The xé "


def test_the_demo_types_and_stores_nothing(play, home):
    driver = play("keyboard", demo=True)
    driver.tick(times=900)
    assert driver.game.desk.page.board.typist.text.startswith("I am typing") and driver.picture().std() > 10
    driver.act("back")
    assert {path.name for path in home.iterdir()} <= {"stats"}


def test_classes_and_examples_are_added_renamed_and_deleted(sit, taught, poses):
    taught()
    user = sit("keyboard", profile="me")
    driver, desk = user.driver, user.driver.game.desk
    user.rest()
    click(driver, "Teach", "New class")
    answer(driver, "上")
    while isinstance(desk.page, Guide):
        user.frame(poses[1, "up"][desk.page.taken % 5])
        driver.tick(times=30)
    user.rest()
    user.hold("up", until=lambda: user.steering.held == "上")
    user.rest()

    click(driver, "Rename")
    answer(driver, "left")
    assert "already" in driver.cabinet.overlay.message
    driver.act("back")
    click(driver, "Rename")
    answer(driver, "up")
    driver.tick(times=EXAMPLES + 1)
    thumbnails = [widget for widget in driver.game.form.widgets if isinstance(widget, Thumbnail)]
    assert len(thumbnails) == EXAMPLES and all(each.picture.shape == (120, 160, 3) for each in thumbnails)
    driver.click(thumbnails[3].rect.centre)
    click(driver, "Delete 1", "right", "Delete class", "Keep", "down", "Delete class", "Delete")
    assert counts() == {"left": 5, "right": 5, "neutral": 5, "up": EXAMPLES - 1}


def test_bindings_and_options_are_kept_and_the_last_profile_opens_disarmed(play, taught):
    taught()
    driver = play("keyboard", profile="me")
    click(driver, "Options", "Word prediction", "Drive", "right", "How", "Another key")
    answer(driver, "Z + Ctrl")
    desk = play("keyboard").game.desk
    gesture = desk.watcher.gestures[1]
    assert (gesture.keys, gesture.press, desk.watcher.settings.prediction) == ("ctrl+z", "hold", False)
    assert desk.page is desk.tabs["drive"] and not desk.arming.keys


def test_dropped_files_are_imported_and_profiles_exported_and_deleted(play, poses, tmp_path, home):
    with zipfile.ZipFile(tmp_path / "Ann.zip", "w") as archive:
        for label in ("left", "right"):
            archive.writestr(f"{label}/1.jpg", to_jpeg(poses[1, label][0]))
    (tmp_path / "letter.txt").write_text("Quokkas smile.")
    (tmp_path / "bad.tm").write_text("no zip")
    driver = play("keyboard")
    desk = driver.game.desk

    def drop(*names):
        driver.tick(Input(dropped=[tmp_path / name for name in names]))
        driver.until(lambda: not isinstance(desk.page, Importing))

    drop("bad.tm")
    assert "Cannot open" in driver.cabinet.overlay.message and not profile_names()
    drop("Ann.zip", "letter.txt")
    drop("Ann.zip")  # On the Teach page now.
    assert counts("Ann") == {"left": 2, "right": 2} and desk.predictor.knows("quokkas")
    click(driver, "Profiles", "Export")
    driver.until(lambda: list(home.glob("exports/ann-*.zip")))
    click(driver, "Delete", "Delete")
    assert not profile_names() and isinstance(desk.page, Welcome)


def test_leaving_the_game_releases_the_keys(sit, taught, target, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    taught()
    user = sit("keyboard", profile="me")
    click(user.driver, "Drive", "Presses", "How", "Arm")
    target.wait(lambda: user.driver.game.desk.arming.keys.ready)
    user.rest()
    user.hold("left", until=lambda: target.anything_down)
    keys = user.driver.game.desk.arming.keys
    user.driver.cabinet.show_menu()
    target.wait(lambda: keys.stopped)
    assert target.keys == ["+Left", "-Left"]


def test_a_glance_down_while_using_the_mouse_presses_nothing(sit, taught):
    taught()
    user = sit("keyboard", profile="me")
    user.rest()
    click(user.driver, "Options", "Word prediction")
    user.make("down")
    assert not Profile.open("me").settings.prediction
    click(user.driver, "Teach", "Rename")
    user.hold("down", 3)
    assert isinstance(user.driver.game.desk.page, Prompt)
    user.rest()
    click(user.driver, "Cancel", "Options")
    user.driver.act("next", "next")
    user.driver.tick(times=240)
    user.rest()
    user.make("down")
    assert Profile.open("me").settings.prediction


def test_it_drives_another_program_while_its_own_window_is_hidden(taught, poses, target, tmp_path):
    profile = taught()
    profile.change(profile.gestures()[0].id, keys="left", press=Press.hold)
    profile.configure(start="drive")
    with closing(VideoWriter(tmp_path / "clip.mp4", (320, 240), 10, live=False)) as clip:
        for frame in range(40):
            clip.write(frame / 10, poses[2, "left"][0] if frame > 15 else poses[2, "neutral"][-1])
    options = f"play keyboard --profile me --device cpu --size 480x270 --fps 20 --camera {clip.path.name}"

    def xdotool(words):
        return subprocess.run(["xdotool", *words.split()], capture_output=True, text=True).stdout.strip()

    with subprocess.Popen([sys.executable, "-m", "arcade", *options.split()], cwd=tmp_path) as arcade:
        try:
            target.wait(lambda: xdotool(f"search --onlyvisible --pid {arcade.pid}"))
            window = xdotool(f"search --onlyvisible --pid {arcade.pid}")
            xdotool(
                f"windowfocus --sync {window} sleep 1 mousemove --window {window} 294 245 sleep 0.5 click 1"
            )  # Arm.
            target.wait(lambda: any("sender" in " ".join(child.cmdline()) for child in Process(arcade.pid).children()))
            xdotool(f"windowunmap --sync {window}")
            target.focus()
            target.wait(lambda: target.keys[-2:] == ["-Left", "+Left"])
        finally:
            arcade.terminate()
    target.wait(lambda: not target.anything_down)
    assert arcade.returncode == 0


def test_a_new_board_wears_only_the_gestures_that_there_are(play):
    driver = play("keyboard")
    desk = driver.game.desk
    desk.watcher.roles = Roles(branches=("up", "down"))
    desk.page = Prompt(desk, "Name", "", print)
    assert {branch for code in desk.page.board.typist.codes.values() for branch in code} == {0, 1}
    assert driver.picture().std() > 10


def test_the_arrow_keys_reach_every_gesture_whatever_it_is_called(play):
    driver = play("keyboard")
    click(driver, "Skip", "Start typing")
    desk, paths = driver.game.desk, []
    desk.watcher.roles = Roles(branches=("fist", "Left", "wave"))
    for arrow in ("right", "left", "down", "up"):
        driver.press(arrow)
        paths.append(desk.page.board.typist.path)
        desk.page.board.typist.path = ()
    assert paths == [(0,), (1,), (2,), ()]


def test_the_profile_that_was_chosen_last_opens_next_time_beside_a_damaged_one(play, home):
    for name in ("Ann", "Bo"):
        Profile.create(name).configure(start="type")
    (home / "profiles/other.sqlite").write_bytes(b"rubbish" * 99)
    driver = play("keyboard")
    assert "other.sqlite" in driver.cabinet.overlay.message
    for name in ("Ann", "Bo"):
        click(driver, "Skip", "Profiles")
        driver.tick()
        click(driver, name)
        driver = play("keyboard")
        assert driver.game.desk.watcher.profile.name == name


def test_teaching_stops_and_says_why_when_an_example_cannot_be_saved(sit, poses, monkeypatch):
    def full(*_):
        raise ArcadeError("The disk is full.")

    Profile.create("me").configure(start="type")
    user = sit("keyboard")
    driver, desk = user.driver, user.driver.game.desk
    user.frame(poses[1, "left"][0])
    click(driver, "Teach now")
    monkeypatch.setattr(Profile, "add", full)
    driver.tick(times=200)
    driver.until(lambda: desk.page is desk.tabs["teach"])
    assert "disk is full" in driver.cabinet.overlay.message


def test_learning_outlives_any_fault(play, monkeypatch):
    Profile.create("me")
    with monkeypatch.context() as patch:
        patch.setattr(watcher, "learn", lambda *_: 1 / 0)
        driver = play("keyboard", profile="me")
        watching = driver.game.desk.watcher
        driver.until(lambda: not watching.learning)
    assert "division" in watching.fault
    watching.relearn()
    driver.until(lambda: not watching.fault)
