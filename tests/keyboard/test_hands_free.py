"""From camera pictures to the screen and to another program, with no key or mouse event."""

import zipfile

import cv2
import numpy as np
import pytest

from arcade.devices.clips import Clip
from arcade.devices.input import Input
from arcade.games.keyboard.pages import guide
from arcade.games.keyboard.pages.dialogs import Paused
from arcade.games.keyboard.typing.typist import Command, Offer
from arcade.perception.teach.archives import import_examples
from arcade.perception.teach.profile import Profile, profile_names, to_jpeg
from arcade.perception.teach.senses import Look, Reading
from arcade.perception.teach.types import Method, Sense
from arcade.shell.menu import Menu
from arcade.shell.settings_screen import SettingsScreen


def bind(profile, **options):
    for gesture in profile.gestures():
        profile.change(gesture.id, **options.get(gesture.name, {}))


def test_the_first_run_teaches_types_and_hands_the_gestures_to_the_menu(sit, poses, monkeypatch):
    monkeypatch.setattr(guide, "EXAMPLES", 5)
    user = sit("keyboard")
    driver, desk = user.driver, user.driver.game.desk
    user.series = 1
    user.hold("neutral", 0.5)
    driver.tick(times=1200)
    assert isinstance(desk.page, guide.Welcome) and not profile_names()  # Sitting there stores nothing.
    user.hold("left", 0.8)
    user.hold("right", until=lambda: isinstance(desk.page, guide.Guide))
    steps = desk.page
    while steps.taken < 5:
        user.frame(poses[1, steps.names[steps.step]][steps.taken])
        driver.tick(times=12)
    driver.until(lambda: desk.page is not steps)
    assert {each.name: each.count for each in Profile.open("me").gestures()} == dict.fromkeys(guide.FIRST_CLASSES, 5)

    user.series = 2
    user.rest()
    user.type(Offer("i"))
    assert desk.page.board.typist.text == "I "
    user.type(Command.menu)
    user.choose("Exit")
    assert isinstance(driver.game, Menu)
    user.rest()
    user.choose("Settings")
    assert isinstance(driver.game, SettingsScreen)
    user.rest()
    form, visited = driver.game.form, set()
    for _ in form.widgets:
        user.make("right")
        visited.add(form.focus)
    assert visited == {each for each in form.widgets if each.enabled and each.visible}
    user.hold("down", until=lambda: isinstance(driver.game, Menu))
    user.hold("down", 1)  # The end of that same nod chooses nothing.
    user.rest()
    assert isinstance(driver.game, Menu)


@pytest.mark.parametrize(("turns", "agreed"), [((0, -1, 1), True), ((-1, 1, -1), False), ((0, None, 1), False)])
def test_only_someone_who_faces_the_screen_agrees_by_turning(play, turns, agreed):
    desk = play("keyboard").game.desk
    for turn in np.repeat(turns, 40):
        desk.watcher.reading = Reading({}, turn=turn)
        desk.page.update(Input())
    assert isinstance(desk.page, guide.Guide) == agreed


def test_the_turn_of_a_distant_head_is_not_read(senses, shared):
    with Clip(shared / "data/people/clips/tfjs_squats.mp4") as clip:
        [reading] = senses([Look(next(iter(clip))[1], frozenset({Sense.head}))])
    assert reading.marks is not None and reading.turn is None


