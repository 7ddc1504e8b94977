import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.perception.lens.alt_text import NOTHING, describe
from arcade.perception.lens.words import counted

LEFT, ALSO_LEFT, MIDDLE, TOP_RIGHT = (
    (0, 0.2, 0.15, 0.9),
    (0.16, 0.2, 0.3, 0.9),
    (0.4, 0.4, 0.6, 0.8),
    (0.8, 0, 0.9, 0.2),
)


def test_counts_and_places(sight):
    seen = sight(None, ("kite", TOP_RIGHT), ("person", LEFT), ("dog", MIDDLE), ("person", ALSO_LEFT))
    assert describe(seen) == "Two people on the left, a dog in the middle and a kite at the top right."
    assert describe(seen, mirror=True) == "Two people on the right, a dog in the middle and a kite at the top left."


def test_doubts_are_hedged_or_left_out(sight):
    seen = sight(None, ("cup", LEFT), ("cup", MIDDLE), ("cup", TOP_RIGHT, 0.8), ("fork", ALSO_LEFT, 0.93))
    assert describe(seen) == "At least two cups from the left to the middle."
    assert describe(sight({"orange": 0.9})) == "Probably an orange."
    assert describe(sight({"wall clock": 0.5, "analog clock": 0.4})) == "Probably a clock."
    assert describe(sight({"orange": 0.6}, ("vase", MIDDLE, 0.8))) == NOTHING


def test_two_boxes_round_one_thing_count_once(sight):
    assert describe(sight(None, ("car", MIDDLE), ("truck", (0.41, 0.4, 0.6, 0.8)))) == "A car in the middle."


@pytest.mark.parametrize(
    ("label", "count", "words"),
    [
        ("skis", 2, "two pairs of skis"),
        ("bus", 13, "13 buses"),
        ("hourglass", 1, "an hourglass"),
        ("mouse", 3, "three computer mice"),
    ],
)
def test_words(label, count, words):
    assert counted(label, count) == words


_LABELS = "dog", "kite", "bowl", "chair", "horse", "tie", "book"
_spans = st.lists(st.floats(0, 1), min_size=2, max_size=2).map(sorted)
_boxes = st.tuples(_spans, _spans).map(lambda spans: (spans[0][0], spans[1][0], spans[0][1], spans[1][1]))


@given(st.lists(st.tuples(st.sampled_from(_LABELS), _boxes, st.sampled_from([0.75, 0.99])), max_size=20))
def test_it_is_one_sentence_that_names_only_what_was_surely_found(sight, boxes):
    sentence = describe(sight(None, *boxes))
    assert sentence[0].isupper() and sentence.index(".") == len(sentence) - 1
    assert {label for label in _LABELS if f" {label}" in sentence} <= {
        label for label, _, score in boxes if score > 0.9
    }
