import random

import numpy as np
import pytest

from arcade.shell.pacing import MAX_TICKS_A_FRAME, UNEVEN_S, Pacer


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


@pytest.mark.parametrize(("works_ms", "most_held_ms"), [((5, 5, 14), 8), ((9, 10), 0), ((3, 3, 12) + (3,) * 96, 0)])
def test_uneven_work_is_shown_evenly_and_even_work_at_once(works_ms, most_held_ms):
    pacer, now, shown, held = Pacer(0.0), 0.0, [], []
    for work_ms in (works_ms * 99)[:99]:
        now += work_ms / 1000
        held.append(pacer.hold(now, 60))
        shown.append(now := now + held[-1])
        now += pacer.advance(now, 60)
    assert np.diff(shown[9:]).max() <= 1 / 60 + UNEVEN_S + 1e-9
    assert max(held) == pytest.approx(most_held_ms / 1000)


def test_a_long_suspend_is_not_made_up_for():
    pacer = Pacer(0.0)
    pacer.ticks()
    pacer.advance(3600.0, 60)
    assert pacer.ticks() == MAX_TICKS_A_FRAME
    assert pacer.advance(3600.001, 60) > 0
    assert pacer.ticks() == 1
