"""The wall, on real OpenGL with the real networks. Nothing here depends on the machine's speed."""

import time

import numpy as np
import pytest

from arcade.bench import scene
from arcade.bench.measure import Options
from arcade.games.wall import ball, scoreboard, tiles
from arcade.games.wall.game import LOADS
from arcade.games.wall.readouts import demand
from arcade.games.wall.timeline import LATE, SPAN_S, Timeline
from arcade.gfx.geometry import Rect
from arcade.inference.requests import Priority
from arcade.stats.recorder import Recorder
from arcade.stats.records import Ended, Frame
from arcade.ui import theme


def crop(picture, rect):
    return picture[round(rect.y) : round(rect.bottom), round(rect.x) : round(rect.right)]


def step_until(driver, condition):
    end = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < end, driver.cabinet.visit.faults
        driver.loop.step()


def test_with_no_camera_all_four_tiles_are_live(play):
    driver = play("wall", demo=True)
    exhibits = driver.game.exhibits
    driver.until(lambda: exhibits.pad.strokes and not exhibits.pad.scripted)
    drawing = exhibits.pad.drawing
    exhibits._wait_ticks = 10**6
    driver.until(lambda: exhibits.cat.latest and len(exhibits.cat.latest.input.drawing) == len(drawing))
    driver.until(lambda: exhibits.doodle.latest and len(exhibits.doodle.latest.input) == len(drawing))
    driver.until(lambda: exhibits.features.latest and exhibits.pose.latest and exhibits.pose.latest.value.people)
    assert exhibits.doodle.latest.value.guesses[0].label == "cat"
    picture = driver.picture()
    assert all(crop(picture, tile.view.inset(20)).std() > 20 for tile in tiles.TILES)


def test_a_camera_takes_the_dancers_place_and_no_other_model_runs(play):
    driver = play("wall", camera=scene.clip(Options()))
    exhibits = driver.game.exhibits
    driver.until(lambda: exhibits.pose.latest and exhibits.pose.latest.value.size == (640, 480))
    driver.until(lambda: exhibits.features.latest and exhibits.features.latest.input.shape == (240, 320, 3))
    assert not exhibits.dancing
    assert set(driver.game.host.recorder.live()["streams"]) == {"pose", "features", "doodle", "cat"}


def test_switched_off_the_models_run_in_the_loop_once_a_frame_and_both_scores_stay(play):
    driver = play("wall")
    wall, recorder = driver.game, driver.game.host.recorder
    step_until(driver, lambda: wall.host.scheduler.ready and wall.readouts.scores)
    before = crop(driver.picture(), scoreboard.SWITCH.inset(4))[0, 20]
    driver.press("space")
    off_at = time.perf_counter()
    step_until(driver, lambda: len(wall.readouts.scores) == 2)
    assert {it.lane for it in recorder.recent_requests(off_at) if it.lane and it.started > off_at} == {"loop"}
    after = crop(driver.picture(), scoreboard.SWITCH.inset(4))[0, 20]
    assert np.allclose([before, after], np.array([theme.LIME, LATE])[:, :3] * 255, atol=2)

    driver.tick()
    ticked_at = time.perf_counter()
    time.sleep(0.1)
    driver.tick(times=5)
    assert not any(it.lane and it.started > ticked_at for it in recorder.recent_requests(ticked_at))
    driver.press("l")
    assert not wall.readouts.scores


def test_every_control_reaches_the_scheduler(play):
    driver = play("wall", fps=75)
    exhibits, scheduler = driver.game.exhibits, driver.game.host.scheduler
    rate, priority = tiles.POSE.controls
    driver.click(rate.at(0.1, 0.5))
    driver.click(priority.at(0.1, 0.5))
    assert (exhibits.pose.stream.rate_hz, exhibits.pose.stream.priority) == (15, Priority.NORMAL)
    for key in "bfh":
        driver.press(key)
    assert (scheduler.batching, scheduler.target_fps, driver.game.timeline.held) == (False, 120, True)
    counts = []
    for _ in LOADS:
        driver.press("l")
        counts.append(len(exhibits.extras))
    assert counts == [6, 24, 48, 0]


def test_the_player_gets_a_clean_page_and_keeps_it_for_a_while(play):
    driver = play("wall")
    pad = driver.game.exhibits.pad
    driver.tick(times=90)
    assert pad.scripted and pad.strokes
    driver.stroke([tiles.PAPER.at(share, 0.5) for share in (0.2, 0.5, 0.8)])
    driver.tick(times=300)
    assert len(pad.strokes) == 1 and not pad.scripted
    assert crop(driver.picture(), Rect.around(tiles.PAPER.centre, 4, 4)).min() < 60
    driver.tick(times=450)
    assert pad.scripted


def test_patches_leave_the_same_picture_as_a_fresh_painting(play):
    driver = play("wall")
    step_until(driver, lambda: driver.game.exhibits.features.latest and driver.game.readouts.note)
    for key in ("space", "l", "space"):
        driver.press(key)
        driver.act("down")
        driver.loop.step()
    patched = driver.picture().astype(int)
    driver.cabinet.window.canvas.forget()
    assert np.abs(driver.picture() - patched).max() <= 2


def test_the_timeline_shows_what_ran_where_and_what_was_dropped():
    recorder, start = Recorder(None, "wall", 60), 100 * SPAN_S - 0.01
    timeline = Timeline(recorder, Rect(0, 0, 678, 120), {"cat": theme.PINK})
    for id in (1, 2):
        recorder.request(Ended(start + 0.05, id, "cat", "done", 0, start - 0.004, start, False, "shared", "gpu", 2))
    recorder.request(Ended(start + 0.1, 3, "gestures", "late", 0, start - 0.2, start + 0.1))
    recorder.frame(Frame(start + 0.3, 50, 45, 60))
    timeline.update(start + 0.3)
    run = "cat: waited 4.0 ms, ran 50.0 ms on the GPU, a batch of 2"
    assert [timeline.bar_at(at).caption for at in ((676, 72), (85, 85), (115, 105), (185, 10))] == [
        run,
        run,
        "gestures: late after 300 ms in the queue",
        "Late frame: 50.0 ms, 45.0 of work",
    ]
    assert timeline.bar_at((300, 72)) is None
    timeline.held = True
    timeline.update(start + 10)
    assert timeline.bars
    timeline.held = False
    timeline.update(start + 10)
    assert not timeline.bars


def test_the_ball_never_jumps():
    track = Rect(0, 0, 700, 30)
    places = np.array([ball.place(track, t) for t in np.arange(0, 6, 1 / 60)])
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).max() < 11
    assert (places >= 0).all() and (places <= (700, 30)).all()


def test_demand_counts_each_input_of_a_batch(monkeypatch):
    monkeypatch.setattr("arcade.inference.system.cores", lambda: 2)
    stream = {"target_hz": 500, "compute_ms": {"p50": 32}, "batch_mean": 4}
    assert demand({"streams": {"cat": stream}}) == pytest.approx(2)
