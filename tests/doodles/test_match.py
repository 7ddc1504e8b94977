import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.games.doodle import words
from arcade.games.doodle.match import LEVELS, ROUND_S, Round, deal
from arcade.inference.runtime import Runtime
from arcade.perception.doodles.recognizer import Guess, Reading, Recognizer
from arcade.perception.strokes import read_doodles

EASY, NORMAL, HARD = LEVELS
LINE = [np.array([[0, 0], [99, 99]], np.float32)]
WEAPONS = {"aircraft carrier", "axe", "cannon", "knife", "rifle", "sword", "syringe"}


def seen(word, level, unwanted=False, **scores):
    round = Round(word, level)
    round.see(LINE, Reading(tuple(Guess(*it) for it in scores.items()), unwanted))
    return round


def test_levels_ask_for_more_and_more_confidence():
    assert [seen("cat", level, dog=0.6, cat=0.3).won for level in LEVELS] == [True, False, False]
    assert [seen("cat", level, cat=0.4, dog=0.3).won for level in LEVELS] == [True, True, False]
    assert not seen("cat", EASY, dog=0.9, cat=0.05).won


def test_look_alikes_count_together():
    assert seen("cup", HARD, bucket=0.35, mug=0.3, cup=0.25).won


def test_an_unwanted_drawing_neither_wins_nor_is_kept():
    round = seen("cat", EASY, unwanted=True, rude=0.55, cat=0.45)
    assert (round.won, round.drawing, round.other_guesses) == (False, [], [])


def test_a_quicker_win_earns_more_and_a_late_one_nothing():
    rounds = [Round("cat", NORMAL, elapsed_s) for elapsed_s in (2, 15, ROUND_S)]
    for round in rounds:
        round.see(LINE, Reading((Guess("cat", 1),)))
    assert [round.points for round in rounds] == [190, 125, 0]


@given(st.integers(), st.sampled_from(LEVELS))
def test_a_deal_is_six_new_unlike_words_with_one_of_the_player_s(seed, level):
    recent = level.prompts[:20]
    dealt = [round.word for round in deal(level, random.Random(seed), ["mine", "also mine"], recent)]
    assert len({words.accepted(word) for word in dealt}) == 6
    assert sum("mine" in word for word in dealt) == 1
    assert not set(dealt) & set(recent)


def test_prompts_are_known_and_no_weapons():
    prompts = [word for level in LEVELS for word in level.prompts]
    assert len(set(prompts)) == len(prompts)
    assert {it for word in prompts for it in words.accepted(word)} <= set(Recognizer(Runtime()).labels) - WEAPONS


@pytest.mark.parametrize("level", LEVELS, ids=lambda level: level.name)
def test_people_s_drawings_mostly_win_and_no_prompt_is_hopeless(shared, level):
    recognizer, rates = Recognizer(Runtime()), {}
    for word in level.prompts:
        drawings = [it.drawing for it in read_doodles(shared / "data/doodles/test" / f"{word}.ndjson.xz")]
        rounds = [Round(word, level) for _ in drawings]
        for round, drawing, reading in zip(rounds, drawings, recognizer(drawings), strict=True):
            round.see(drawing, reading)
        rates[word] = np.mean([round.won for round in rounds])
    assert np.mean(list(rates.values())) > 0.75
    assert not [word for word, rate in rates.items() if rate < 0.4]
