"""The whole game by keys, mouse, gamepad and taught gestures."""

import numpy as np
import pytest

from arcade.devices import synth
from arcade.devices.input import Buttons, Input
from arcade.games.fighter import cast, records, sounds
from arcade.games.fighter.art.anatomy import atlas, away_kit
from arcade.games.fighter.controls.buttons import taught_layout
from arcade.games.fighter.controls.seats import Control
from arcade.games.fighter.rules import attacks
from arcade.games.fighter.rules.attacks import HEALTH
from arcade.games.fighter.rules.bots import EASY
from arcade.games.fighter.rules.state import Event, Happening, Phase, State
from arcade.games.fighter.screens.bout import Bout
from arcade.games.fighter.screens.result import DEAF_TICKS, Result
from arcade.games.fighter.screens.ring import Pause
from arcade.settings import Settings


def keys(*pressed, held=()):
    return Input(places=Buttons({*pressed, *held}, list(pressed)))


def choose(driver, label):
    driver.picture()
    driver.click(next(it for it in driver.game.screen.form.widgets if it.label == label).rect.centre)


def begin(driver, mode, left=Control.KEYS, right=None):
    choose(driver, mode)
    driver.game.seats[0].control = left
    driver.game.seats[1].control = right or driver.game.seats[1].control
    choose(driver, "Fight!")
    driver.picture()
    driver.act("ok")
    driver.tick(times=100)
    assert driver.game.screen.match.phase is Phase.FIGHT
    return driver.game.screen.match


