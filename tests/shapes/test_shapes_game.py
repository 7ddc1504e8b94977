from xml.etree import ElementTree

import cv2
import numpy as np
import pytest

from arcade.games.shapes.circle import judge
from arcade.games.shapes.demo import rough_drawings
from arcade.games.shapes.marks import kind_of
from arcade.games.shapes.whiteboard import PAPER
from arcade.perception.shapes.geometry import spaced, to_stroke

CENTRE = complex(*PAPER.centre)
TURN = np.exp(1j * np.linspace(0, 2 * np.pi, 60))
SHAKY = TURN * (1 + 0.03 * np.sin(np.linspace(0, 19, 60)))


def draw(driver, *lines):
    """Draw these in one go, about the middle of the board, and rest the pen."""
    for line in lines:
        driver.stroke(to_stroke(spaced(to_stroke(np.array(line, complex)), 40) + CENTRE).tolist())
    driver.until(lambda: driver.game.whiteboard.settled)
    return kinds(driver)


def kinds(driver):
    return [kind_of(stroke) for stroke in driver.game.pad.strokes]


def test_a_circle_snaps_and_undo_brings_the_original_back_for_good(play):
    driver = play("shapes")
    assert draw(driver, 90 * SHAKY) == ["round"]
    assert np.allclose(np.hypot(*(driver.game.pad.strokes[0] - PAPER.centre).T), 90, atol=3)
    driver.press("ctrl+z")
    assert draw(driver, 300 + 50 * SHAKY) == [None, "round"]


def test_a_square_can_be_drawn_slowly_a_side_at_a_time(play):
    driver = play("shapes")
    corners = [-80 - 80j, 82 - 78j, 80 + 84j, -78 + 80j, -82 - 76j]
    steps = [draw(driver, corners[side : side + 2]) for side in range(4)]
    assert steps == [["line"], ["line"] * 2, ["line"] * 3, ["box"]]


def test_a_face_keeps_its_round_head_and_snapping_can_be_switched_off(play):
    driver = play("shapes")
    face = 90 * SHAKY, -30 - 25j + 8 * TURN, 30 - 25j + 8 * TURN, 55 * TURN[4:26]
    assert draw(driver, *face) == [None] * 4
    driver.press("s")
    assert draw(driver, 300 + 50 * SHAKY) == [None] * 5


def test_a_mark_inside_a_shape_is_not_swallowed(play):
    assert draw(play("shapes"), 90 * SHAKY, [0j, 0j]) == [None, "round"]


def test_the_board_comes_back_and_exports_real_shapes(play, home):
    driver = play("shapes")
    draw(driver, -300 + 60 * SHAKY)
    draw(driver, (120 * SHAKY.real + 50j * SHAKY.imag) * np.exp(0.5j))
    draw(driver, [250 + 60j, 390 + 60j, 320 - 60j, 250 + 60j])
    draw(driver, [150j, 150j])
    driver = play("shapes")
    driver.tick()
    driver.press("ctrl+e")
    driver.press("ctrl+s")
    circle, ellipse, triangle, dot = elements = ElementTree.parse(next(home.glob("pictures/*.svg"))).getroot()
    assert [it.tag.split("}")[1] for it in elements] == ["circle", "ellipse", "polygon", "polyline"]
    assert [float(circle.get(it)) for it in ("cx", "cy", "r")] == pytest.approx([156, 200, 60], abs=3)
    assert [float(ellipse.get(it)) for it in ("rx", "ry")] == pytest.approx([120, 50], abs=4)
    assert float(ellipse.get("transform").split()[0].removeprefix("rotate(")) == pytest.approx(28.6, abs=3)
    assert [len(it.get("points").split()) for it in (triangle, dot)] == [3, 2]
    picture = cv2.imread(str(next(home.glob("pictures/*.png"))))[..., ::-1]
    x, y = (round(2 * it) for it in (float(circle.get("cx")) + float(circle.get("r")), float(circle.get("cy"))))
    assert "#" + bytes(picture[y, x]).hex() == circle.get("stroke")


def test_the_demo_s_drawings_snap_all_but_the_fish(play):
    driver = play("shapes")
    for drawing in rough_drawings(PAPER):
        for stroke in drawing:
            driver.stroke(stroke.tolist())
    assert draw(driver)[2:] == ["round", "arrow", "box", "star", "triangle", "hexagon", "box"]


def test_the_challenge_keeps_the_best_circle_and_spares_the_board(play):
    driver = play("shapes")
    draw(driver, 90 * SHAKY)
    driver.press("2")
    scores = []
    for line in (150 * SHAKY, 150 * SHAKY.real + 110j * SHAKY.imag, 150 * TURN[:40]):
        draw(driver, line)
        scores.append(driver.game.challenge.attempt.score)
    assert 90 < scores[0] < 99 < scores[2]
    assert scores[1] < 85
    driver = play("shapes")
    assert kinds(driver) == ["round"]
    assert driver.game.challenge.scores.best == {"circle": scores[0]}


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        (30 * TURN, "Too small"),
        (99 * TURN[:50], "all the way"),
        (99 * np.r_[TURN[9::-1], TURN], "one way"),
        (TURN[:1] * 0, "small"),
    ],
    ids=["small", "open", "back", "dot"],
)
def test_a_circle_must_be_large_whole_and_one_way(line, fault):
    assert fault in judge(to_stroke(line), 0j).fault
    assert judge(to_stroke(99 * TURN[::-1]), 0j).fault is None
