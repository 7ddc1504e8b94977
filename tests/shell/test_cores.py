import os
import sys
import threading

import pytest

from arcade.shell import cores
from arcade.shell.cores import WINDOW_S, Split
from arcade.stats.records import Ended, Frame


def states(seconds, together_ms, apart_ms, pose_ms=6, lane="urgent", scale=1.0):
    """Whether it is split after each window, on a machine whose frames cost that much in each state."""
    split, seen = Split(), []
    for window in range(round(seconds / WINDOW_S)):
        work_ms, start = apart_ms if split.on else together_ms, window * WINDOW_S
        frames = [Frame(start + n / 60, max(work_ms, 16.7), work_ms, 60, scale) for n in range(9)]
        starts = [start + n / 30 for n in range(4)]
        requests = [Ended(t + pose_ms / 1000, 0, "pose", "done", t, t, t, lane=lane) for t in starts]
        split.observe(frames, requests, WINDOW_S)
        seen.append(split.on)
    return seen


def test_cores_are_split_for_as_long_as_both_sides_fit():
    assert all(states(60, together_ms=8, apart_ms=11))


@pytest.mark.parametrize("case", [{"together_ms": 12}, {"pose_ms": 30}, {"scale": 0.5}, {"lane": "loop"}], ids=str)
def test_a_busy_machine_or_one_with_no_lanes_is_left_alone(case):
    assert not any(states(10, **{"together_ms": 8, "apart_ms": 11, **case}))


def test_a_split_that_fails_ends_at_once_and_is_tried_ever_more_rarely():
    seen = states(180, together_ms=8, apart_ms=22)
    tries = [at for at, on in enumerate(seen) if on]
    assert 5 <= len(tries) <= 9 and not any(seen[at + 1] for at in tries)


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) != 2, reason="needs Linux on two cores")
def test_real_threads_are_held_apart_and_let_go(play, monkeypatch):
    monkeypatch.setattr(Split, "observe", lambda self, *_: setattr(self, "on", True))
    both, driver = os.sched_getaffinity(0), play("cats", demo=True)
    if not (drawers := cores._software_gl_threads()):
        pytest.skip("a GPU draws")
    driver.until(lambda: driver.loop.step() or driver.loop.cores.split.on)
    lanes = [it.native_id for it in threading.enumerate() if it.name in ("inference urgent", "inference shared")]
    assert {frozenset(os.sched_getaffinity(it)) for it in lanes} == {frozenset({max(both)})}
    assert {frozenset(os.sched_getaffinity(it)) for it in drawers} == {frozenset({min(both)})}
    assert os.sched_getaffinity(0) == both  # What a game starts may use either.
    driver.act("back")
    driver.loop.step()
    assert all(os.sched_getaffinity(it) == both for it in drawers)