def test_gestures_arm_drive_disarm_and_pause(sit, taught, target, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    profile = taught()
    bind(profile, left={"keys": "ctrl+z"}, right={"keys": "d", "press": "hold"})
    profile.configure(start="drive")
    user = sit("keyboard", profile="me")
    driver, desk = user.driver, user.driver.game.desk
    user.rest()
    user.make("left", "right")
    assert not desk.arming.keys and not target.keys

    user.choose("Arm")
    target.wait(lambda: desk.arming.keys.ready)
    assert driver.picture()[270, 2, 0] > 200  # The frame that shows it.
    user.make("left")
    user.hold("right", until=lambda: "+d" in target.keys)
    assert target.anything_down
    for _ in range(5):
        user.frame(np.full((240, 320, 3), 90, np.uint8))  # An empty chair.
    target.wait(lambda: "-d" in target.keys)
    assert desk.watcher.verdict.label is None
    user.hold("down", until=lambda: not desk.arming.keys)
    user.rest()
    assert target.keys == ["+Control_L", "+z", "-z", "-Control_L", "+d", "-d"] and not desk.arming.keys

    user.choose("Pause")
    user.make("down", "left", "down", "right")
    assert isinstance(desk.page, Paused)
    user.make("down", "down", "down")
    assert desk.page is desk.tabs["drive"] and not desk.arming.keys


def test_gestures_type_into_another_program_and_stop_disarms(sit, taught, target, monkeypatch, home):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    taught("left", "right", "down", "neutral", "up", up="stop")
    user = sit("keyboard", profile="me")
    desk = user.driver.game.desk
    user.rest()
    user.make("up")
    user.choose("Arm")
    user.type(Offer("i"))
    target.wait(lambda: "-space" in target.keys)
    assert [key for key in target.keys if key[0] == "+"] == ["+Shift_L", "+I", "+space"]
    user.make("up")
    assert not desk.arming.keys and desk.page.board.typist.text == ""


def test_a_sense_that_sees_no_gesture_does_not_lock_its_user_out(sit, taught):
    taught().configure(sense=Sense.head)
    user = sit("keyboard", profile="me")
    driver, desk = user.driver, user.driver.game.desk
    user.rest()
    desk.show("options")
    driver.tick()
    user.choose("Sense")
    assert Profile.open("me").settings.sense is Sense.hand
    driver.until(lambda: not desk.watcher.learning)
    assert "No hand is seen" in desk.tabs["teach"].notes[0]
    driver.tick(times=16 * 60)
    assert Profile.open("me").settings.sense is Sense.head
    driver.until(lambda: not desk.watcher.learning)
    user.hold("neutral", 0.5)  # After a lesson, a gesture that is under way in the first frame does not count.
    user.rest()
    user.choose("Word prediction")
    assert not desk.watcher.settings.prediction


def test_the_camera_is_mirrored_to_match_a_teachable_machine_project(sit, poses, tmp_path):
    with zipfile.ZipFile(tmp_path / "me.tm", "w") as project:
        for label in ("left", "right", "neutral"):
            for number, picture in enumerate(poses[1, label]):
                project.writestr(f"{label}-!-{number}.jpg", to_jpeg(cv2.resize(picture[:, 279:39:-1], (224, 224))))
    import_examples(Profile.create("me"), [tmp_path / "me.tm"])
    user = sit("keyboard", profile="me")
    user.rest()
    for label in ("left", "right"):
        user.hold(label, until=lambda: user.steering.held)
        assert user.steering.held == label
        user.rest()


def test_a_held_gesture_repeats_by_the_clock(sit, taught, home):
    taught().configure(repeat_s=0.2)
    user = sit("keyboard", profile="me")
    board = user.driver.game.desk.page.board
    board.typist.insert("x" * 20)
    user.rest()
    *first, last = (board.branches[branch] for branch in board.typist.codes[Command.delete])
    user.make(*first)
    user.hold(last, until=lambda: user.steering.held_s > 1.25)
    assert board.typist.text == "x" * 14  # At once, and at 0.4, 0.6, 0.8, 1.0 and 1.2 s.


def test_a_single_gesture_scans_the_keys_and_the_menus(sit, taught):
    taught("left", "neutral")
    user = sit("keyboard", profile="me")
    driver, page = user.driver, user.driver.game.desk.page
    user.rest()
    for key in (Offer("the"), Command.menu):
        for branch in page.board.typist.codes[key]:
            user.hold("neutral", until=lambda: page.board.lit == branch)  # noqa: B023
            user.make("left")
    assert page.board.typist.text == "The " and not page.listening
    user.hold("neutral", until=lambda: driver.game.form.focus.label == "Clear")
    user.make("left")
    assert page.board.typist.text == ""


def test_the_head_pointer_clicks_where_it_rests_and_only_once(sit, poses):
    Profile.create("me").configure(method=Method.pointer)
    user = sit("keyboard", profile="me")
    board, pointer, face = user.driver.game.desk.page.board, user.steering._pointer, poses[2, "neutral"][-1]
    rng, shift = np.random.default_rng(0), np.zeros(2)

    def show():
        moved = cv2.warpAffine(face, np.c_[np.eye(2), shift], (320, 240), borderMode=cv2.BORDER_REPLICATE)
        user.frame((moved + rng.normal(0, 3, moved.shape)).clip(0, 255).astype(np.uint8))

    for _ in range(15):
        show()
    assert pointer.position == pytest.approx((480, 270), abs=8) and board.typist.text == ""
    for _ in range(45):
        shift += (np.subtract(board.places["r"].centre, pointer.position) * (-0.008, 0.008)).clip(-2, 2)
        show()
    assert board.typist.text == "R"


def test_taught_classes_reach_any_game_as_buttons(sit, taught):
    taught(left="punch")
    user = sit("fighter", profile="me")
    seen = []
    user.driver.game.update = lambda input: seen.extend(input.gestures.pressed)
    user.rest()
    user.make("left", "right")
    assert seen == ["punch", "right"]
