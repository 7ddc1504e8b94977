import json
import subprocess
import sys
from concurrent.futures import Future
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.devices.input import Input
from arcade.games.cats import PAPER
from arcade.perception.cats.starters import starters
from arcade.ui import pad as pads
from arcade.ui.pad_ink import erased, page_of, resampled, smoothed

FIXTURE = Path(__file__).parents[1] / "fixtures" / "pad-v1.json"
LINE = [(x, 200) for x in range(100, 301, 20)]
strokes = st.lists(st.tuples(st.integers(0, 400), st.integers(0, 400)), min_size=1, max_size=30).map(np.float32)


@pytest.fixture
def kept(home):
    (home / "pads").mkdir(parents=True)
    return home / "pads" / "cats.json"


@pytest.fixture
def toasts(monkeypatch):
    shown = []
    monkeypatch.setattr("arcade.shell.overlay.Overlay.toast", lambda _, text: shown.append(text))
    return shown


@given(strokes)
def test_smoothing_keeps_the_ends_and_stays_near(stroke):
    smooth = smoothed(stroke)
    assert np.array_equal(smooth[[0, -1]], stroke[[0, -1]])
    assert np.linalg.norm(smooth[:, None] - resampled(stroke, 2), axis=2).min(1).max() < 6


@given(strokes, st.tuples(st.integers(0, 400), st.integers(0, 400)))
def test_the_eraser_leaves_nothing_under_it(stroke, place):
    assert all(
        np.linalg.norm(resampled(rest, 1) - place, axis=1).min() > 58 for rest in erased([stroke], place, place, 60)
    )


def test_erase_clear_undo_and_redo_are_one_step_each(play):
    driver = play("cats")
    pad, counts = driver.game.pad, []
    driver.stroke(LINE)
    driver.press("e")
    driver.stroke([(200, 150), (200, 195), (200, 250)])
    for chord in ("c", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+z", "ctrl+y", "ctrl+shift+z"):
        driver.press(chord)
        counts.append(len(pad.strokes))
    assert counts == [0, 2, 1, 0, 0, 1, 2]


def test_a_stroke_begins_on_the_paper_and_stays_on_it(play):
    driver = play("cats")
    driver.stroke([(600, 200), (300, 200)])
    assert not driver.game.pad.strokes
    driver.stroke([(300, 200), (600, 200), (600, 900)])
    assert all(map(PAPER.contains, driver.game.pad.strokes[0]))


def test_the_drawing_comes_back(play):
    driver = play("cats")
    driver.stroke(LINE)
    (drawn,) = driver.game.pad.strokes
    assert play("cats").game.pad.strokes == [pytest.approx(drawn, abs=0.01)]


def test_the_drawing_outlives_a_kill(play, kept):
    program = f"""
import os, time
from arcade.game import Options
from arcade.settings import Settings
from arcade.shell import catalog, launch
from arcade.devices.input import Input, Pointer
with launch.opened(Options(device="cpu"), Settings.load(), launch.Display(headless=True)) as loop:
    loop.cabinet.play(catalog.find("cats"))
    loop.cabinet.tick(Input(pointer=Pointer((300, 200), pressed=True, released=True, trail=[(100, 200)])))
    while not os.path.exists({str(kept)!r}):
        time.sleep(0.01)
    os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", program], check=False, timeout=300).returncode in (-9, 9)
    assert play("cats").game.pad.strokes == [pytest.approx(np.array([[100, 200], [300, 200]]), abs=0.01)]


def test_a_full_page_takes_only_the_eraser(play, toasts, monkeypatch):
    monkeypatch.setattr(pads, "MAX_STROKES", 1)
    driver = play("cats")
    driver.stroke(LINE)
    driver.stroke([(100, 300), (200, 300)])
    assert (len(driver.game.pad.strokes), toasts) == (1, ["The page is full. Erase something, or clear it."])
    driver.press("e")
    driver.stroke(LINE)
    assert not driver.game.pad.strokes


def test_a_very_long_stroke_goes_on_as_another(play, monkeypatch):
    monkeypatch.setattr(pads, "LONGEST_STROKE", 6)
    driver = play("cats")
    driver.stroke(LINE)
    assert [stroke[[0, -1], 0].tolist() for stroke in driver.game.pad.strokes] == [[100, 200], [200, 300]]
    driver.press("ctrl+z")
    assert len(driver.game.pad.strokes) == 1


def test_a_stored_drawing_opens_and_outlives_a_throwaway_page(play, kept):
    kept.write_bytes(FIXTURE.read_bytes())
    driver = play("cats")
    pad = driver.game.pad
    pad.open(None)
    assert not pad.strokes
    driver.stroke(LINE)
    pad.open("cats")
    pad.undo()
    assert [stroke.tolist() for stroke in pad.strokes] == [[[122, 260], [220, 162], [318, 260]], [[220, 358]]]


@pytest.mark.parametrize(
    "text", ['{"version": 2}', '{"version": 1, "strokes": 5}', '{"version": 1, "strokes": [[[NaN], [0]]]}', "{"]
)
def test_a_newer_or_damaged_drawing_is_left_alone(play, kept, toasts, text):
    kept.write_text(text)
    driver = play("cats")
    driver.stroke(LINE)
    driver.game.pad.close()
    assert kept.read_text() == text
    assert [str(kept) in toast for toast in toasts] == [True]


def test_a_disk_that_refuses_is_reported_once(play, kept, toasts):
    driver = play("cats")
    kept.mkdir()
    for _ in range(3):
        driver.stroke(LINE)
    driver.until(lambda: toasts)
    kept.rmdir()
    driver.stroke(LINE)
    driver.game.pad.close()
    assert len(toasts) == 1
    assert len(json.loads(kept.read_text())["strokes"]) == 4


def test_dropped_files_are_traced_or_explained(play, tmp_path, toasts):
    driver = play("cats")
    pad = driver.game.pad
    cv2.imwrite(str(tmp_path / "sketch.png"), page_of(starters()["Walking"], 600))
    driver.tick(Input(dropped=[tmp_path / "sketch.png"]))
    driver.until(lambda: pad.strokes)
    traced = pad.ink(200) > 127
    pad.replace(pad.fit(starters()["Walking"]))
    assert cv2.dilate(pad.ink(200), None)[traced].mean() > 240
    (tmp_path / "notes.txt").write_text("no picture")
    driver.tick(Input(dropped=[tmp_path / "notes.txt"]))
    driver.until(lambda: toasts)
    assert "notes.txt is not a picture" in toasts[0]
    assert len(pad.strokes) == len(starters()["Walking"])


def test_a_dropped_file_lands_only_on_the_kept_page_that_it_was_dropped_on(play, tmp_path, toasts, monkeypatch):
    monkeypatch.setattr(pads, "read_dropped", lambda path: reading)
    driver, reading = play("cats"), Future()
    driver.tick(Input(dropped=[tmp_path]))
    driver.game.pad.open(None)
    reading.set_result(starters()["Walking"])
    driver.tick()
    driver.tick(Input(dropped=[tmp_path]))
    assert (driver.game.pad.strokes, toasts) == ([], ["This page takes only what you draw on it."])
