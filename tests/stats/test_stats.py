import csv
import json
import os
import shutil
import subprocess
import sys
import tracemalloc
from itertools import pairwise
from pathlib import Path
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.errors import ArcadeError
from arcade.stats import runfile, runs
from arcade.stats.recorder import Recorder
from arcade.stats.records import Ended, Frame, Shown
from arcade.stats.summary import percentiles, summarise_file

SAMPLE = Path(__file__).parents[1] / "fixtures" / "stats-v1.jsonl"


class Play:
    """Records a made-up game on a fake clock."""

    def __init__(self, path, game="fighter"):
        self.now, self.ids = 1000.0, 0
        self.recorder = Recorder(path, game, 50, lambda: self.now)

    def frames(self, count, frame_ms=20.0, work_ms=5.0, each=lambda number: None, **governor):
        for number in range(count):
            self.now += frame_ms / 1000
            self.recorder.frame(Frame(self.now, frame_ms, work_ms, 50, **governor))
            each(number)

    def run(self, stream="pose", compute_ms=8, batch=1, outcome="done"):
        started = self.now - compute_ms / 1000
        for _ in range(batch):
            self.ids += 1
            times = started - 0.005, started - 0.002, started
            self.recorder.request(Ended(self.now, self.ids, stream, outcome, *times, False, stream, "cpu", batch))
            self.recorder.shown(Shown(self.now, self.ids, stream, compute_ms + 5))

    def drop(self, stream="pose", outcome="replaced"):
        self.ids += 1
        self.recorder.request(Ended(self.now, self.ids, stream, outcome, self.now, self.now, self.now))


def record(path, game="fighter", stream="pose"):
    play = Play(path, game)
    play.recorder.target(stream, 25)
    play.frames(3, frame_ms=200)
    play.recorder.begin()
    play.frames(198, each=lambda number: number % 2 and play.run(stream))
    play.frames(1, frame_ms=40, each=lambda number: play.run(stream, batch=3))
    play.frames(1, frame_ms=60, each=lambda number: [play.drop(stream, end) for end in ("replaced", "late")])
    play.recorder.close()
    return path


@given(st.lists(st.floats(0, 1e6).map(lambda value: round(value, 3)), min_size=1, max_size=300))
def test_a_percentile_is_the_least_value_that_covers_its_share(values):
    for name, rank in {"p50": 50, "p95": 95, "p99": 99, "max": 100}.items():
        covering = [limit for limit in values if 100 * sum(value <= limit for value in values) >= rank * len(values)]
        assert percentiles(values)[name] == min(covering)


def test_the_summary_covers_what_follows_loading(tmp_path):
    summary = summarise_file(record(tmp_path / "run.jsonl"))
    frames, pose = summary["frames"], summary["streams"]["pose"]
    assert (summary["game"], summary["seconds"], summary["complete"]) == ("fighter", 4.06, True)
    assert (frames["fps"], frames["low_1_percent_fps"], frames["late"]) == (49.26, 20, 2)
    assert frames["frame_ms"] == {"p50": 20, "p95": 20, "p99": 20, "max": 60}
    assert (summary["loading"]["frames"], summary["loading"]["frame_ms"]["max"]) == (3, 200)
    assert [pose[key] for key in ("submitted", "done", "replaced", "late", "failed")] == [104, 102, 1, 1, 0]
    assert (pose["hz"], pose["target_hz"], pose["batch_mean"], pose["busy"]) == (25.12, 25, 1.02, 0.2)
    assert [pose[key]["p50"] for key in ("queue_ms", "compute_ms", "age_ms")] == [2, 8, 13]


def test_the_live_view_covers_the_last_seconds_in_bounded_memory():
    play = Play(None)
    assert play.recorder.live()["frames"]["fps"] == 0

    def held():  # By this test alone: threads that other tests have left may allocate too.
        ours = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, __file__, all_frames=True)])
        return sum(trace.size for trace in ours.traces)

    tracemalloc.start(8)
    play.frames(4500, frame_ms=40, each=lambda number: play.run())
    before = held()
    play.frames(4500, each=lambda number: play.run())
    after = held()
    tracemalloc.stop()
    assert before > 1_000_000 and after - before < 50_000
    live = play.recorder.live()
    assert live["frames"]["fps"] == 50
    assert live["streams"]["pose"]["hz"] == pytest.approx(50, abs=0.5)
    assert play.recorder.recent_frames_ms() == [20] * 240


