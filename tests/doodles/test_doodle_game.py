import errno
import json
import shutil
from pathlib import Path
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from arcade.devices.input import Action, Input
from arcade.games.doodle.examples import examples
from arcade.games.doodle.gallery import Gallery
from arcade.games.doodle.match import LEVELS, Round
from arcade.games.doodle.playing import VERDICT_TICKS, Playing
from arcade.games.doodle.studio import PAPER, SIDE
from arcade.games.doodle.views import GuessBars
from arcade.inference import store
from arcade.perception.doodles import library, own_words
from arcade.perception.doodles.recognizer import Guess, Reading
from arcade.perception.strokes import read_doodles
from arcade.ui.pad_ink import resampled

FIXTURES = Path(__file__).parents[1] / "fixtures"
RUNE = [[[0, 0], [0, 100]], [[0, 0], [60, 100], [60, 0]], [[-30, 50], [90, 50]], [[80, 80], [110, 80], [110, 110]]]


def choose(driver, label):
    driver.click(next(it for it in driver.game.screen.form.widgets if it.label == label).rect.centre)


def draw(driver, drawing, round=None):
    """It stops once the round is won, or its last strokes could land in the next."""
    for stroke in driver.game.studio.pad.fit(drawing):
        if not (round and round.won):
            driver.stroke(resampled(stroke, 12).tolist())


def read(driver):
    """Wait until the network has seen all that is on the paper."""
    studio = driver.game.studio
    driver.until(lambda: [it.tolist() for it in studio.guesser.drawing] == [it.tolist() for it in studio.pad.drawing])
    return studio.guesser.reading


def rune(seed):
    rng = np.random.default_rng(seed)
    return [(np.array(stroke) + rng.normal(0, 4, np.shape(stroke))).astype(np.float32) for stroke in RUNE]


@pytest.fixture
def match(play, monkeypatch):
    monkeypatch.setattr("arcade.games.doodle.game.deal", lambda level, *_: [Round(word, level) for word in examples()])
    driver = play("doodle")
    driver.until(lambda: driver.game.studio.guesser.ready)
    choose(driver, "Normal")
    return driver


def test_a_match_is_won_shown_exported_and_remembered(match, play, home):
    screen = match.game.screen
    for round in screen.rounds[:2]:
        draw(match, examples()[round.word], round)
        match.until(lambda round=round: round.won)
        match.until(lambda round=round: screen.round is not round)
        assert not match.game.studio.pad.drawing
    for _ in screen.rounds[2:]:
        match.press("n")
        match.tick(times=VERDICT_TICKS)
    assert isinstance(match.game.screen, Gallery)
    points = sum(round.points for round in screen.rounds)
    assert 200 <= points < 400

    match.press("ctrl+s")
    match.press("ctrl+e")
    (picture,), (strokes,) = (list(home.glob(f"pictures/*.{suffix}")) for suffix in ("png", "ndjson"))
    assert cv2.imread(str(picture)).shape == (480, 960, 3)
    assert [(it.word, it.recognized) for it in read_doodles(strokes)] == [("sailboat", True), ("cat", True)]

    again = play("doodle")
    assert again.game.studio.scores.best == {"Normal": points}
    choose(again, "Last gallery")
    assert [round.won for round in again.game.screen.rounds] == [True] * 2 + [False] * 4


def test_the_clock_waits_for_the_pen_and_a_dot_or_a_smudge_wins_nothing(match):
    round = match.game.screen.round
    match.tick(times=100)
    assert round.elapsed_s == 0
    match.click(PAPER.centre)
    assert not read(match).guesses
    for stroke in examples()[round.word]:
        match.stroke((stroke / 10 + PAPER.centre).tolist())
    assert not read(match).guesses
    match.tick(times=int(round.left_s * 60) + 2)
    assert (round.over, round.points) == (True, 0)


def test_guesses_that_swap_places_never_share_a_row():
    bars, canvas = GuessBars(), Mock()
    bars.update(Reading((Guess("cat", 0.6), Guess("dog", 0.3))))
    bars.draw(canvas, SIDE, ())
    rows = {call.args[0]: call.args[1] for call in canvas.text.call_args_list}
    bars.update(Reading((Guess("dog", 0.6), Guess("cat", 0.3))))
    bars.draw(canvas, SIDE, ())
    swapped = {call.args[0]: call.args[1] for call in canvas.text.call_args_list}
    assert (swapped["dog"], swapped["cat"]) == (rows["cat"], rows["dog"])


