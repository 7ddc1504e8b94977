import json
import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.games.poses import figure
from arcade.games.poses.library import BUILT_IN
from arcade.games.poses.rules import PASS
from arcade.games.poses.stage import WALL
from arcade.perception.pose.types import Joint, Person
from arcade.perception.posture import LIMBS, STANDING, Namer, Posture, match

CHAINS = [
    [Joint[f"{side}_{joint}"] for joint in joints]
    for joints in (("SHOULDER", "ELBOW", "WRIST"), ("HIP", "KNEE", "ANKLE"))
    for side in ("LEFT", "RIGHT")
]
POSES = dict(BUILT_IN)


def photographed(posture, size=(640, 480), body_px=90, at=(0.5, 0.5), limbs=1.0):
    """What an unmirrored camera sees of someone who strikes a posture."""
    chains = posture.chains()
    chains = chains[:, :1] + (chains - chains[:, :1]) * limbs
    image = np.ones((33, 3), np.float32)
    image[CHAINS, :2] = at + chains * (-body_px, body_px) / size
    return Posture.of(Person(0, image, 0 * image), size)


@given(
    st.sampled_from(BUILT_IN),
    st.sampled_from([(640, 480), (1280, 720), (480, 640)]),
    st.floats(25, 70),
    st.tuples(st.floats(0.35, 0.65), st.floats(0.4, 0.6)),
    st.floats(0.7, 1.3),
)
def test_position_distance_and_build_do_not_count(pose, size, body_px, at, limbs):
    assert match(photographed(pose.posture, size, body_px, at, limbs), pose.posture).score > 0.999


def test_a_wrong_limb_is_the_one_that_is_marked():
    result = match(POSES["Traffic Wizard"], POSES["Tightrope Walker"])
    assert [limb for limb, fit in zip(LIMBS, result.limbs, strict=True) if fit < 0.5] == [
        "right upper arm",
        "right forearm",
    ]


def test_legs_out_of_the_picture_are_not_judged():
    close = photographed(POSES["Supernova"], body_px=180, at=(0.5, 1.1))
    result = match(close, POSES["Supernova"])
    assert result.judged.tolist() == [True] * 5 + [False] * 4
    assert result.score > 0.99


def test_there_are_twenty_poses_and_standing_still_passes_none():
    assert len(POSES) >= 20
    assert [name for name, pose in BUILT_IN if match(STANDING.seated(), pose).score >= PASS] == []
    assert [name for name, pose in BUILT_IN if match(STANDING, pose).score >= PASS] == []


@pytest.mark.parametrize("stance", [lambda pose: pose, Posture.seated], ids=["standing", "seated"])
def test_no_pose_passes_for_another(stance):
    alike = [
        (a.name, b.name)
        for a, b in combinations(BUILT_IN, 2)
        if max(match(stance(way), b.posture).score for way in (a.posture, a.posture.mirrored())) >= PASS
    ]
    assert alike == []


def test_a_rough_try_passes_and_is_named_either_way_round():
    namer, rough = Namer(BUILT_IN), np.radians([4, 12, -14, -12, 14, 7, -7, -7, 7])
    for name, pose in BUILT_IN:
        turned = (pose.directions @ [1, 1j]) * np.exp(1j * rough)
        attempt = Posture(np.c_[turned.real, turned.imag].astype(np.float32), pose.seen)
        assert match(attempt, pose).score > PASS
        assert namer(attempt)[0] == namer(attempt.mirrored())[0] == name


@pytest.mark.parametrize("seated", [False, True])
def test_every_hole_is_inside_the_wall(seated):
    for name, pose in BUILT_IN:
        rows = figure.capsules(pose, seated)
        assert (np.abs(rows[:, [0, 2]]) + rows[:, 4:] + 9).max() < WALL.right, name
        assert (rows[:, [1, 3]] - rows[:, 4:] - 9).min() > WALL.y, name


def test_kinder_gators_letters(shared):
    script = Path(__file__).parents[2] / "scripts/score_poses.py"
    report = json.loads(
        subprocess.check_output([sys.executable, script, shared / "data/people/skeletons/kinder_gator_adults.npz"])
    )
    assert report["recorded_by_others"]["right"] >= 24  # Of 32.
    assert report["recorded_by_themselves"]["right"] == 32