@pytest.mark.parametrize(
    ("frames", "each", "words"),
    [
        ({}, lambda play, n: n % 2 and play.run(), "No bottleneck: a frame uses 25%"),
        ({}, lambda play, n: n % 40 or (play.drop(), play.run()), "No bottleneck"),
        ({"frame_ms": 30, "work_ms": 30}, lambda play, n: None, "The game loop is the bottleneck: a frame takes 30.0"),
        ({"frame_ms": 30}, lambda play, n: play.run("cat", 25), "above all cat"),
        ({"frame_ms": 30}, lambda play, n: None, "Stalls"),
        ({}, lambda play, n: play.drop() if n % 5 else play.run(compute_ms=99), "The pose model is the bottleneck"),
        ({"share": 0.3}, lambda play, n: play.drop() if n % 5 else play.run(), "pose is slowed to 10.0 Hz of the 25"),
        ({}, lambda play, n: (play.run("cat", 15), play.drop() if n % 5 else play.run()), "takes turns with cat"),
        ({"render_scale": 0.5}, lambda play, n: None, "50% of full resolution"),
        ({}, lambda play, n: (play.drop(outcome="failed"), play.recorder.fault("pose", "NaN")), "failing. NaN"),
    ],
)
def test_the_bottleneck_is_named(frames, each, words):
    play = Play(None)
    play.recorder.target("pose", 25)
    play.frames(100, each=lambda number: each(play, number), **frames)
    assert words in play.recorder.live()["bottleneck"]


def test_a_killed_game_leaves_a_readable_file(tmp_path):
    code = """if True:
        import os, pathlib, sys, time
        from arcade.stats.recorder import Frame, Recorder
        path = pathlib.Path(sys.argv[1])
        recorder = Recorder(path, "cats", 60)
        recorder.frame(Frame(time.perf_counter(), 16.0, 3.0, 60))
        while not path.exists() or path.read_text().count("\\n") < 2:
            time.sleep(0.02)
        os._exit(9)
    """
    subprocess.run([sys.executable, "-c", code, tmp_path / "run"], check=False, timeout=60)
    summary = summarise_file(tmp_path / "run")
    assert (summary["frames"]["count"], summary["complete"]) == (1, False)


def test_a_file_cut_anywhere_keeps_its_whole_lines(tmp_path):
    data = SAMPLE.read_bytes()
    counts = []
    for end in range(data.index(b"\n"), len(data) + 1, 7):
        (tmp_path / "cut").write_bytes(data[:end])
        counts.append(summarise_file(tmp_path / "cut")["frames"]["count"])
    assert counts == sorted(counts) and set(counts) == {0, 1, 3}


