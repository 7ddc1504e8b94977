import codecs
import shutil
from itertools import permutations
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arcade.errors import ArcadeError
from arcade.games.keyboard.typing.codes import huffman
from arcade.games.keyboard.typing.effort import alphabet_row_gestures, copy_text
from arcade.games.keyboard.typing.predictor import Habits, Predictor, learn_files
from arcade.games.keyboard.typing.sheet import Sheet
from arcade.games.keyboard.typing.typist import Command, Offer, Typist

FIXTURES = Path(__file__).parents[1] / "fixtures"
PARAGRAPH = (
    "Good morning. I didn't sleep well last night because the window was open and the street was noisy. Could you "
    "bring me a glass of water and my blue jumper? My daughter is coming to visit on Sunday, and I would like to sit "
    "in the garden with her if it stays dry. Thank you for helping me."
)


@pytest.fixture(scope="module")
def predictor():
    return Predictor(Habits())


@pytest.fixture
def typist(predictor):
    predictor.adopt(Habits())
    return Typist(predictor)


def press(typist, *keys):
    for key in keys:
        typist.press(key)
    return typist.text


def test_a_new_paragraph_takes_few_gestures(typist):
    gestures = {}
    for prediction in (True, False):
        typist.clear()
        typist.configure(3, prediction, scanning=False)
        gestures[prediction] = sum(map(len, copy_text(typist, PARAGRAPH)))
        assert typist.text.strip() == PARAGRAPH
    assert gestures[True] <= 0.7 * gestures[False] and gestures[False] <= 0.5 * alphabet_row_gestures(PARAGRAPH)


def test_the_alphabet_row_is_counted_the_short_way_round():
    assert alphabet_row_gestures("Ac?") == 1 + 3 + 4


@given(st.lists(st.floats(0.001, 1), min_size=2, max_size=20), st.integers(2, 5))
def test_no_code_starts_another_and_likelier_keys_are_never_farther(odds, branches):
    codes = huffman(dict(enumerate(odds)), branches)
    for a, b in permutations(codes, 2):
        assert codes[a][: len(codes[b])] != codes[b] and max(codes[a]) < branches
        assert odds[a] <= odds[b] or len(codes[a]) <= len(codes[b])


def test_any_gestures_give_edits_that_keep_another_program_in_step(predictor):
    @settings(max_examples=15)
    @given(st.lists(st.integers(0, 2), min_size=20, max_size=60))
    def check(branches):
        typist, there = Typist(predictor), ""
        for branch in branches:
            if key := typist.choose(branch):
                erase, text = typist.press(key)
                assert erase <= len(there)
                there = there[: len(there) - erase] + text
        assert there == typist.text
        assert press(typist, *[Command.undo] * len(branches)) == ""

    check()


def test_capitals_spaces_and_marks_look_after_themselves(typist):
    assert press(typist, Offer("yes"), ",", "i", Command.space, Offer("do"), ".", "o", "k") == "Yes, I do. Ok"
    assert press(typist, Command.delete, Command.symbols, "3", ".", "5") == "Yes, I do. O3.5"


def test_it_learns_what_is_typed_and_unlearns_what_is_undone(typist):
    press(typist, *"zorp", Command.space, "z")
    assert typist.offers[0] == Offer("zorp")
    press(typist, Command.undo, Command.undo)
    assert not typist.predictor.habits.words


def test_unknown_words_for_other_programs_are_never_kept(typist):
    press(Typist(typist.predictor, discreet=True), *"xqzzy", Command.enter, *"cat", Command.space)
    assert list(typist.predictor.habits.words) == ["cat"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_text_file_teaches_the_same_however_it_was_saved(tmp_path, typist, encoding):
    text = "Dear Zoë, I\N{RIGHT SINGLE QUOTATION MARK}m at the café.\r\n\r\nDear Zoë"
    (tmp_path / "letter.txt").write_bytes(codecs.encode(text, encoding))
    assert learn_files([tmp_path / "letter.txt"]) == 8
    habits = Habits.load()
    assert habits.words == {"dear": 2, "zoë": 2, "i'm": 1, "at": 1, "the": 1, "café": 1}
    typist.predictor.adopt(habits)
    press(typist, Offer("dear"))
    assert typist.offers[0] == Offer("zoë")


@pytest.mark.parametrize("text", ["नमस्ते दुनिया", "வணக்கம் உலகம்", "привет мир", "שָׁלוֹם עוֹלָם"])
def test_words_in_other_scripts_are_learned_whole_and_offered(tmp_path, typist, text):
    (tmp_path / "letter.txt").write_text(text, "utf-8")
    assert learn_files([tmp_path / "letter.txt"]) == 2
    typist.predictor.adopt(Habits.load())
    first, second = text.split()
    press(typist, Offer(first))
    assert typist.offers[0] == Offer(second)


def test_a_file_that_is_no_text_is_refused():
    with pytest.raises(ArcadeError, match="not plain text"):
        learn_files([FIXTURES / "profile-export-v1.zip"])


def test_the_first_formats_open_and_two_arcades_lose_nothing(home):
    (home / "keyboard").mkdir(parents=True)
    for name in ("words", "page"):
        shutil.copy(FIXTURES / f"keyboard-{name}-v1.json", home / "keyboard" / f"{name}.json")
    both = [(Habits.load(), Sheet()) for _ in range(2)]
    assert [sheet.load() for _, sheet in both] == ["Dear Zoë,\nhello "] * 2
    for (habits, sheet), text in zip(both, ("one", "two"), strict=True):
        habits.count("dear", text)
        Habits.store(habits.take_unsaved())
        sheet.store(text)
    assert Habits.load().followers["dear"] == {"zoë": 2, "one": 1, "two": 1}
    assert [Sheet().load(), *(path.read_text() for path in home.glob("texts/*"))] == ["two", "one"]
