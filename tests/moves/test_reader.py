from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from moves.acting import GUARD, HANGING, OVERHEAD, STANDING, STRAIGHT, both_arms, filmed, kick, moves, person, punch

from arcade.perception.moves.reader import MoveReader, read_moves
from arcade.perception.pose.types import Person, Poses
from arcade.train.moves import everyday

CAMERAS = [
    {"fps": 30},
    {"fps": 15, "distance_m": 4.0},
    {"fps": 60, "distance_m": 1.8, "build": 0.62},
    {"fps": 20, "distance_m": 3.2, "build": 1.15},
]
DESK = {"distance_m": 1.2, "lens_m": 0.6}  # The hips are below the picture.
any_camera = pytest.mark.parametrize("camera", CAMERAS, ids=str)


def held(frames, field, seated=False):
    """The values that a field of the reading takes in turn."""
    reader = MoveReader(seated)
    values = [getattr(reader.read(poses.t, poses.size, poses.people[0]), field) for poses in frames]
    return [value for n, value in enumerate(values) if not n or value != values[n - 1]]


def waiting(seconds, arms=HANGING):
    puppet = person(arms)
    puppet.trunk.hold(seconds)
    return puppet


@any_camera
def test_punches_and_kicks_have_the_players_own_side(camera):
    puppet = kick(punch(kick(punch(person(), 0), 1), 1), 0)
    assert moves(filmed(puppet, **camera)) == ["left punch", "right kick", "right punch", "left kick"]


@pytest.mark.parametrize("turn", [0, 40, -40, 90, -90])
def test_a_punch_fires_before_the_arm_is_straight(turn):
    [(t, _, event)] = read_moves(filmed(punch(person(turn=turn), 1), fps=60))
    assert event.move == "punch"
    assert 1.05 < t < 1.22
    assert 0.03 < event.took_s < 0.4


@any_camera
def test_both_hands_forward_is_one_special(camera):
    puppet = both_arms(person(), (STRAIGHT, 0.3), (STRAIGHT, 0.3), (GUARD, 0.5))
    assert moves(filmed(puppet, **camera)) == ["special"]


@any_camera
@pytest.mark.parametrize("pose", [(-30, 38, 0.52, 5), (-62, -8, 0.55, 30)], ids=["fists up", "crossed"])
def test_a_block_lasts_as_long_as_it_is_held(camera, pose):
    frames = filmed(both_arms(person(HANGING), (pose, 0.4), (pose, 1.5), (HANGING, 0.5)), **camera)
    assert moves(frames) == ["block"]
    assert held(frames, "block") == [False, True, False]


@any_camera
def test_a_squat_is_one_duck(camera):
    puppet = person(HANGING)
    for leg in puppet.legs:
        leg.to((15, -85, 0.6, 10), 0.4).hold(1).to(STANDING, 0.4)
    frames = filmed(puppet, **camera)
    assert moves(frames) == ["duck"]
    assert held(frames, "duck") == [False, True, False]


@any_camera
def test_a_jump_is_read_from_the_picture(camera):
    path = [(1, 0, 0, 0), (1.15, 0, -0.2, 0), (1.25, 0, -0.25, 0), (1.5, 0, 0, 0)]
    assert moves(filmed(waiting(1), path=path, **camera)) == ["jump"]


@pytest.mark.parametrize("away_m", [-0.7, 1.0])
@pytest.mark.parametrize("lens_m", [-0.5, 0, 0.5])
def test_walking_towards_the_camera_or_away_is_no_move(away_m, lens_m):
    path = [(1, 0, 0, 0), (2, 0, 0, away_m)]
    assert moves(filmed(waiting(3), distance_m=3.6, lens_m=lens_m, path=path)) == []


@pytest.mark.parametrize(("seated", "camera", "metres"), [(False, {}, 0.4), (True, DESK, 0.18)])
def test_steps_are_to_the_players_own_side(seated, camera, metres):
    path = [(1, 0, 0, 0), (1.5, -metres, 0, 0), (2, -metres, 0, 0), (3, metres, 0, 0)]
    assert held(filmed(waiting(2), path=path, **camera), "step", seated) == [0, 1, 0, -1]


def test_leaning():
    puppet = person(HANGING)
    puppet.trunk.to((0, 0, 0, 24), 0.5).to((0, 0, 0, -24), 0.9)
    assert held(filmed(puppet), "lean") == [0, -1, 0, 1]


