from pathlib import Path

import numpy as np

from arcade.devices.input import Input
from arcade.games.mocap import sources
from arcade.perception.pose.recording import read_recording

SAMPLE = Path(__file__).parents[1] / "fixtures" / "poses.jsonl"


def figure(driver):
    """How many of the stage's pixels are in the colour of the left limbs."""
    red, green, _ = driver.picture()[130:460, 30:620].astype(int).transpose(2, 0, 1)
    return int((green - red > 70).sum())


def test_a_take_is_kept_as_it_comes_then_replayed_scrubbed_and_exported(play, dancer_clip, home):
    driver = play("mocap", camera=dancer_clip)
    game = driver.game
    driver.until(lambda: game.session.stance)
    assert figure(driver) > 500
    driver.press("r")
    driver.until(lambda: len(game.session.source.take.stances) >= 6)
    [kept] = (home / "mocap").iterdir()
    assert len(list(read_recording(kept))) == len(game.session.source.take.frames)

    driver.act("back")
    frames = game.timeline.take.frames
    assert game.session.replaying
    assert not game.host.sees_people
    driver.stroke([(100, 498), (600, 498)])
    assert game.session.poses is frames[-1]
    driver.press(",")
    assert game.session.poses is frames[-2]
    driver.press("ctrl+s")
    driver.until(lambda: list((home / "mocap").glob("take-*.bvh")))
    assert sorted(path.suffix for path in (home / "mocap").iterdir()) == [".bvh", ".jsonl"]

    driver.press("l")
    driver.until(lambda: game.session.stance and not game.session.replaying)
    driver = play("mocap")
    driver.press("l")
    driver.until(lambda: driver.game.session.replaying)
    assert len(driver.game.timeline.take.frames) == len(frames)


def test_a_dropped_clip_is_tracked_in_every_frame_with_no_camera(play, dancer_clip, home):
    driver = play("mocap")
    driver.tick(Input(dropped=[dancer_clip]))
    driver.until(lambda: driver.game.session.replaying)
    assert len(driver.game.timeline.take.stances) == 12
    assert not (home / "mocap").exists()
    driver.press("ctrl+s")
    play()  # Leaving at once loses no export.
    bvh, recording = sorted((home / "mocap").iterdir())
    assert (bvh.suffix, recording) == (".bvh", bvh.with_suffix(".jsonl"))


def test_a_dropped_file_that_is_no_take_leaves_the_game_running(play, tmp_path):
    driver = play("mocap")
    game, told = driver.game, []
    game.host.toast = told.append
    for name in ("notes.jsonl", "notes.mp4"):
        (tmp_path / name).write_text("words")
        driver.tick(Input(dropped=[tmp_path / name]))
        driver.until(lambda: not game.session.source)
        assert name in told.pop()
    assert driver.game is game


def test_dragging_turns_the_view_and_guessed_joints_look_different(play, tmp_path):
    driver = play("mocap")
    driver.tick(Input(dropped=[SAMPLE]))
    driver.until(lambda: driver.game.session.replaying)
    driver.press("p")
    yaw = driver.game.orbit.yaw
    driver.stroke([(300, 200), (320, 200)])
    assert driver.game.orbit.yaw < yaw - 0.1
    assert figure(driver) > 500
    driver.game.session.stance.sure[:] = np.False_
    assert figure(driver) < 50


def test_the_demo_performs_with_no_camera_and_stores_nothing(play, home):
    driver = play("mocap", demo=True)
    driver.press("r")
    driver.until(lambda: driver.game.session.source.take.stances)
    driver.press("r")
    driver.press("ctrl+s")
    assert driver.game.session.replaying
    assert not (home / "mocap").exists()


def test_a_full_disk_ends_the_take_and_says_so(play, dancer_clip, monkeypatch):
    def refuse(self, line):
        raise OSError(28, "No space left on device")

    driver = play("mocap", camera=dancer_clip)
    session = driver.game.session
    driver.press("r")
    driver.until(lambda: session.source.take.stances)
    monkeypatch.setattr(sources.Recording, "_append", refuse)
    driver.until(lambda: session.replaying)
    assert driver.cabinet.overlay.message == "Recording stopped: No space left on device."


def test_a_take_that_was_killed_before_its_first_frame_does_not_hide_the_last(home):
    (home / "mocap").mkdir(parents=True)
    (kept := home / "mocap/take-1.jsonl").write_bytes(SAMPLE.read_bytes())
    (home / "mocap/take-2.jsonl").touch()
    assert sources.last_take() == kept
