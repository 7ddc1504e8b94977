import json
import subprocess
import threading
import zipfile
from dataclasses import replace

import cv2
import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image

from arcade.devices.clips import Clip, read_clip
from arcade.devices.input import Input
from arcade.errors import ArcadeError
from arcade.games.greenscreen import backdrops, files
from arcade.games.greenscreen.compose import Shot
from arcade.games.greenscreen.swatches import BLANK
from arcade.inference.runtime import Runtime
from arcade.perception import dancer
from arcade.perception.cutout import Cutter, steadied
from arcade.perception.pictures import read_picture
from arcade.perception.pose.tracker import make_tracker

SHIRT, CORNER = (100, 160), (8, 8)  # Of the dancer at 320x240.
PINK, GREEN = (232, 72, 128), (0, 177, 64)


@pytest.fixture
def canvas(play):
    return play().cabinet.window.canvas


def iou(a, b):
    return (a & b).sum() / (a | b).sum()


def alpha(cutout, canvas):
    return np.asarray(Shot(cutout, backdrops.CLEAR, 0).photo(canvas))[:, :, 3] > 127


def test_the_cut_matches_mediapipes_and_is_as_close_to_cocos(shared, canvas):
    pytest.importorskip("mediapipe")
    ours, theirs = Cutter(Runtime(), stills=True), make_tracker(Runtime(), "mediapipe", mask=True, stills=True)
    scores = []
    with zipfile.ZipFile(shared / "data/objects/coco.zip") as archive:
        labels = json.loads(archive.read("instances.json"))
        people = [box["image_id"] for box in labels["annotations"] if box["category_id"] == 1]
        for name in [image["file_name"] for image in labels["images"] if people.count(image["id"]) == 1]:
            frame = 0, read_picture(archive.open(f"images/{name}"))
            for person in theirs([frame])[0].people:
                truth = read_picture(archive.open(f"person_masks/{name[:-4]}.png"))[:, :, 0] > 127
                cut, reference = alpha(ours([frame])[0], canvas), person.mask > 127
                scores.append((iou(cut, reference), iou(cut, truth), iou(reference, truth)))
    with_reference, with_truth, reference_with_truth = np.mean(scores, axis=0)
    assert len(scores) > 15
    assert with_reference >= 0.9
    assert with_truth >= reference_with_truth


def test_the_shader_moves_the_edge_to_the_true_one(canvas):
    picture = dancer.picture(0.5)
    [cutout] = Cutter(Runtime())([(0, picture)])
    truth = np.abs(picture.astype(int) - dancer.picture(0, people=0)).max(axis=2) > 30
    assert iou(alpha(cutout, canvas), truth) > iou(cv2.resize(cutout.matte, (640, 480)) > 127, truth) + 0.01


def test_a_flicker_is_damped_where_the_picture_is_still_and_not_where_it_moves():
    change = np.zeros((20, 40, 3), np.uint8)
    change[:, 20:] = 60
    mask = steadied(np.full((20, 40), 255, np.uint8), np.zeros((20, 40), np.uint8), change, 1 / 30)
    assert mask[10, 5] < 64
    assert mask[10, 35] == 255


@pytest.mark.parametrize("name", ["sunset", "orbit", "reef"])
def test_stages_move_and_leave_the_person_alone(canvas, name):
    [cutout] = Cutter(Runtime())([(0, dancer.picture(0, 240))])
    early, late = (Shot(cutout, backdrops.BUILT_IN[name], t).pixels(canvas) for t in (0, 1))
    assert (early != late).any(axis=2).mean() > 0.02
    assert tuple(early[SHIRT]) == tuple(late[SHIRT]) == PINK


def test_backdrops_are_found_by_name_colour_or_file(dancer_clip):
    assert backdrops.named("#ff0000", 100).colour == backdrops.named("Red", 100).colour == (1, 0, 0, 1)
    frames, video = [pixels for _, pixels in read_clip(dancer_clip)], backdrops.named(str(dancer_clip), 100)
    assert all(np.array_equal(video.picture_at(n / 30), frames[n % 12]) for n in (0, 5, 11, 12, 27))
    for name, message in (("moon", "no backdrop 'moon'"), ("absent.png", "Cannot read absent.png")):
        with pytest.raises(ArcadeError, match=message):
            backdrops.named(name, 100)


