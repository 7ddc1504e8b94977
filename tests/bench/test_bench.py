"""`arcade bench`. The suites run briefly, to show that they work; no figure is judged."""

import json
import math
from xml.etree import ElementTree

import pytest

from arcade.bench import batches, play, report, runner, scene, wall
from arcade.bench.measure import Options, Row, race
from arcade.errors import ArcadeError


@pytest.fixture
def suite(tmp_path, monkeypatch):
    """Runs a suite with this body in a process of its own."""
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    def start(body):
        header = "from arcade.bench.measure import Row\nfrom arcade.errors import ArcadeError\n"
        (tmp_path / "mine.py").write_text(f'"""Mine.\n\nMore."""\n{header}def run(options):\n    {body}\n')
        return runner.run_suite("mine", Options(seconds=0.25))

    return start


def test_a_suite_is_found_by_its_run_function_and_may_print(suite, tmp_path):
    rows = suite("print('chatter'); yield Row('case', 's', options.seconds, 1, 'peer')")
    assert list(rows) == [Row("case", "s", 0.25, 1, "peer")]
    (tmp_path / "helper.py").write_text("def other(): ...")
    assert runner.suites(tmp_path) == {"mine": "Mine."}


@pytest.mark.parametrize(
    ("fault", "kind", "message"),
    [
        ("import absent_library", runner.SkippedError, "needs absent_library"),
        ("raise ArcadeError('No clip.')", ArcadeError, "^No clip.$"),
        ("1 / 0", ArcadeError, "^ZeroDivisionError"),
    ],
)
def test_a_suite_that_stops_keeps_its_rows_and_says_why(suite, fault, kind, message):
    rows = suite(f"yield Row('first', 'ms', 1); {fault}")
    assert next(rows).case == "first"
    with pytest.raises(kind, match=message):
        next(rows)


def test_contenders_are_warmed_up_and_then_take_turns():
    calls = []
    times = race({name: lambda name=name: calls.append(name) for name in "ab"}, 0, turns=3)
    assert ("".join(calls), set(times)) == ("ab" * 4, {"a", "b"})


def test_the_advantage_is_above_one_when_we_are_better():
    rows = Row("", "ms", 5, 10), Row("", "fps", 60, 20, higher_is_better=True), Row("", "ms", 10, 5), Row("", "ms", 1)
    assert list(map(report.advantage, rows)) == [2, 3, 0.5, None]


def test_the_command_prints_json_and_draws_a_plot(arcade, tmp_path):
    listed = {json.loads(line)["suite"] for line in arcade("bench", "--list", "--json").stdout.splitlines()}
    assert {"batches", "play", "scheduler", "wall"} <= listed
    done = arcade("bench", "scheduler", "--seconds", 0.05, "--json", "--plot", "bench.svg")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(rows) == 4 and all(row["suite"] == "scheduler" and row["ours"] > 0 for row in rows)
    assert ElementTree.parse(tmp_path / "bench.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nothing"], "no suite called"),
        (["--seconds", "nan"], "--seconds must be"),
        (["--clip", "absent.mp4"], "absent.mp4"),
        (["--plot", "kept.png"], "--force"),
    ],
)
def test_the_command_refuses_before_it_measures(arcade, tmp_path, arguments, message):
    (tmp_path / "kept.png").write_text("mine")
    assert message in arcade("bench", *arguments, ok=False).stderr
    assert (tmp_path / "kept.png").read_text() == "mine"


def test_a_sweep_covers_batches_of_1_to_32():
    rows = list(batches.sweep("doodle", "cpu", 0))
    assert [int(row.case.split()[-1]) for row in rows] == [1, 2, 4, 8, 16, 32]
    assert [row.peer for row in rows] == [None, *[rows[0].ours] * 5]


def test_the_wall_is_put_beside_both_peers(monkeypatch):
    monkeypatch.setattr(wall, "ROUNDS", 1)
    monkeypatch.setattr(wall, "WARM_UP_S", 0)
    rows = list(wall.run(Options(seconds=0.5)))
    assert {row.peer_name for row in rows} == {wall.IN_LOOP, wall.THREADS, ""}
    assert all(math.isfinite(row.ours) for row in rows)
    assert all(row.ours > 0 and row.peer > 0 for row in rows if row.case == "Frame rate")


def test_a_game_is_measured_through_the_command():
    rows = list(play.demo("wall", scene.clip(Options()), 0.5))
    assert {"fps", "ms", "Hz", "MB"} <= {row.unit for row in rows}
    assert rows[-1].ours > 50
    with pytest.raises(ArcadeError, match="no game called"):
        list(play.demo("nothing", scene.clip(Options()), 0))
