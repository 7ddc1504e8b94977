"""The real networks, on clips and on drawn dancers."""

import json
import zipfile
from itertools import islice

import cv2
import numpy as np
import pytest

from arcade.bench.agreement import agreement
from arcade.devices.clips import read_clip
from arcade.inference.runtime import Runtime
from arcade.perception import dancer
from arcade.perception.hands import HandJoint, HandTracker
from arcade.perception.pictures import read_picture
from arcade.perception.pose.tracker import PoseTracker, make_tracker
from arcade.perception.pose.types import Joint

TRUNK = [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER, Joint.LEFT_HIP, Joint.RIGHT_HIP]


class CountingRuntime(Runtime):
    """Notes the batch size of every run."""

    def __init__(self):
        super().__init__()
        self.runs = {}

    def open(self, network):
        opened, runs = super().open(network), self.runs.setdefault(network, [])
        return lambda batch: runs.append(len(batch)) or opened(batch)


def frames_of(shared, name, count):
    return list(islice(read_clip(shared / f"data/people/clips/{name}.mp4"), count))


def across(person):
    return float(person.image[TRUNK, 0].mean())


def scene(t, *places):
    """The pink dancer at the first place across the picture, and in front of them a blue one at the second."""
    room, picture = dancer.picture(t, people=0), dancer.picture(t, people=0)
    for number, place in enumerate(places):
        drawn = dancer.picture(t + number)
        body = (drawn != room).any(axis=2)
        if number:
            drawn[(drawn == (232, 72, 128)).all(axis=2)] = 30, 190, 220
        if place is not None:
            shift = np.array([[1, 0, round((place - 0.5) * 640)], [0, 1, 0]], float)
            drawn, body = (cv2.warpAffine(it, shift, (640, 480)) for it in (drawn, body.astype(np.uint8)))
            picture[body > 0] = drawn[body > 0]
    return t, picture


@pytest.mark.parametrize("clip", ["intel_asl_book", "kth_boxing_person01_d1", "utd_basketball_shoot_s5_t2"])
def test_joints_agree_with_mediapipe(shared, clip):
    pytest.importorskip("mediapipe")
    frames = frames_of(shared, clip, 25)
    reference = make_tracker(Runtime(), "mediapipe")(frames)
    assert all(poses.people for poses in reference)
    ours = PoseTracker(Runtime())(frames)
    assert agreement(reference, ours) >= 0.95
    assert np.median(np.abs(ours[-1].people[0].world - reference[-1].people[0].world)) < 0.02


def test_left_and_right_are_the_persons_own_in_an_unmirrored_picture():
    picture = dancer.picture(1, 240)  # The hand on the picture's left is the higher.
    for pixels, higher in ((picture, Joint.RIGHT_WRIST), (picture[:, ::-1].copy(), Joint.LEFT_WRIST)):
        [person] = PoseTracker(Runtime())([(0, pixels)])[0].people
        assert min(Joint.LEFT_WRIST, Joint.RIGHT_WRIST, key=lambda wrist: person.image[wrist, 1]) is higher


def test_the_detector_rests_while_both_are_followed_and_their_crops_share_a_batch():
    runtime = CountingRuntime()
    tracked = PoseTracker(runtime, players=2)([scene(n / 30, 0.25, 0.75) for n in range(10)])
    assert [[round(across(person) * 4) for person in poses.people] for poses in tracked] == [[1, 3]] * 10
    assert len(runtime.runs["pose_detector"]) <= 2
    assert runtime.runs["pose_landmarks"] == [2] * 10


def test_an_empty_room_that_does_not_change_is_seldom_searched():
    runtime = CountingRuntime()
    assert not any(poses.people for poses in PoseTracker(runtime)([scene(n / 10) for n in range(30)]))
    assert len(runtime.runs["pose_detector"]) < 12


@pytest.mark.parametrize(
    "clips", [("intel_asl_again", "intel_asl_again"), ("kth_boxing_person01_d1", "utd_basketball_shoot_s5_t4")]
)
def test_two_clips_side_by_side_keep_their_ids(shared, clips):
    sides = [[cv2.resize(pixels, (480, 360)) for _, pixels in frames_of(shared, clip, 30)] for clip in clips]
    tracked = PoseTracker(Runtime(), players=2)(
        [(n / 30, np.hstack(pair)) for n, pair in enumerate(zip(*sides, strict=True))]
    )
    assert sum(len(poses.people) == 2 for poses in tracked) >= 27
    assert all(person.id == (across(person) > 0.5) for poses in tracked for person in poses.people)