def test_the_game_saves_only_when_asked(play, dancer_clip, home, tmp_path):
    driver = play("greenscreen", camera=dancer_clip)
    game = driver.game
    driver.until(lambda: game.shot and game.shot.cutout.box)
    driver.press("5")
    assert tuple(driver.picture()[80, 40]) == GREEN
    assert not [*home.rglob("*.png"), *home.rglob("*.mp4")]

    driver.press("8")
    driver.press("space")
    [photo] = (np.asarray(Image.open(path)) for path in home.rglob("*.png"))
    assert (photo.shape, photo[SHIRT][3], tuple(photo[CORNER])) == ((240, 320, 4), 255, (0, 0, 0, 0))

    Image.new("RGB", (50, 90), (250, 200, 0)).save(tmp_path / "wall.png")
    driver.tick(Input(dropped=[tmp_path / "wall.png"]))
    driver.press("r")
    times = set()
    driver.until(lambda: times.add(game.shot.cutout.t) or len(times) > 6)
    driver.act("back")
    [frames] = (list(read_clip(path)) for path in home.rglob("*.mp4"))
    assert driver.game is game
    assert len(frames) > 2
    assert frames[-1][1][CORNER] == pytest.approx((250, 200, 0), abs=8)


def test_a_video_that_cannot_be_written_stops_at_once_and_says_so(play, dancer_clip):
    driver = play("greenscreen", camera=dancer_clip)
    driver.until(lambda: driver.game.shot)
    driver.picture()
    driver.press("r")
    driver.game.video._ffmpeg.kill()
    driver.until(lambda: not driver.game.video)
    assert driver.cabinet.overlay.message.startswith("Recording stopped: Could not write")


def test_the_timer_counts_three_seconds_and_can_be_called_off(play, dancer_clip, home):
    driver = play("greenscreen", camera=dancer_clip)
    driver.until(lambda: driver.game.shot)
    driver.picture()
    for key in ("t", "space"):
        driver.press(key)
    driver.act("back")
    driver.tick(times=30)
    driver.press("space")
    driver.tick(times=175)
    assert not list(home.rglob("*.png"))
    driver.tick(times=10)
    assert len(list(home.rglob("*.png"))) == 1


def test_the_command_keeps_a_clips_frames_and_sound(arcade, dancer_clip, tmp_path):
    ffmpeg = imageio_ffmpeg.get_ffmpeg_exe()
    subprocess.run(
        [ffmpeg, "-v", "error", "-i", dancer_clip, "-f", "lavfi", "-i", "sine=d=0.4", tmp_path / "in.mkv"], check=True
    )
    said = json.loads(arcade("greenscreen", "in.mkv", "--out", "out.mp4", "--json", "--device", "cpu").stdout)
    frames = [pixels for _, pixels in read_clip(tmp_path / "out.mp4")]
    assert said["frames"] == said["with_people"] == len(frames) == 12
    assert frames[-1][CORNER] == pytest.approx(GREEN, abs=8)
    assert frames[-1][SHIRT] == pytest.approx(PINK, abs=12)
    assert (
        b"Audio: aac" in subprocess.run([ffmpeg, "-i", tmp_path / "out.mp4"], capture_output=True, check=False).stderr
    )
    assert not list(tmp_path.glob(".partial*"))


def test_the_command_cuts_out_a_photo_and_refuses_what_it_cannot_do(arcade, dancer_clip, tmp_path):
    Image.fromarray(dancer.picture(0, 240)).save(tmp_path / "me.png")
    Image.fromarray(dancer.picture(0, 240, people=0)).save(tmp_path / "room.png")
    arcade("greenscreen", "me.png", "--out", "cut.png", "--behind", "none")
    cut = np.asarray(Image.open(tmp_path / "cut.png"))
    assert (tuple(cut[SHIRT]), cut[CORNER][3]) == ((*PINK, 255), 0)
    assert "--force" in arcade("greenscreen", "me.png", "--out", "cut.png", ok=False).stderr
    assert "No one" in arcade("greenscreen", "room.png", "--out", "x.png", ok=False).stderr
    assert "matte" in arcade("greenscreen", dancer_clip, "--out", "x.mp4", "--behind", "none", ok=False).stderr
    assert not list(tmp_path.glob("x.*"))


@pytest.mark.parametrize("claimed_fps", [15, 30, 1000])
def test_a_clip_whose_header_has_the_wrong_rate_keeps_each_frame_once(canvas, dancer_clip, tmp_path, claimed_fps):
    with Clip(dancer_clip) as clip:
        clip.fps = claimed_fps
        cutouts = [replace(BLANK, t=t, picture=pixels, box=(0, 0, 1, 1)) for t, pixels in clip]
        files.convert_clip(canvas, cutouts, clip, backdrops.BUILT_IN["green"], tmp_path / "out.mp4")
    assert [t for t, _ in read_clip(tmp_path / "out.mp4")] == pytest.approx([n / 30 for n in range(12)])


def test_a_video_backdrop_plays_only_while_it_is_chosen(play, dancer_clip):
    def decoding():
        return any(thread.name == "camera" for thread in threading.enumerate())

    driver = play("greenscreen")
    driver.tick(Input(dropped=[dancer_clip]))
    for key in "595":
        driver.press(key)
        driver.until(lambda key=key: decoding() == (key == "9"))
