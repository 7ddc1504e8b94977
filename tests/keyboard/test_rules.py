"""The classifier, the gate and the roles, on made-up numbers."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.perception.teach.choice import choose_senses
from arcade.perception.teach.classifier import Classifier
from arcade.perception.teach.gate import Gate, Repeater
from arcade.perception.teach.roles import Roles, assign_roles
from arcade.perception.teach.types import Gesture, Sense


def near(centre, count):
    noise = np.random.default_rng(count).normal(0, 0.03, (count, 8))
    return list((np.eye(8)[centre] + noise).astype(np.float32))


def test_a_small_class_holds_its_own_beside_thousands_of_examples():
    examples = {"many": near(0, 5000), "few": near(1, 3)}
    classifier = Classifier([Sense.image], {name: [{Sense.image: v} for v in each] for name, each in examples.items()})
    verdicts = [classifier({Sense.image: near(centre, 1)[0]}) for centre in range(3)]
    assert [verdict.label for verdict in verdicts] == ["many", "few", None]
    assert verdicts[1].score > 0.9 and not any(verdicts[2].scores.values())


def test_auto_combines_senses_when_neither_is_enough():
    classes = {"fist": (0, 2), "open": (0, 3), "fist, looking left": (1, 2), "open, looking left": (1, 3)}
    examples = {
        name: [{Sense.head: a, Sense.hand: b} for a, b in zip(near(head, 8), near(hand, 9), strict=False)]
        for name, (head, hand) in classes.items()
    }
    among = [Sense.head, Sense.hand]
    assert choose_senses(examples, among) == (Sense.head, Sense.hand)
    assert choose_senses({name: examples[name] for name in ("fist", "open")}, among) == (Sense.hand,)


def test_no_hand_may_be_the_way_to_rest():
    examples = {"fist": [{Sense.hand: each} for each in near(0, 4)], "neutral": [{Sense.hand: None}] * 4}
    assert Classifier([Sense.hand], examples)({Sense.hand: None}).label == "neutral"
    assert Classifier([Sense.hand], {"fist": examples["fist"]})({Sense.hand: None}).label is None


def heard(scores):
    gate, held = Gate([Gesture(1, "nod", threshold=0.7, dwell_s=0.15, hysteresis=0.3)]), ""
    for frame, score in enumerate(scores):
        gate.hear(frame / 10, {"nod": int(score) / 10})
        held += "#" if gate.held(frame / 10) else "."
    return held, gate


@pytest.mark.parametrize(
    ("scores", "held"),
    [
        ("0999900", "...###."),  # It starts after its dwell, and ends soon after it stops.
        ("0990990", "......."),  # Too brief.
        ("0666666", "......."),  # Under the threshold.
        ("099955533", "...#####."),  # Hysteresis.
        ("0999099", "...####"),  # One bad frame.
        ("99990999", ".......#"),  # It was under way before the gate opened.
    ],
)
def test_the_gate(scores, held):
    assert heard(scores)[0] == held


def test_nothing_is_held_once_the_frames_stop():
    gate = heard("09999")[1]
    assert gate.held(0.5) == "nod" and gate.held(1.0) is None


@given(st.sampled_from([10, 30, 60, 144]))
def test_repeats_follow_the_clock_and_not_the_frames(hz):
    repeater = Repeater()
    assert sum(repeater(frame / hz, 0.4) for frame in range(round(2.25 * hz))) == 4


@pytest.mark.parametrize(
    ("names", "roles"),
    [
        ("left right down neutral", ("down", "right", "left", None)),
        ("Down OK Stop left right", ("OK", "right", "left", "Stop")),
        ("fist palm point", ("point", "palm", "fist", None)),
        ("left right", ("left", "right", None, None)),
        ("left down", ("down", "left", None, None)),
        ("stop neutral", ("stop", None, None, None)),
        ("wave", (None, None, None, None)),
        ("neutral", (None, None, None, None)),
    ],
)
def test_roles(names, roles):
    found = assign_roles(Gesture(0, name, 1) for name in names.split())
    assert found == Roles(*roles, found.branches) and found.back not in found.branches
