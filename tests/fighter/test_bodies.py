"""The game by body: scripted people in place of the tracker, and one real clip through it."""

import itertools
import time
from dataclasses import replace

import numpy as np
import pytest
from fighter.test_game import choose
from moves.acting import GUARD, HANGING, OVERHEAD, filmed, kick, person, punch

from arcade.game import Host
from arcade.games.fighter.controls import framing
from arcade.games.fighter.controls.seats import Control
from arcade.games.fighter.rules import attacks
from arcade.games.fighter.rules.state import Phase
from arcade.games.fighter.screens.bout import Bout
from arcade.games.fighter.screens.dojo import Dojo, recognised
from arcade.games.fighter.screens.guide import Guide
from arcade.games.fighter.screens.lineup import Card
from arcade.games.fighter.screens.ring import Pause
from arcade.inference.requests import Result
from arcade.perception.pose.types import Joint, Poses

DESK = {"distance_m": 1.2, "lens_m": 0.6}
NOBODY = [Poses(0, (640, 480), ())]


def standing(arms=HANGING, x_m=0.0, **camera):
    return filmed(person(arms), path=[(0, x_m, 0, 0)], **camera)[:1]


def hand_up():
    puppet = person(HANGING)
    puppet.arms[1].to(OVERHEAD, 0.8)
    return filmed(puppet)[-1:]


def pointing_at(place):
    """The right hand, where the hand pointer needs it for this place on the screen."""
    [poses] = standing()
    image = poses.people[0].image
    span = abs(image[Joint.LEFT_SHOULDER, 0] - image[Joint.RIGHT_SHOULDER, 0]) * 640
    offset = np.array([(0.5 - place[0] / 960) * 2, (place[1] / 540 - 0.75) * 1.4]) * span / poses.size
    image[Joint.RIGHT_WRIST, :2] = image[Joint.RIGHT_SHOULDER, :2] + offset
    return [poses]


class Room:
    """Stands in for the camera and the pose stream."""

    problem = latest = error = _result = None

    def __init__(self):
        self.driver, self._t = None, 0.0

    def take(self):
        result, self._result = self._result, None
        return result

    def close(self):
        pass

    def show(self, frames, seconds=None):
        for poses in itertools.islice(itertools.cycle(frames), round(seconds * 30) if seconds else len(frames)):
            self._t += 1 / 30
            self._result = Result(replace(poses, t=self._t), None, time.perf_counter())
            self.driver.tick(times=2)
        return self.driver.game.screen


@pytest.fixture
def room(play, monkeypatch):
    def enter(*labels, **options):
        room = Room()
        monkeypatch.setattr(Host, "camera", room)
        monkeypatch.setattr(Host, "poses", lambda host, players: room)
        room.driver = play("fighter", camera=0, **options)
        for label in labels:
            choose(room.driver, label)
        return room

    return enter


def fighting(room, frames=None):
    assert isinstance(room.show(frames or standing(), 2), Card)
    bout = room.show(frames or standing(), 4.6)
    assert bout.match.phase is Phase.FIGHT
    return bout


@pytest.mark.parametrize(
    ("frames", "seated", "words"),
    [
        (NOBODY, False, "Step into view"),
        (standing(), False, "Hold still"),
        (standing(x_m=1.3), False, "Move to your right"),
        (standing(x_m=-1.3), False, "Move to your left"),
        (standing(distance_m=7), False, "Come closer"),
        (standing(distance_m=2.2, lens_m=0.3), False, "can't see your feet"),
        (standing(lens_m=-0.8), False, "can't see your head"),
        (standing(**DESK), False, "play seated"),
        (standing(**DESK), True, "Hold still"),
        (standing(distance_m=0.5, lens_m=0.6), True, "Sit back"),
    ],
)
def test_the_guide_says_what_to_do(frames, seated, words):
    assert words in framing.advise(frames[0], 0, seated).words


def test_a_raised_hand_gets_from_the_title_to_a_fight_with_no_key(room):
    room = room()
    for label in ("Ladder", "Fight!"):
        widget = next(it for it in room.driver.game.screen.form.widgets if it.label == label)
        room.show(pointing_at(widget.rect.centre), 1.2)
    assert isinstance(room.show(NOBODY, 3), Guide)
    room.driver.picture()
    fighting(room)


def test_the_guide_waits_for_someone_who_is_still_moving(room):
    room = room("Ladder", "Fight!")
    pacing = filmed(person(HANGING), path=[(0, -0.6, 0, 0), (0.85, 0.6, 0, 0), (1.7, -0.6, 0, 0)])
    assert isinstance(room.show(pacing, 4), Guide)


