import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.inference.runtime import Runtime
from arcade.perception.shapes.geometry import roots, spaced, to_complex, to_stroke
from arcade.perception.shapes.perfect import NAMES
from arcade.perception.shapes.snap import Snapper
from arcade.perception.strokes import read_doodles


def closed(corners):
    return np.append(corners, corners[0])


BOX = np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j])
OUTLINES = {
    "line": np.array([-1, 1 + 0j]),
    "arrow": np.array([-1, 1, 0.6 + 0.23j, 1, 0.6 - 0.23j]),
    "circle": closed(roots(60)),
    "ellipse": closed(roots(60).real + 0.5j * roots(60).imag),
    "triangle": closed(np.array([-1 + 0.6j, 1 + 0.6j, 0.4 - 0.9j])),
    "square": closed(0.7 * BOX),
    "rectangle": closed(BOX.real + 0.45j * BOX.imag),
    "diamond": closed(np.array([0.55, 1j, -0.55, -1j])),
    "hexagon": closed(roots(6)),
    "star": closed(roots(5)[[0, 2, 4, 1, 3]]),
    "star outline": closed(roots(10) * np.tile([1, 0.42], 5)),
}


@pytest.fixture(scope="module")
def snap():
    snapper = Snapper(Runtime())
    return lambda drawing: snapper([drawing])[0]


def by_hand(outline, rng, pieces):
    """The outline with a slow wobble, cut into strokes that are drawn in any order and direction."""
    points = spaced(to_stroke(outline), 120)
    knots = rng.normal(0, 0.014 * np.abs(points - points.mean()).max(), (13, 2)) @ [1, 1j]
    points = points + np.interp(np.linspace(0, 12, 120), np.arange(13), knots)
    runs = np.array_split(points, pieces)
    return [to_stroke(runs[index][:: rng.choice([-1, 1])]) for index in rng.permutation(pieces)]


def apart(first, second):
    """The farthest that a point of either line is from the other."""
    distances = np.abs(spaced(to_stroke(first), 400)[:, None] - spaced(to_stroke(second), 400))
    return max(distances.min(axis=0).max(), distances.min(axis=1).max())


@pytest.mark.parametrize("pieces", [1, 3])
@pytest.mark.parametrize("name", OUTLINES)
def test_a_rough_shape_snaps_in_its_place_size_and_angle(snap, name, pieces):
    rng = np.random.default_rng(0)
    for degrees, size in ((0, 100), (12, 0.5), (-75, 3000), (100, 40), *([] if name == "square" else [(215, 90)])):
        outline = (OUTLINES[name] * np.exp(1j * np.radians(degrees)) + (5 - 2j)) * size
        shape = snap(by_hand(outline, rng, pieces))
        assert shape and shape.name == name.split()[0], degrees
        assert apart(shape.points, outline) < 0.11 * size, degrees


@pytest.mark.parametrize("name", OUTLINES)
def test_a_perfect_shape_stays_as_it_is(snap, name):
    shape = snap([to_stroke(100 * OUTLINES[name])])
    assert shape.name == name.split()[0]
    assert apart(shape.points, 100 * OUTLINES[name]) < 3


def test_a_square_on_its_corner_is_a_diamond_and_a_tilted_rectangle_is_not(snap):
    rng, tilt = np.random.default_rng(0), np.exp(1j * np.pi / 4)
    assert snap(by_hand(OUTLINES["square"] * tilt, rng, 4)).name == "diamond"
    assert snap(by_hand(OUTLINES["rectangle"] * tilt, rng, 4)).name == "rectangle"


def test_the_results_are_perfect(snap):
    rng = np.random.default_rng(1)
    for name in ("square", "diamond", "hexagon", "circle", "star"):
        sides = np.abs(np.diff(snap(by_hand(OUTLINES[name], rng, 1)).points))
        assert np.allclose(sides, sides[0])
    sides = np.diff(snap(by_hand(OUTLINES["rectangle"], rng, 1)).points)
    assert np.allclose(sides.real * sides.imag, 0)


@pytest.mark.parametrize(
    "lines",
    [
        [],
        [[5]],
        [[5, 5], [5]],
        [[0, 100j, 70 + 100j]],
        [[0, 100 + 100j], [100, 100j]],
        [[0, 100], [50, 50 + 100j]],
        [np.linspace(0, 200, 60) + 12j * np.sin(np.linspace(0, 25, 60))],
        [100 * roots(60)[:31]],
        [[0, 100j, 100 + 100j, 100]],
        [closed(100 * roots(60)), [-30 - 30j], [30 - 30j], 60 * roots(60)[5:26]],
    ],
    ids=["blank", "dot", "dots", "L", "X", "T", "wave", "arc", "U", "smiley"],
)
def test_other_marks_are_left_alone(snap, lines):
    assert snap([to_stroke(np.array(line, complex)) for line in lines]) is None


points = st.tuples(st.integers(0, 40), st.integers(0, 40))


@given(st.lists(st.lists(points, min_size=1, max_size=7), min_size=1, max_size=3))
@pytest.mark.filterwarnings("error")
def test_any_scribble_gives_nothing_or_a_shape_close_by(snap, strokes):
    shape = snap([np.array(stroke, np.float32) for stroke in strokes])
    assert shape is None or (shape.name in NAMES and np.abs(shape.points - (20 + 20j)).max() < 60)


def test_people_s_shapes_snap_and_their_other_drawings_do_not(snap, shared):
    def names(word, turn=1):
        doodles = read_doodles(shared / "data/doodles/test" / f"{word}.ndjson.xz")
        return [
            getattr(snap([to_stroke(to_complex(it) * turn) for it in one.drawing]), "name", None) for one in doodles
        ]

    right = [
        name == word for word in ("circle", "square", "triangle", "line", "hexagon", "star") for name in names(word)
    ]
    right += [name == "diamond" for name in names("square", np.exp(1j * np.pi / 4))]
    assert np.mean(right) >= 0.9
    assert (
        np.mean([name is None for word in ("cat", "tree", "fish", "bicycle", "squiggle") for name in names(word)])
        >= 0.95
    )


def test_the_command_answers_each_line_in_the_file_s_coordinates(arcade, tmp_path):
    lines = ['{"drawing":[[[500,700,700,500,500],[10,10,110,110,10]]]}', "", '{"drawing":[]}']
    (tmp_path / "board.ndjson").write_text("\n".join(lines))
    box, blank = map(json.loads, arcade("snap", "board.ndjson", "--json").stdout.splitlines())
    assert box["shape"] == "rectangle"
    assert sorted(np.round(box["points"][:4]).tolist()) == [[500, 10], [500, 110], [700, 10], [700, 110]]
    assert blank == {"shape": None, "points": [], "line": 3}
    (tmp_path / "board.png").write_bytes(b"\x89PNG")
    assert "pictures are not snapped" in arcade("snap", "board.png", ok=False).stderr