def test_the_demo_plays_by_itself_and_stores_nothing(play, home):
    driver = play("doodle", demo=True)
    assert isinstance(driver.game.screen, Playing)
    driver.until(lambda: driver.game.screen.rounds[0].won)
    assert {path.name for path in home.glob("*")} <= {"stats"}


def test_a_free_drawing_is_guessed_and_outlives_a_match(play):
    driver = play("doodle")
    choose(driver, "Free draw")
    draw(driver, examples()["umbrella"])
    assert read(driver).guesses[0].label == "umbrella"
    driver.act("back")
    choose(driver, "Easy")
    driver.click(PAPER.centre)
    driver = play("doodle")
    choose(driver, "Free draw")
    assert read(driver).guesses[0].label == "umbrella"


def test_the_pad_runs_a_trained_model_by_its_name(play):
    library.folder().mkdir(parents=True)
    shutil.copy(store.path(library.SHIPPED), library.folder() / "mine.onnx")
    driver = play("doodle", model="mine")
    draw(driver, examples()["snail"])
    assert read(driver).guesses[0].label == "snail"


def test_a_word_is_taught_guessed_and_then_hidden_as_unwanted(play):
    driver = play("doodle")
    driver.until(lambda: driver.game.studio.guesser.ready)
    choose(driver, "My words")
    driver.tick(Input(text="Cat", actions=[Action.OK]))
    assert not own_words.load()
    choose(driver, "Type a new word, then Enter")
    driver.tick(Input(text="rune é", actions=[Action.OK]))
    for seed in range(3):
        draw(driver, rune(seed))
        read(driver)
        choose(driver, "Add this drawing")
    draw(driver, rune(3))
    assert read(driver).guesses[0].label == "rune é"
    choose(driver, "Unwanted: hide it")

    driver = play("doodle")
    choose(driver, "Free draw")
    draw(driver, rune(4))
    assert read(driver).unwanted
    assert np.median(driver.picture()[100:400, 60:600]) < 80
    driver.press("c")
    draw(driver, examples()["cat"])
    assert read(driver).guesses[0].label == "cat"
    assert "rune é" not in dict(read(driver).guesses)
    assert np.median(driver.picture()[100:400, 60:600]) == 255

    driver.act("back")
    choose(driver, "My words")
    choose(driver, "Type a new word, then Enter")
    driver.tick(Input(text="RUNE É", actions=[Action.OK]))
    assert [word.name for word in own_words.load()] == ["rune é"]
    choose(driver, "Delete this word")
    assert own_words.load()
    choose(driver, "Press again to delete it")
    assert not own_words.load()


@pytest.mark.parametrize("version", [1, 2])
def test_stored_files_open_and_newer_ones_are_left_alone(play, home, version):
    (home / "doodle").mkdir(parents=True)
    texts = {}
    for name in ("words", "gallery"):
        texts[name] = json.dumps(json.loads((FIXTURES / f"doodle-{name}-v1.json").read_bytes()) | {"version": version})
        (home / "doodle" / f"{name}.json").write_text(texts[name])
    driver = play("doodle")
    choose(driver, "Last gallery")
    if version == 1:
        assert [(it.name, len(it.drawings), it.unwanted) for it in driver.game.studio.own] == [("tick", 3, False)]
        (round,) = driver.game.screen.rounds
        assert (round.word, round.level, round.points, round.other_guesses) == ("tent", LEVELS[0], 180, [("hat", 0.1)])
    else:
        choose(driver, "My words")
        driver.tick(Input(text="new", actions=[Action.OK]))
        driver.act("back")
        choose(driver, "Easy")
        driver.press("n")
        assert {name: (home / "doodle" / f"{name}.json").read_text() for name in texts} == texts


def test_a_full_disk_is_reported_and_the_drawing_stays_on_the_paper(play, monkeypatch):
    driver = play("doodle")
    choose(driver, "My words")
    driver.tick(Input(text="rune", actions=[Action.OK]))
    draw(driver, rune(0))
    read(driver)
    driver.game.host.toast = toast = Mock()
    with monkeypatch.context() as full:
        full.setattr("os.fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
        choose(driver, "Add this drawing")
    assert any(call.args[0].startswith("Not saved") for call in toast.call_args_list)
    assert (len(driver.game.studio.pad.strokes), own_words.load()[0].drawings) == (len(RUNE), [])
    choose(driver, "Add this drawing")
    assert len(own_words.load()[0].drawings) == 1
