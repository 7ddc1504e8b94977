import json
import os
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.errors import ArcadeError
from arcade.perception.pose.recording import format_poses, is_recording, parse_poses, read_recording, write_recording

SAMPLE = Path(__file__).parents[1] / "fixtures" / "poses.jsonl"
TEXT = SAMPLE.read_text()
JUNK = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner, max_size=2),
)


def test_the_sample_opens_and_is_written_back_unchanged(tmp_path):
    frames = list(read_recording(SAMPLE))
    assert [(poses.size, len(poses.people)) for poses in frames] == [((640, 480), 1)] * 3
    write_recording(tmp_path / "copy.jsonl", frames)
    assert (tmp_path / "copy.jsonl").read_text() == TEXT


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("ending", ["\r\n", "\r", "\n\n"])
def test_it_reads_as_windows_saves_it(tmp_path, encoding, ending):
    (path := tmp_path / "poses.txt").write_bytes(TEXT.replace("\n", ending).encode(encoding))
    assert is_recording(path)
    assert list(map(format_poses, read_recording(path))) == TEXT.splitlines()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TEXT[:-50], "line 3: it is not one whole JSON object"),
        (TEXT + TEXT, 'line 4: "t" goes back'),
        (TEXT.replace("[640,480]", "[640]"), 'line 1: "size"'),
        (TEXT.replace("[640,480]", "[640,1e30]"), 'line 1: "size"'),
        (TEXT.replace('"world":[[', '"world":[[1,2,3],['), 'line 1: "world" must be 33 points'),
        ("\n", "is empty"),
    ],
    ids=["cut", "joined", "size", "huge", "points", "empty"],
)
def test_a_fault_names_its_line(tmp_path, text, message):
    (path := tmp_path / "poses.jsonl").write_text(text)
    with pytest.raises(ArcadeError, match=message):
        list(read_recording(path))


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_a_recording_and_is_not_looked_into(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert is_recording(tmp_path / "pipe")


def test_a_video_and_a_missing_file_are_no_recordings(dancer_clip, tmp_path):
    assert not is_recording(dancer_clip)
    assert not is_recording(tmp_path / "absent")


def test_whole_numbers_may_have_a_point():
    line = TEXT.partition("\n")[0]
    assert format_poses(parse_poses(line.replace('"id":0', '"id":0.0').replace("640,", "640.0,"))) == line


@given(st.sampled_from(["t", "size", "people", "id", "image", "world"]), JUNK)
def test_any_value_in_any_field_is_refused_or_sound(field, value):
    record = json.loads(TEXT.partition("\n")[0])
    (record if field in record else record["people"][0])[field] = value
    try:
        poses = parse_poses(json.dumps(record))
    except ValueError:
        return
    assert np.isfinite([poses.t, *poses.size]).all()
    assert all(np.isfinite(person.world).all() and person.image.shape == (33, 3) for person in poses.people)
