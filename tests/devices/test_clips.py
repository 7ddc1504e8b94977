import os
import re
import subprocess
import sys

import imageio_ffmpeg
import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from PIL import Image

from arcade.devices.clips import Clip, _is_mirrored, read_clip
from arcade.errors import ArcadeError


def ffmpeg(*args):
    subprocess.run([imageio_ffmpeg.get_ffmpeg_exe(), "-v", "error", *map(str, args)], check=True)


def make_clip(path, *options):
    """Ten 96x64 frames at 10 fps: black, with the top left quarter red."""
    picture = np.zeros((64, 96, 3), np.uint8)
    picture[:32, :48, 0] = 255
    Image.fromarray(picture).save(still := path.with_name("still.png"))
    ffmpeg("-loop", 1, "-framerate", 10, "-i", still, "-frames:v", 10, "-pix_fmt", "yuv420p", *options, f"file:{path}")
    return path


@pytest.mark.parametrize("name", ["plain.mp4", "plain.webm", "plain.avi", "raw.h264", "100%d 影片.MOV"])
def test_frames_are_rgb_and_times_start_at_zero(tmp_path, name):
    times, frames = zip(*read_clip(make_clip(tmp_path / name)), strict=True)
    assert len(times) == 10
    assert times[0] == 0
    assert np.diff(times).min() > 0
    assert frames[0].shape == (64, 96, 3)
    assert frames[0][10, 10] == pytest.approx((255, 0, 0), abs=8)


@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_rotation_metadata_is_applied(tmp_path, degrees):
    plain, turned = make_clip(tmp_path / "plain.mp4"), tmp_path / "turned.mp4"
    ffmpeg("-display_rotation", degrees, "-i", plain, "-c", "copy", turned)
    assert np.array_equal(next(read_clip(turned))[1], np.rot90(next(read_clip(plain))[1], degrees // 90))


@pytest.mark.parametrize(("degrees", "name"), [(0, "a.mov"), (90, "a.mp4"), (180, "a.mp4"), (270, "a.mov")])
def test_a_mirror_flag_is_applied_as_players_do(tmp_path, degrees, name):
    plain, flagged, baked = make_clip(tmp_path / "plain.mp4"), tmp_path / name, tmp_path / "baked.mp4"
    ffmpeg("-display_rotation", degrees, "-display_hflip", "-i", plain, "-c", "copy", flagged)
    ffmpeg("-i", flagged, baked)
    assert np.abs(next(read_clip(flagged))[1].astype(int) - next(read_clip(baked))[1]).mean() < 2


BOXES = st.tuples(
    st.sampled_from([0, 1, 8, 16, 2**32 - 1]),
    st.sampled_from([b"moov", b"trak", b"tkhd", b"mdat"]),
    st.binary(max_size=90),
)


@given(st.lists(BOXES, max_size=6))
@example([(1, b"mdat", b"\xff" * 8)])
def test_any_jumble_of_boxes_is_read_to_its_end(tmp_path_factory, boxes):
    path = tmp_path_factory.getbasetemp() / "jumble.mp4"
    path.write_bytes(b"".join(size.to_bytes(4) + kind + body for size, kind, body in boxes))
    assert not _is_mirrored(path) or b"tkhd" in path.read_bytes()


def test_variable_frame_rates_keep_their_true_times(tmp_path):
    path = make_clip(tmp_path / "uneven.mp4", "-vf", "setpts=N*N", "-fps_mode", "passthrough")
    assert [t for t, _ in read_clip(path)] == pytest.approx([n * n / 10 for n in range(10)])


@pytest.mark.parametrize(
    ("name", "options", "shape"),
    [
        ("odd.webm", ("-vf", "scale=97:63"), (63, 97, 3)),
        ("odd.mkv", ("-vf", "scale=97:63", "-pix_fmt", "yuv444p"), (63, 97, 3)),
        ("ten-bit.mp4", ("-pix_fmt", "yuv420p10le"), (64, 96, 3)),
        ("phone.mov", ("-c:v", "libx265", "-tag:v", "hvc1", "-x265-params", "log-level=none"), (64, 96, 3)),
        ("av1.webm", ("-c:v", "libaom-av1", "-cpu-used", 8), (64, 96, 3)),
        ("4k.mp4", ("-vf", "scale=3840:2160", "-frames:v", 1, "-preset", "ultrafast"), (2160, 3840, 3)),
        ("wide-pixels.mp4", ("-vf", "scale=48:64,setsar=2"), (64, 96, 3)),
    ],
)
def test_sizes_and_codings_give_the_same_picture(tmp_path, name, options, shape):
    _, frame = next(read_clip(make_clip(tmp_path / name, *options)))
    assert frame.shape == shape
    assert frame[10, 10] == pytest.approx((255, 0, 0), abs=30)
    assert frame[-10, -10].max() < 20


def test_grey_video_has_three_equal_channels(tmp_path):
    _, frame = next(read_clip(make_clip(tmp_path / "grey.mkv", "-c:v", "ffv1", "-pix_fmt", "gray")))
    assert frame[10, 10] == pytest.approx((76, 76, 76), abs=8)


def test_a_video_past_the_size_limit_is_refused(tmp_path):
    with pytest.raises(ArcadeError, match="more than 8192 pixels"):
        Clip(make_clip(tmp_path / "wide.mp4", "-vf", "scale=8200:16"))


def test_the_header_is_reported(tmp_path):
    with Clip(make_clip(tmp_path / "plain.mp4")) as clip:
        assert (clip.fps, clip.frame_count) == (10, 10)


@pytest.mark.parametrize(
    ("name", "content"), [("empty.mp4", b""), ("words.mp4", b"words " * 900), ("notes.txt", b"words\n" * 900)]
)
def test_what_is_not_a_video_is_refused_without_decoder_noise(tmp_path, capfd, name, content):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ArcadeError, match=f"{name} is not a video"):
        list(read_clip(tmp_path / name))
    assert capfd.readouterr() == ("", "")


def test_a_missing_file_or_a_folder_is_named(tmp_path):
    for path in (tmp_path / "absent.mp4", tmp_path):
        with pytest.raises(ArcadeError, match=f"Cannot read .*{path.name}"):
            list(read_clip(path))


def test_a_damaged_frame_does_not_end_the_clip(tmp_path):
    data = bytearray((path := make_clip(tmp_path / "scratched.avi", "-c:v", "png", "-pix_fmt", "rgb24")).read_bytes())
    fourth = [found.start() for found in re.finditer(b"\x89PNG", data)][3]
    data[fourth : fourth + 40] = bytes(40)
    path.write_bytes(data)
    assert {round(t * 10) for t, _ in read_clip(path)} >= {0, 1, 2, 5, 6, 7, 8, 9}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems allow no such name")
def test_a_name_in_a_legacy_encoding_is_refused(tmp_path):
    with pytest.raises(ArcadeError, match="not valid UTF-8"):
        Clip(make_clip(tmp_path / "plain.mp4").rename(tmp_path / os.fsdecode(b"caf\xe9.mp4")))
