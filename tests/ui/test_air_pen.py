import math
import time
from itertools import islice

import cv2
import numpy as np
import pytest

from arcade.devices.camera import Frame
from arcade.devices.clips import read_clip
from arcade.devices.input import Pointer
from arcade.gfx.geometry import Rect
from arcade.inference.runtime import Runtime
from arcade.perception.hands import Hand, HandJoint, Hands, HandTracker
from arcade.ui.air_pen import LOST_TICKS, PinchPen

PAPER, SIZE = Rect(100, 50, 400, 400), (640, 480)
OPEN_FRAME, PINCHED_FRAME = 34, 29  # Of the sign for "no".


def hand(x, y, gap, id=0):
    """Its knuckles are at (x, y) in pixels, and its palm is 60 long."""
    points = np.tile(np.float32([x, y, 0]), (21, 1))
    points[HandJoint.WRIST, 1] += 60
    points[4::4, 1] -= 40
    points[HandJoint.THUMB_TIP, 0] += 60 * gap
    return Hand(id, points / np.float32([*SIZE, SIZE[0]]), points, 1.0)


def pointers(frames):
    """Each frame is a tuple of hands, and lasts two ticks."""
    pen = PinchPen(PAPER)
    return [pen(each) for hands in frames for each in (Hands(1.0, SIZE, hands), None)]


def strokes(seen):
    return sum(bool(each and each.pressed) for each in seen), sum(bool(each and each.released) for each in seen)


def test_one_bad_frame_neither_starts_nor_breaks_a_stroke():
    gaps = [1, 0.1, 1, 1, 0.1, 0.1, 0.45, 0.45, 1, 0.1, 0.1, 1, 1]
    assert strokes(pointers([(hand(320, 240, gap),) for gap in gaps])) == (1, 1)


def test_a_pinch_that_looks_loose_in_motion_keeps_drawing():
    frames = [(hand(320, 240, 0.1),)] * 3 + [(hand(320 + 10 * step, 240, 0.6),) for step in range(1, 8)]
    assert strokes(pointers(frames)) == (1, 0)
    assert strokes(pointers(frames + frames[-1:] * 2)) == (1, 1)


def test_the_pen_moves_as_in_a_mirror_and_keeps_proportions():
    x, y = pointers([(hand(320, 240, 1),)] + [(hand(290, 270, 1),)] * 9)[-1].position
    assert x - PAPER.centre[0] == pytest.approx(y - PAPER.centre[1]) and x > PAPER.centre[0] + 30


def test_a_lost_hand_lifts_the_pen_and_a_leap_draws_no_line():
    drawing = [(hand(220, 240, 0.1),)] * 4
    seen = pointers(drawing + [()] * LOST_TICKS)
    assert strokes(seen) == (1, 1) and seen[-1] is None
    assert strokes(pointers(drawing + [(hand(420, 240, 0.1),)] * 4)) == (2, 1)


def test_a_hanging_hand_is_ignored_and_a_second_one_cannot_take_the_pen():
    assert not any(pointers([(hand(320, 470, 0.1),)] * 5))
    first = hand(320, 240, 0.1)
    assert pointers([(first,)] * 3 + [(first, hand(300, 150, 1, id=1))] * 5)[-1].position == pytest.approx(PAPER.centre)


@pytest.mark.parametrize(("sign", "pinches"), [("no", [3]), ("yes", [0])])
def test_real_pinches_draw_and_a_fist_does_not(shared, sign, pinches):
    tracker, pen = HandTracker(Runtime(), hands=2), PinchPen(PAPER)
    tracked = tracker(list(read_clip(shared / f"data/people/clips/intel_asl_{sign}.mp4")))
    assert strokes([pen(each) for hands in tracked for each in (hands, None)])[0] in pinches


def circling(shared):
    """A real hand that pinches, goes round a circle, and lets go."""
    frames = [pixels for _, pixels in islice(read_clip(shared / "data/people/clips/intel_asl_no.mp4"), 40)]
    circle = [(PINCHED_FRAME, turn) for turn in np.linspace(0, math.tau, 24)]
    for index, turn in (
        [(OPEN_FRAME, 0)] * 4 + [(PINCHED_FRAME, 0)] * 4 + circle + [(PINCHED_FRAME, 0)] * 2 + [(OPEN_FRAME, 0)] * 4
    ):
        move = np.float32([[1, 0, 100 + 60 * math.cos(turn)], [0, 1, 80 + 60 * math.sin(turn)]])
        yield cv2.warpAffine(frames[index], move, SIZE, borderMode=cv2.BORDER_REPLICATE)


@pytest.mark.parametrize("game", ["cats", "shapes"])
def test_a_circle_in_the_air_lands_on_the_pad(play, shared, game):
    driver = play(game)
    pad, host = driver.game.pad, driver.game.host
    pad.reset()
    assert host._camera is None
    driver.press("a")
    air = pad.air
    driver.until(lambda: air._stream.ready)
    for index, pixels in enumerate(circling(shared)):
        air._stream.submit(Frame(index / 30, pixels))
        while not air._stream._newest:  # Time stands still for the model, so that its speed cannot matter.
            time.sleep(0.005)
        driver.tick(times=2)
    driver.picture()
    (stroke,) = pad.strokes
    radii = np.linalg.norm(stroke - (stroke.min(axis=0) + stroke.max(axis=0)) / 2, axis=1)
    assert radii.mean() > 50 and radii.std() < 0.08 * radii.mean()

    assert air.update(mouse := Pointer((1, 2), down=True)) is mouse
    driver.press("a")
    assert host._camera is None and "hands" not in [stream.name for stream in host.streams]


def test_the_camera_is_off_on_a_screen_with_no_pad(play):
    driver = play("doodle")
    driver.act("ok")
    driver.press("a")
    assert driver.game.host._camera
    driver.act("back")
    driver.tick()
    assert driver.game.host._camera is None
    driver.act("ok")
    driver.tick()
    assert driver.game.host._camera


def test_the_circle_challenge_has_the_switch(play):
    driver = play("shapes")
    for key in "a2a":
        driver.press(key)
    assert driver.game.host._camera is None
