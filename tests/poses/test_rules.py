import random
from itertools import islice, pairwise

from hypothesis import given
from hypothesis import strategies as st

from arcade.games.poses.library import BUILT_IN
from arcade.games.poses.rules import EARLY, FASTEST, LATE, LIVES, Phase, Run, approach_ticks, deal
from arcade.perception.posture import STANDING


def played(run, strike, walls):
    while run.phase is not Phase.OVER and run.wall < walls:
        run.tick(strike(run))
    return run.players


def test_a_streak_raises_the_multiplier():
    [player] = played(Run(BUILT_IN, 1, 0), lambda run: [run.pose.posture], 7)
    assert (player.score, player.walls, player.lives) == (3 * 100 + 3 * 200 + 300, 7, LIVES)


def test_a_crash_costs_a_life_and_the_streak():
    [player] = played(Run(BUILT_IN, 1, 0), lambda run: [STANDING if run.wall == 3 else run.pose.posture], 5)
    assert (player.score, player.walls, player.lives) == (400, 4, LIVES - 1)


def test_only_the_moment_of_arrival_counts():
    def walls(when):
        return played(Run(BUILT_IN, 1, 0), lambda run: [run.pose.posture if when(run.ticks_left) else STANDING], 1)[
            0
        ].walls

    assert walls(lambda left: left > EARLY + 1) == 0
    assert walls(lambda left: left <= 1 - LATE) == 1


def test_the_run_goes_on_until_both_players_are_out():
    run = Run(BUILT_IN, 2, 0)
    one, two = played(
        run,
        lambda run: [run.pose.posture if run.wall > 3 else None, run.pose.posture if run.wall < 5 else STANDING],
        99,
    )
    assert (run.phase, run.wall) == (Phase.OVER, 7)
    assert (one.score, one.lives, two.walls, two.lives) == (0, 0, 5, 0)


def test_walls_come_ever_faster():
    ticks = [approach_ticks(wall) for wall in range(100)]
    assert ticks == sorted(ticks, reverse=True)
    assert ticks[0] > 2 * ticks[15] and ticks[-1] == FASTEST


@given(st.integers(2, len(BUILT_IN)), st.integers())
def test_every_pose_is_dealt_before_any_repeats(size, seed):
    names = [pose.name for pose in islice(deal(BUILT_IN[:size], random.Random(seed)), 3 * size)]
    assert all(len(set(names[start : start + size])) == size for start in range(0, 3 * size, size))
    assert all(a != b for a, b in pairwise(names))
