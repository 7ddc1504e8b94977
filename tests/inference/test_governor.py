"""The governor, against made-up machines."""

from itertools import pairwise

from arcade.inference.governor import MIN_SHARE, SCALES, Governor
from arcade.stats.records import Frame


class Machine:
    def __init__(self):
        self.governor = Governor()
        self.now = self.governed_s = 0.0

    def play(self, seconds, work_ms, wanted=0.0):
        """`work_ms(scale, used)` is a frame's cost while the models use that share of the time."""
        frames, end = [], self.now + seconds
        while self.now < end:
            used = min(wanted, self.governor.share)
            cost_ms = work_ms(self.governor.render_scale, used)
            frame_ms = max(cost_ms, 1000 / 60)
            self.now += frame_ms / 1000
            self.governed_s += used * frame_ms / 1000
            frames.append(Frame(self.now, frame_ms, cost_ms, 60, self.governor.render_scale, self.governor.share))
            self.governor.observe(frames[-1], self.governed_s)
        return frames


def settings(frames):
    return {(frame.render_scale, frame.share) for frame in frames}


def test_single_stalls_change_nothing():
    costs_ms = iter(([10] * 70 + [120]) * 20)
    assert settings(Machine().play(10, lambda scale, used: next(costs_ms), wanted=1)) == {(1, 1)}


def test_background_models_give_way_before_the_picture_does():
    frames = Machine().play(60, lambda scale, used: 10 * scale**2 + 14 * used, wanted=1)
    assert {frame.render_scale for frame in frames} == {1}
    assert MIN_SHARE < frames[-1].share < 0.6
    assert sum(frame.late for frame in frames[120:]) < 0.01 * len(frames)


def test_a_large_window_is_scaled_down_quickly_and_stays_there():
    machine = Machine()
    machine.play(3, lambda scale, used: 3 + 40 * scale**2)
    frames = machine.play(30, lambda scale, used: 3 + 40 * scale**2)
    assert settings(frames) == {(0.5, 1)}
    assert not any(frame.late for frame in frames)


def test_everything_is_restored_when_there_is_room():
    machine = Machine()
    last = machine.play(8, lambda scale, used: 3 + 40 * scale**2 + 4 * used, wanted=1)[-1]
    assert last.render_scale < 1 and last.share < 1
    assert settings(machine.play(25, lambda scale, used: 5 * scale**2, wanted=1)[-10:]) == {(1, 1)}


def test_a_restore_that_keeps_failing_is_tried_less_and_less_often():
    frames = Machine().play(200, lambda scale, used: 25 if scale == 1 else 6)
    tries = [after.t for before, after in pairwise(frames) if after.render_scale > before.render_scale]
    assert len(tries) <= 9 and tries[-1] - tries[-2] > 40
    assert frames[-1].render_scale == SCALES[1]


def test_the_picture_is_not_left_blurred_when_pixels_are_not_the_trouble():
    frames = Machine().play(50, lambda scale, used: 28 + 2 * scale**2)
    assert {frame.render_scale for frame in frames if frame.t > 2} == {1}


def test_a_passing_load_leaves_no_blur_where_magnifying_costs_as_much_as_it_saves():
    machine = Machine()
    machine.play(2, lambda scale, used: 11)
    assert machine.play(1.5, lambda scale, used: 25 if scale == 1 else 14)[-1].render_scale < 1
    frames = machine.play(10, lambda scale, used: 11 if scale == 1 else 10 + 10 * scale**2)
    assert {frame.render_scale for frame in frames[240:]} == {1}