def test_players_who_stand_shoulder_to_shoulder_are_both_kept():
    gaps = [*np.linspace(0.25, 0.075, 12), *[0.075] * 12]
    tracked = PoseTracker(Runtime(), players=2)([scene(n / 20, 0.5 - gap, 0.5 + gap) for n, gap in enumerate(gaps)])
    assert sum(len(poses.people) == 2 for poses in tracked) >= 22
    assert all(person.id == (across(person) > 0.5) for poses in tracked for person in poses.people)


def test_players_who_change_places_keep_their_ids():
    places = [*np.linspace(0.25, 0.75, 30), *[0.75] * 8]
    last = PoseTracker(Runtime(), players=2)([scene(n / 15, x, 1 - x) for n, x in enumerate(places)])[-1]
    assert [across(person) for person in last.people] == pytest.approx([0.75, 0.25], abs=0.07)


def test_a_bystander_who_walks_past_in_front_does_not_take_over():
    places = [None, None, *np.linspace(0.05, 0.9, 30), *[0.9] * 4]
    tracked = PoseTracker(Runtime())([scene(n / 15, 0.5, x) for n, x in enumerate(places)])
    assert across(tracked[-1].people[0]) == pytest.approx(0.5, abs=0.07)
    assert all(abs(across(person) - 0.5) < 0.2 for poses in tracked for person in poses.people)


def test_a_lost_players_id_waits_for_them_and_is_then_free():
    tracker = PoseTracker(Runtime())
    tracker([scene(0.1, 0.2), scene(0.2, 0.2)])
    found = [bool(poses.people) for poses in tracker([scene(0.3 + n / 4, None, 0.8) for n in range(10)])]
    assert found[:4] == [False] * 4
    assert found[-1]


def test_a_new_clip_and_a_new_size_start_afresh():
    tracker = PoseTracker(Runtime())
    tracker([scene(0, 0.2), scene(0.1, 0.2)])
    assert across(tracker([scene(0, None, 0.8)])[0].people[0]) == pytest.approx(0.8, abs=0.07)
    [small] = tracker([(0.1, dancer.picture(0, 181))])
    assert (small.size, len(small.people)) == ((241, 181), 1)
    assert not tracker([(0.2, np.zeros((1, 1, 3), np.uint8))])[0].people


def test_a_hand_is_found_with_its_fingers_up(shared):
    with zipfile.ZipFile(shared / "data/people/teach/hand_signs_massey.zip") as archive:
        picture = read_picture(archive.open(next(n for n in archive.namelist() if "5/" in n and n.endswith(".jpg"))))
    picture = np.pad(picture, ((80, 80), (120, 120), (0, 0)))
    [hand] = HandTracker(Runtime())([(0, picture), (0.03, picture)])[1].hands
    heights = hand.image[[HandJoint.MIDDLE_TIP, HandJoint.MIDDLE_BASE, HandJoint.WRIST], 1]
    assert 0.1 < heights[0] < heights[1] - 0.1 < heights[2] - 0.2 < 0.7


@pytest.mark.parametrize("tracker", ["arcade", "mediapipe"])
def test_the_command_prints_a_line_a_frame(arcade, dancer_clip, tracker):
    if tracker == "mediapipe":
        pytest.importorskip("mediapipe")
    lines = list(
        map(json.loads, arcade("pose", dancer_clip, "--tracker", tracker, "--device", "cpu").stdout.splitlines())
    )
    assert [line["t"] for line in lines] == pytest.approx([n / 30 for n in range(12)], abs=1e-3)
    assert {(*line["size"], len(line["people"])) for line in lines} == {(320, 240, 1)}
    assert np.shape(lines[0]["people"][0]["image"]) == np.shape(lines[0]["people"][0]["world"]) == (33, 3)


def test_the_command_names_a_bad_clip_and_keeps_an_existing_file(arcade, dancer_clip, tmp_path):
    assert "absent.mp4" in arcade("pose", "absent.mp4", ok=False).stderr
    (tmp_path / "kept.jsonl").write_text("mine")
    assert "--force" in arcade("pose", dancer_clip, "--out", "kept.jsonl", ok=False).stderr
    assert (tmp_path / "kept.jsonl").read_text() == "mine"
