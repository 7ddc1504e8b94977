import random

import pytest

from arcade.shell.pacing import MAX_TICKS_A_FRAME, Pacer


@pytest.mark.parametrize("fps", [30, 60, 120, 144])
def test_any_frame_rate_is_met_with_60_ticks_a_second(fps):
    pacer, now, ticks, rng = Pacer(0.0), 0.0, 0, random.Random(0)
    for _ in range(fps * 10):
        ticks += pacer.ticks()
        assert 0 <= pacer.blend <= 1
        now += rng.uniform(0.1, 0.8) / fps
        now += pacer.advance(now, fps) + rng.uniform(0, 0.0005)
    assert now == pytest.approx(10, abs=0.01)
    assert ticks == pytest.approx(600, abs=1)


def test_a_long_suspend_is_not_made_up_for():
    pacer = Pacer(0.0)
    pacer.ticks()
    pacer.advance(3600.0, 60)
    assert pacer.ticks() == MAX_TICKS_A_FRAME
    assert pacer.advance(3600.001, 60) > 0
    assert pacer.ticks() == 1