@pytest.mark.parametrize("seated", [False, True])
def test_everyday_movement_attacks_at_most_once_a_minute(seated):
    attacks = minutes = 0
    for seed in range(8):
        puppet = person(HANGING, seed=seed)
        for gesture in (everyday.wave, everyday.clap, everyday.talk, everyday.walk):
            gesture(puppet)
            puppet.sync()
        frames = filmed(puppet)
        attacks += sum(move.endswith(("punch", "kick", "special")) for move in moves(frames, seated))
        minutes += frames[-1].t / 60
    assert attacks <= minutes


def test_seated_punches_need_no_hips_and_legs_do_nothing():
    assert moves(filmed(punch(punch(person(), 0), 1), **DESK), seated=True) == ["left punch", "right punch"]
    assert moves(filmed(kick(person(), 0)), seated=True) == []


@pytest.mark.parametrize("poised_s", [0.05, 0.8])
@pytest.mark.parametrize("side", [0, 1])
def test_a_seated_chop_is_a_kick(side, poised_s):
    puppet = person()
    puppet.arms[side].to(OVERHEAD, 0.45).hold(poised_s).to((0, -40, 0.75, 10), 0.3)
    assert moves(filmed(puppet, **DESK), seated=True) == [f"{('left', 'right')[side]} kick"]


def test_a_hand_raised_for_the_menu_is_no_chop():
    puppet = person(HANGING)
    puppet.arms[1].to(OVERHEAD, 0.6).hold(2).to(HANGING, 0.5)
    assert moves(filmed(puppet, **DESK), seated=True) == []


def test_seated_jump_duck_and_recline():
    raised = both_arms(person(), (OVERHEAD, 0.4), (OVERHEAD, 0.2), (GUARD, 0.4))
    assert moves(filmed(raised, **DESK), seated=True) == ["jump"]
    dip = [(1, 0, 0, 0), (1.3, 0, 0.17, 0), (1.8, 0, 0.17, 0), (2.1, 0, 0, 0)]
    assert moves(filmed(waiting(1), path=dip, **DESK), seated=True) == ["duck"]
    back = [(1, 0, 0, 0), (1.5, 0, 0, 0.3)]
    assert held(filmed(waiting(1), path=back, **DESK), "recline", seated=True) == [False, True]


def test_only_the_past_decides():
    frames = filmed(kick(punch(person(), 0), 1))
    events = list(read_moves(frames))
    for n, (t, _, _) in enumerate(events, start=1):
        assert list(read_moves(poses for poses in frames if poses.t <= t)) == events[:n]


def test_a_repeated_frame_does_not_repeat_its_move():
    assert moves(poses for poses in filmed(punch(person(), 0)) for _ in range(2)) == ["left punch"]


def test_coming_back_in_another_place_is_no_move():
    before, after = filmed(waiting(1)), filmed(waiting(1, STRAIGHT), distance_m=4, lens_m=0.5)
    assert moves([*before, *(replace(poses, t=poses.t + 5) for poses in after)]) == []


@pytest.mark.parametrize("size", [(320, 240), (1280, 720)])
@pytest.mark.parametrize(("seated", "camera"), [(False, {}), (True, DESK)])
def test_a_camera_that_changes_size_is_no_move(size, seated, camera):
    frames = filmed(waiting(2), path=[(0, 0.3 if seated else 1, 0, 0)], **camera)
    frames[45:] = [replace(poses, size=size) for poses in frames[45:]]
    assert moves(frames, seated) == []
    assert (held(frames, "step", seated), held(frames, "recline", seated)) == ([0], [False])


def test_legs_that_are_invented_below_the_picture_do_not_kick():
    frames = filmed(kick(person(), 0), **DESK)
    assert all(poses.people[0].image[:, 2].min() == 1 for poses in frames)
    assert moves(frames) == []


def test_two_players_are_read_apart():
    one, two = filmed(punch(person(), 0)), filmed(kick(person(), 1), id=1)
    frames = [Poses(a.t, a.size, a.people + b.people) for a, b in zip(one, two, strict=False)]
    assert sorted((player, event.move) for _, player, event in read_moves(frames)) == [(0, "punch"), (1, "kick")]


points = arrays(np.float32, (33, 3), elements=st.floats(-3, 3, width=32))


@pytest.mark.filterwarnings("error")
@given(st.lists(st.tuples(points, points), max_size=3), st.booleans())
def test_the_reader_recovers_from_any_points(nonsense, seated):
    noise = [Poses(n / 30 - 2, (640, 480), (Person(0, *pair),)) for n, pair in enumerate(nonsense)]
    assert moves([*noise, *JAB], seated)[-1:] == ["left punch"]


JAB = filmed(punch(person(), 0), fps=15)