@pytest.mark.parametrize(
    ("act", "side", "attack"),
    [(punch, 0, attacks.JAB), (punch, 1, attacks.CROSS), (kick, 0, attacks.LOW_KICK), (kick, 1, attacks.ROUNDHOUSE)],
)
def test_each_limb_is_its_own_attack_and_the_dojo_names_it(room, act, side, attack):
    room = room("Dojo", "Train")
    assert isinstance(room.show(standing(GUARD), 2), Dojo)
    dojo = room.show(filmed(act(person(), side)))
    assert dojo.match.fighters[0].attack is attack
    name, delay = recognised(dojo.bodies.players[0])
    assert name == f"{('Left', 'Right')[side]} {act.__name__}"
    assert int(delay.split()[0]) > 0
    room.driver.picture()


def test_a_seated_player_kicks_with_a_chop(room):
    room = room("Dojo", "Train")
    assert isinstance(room.show(standing(GUARD, **DESK), 3), Guide)
    choose(room.driver, "Play seated")
    room.show(standing(GUARD, **DESK), 2)
    puppet = person()
    puppet.arms[1].to(OVERHEAD, 0.45).to((0, -40, 0.75, 10), 0.3)
    assert room.show(filmed(puppet, **DESK)).match.fighters[0].attack is attacks.ROUNDHOUSE


def test_the_fighter_follows_the_players_stance_and_closes_in(room):
    room = room("Versus", "Fight!")
    bout = fighting(room)
    low = bout.scene.actors[0].look(1).pose.lead_y
    room.show(standing(GUARD), 1)
    assert low < -35 < -20 < bout.scene.actors[0].look(1).pose.lead_y
    assert bout.match.gap_cm < 140
    assert room.show(standing(GUARD, x_m=0.5), 0.7).match.gap_cm > 160  # A step to their own left.


def test_losing_the_player_pauses_and_only_a_raised_hand_carries_on(room):
    room = room("Ladder", "Fight!")
    bout = fighting(room)
    assert room.show(NOBODY, 0.3) is bout
    assert isinstance(room.show(NOBODY, 3), Guide)
    tick = bout.match.tick
    assert isinstance(room.show(standing(), 4), Guide)  # A passer-by.
    assert bout.match.tick == tick
    assert room.show(hand_up(), 4) is bout
    assert bout.match.tick > tick


def test_a_short_loss_carries_on_by_itself(room):
    room = room("Ladder", "Fight!")
    bout = fighting(room)
    assert isinstance(room.show(NOBODY, 1), Guide)
    assert room.show(standing(), 2) is bout


def test_a_dead_camera_pauses_and_the_keyboard_takes_over(room):
    room = room("Ladder", "Fight!")
    bout = fighting(room)
    room.problem = "The camera was unplugged."
    room.driver.tick(times=60)
    choose(room.driver, "Use the keyboard")
    assert room.driver.game.screen is bout
    assert room.driver.game.seats[0].control is Control.KEYS


def test_with_no_working_camera_the_keyboard_is_chosen(room):
    room = room()
    room.problem = "No camera was found."
    choose(room.driver, "Ladder")
    choose(room.driver, "Fight!")
    assert isinstance(room.driver.game.screen, Card)


def test_a_hand_held_high_pauses_and_then_resumes(room):
    room = room("Versus", "Fight!")
    fighting(room)
    pause = room.show(hand_up(), 1.5)
    assert isinstance(pause, Pause)
    assert isinstance(room.show(pointing_at(pause.form.widgets[0].rect.centre), 1.5), Bout)


@pytest.mark.parametrize("left_id", [0, 1])
def test_whoever_stands_on_the_left_drives_the_left_fighter(room, left_id):
    def pair(puppet):
        left = filmed(puppet, path=[(0, 0.7, 0, 0)], id=left_id)  # Their own left is the picture's right.
        [right] = standing(GUARD, x_m=-0.7, id=1 - left_id)
        return [replace(poses, people=poses.people + right.people) for poses in left]

    room = room("Fight!", players=2)
    bout = fighting(room, pair(person()))
    room.show(pair(punch(person(), 0)))
    assert [me.recent for me in bout.match.fighters] == [(attacks.JAB,), ()]


def test_a_real_boxer_throws_punches_through_the_tracker(play, shared):
    driver = play("fighter", camera=shared / "data/people/clips/kth_boxing_person01_d1.mp4", demo=True)
    player = driver.game.seats.bodies.players[0]
    driver.until(lambda: player.latest and player.latest.move == "punch")
    corner = driver.picture()[435:520, 20:135].astype(int)
    assert np.median(np.ptp(corner, axis=2)) < 8  # The grey clip is in its corner.
