"""The four body games through a failing webcam and a failing network, with the real camera thread and tracker."""

import time
from functools import partial

import numpy as np
import pytest

from arcade.devices import camera
from arcade.perception import dancer
from arcade.perception.pose.stages import PoseStages

SEEN_SIZE = {
    "fighter": lambda game: (poses := game.seats.bodies.poses) and poses.people and poses.size,
    "poses": lambda game: (poses := game.booth.watch.poses) and poses.people and poses.size,
    "mocap": lambda game: game.session.stance and game.session.poses.size,
    "greenscreen": lambda game: game.shot and game.shot.cutout.box and game.shot.size,
}


class Webcam:
    """OpenCV's capture, showing the dancer at `height`, or unplugged at 0."""

    height = 240

    def isOpened(self):
        return bool(self.height)

    def read(self):
        time.sleep(0.1)
        if not (height := self.height):
            return False, None
        pixels = dancer.picture(0, height)[:, :, ::-1].copy()
        pixels[0, 0] = np.random.default_rng().integers(256, size=3)
        return True, pixels

    def release(self):
        pass


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr("arcade.game.Camera", partial(camera.Camera, open_capture=lambda index: webcam))
    monkeypatch.setattr(camera, "RETRY_S", 0.05)
    monkeypatch.setattr(camera, "GLITCH_S", 0.05)
    return webcam


@pytest.mark.parametrize("name", SEEN_SIZE)
def test_a_game_lets_go_of_the_player_during_a_fault_and_finds_them_after(play, webcam, monkeypatch, home, name):
    driver = play(name, camera=0)
    game = driver.game

    def sees(size):
        driver.until(lambda: (SEEN_SIZE[name](game) or None) == size)
        driver.picture()

    sees((320, 240))
    if name in ("poses", "mocap"):
        driver.act("ok")  # Play, or record a take.
    webcam.height = 0
    sees(None)
    webcam.height = 360
    sees((480, 360))
    webcam.height = 181
    sees((241, 181))
    with monkeypatch.context() as patch:
        patch.setattr(PoseStages, "measure", lambda *_: 1 / 0)
        driver.until(lambda: driver.cabinet.visit.faults)
        sees(None)
    sees((241, 181))

    play()
    for path in filter(lambda path: path.is_file(), home.rglob("*")):  # Stats and the take: text, and no pictures.
        assert path.suffix == ".jsonl"
        assert max(map(len, path.read_text("ascii").splitlines()), default=0) < 20_000


@pytest.mark.parametrize(
    ("name", "words"),
    [("poses", lambda game: game.booth.watch.advice(False)), ("mocap", lambda game: game.status()[1])],
    ids=["poses", "mocap"],
)
def test_a_network_that_cannot_load_is_not_blamed_on_the_player(play, webcam, monkeypatch, name, words):
    monkeypatch.setattr(PoseStages, "__init__", lambda *_: 1 / 0)
    driver = play(name, camera=0)
    driver.until(lambda: driver.cabinet.visit.faults)
    assert words(driver.game) == "The pose network is not working"
