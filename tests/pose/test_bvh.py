"""Exports, as a BVH library that we did not write reads them."""

import json
from pathlib import Path

import bvhio
import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.errors import ArcadeError
from arcade.perception.mocap import rig
from arcade.perception.mocap.bvh import write_bvh
from arcade.perception.mocap.take import Take
from arcade.perception.pose.recording import read_recording
from arcade.perception.pose.types import Joint, Person, Poses

SAMPLE = Path(__file__).parents[1] / "fixtures" / "poses.jsonl"
STANDING = next(read_recording(SAMPLE)).people[0].world
BONES = {"UpLeg": "HIP", "Leg": "KNEE", "Foot": "ANKLE", "Arm": "SHOULDER", "ForeArm": "ELBOW", "Hand": "WRIST"}
JOINTS = {side + bone: Joint[f"{side.upper()}_{joint}"] for side in ("Left", "Right") for bone, joint in BONES.items()}
FOCAL_PX = 576


def read_back(path):
    """(frames, 12, 3) joints in metres, and the time of a frame."""
    root, header = bvhio.readAsHierarchy(str(path)), bvhio.readAsBvh(str(path))
    frames = []
    for frame in range(header.FrameCount):
        root.loadPose(frame)
        places = {joint.Name: list(joint.PositionWorld) for joint, _, _ in root.layout()}
        frames.append([places[name] for name in JOINTS])
    return np.array(frames) / 100, header.FrameTime


def filmed(t, world=STANDING, right=0.0, up=0.0, away=3.0):
    """What a tracker would report of a body whose hips are there."""
    image = np.ones((33, 3), np.float32)
    image[:, :2] = (world[:, :2] + np.array([right, -up])) * FOCAL_PX / away / (640, 480) + 0.5
    return Poses(t, (640, 480), (Person(0, image, world.astype(np.float32)),))


def take_of(frames):
    take = Take()
    for poses in frames:
        take.add(poses)
    return take


def exported(frames, path):
    take = take_of(frames)
    write_bvh(path, take.motion(take.fps), take.fps)
    return take, *read_back(path)


def hips(joints):
    return joints[:, [0, 6]].mean(axis=1, keepdims=True)


@given(st.lists(st.tuples(*[st.floats(-4, 4)] * 9), min_size=1, max_size=4))
def test_any_turn_of_the_body_and_limbs_is_recovered(tmp_path_factory, turns):
    frames = []
    for n, numbers in enumerate(turns):
        whole, elbow, hip = (cv2.Rodrigues(vector)[0] for vector in np.reshape(numbers, (3, 3)))
        world = STANDING.astype(np.float64)
        for turn, pivot, moved in ((elbow, 13, [15, 17, 19, 21]), (hip, 24, [26, 28, 30, 32])):
            world[moved] = (world[moved] - world[pivot]) @ turn + world[pivot]
        frames.append(filmed(n / 30, world @ whole))
    take, joints, _ = exported(frames, tmp_path_factory.getbasetemp() / "turned.bvh")
    assert joints == pytest.approx(np.array([it.points[list(JOINTS.values())] for it in take.stances]), abs=0.001)


def test_limbs_that_point_straight_back_along_their_rest_direction_are_recovered(tmp_path):
    world = np.zeros((33, 3), np.float32)
    world[[23, 24, 11, 12], :2] = (0.1, 0), (-0.1, 0), (0.2, -0.5), (-0.2, -0.5)
    world[[13, 15, 25, 27], :2] = (-0.1, -0.5), (0.2, -0.5), (0.1, -0.4), (0.1, 0)
    world[[14, 16, 26, 28]] = world[[12, 12, 24, 24]]  # And some of no length at all.
    _, joints, _ = exported([filmed(0, world)], tmp_path / "folded.bvh")
    assert (joints - hips(joints))[0] == pytest.approx(world[list(JOINTS.values())] * (1, -1, -1), abs=0.001)


def test_the_root_follows_steps_and_jumps_and_the_feet_stay_on_the_floor(tmp_path):
    places = [(0, 0, 3)] * 5 + [(0, 0.3, 3)] * 3 + [(0, 0, 3)] * 2 + [(0.8, 0, 3)] * 10 + [(0.8, 0, 2.5)] * 50
    frames = [filmed(n / 30, STANDING, *place) for n, place in enumerate(places)]
    _, joints, _ = exported(frames, tmp_path / "moving.bvh")
    travel = (hips(joints) - hips(joints)[0])[[6, 19, -1], 0]
    assert travel == pytest.approx(np.array([(0, 0.27, 0), (0.8, 0, 0), (0.8, 0, 0.5)]), abs=0.03)
    assert 0 < joints[-1, :, 1].min() < 0.2


def test_uneven_times_and_a_lost_person_become_even_frames(tmp_path):
    times = [0, 0.04, 0.08, 0.12, 0.25, 0.29, 0.33, 0.4]
    frames = [Poses(t, (640, 480), ()) if n in (0, 4) else filmed(t) for n, t in enumerate(times)]
    _, joints, frame_s = exported(frames, tmp_path / "uneven.bvh")
    assert (len(joints), frame_s) == (11, pytest.approx(0.04))


def test_a_spin_never_jumps_by_a_whole_turn(tmp_path):
    frames = [filmed(n / 30, STANDING @ cv2.Rodrigues(np.array([0, n / 5, 0]))[0]) for n in range(70)]
    exported(frames, path := tmp_path / "spin.bvh")
    angles = np.loadtxt(path.read_text().partition("Frame Time")[2].splitlines()[1:])[:, 3:]
    assert np.abs(np.diff(angles, axis=0)).max() < 30
    assert angles.shape[1] == 3 * len(rig.BONES)


def test_joints_outside_the_picture_are_guesses_whatever_the_network_says():
    take = take_of([filmed(0, up=-0.5, away=1.4)])
    assert {"LeftFoot", "RightLeg"} <= set(take.guessed())
    assert "Head" not in take.guessed()


def test_a_take_needs_a_person_and_has_a_limit():
    with pytest.raises(ArcadeError, match="No one was found"):
        take_of([Poses(0, (640, 480), ())]).motion(30)
    with pytest.raises(ArcadeError, match="60 minutes"):
        take_of([filmed(0), filmed(1e9)])
    with pytest.raises(ArcadeError, match="250,000 frames"):
        take_of([filmed(0), filmed(3600)]).motion(240)


def test_the_command_exports_a_real_clip_and_its_recording_alike(arcade, shared, tmp_path):
    clip = shared / "data/people/clips/utd_basketball_shoot_s5_t2.mp4"
    said = json.loads(arcade("mocap", clip, "--out", "a.bvh", "--poses", "a.jsonl", "--json", "--device", "cpu").stdout)
    world = np.array([poses.people[0].world for poses in read_recording(tmp_path / "a.jsonl")])
    joints, frame_s = read_back(tmp_path / "a.bvh")
    assert (said["frames"], said["fps"]) == (len(world), pytest.approx(1 / frame_s))
    measured = world[:, list(JOINTS.values())] * (1, -1, -1)
    assert np.linalg.norm(joints - hips(joints) - measured + hips(measured), axis=2).mean() < 0.03
    arcade("mocap", "a.jsonl", "--out", "b.bvh")
    assert read_back(tmp_path / "b.bvh")[0] == pytest.approx(joints, abs=0.005)
    assert "--force" in arcade("mocap", "a.jsonl", "--out", "b.bvh", ok=False).stderr