def test_version_1_is_read_however_an_editor_saved_it(tmp_path):
    expected = summarise_file(SAMPLE)
    assert (expected["frames"]["fps"], expected["streams"]["pose"]["age_ms"]["max"]) == (50, 31)
    text = "\n" + SAMPLE.read_text().replace("\n", "\n\n")
    (tmp_path / "saved").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert summarise_file(tmp_path / "saved") == expected


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version": 1', '"version": 2', "newer"),
        ("neural-arcade-stats", "poses", "not a stats file"),
        ("[0.52,20.0", '[0.52,"20"', "damaged at line 2"),
        ("[0.52,20.0", "[0.52,NaN", "damaged at line 2"),
        ("[0.52,20.0,", "[", "damaged at line 2"),
        ('"done"', '"lost"', "damaged at line 3"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused(tmp_path, old, new, message):
    (tmp_path / "bad").write_text(SAMPLE.read_text().replace(old, new))
    with pytest.raises(ArcadeError, match=message):
        summarise_file(tmp_path / "bad")


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_stops_the_file_but_not_the_game():
    play = Play(Path("/dev/full"))
    play.frames(10)
    play.recorder.close()
    assert "No space left" in play.recorder.error
    assert play.recorder.live()["frames"]["count"] == 10


@pytest.mark.skipif(os.name != "posix", reason="needs a limit on file sizes")
def test_nothing_is_lost_when_a_disk_that_filled_in_mid_line_has_room_again(tmp_path):
    code = """if True:
        import pathlib, resource, sys, time
        from arcade.stats.recorder import Frame, Recorder
        most = resource.getrlimit(resource.RLIMIT_FSIZE)[1]
        recorder = Recorder(pathlib.Path(sys.argv[1]), "cats", 60)
        for limit, failing in ((2000, True), (most, False)):
            resource.setrlimit(resource.RLIMIT_FSIZE, (limit, most))
            for _ in range(500):
                recorder.frame(Frame(time.perf_counter(), 16.0, 3.0, 60))
            while bool(recorder.error) != failing:
                time.sleep(0.02)
        recorder.close()
    """
    subprocess.run([sys.executable, "-B", "-c", code, tmp_path / "run"], check=True, timeout=60)
    summary = summarise_file(tmp_path / "run")
    assert (summary["frames"]["count"], summary["complete"]) == (1000, True)


def test_a_home_that_cannot_be_written_is_reported(home):
    home.write_text("a file where the folder should be")
    play = Play(runs.new_run_path("cats"))
    play.recorder.close()
    assert "Cannot write the stats" in play.recorder.error


def test_a_recording_stops_at_its_limit_and_a_far_larger_file_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(runfile, "MAX_BYTES", 20_000)
    play = Play(tmp_path / "run")
    play.frames(5000)
    play.recorder.close()
    summary = summarise_file(tmp_path / "run")
    assert 0 < summary["frames"]["count"] < 1000
    assert (summary["complete"], play.recorder.error) == (False, None)
    monkeypatch.setattr(runfile, "MAX_BYTES", 5000)
    with pytest.raises(ArcadeError, match="too large"):
        summarise_file(tmp_path / "run")


def test_runs_that_start_together_get_a_file_each():
    assert len({runs.new_run_path("cats") for _ in range(3)}) == 3


def test_only_the_latest_runs_are_kept_and_renamed_ones_are_left_alone(home):
    (home / "stats").mkdir(parents=True)
    ours = "wall-20270104-141957-906235"
    keepers = [
        record(home / "stats" / f"{name}.jsonl", game="wall") for name in ("best", f"best-{ours}", f"{ours} copy")
    ]
    keepers.append(home / "stats" / f"{ours}.jsonl")
    keepers[-1].write_text(keepers[0].read_text().replace('"version": 1', '"version": 2'))
    for keeper in keepers:
        os.utime(keeper, (0, 0))
    made = []
    for number in range(runs.KEEP + 3):
        game = "add-on" if number % 2 else "wall"
        made.append(record(runs.new_run_path(game), game=game))
        os.utime(made[-1], (10**9 + number, 10**9 + number))
    assert [run.path for run in runs.latest()] == made[::-1][: runs.KEEP]
    assert set((home / "stats").iterdir()) == {*keepers, *made[3:]}


def test_the_command_reads_the_latest_run_and_compares_two(arcade, tmp_path):
    assert "No run has been recorded" in arcade("stats", ok=False).stderr
    latest = record(runs.new_run_path("fighter"), game="fighter", stream="[red]")
    shown = arcade("stats").stdout
    assert "49.3 fps of 50, 1% low 20.0 fps" in shown and "[red] input to screen" in shown
    assert json.loads(arcade("stats", "--json").stdout) == summarise_file(latest)
    compared = arcade("stats", SAMPLE, latest).stdout.splitlines()
    assert next(line for line in compared if line.startswith("1% low")).split()[-3:] == ["50.0", "20.0", "-60%"]


def test_the_exports_hold_every_frame_and_request_and_keep_names_as_text(arcade, tmp_path):
    record(tmp_path / "run.jsonl", game="a <b> $x^$", stream="=1+1 $y^$ <&>")
    arcade("stats", "run.jsonl", "--csv", "run.csv", "--trace", "new/trace.json", "--plot", "run.svg")
    rows = list(csv.DictReader((tmp_path / "run.csv").read_text().splitlines()))
    requests = [row for row in rows if row["kind"] == "request"]
    assert (len(rows) - len(requests), len(requests)) == (203, 104)
    assert [requests[0][key] for key in ("stream", "compute_ms", "age_ms")] == ["'=1+1 $y^$ <&>", "8.0", "13"]
    events = json.loads((tmp_path / "new/trace.json").read_text())["traceEvents"]
    slices = [event for event in events if event["ph"] == "X"]
    frames, lane = ([event for event in slices if ("batch" in event["args"]) == ran] for ran in (False, True))
    assert (len(frames), len(lane), sum(event["ph"] == "i" for event in events)) == (202, 100, 2)
    assert all(a["ts"] + a["dur"] <= b["ts"] for track in (frames, lane) for a, b in pairwise(track))
    assert ElementTree.parse(tmp_path / "run.svg").getroot().tag.endswith("svg")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run.jsonl", "--trace", "new.json", "--csv", "old.csv"], "--force"),
        (["run.jsonl", "--csv", "run.jsonl", "--force"], "named twice"),
        (["run.jsonl", "--plot", "plot.doc"], ".png"),
        (["absent.jsonl"], "Cannot read absent.jsonl"),
        (["old.csv"], "not a stats file"),
    ],
)
def test_the_command_refuses_before_it_writes_anything(arcade, tmp_path, arguments, message):
    shutil.copy(SAMPLE, tmp_path / "run.jsonl")
    (tmp_path / "old.csv").write_text("mine")
    assert message in arcade("stats", *arguments, ok=False).stderr
    files = {path.name: path.read_text() for path in tmp_path.iterdir() if path.is_file()}
    assert files == {"run.jsonl": SAMPLE.read_text(), "old.csv": "mine"}