def win(driver):
    """Two rounds against an opponent who is one kick from the end. Whether the knockout was replayed."""
    bout, replayed = driver.game.screen, False
    while driver.game.screen is bout:
        if bout.match.phase is Phase.FIGHT:
            bout.match.fighters[0].health, bout.match.fighters[1].health = HEALTH, 1
        driver.tick(keys("fg"[bout.ticks // 40 % 2], held="d"))
        if bout.replay and not replayed:
            replayed = driver.picture()[:40, 400:].max() == 0
    return replayed


def test_the_ladder_is_climbed_to_the_top_and_remembered(play):
    driver = play("fighter")
    begin(driver, "Ladder")
    for rung, rival in enumerate(cast.ladder(cast.JUNO), 1):
        assert driver.game.seats[1].character is rival
        assert win(driver)
        driver.act("ok")
        assert isinstance(driver.game.screen, Result)
        assert records.load()["easy"].rungs == rung
        driver.tick(times=DEAF_TICKS)
        if rung < cast.RUNGS:
            choose(driver, "Next fight")
            driver.act("ok")
    assert driver.game.screen.headline == "CHAMPION!"
    choose(driver, "Rematch")
    assert driver.game.screen.match.wins == (0, 0)


def test_the_ladder_resumes_at_the_next_opponent(play):
    driver = play("fighter")
    begin(driver, "Ladder")
    win(driver)
    driver = play("fighter")
    choose(driver, "Records")
    choose(driver, "Back")
    choose(driver, "Ladder")
    assert (driver.game.table.difficulty, driver.game.seats[1].character) == (EASY, cast.KIRI)


@pytest.mark.parametrize("quits", [False, True])
def test_a_win_counts_even_if_its_replay_is_not_watched(play, quits):
    driver = play("fighter")
    match = begin(driver, "Ladder")
    match.wins, match.fighters[1].health = (1, 0), 0
    driver.tick(times=5)
    if not quits:
        driver.act("back")
        assert driver.game.screen.headline == "YOU WIN"
    play()
    assert (records.load()["easy"].wins, records.load()["easy"].rungs) == (1, 1)


def test_doing_nothing_loses_and_damaged_records_stop_nothing(play, home):
    home.mkdir(exist_ok=True)
    (home / "fighter.json").write_text("{")
    driver = play("fighter")
    begin(driver, "Ladder")
    while isinstance(driver.game.screen, Bout):
        driver.tick()
    assert driver.game.screen.headline == "YOU LOSE"
    assert [it.label for it in driver.game.screen.form.widgets] == ["Rematch", "Leave"]
    assert (home / "fighter.json").read_text() == "{"


def test_escape_pauses_and_then_backs_out_screen_by_screen(play):
    driver = play("fighter")
    match = begin(driver, "Ladder")
    driver.act("back")
    tick = match.tick
    driver.tick(times=30)
    assert isinstance(driver.game.screen, Pause)
    driver.act("back")
    driver.tick(times=30)
    assert match.tick == tick  # The countdown.
    driver.tick(times=60)
    assert match.tick > tick
    driver.act("back")
    choose(driver, "Leave")
    driver.act("back", "back")
    assert type(driver.game).__name__ == "Menu"


@pytest.mark.parametrize(
    ("input", "attack"),
    [
        (keys("f"), attacks.JAB),
        (keys("k"), attacks.JAB),
        (keys("f", held="d"), attacks.CROSS),
        (keys("f", held="s"), attacks.UPPERCUT),
        (keys("g"), attacks.ROUNDHOUSE),
        (keys("g", held="s"), attacks.LOW_KICK),
        (Input(pads=[Buttons({"a"}, ["a"])]), attacks.ROUNDHOUSE),
    ],
)
def test_a_lone_player_may_use_any_device(play, input, attack):
    driver = play("fighter")
    match = begin(driver, "Ladder")
    driver.tick(input)
    assert match.fighters[0].attack is attack


PUNCH = Buttons({"x"}, ["x"])


@pytest.mark.parametrize(
    ("left", "right", "input", "attacking"),
    [
        (Control.KEYS, Control.KEYS, keys("f"), [True, False]),
        (Control.KEYS, Control.KEYS, keys("k"), [False, True]),
        (Control.KEYS, Control.PAD, Input(pads=[PUNCH]), [False, True]),
        (Control.PAD, Control.PAD, Input(pads=[PUNCH, Buttons()]), [True, False]),
        (Control.PAD, Control.PAD, Input(pads=[Buttons(), PUNCH]), [False, True]),
        (Control.PAD, Control.PAD, keys("k"), [False, True]),
        (Control.BOT, Control.KEYS, keys("f"), [False, True]),
    ],
)
def test_two_players_have_their_own_devices(play, left, right, input, attacking):
    driver = play("fighter")
    match = begin(driver, "Versus", left, right)
    driver.tick(input)
    assert [me.state is State.ATTACKING for me in match.fighters] == attacking


def test_the_one_lit_button_is_the_one_that_enter_presses(play):
    driver = play("fighter")
    driver.act("down")
    assert [it.label for it in driver.game.screen.form.widgets if it.filled] == ["Versus"]


@pytest.mark.parametrize("who", cast.CAST, ids=lambda who: who.name)
def test_a_fighter_and_their_double_wear_different_colours(who):
    own, away = (atlas(costume).pixels.astype(int) for costume in (who.costume, away_kit(who.costume)))
    assert (np.abs(own - away).max(axis=2)[own[..., 3] > 0] > 40).mean() > 0.15


def test_walking_away_blocks_and_rebound_keys_count(play):
    settings = Settings()
    settings.bind(0, "left", "z")
    settings.save("keys")
    driver = play("fighter")
    match = begin(driver, "Versus")
    match.fighters[1].x = match.fighters[0].x + 90
    driver.tick(keys("l", held="z"))
    driver.tick(keys(held="z"), times=12)
    assert match.fighters[0].state is State.GUARDING


def test_taught_classes_take_the_move_of_their_name_or_a_free_one():
    assert taught_layout(["smile", "Punch", "nod", "UP"]) == {
        "Punch": "punch",
        "UP": "jump",
        "smile": "block",
        "nod": "kick",
    }


def test_a_profile_plays(play):
    from arcade.perception.teach.profile import Profile, to_jpeg

    pictures = {name: [to_jpeg(np.full((64, 64, 3), 80 * n, np.uint8))] for n, name in enumerate(("neutral", "wave"))}
    Profile.create("mine").add(pictures)
    game = play("fighter", profile="mine").game
    assert (game.seats[0].control, game.seats.taught) == (Control.TAUGHT, {"wave": "punch"})
    game._fight()
    for _ in range(101):
        game.update(Input())
    game.update(Input(gestures=Buttons({"wave"}, ["wave"])))
    assert game.screen.match.fighters[0].attack is attacks.JAB


def test_every_lesson_of_the_dojo_can_be_passed_by_keys(play):
    driver = play("fighter")
    choose(driver, "Dojo")
    choose(driver, "Train")
    how = {"Jab": ("f", ""), "Cross": ("f", "d"), "Block": ("", "r"), "Duck": ("", "s"), "Roundhouse": ("g", "")}
    how |= {"Low kick": ("g", "s"), "Jump": ("w", ""), "Step": ("", "a"), "Uppercut": ("f", "s"), "Special": ("t", "")}
    how |= {"Combo": ("f", "")}
    dojo, passed = driver.game.screen, []
    while lesson := dojo.course.lesson:
        assert dojo.ticks < 6000, lesson.name
        pressed, held = how[lesson.name]
        driver.tick(keys(*pressed * (dojo.ticks % 10 == 0), held=held))
        if dojo.course.praise_ticks and lesson.name not in passed:
            passed.append(lesson.name)
    assert passed == list(how)
    driver.act("back")
    choose(driver, "Show hit boxes")
    assert (driver.picture() == (125, 242, 154)).all(axis=2).sum() > 500


def test_the_demo_goes_round_every_stage_and_stores_nothing(play, home):
    driver, pictures = play("fighter", demo=True), []
    for _ in range(cast.RUNGS):
        bout = driver.game.screen
        pictures.append(driver.picture()[100:390].mean(axis=(0, 1)).round())
        while driver.game.screen is bout:
            driver.tick()
        assert bout.tallies[0].hits
    assert len(set(map(tuple, pictures))) == cast.RUNGS
    assert not (home / "fighter.json").exists()


def until_hit(driver):
    while not any(event.what is Happening.HIT for event in driver.game.screen.match.events):
        driver.tick()


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_keeps_the_stage_still_through_a_hit(play, reduced):
    Settings(reduced_motion=reduced).save("reduced_motion")
    driver = play("fighter", demo=True)
    driver.tick(times=140)
    until_hit(driver)
    driver.game.screen.match.hitstop = 100
    driver.tick(times=60 * reduced)  # The view comes to rest.
    before = driver.picture()[400:, :60].copy()
    driver.tick()
    assert np.array_equal(before, driver.picture()[400:, :60]) == reduced


def test_no_frame_is_much_brighter_or_darker_than_the_last(play):
    driver = play("fighter", demo=True)
    driver.game.screen.match.fighters[1].health = 1
    until_hit(driver)
    levels = []
    for _ in range(20):
        levels.append(driver.picture().mean() / 255)
        driver.tick(times=2)
    assert np.abs(np.diff(levels)).max() < 0.03


def test_a_fast_gpu_adds_bloom_to_the_same_picture(play):
    driver = play("fighter", demo=True)
    driver.tick(times=5)
    driver.cabinet.overlay.begin_visit(fade_in=False)
    pictures = []
    for software in (True, False):
        driver.cabinet.window.canvas.software = software
        pictures.append(driver.picture().astype(int))
    assert 0.1 < (pictures[1] - pictures[0]).mean() < np.abs(pictures[1] - pictures[0]).mean() < 6


def test_every_event_and_stage_has_a_sound_that_does_not_clip():
    class Ear(list):
        play = list.append

    heard = Ear(sounds.tune(who.stage.name) for who in cast.CAST)
    assert len({recipe().tobytes() for recipe in heard}) == len(cast.CAST)
    for what in Happening:
        for attack in (attacks.JAB, attacks.NOVA):
            sounds.play(heard, Event(what, attack=attack))
    for wave in (recipe() for recipe in set(heard)):
        assert 0.05 < np.abs(wave).max() <= 1
        assert len(wave) < 20 * synth.RATE_HZ
