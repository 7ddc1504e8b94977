import numpy as np

from arcade.devices.input import Action, Input
from arcade.games.poses.library import BUILT_IN
from arcade.games.poses.lobby import Lobby
from arcade.games.poses.rules import Phase
from arcade.games.poses.studio import COUNTDOWN_TICKS, HOLD_TICKS
from arcade.perception.posture import STANDING, Posture, match
from arcade.ui import theme

POSES = dict(BUILT_IN)
ODD = Posture.from_degrees([0, 20, 200, 120, 40, 4, 2, 4, 2])


def hold(driver, ticks, *postures):
    for _ in range(ticks):
        for performer, posture in zip(driver.game.booth.watch.performers, postures, strict=True):
            performer.see(posture)
        driver.tick()


def click(driver, label, across=0.5):
    driver.click(next(w for w in driver.game.screen.form.widgets if w.label == label).rect.at(across, 0.5))


def pixels(driver, colour):
    return int((np.abs(driver.picture() - np.multiply(colour[:3], 255)).max(axis=-1) < 6).sum())


def test_a_run_is_scored_and_its_best_kept(play):
    driver = play("poses")
    driver.act("ok")
    run = driver.game.screen.run
    while run.phase is not Phase.OVER:
        hold(driver, 1, run.pose.posture if run.wall < 2 else STANDING)
    assert (run.players[0].score, run.wall) == (200, 4)
    driver.act("ok")
    assert driver.game.screen.run.phase is Phase.COUNTDOWN
    driver = play("poses")
    assert driver.game.booth.best == 200
    click(driver, "Body", 0.95)
    assert (driver.game.booth.seated, driver.game.booth.best) == (True, 0)


def test_limbs_show_their_fit(play):
    driver = play("poses")
    driver.act("ok")
    run = driver.game.screen.run
    hold(driver, 200, STANDING)
    assert pixels(driver, theme.CORAL) > 1000
    hold(driver, 20, run.pose.posture)
    assert pixels(driver, theme.CORAL) < 20
    assert pixels(driver, theme.LIME) > 8000


def test_the_wall_waits_for_a_lost_or_paused_player(play):
    driver = play("poses")
    driver.act("ok")
    run = driver.game.screen.run
    hold(driver, 200, STANDING)
    driver.tick(times=600)
    assert (run.wall, run.players[0].lives, driver.game.screen.waiting) == (0, 3, True)
    assert "needs a camera" in driver.game.booth.watch.advice(seated=False)
    ticks = run.ticks
    driver.press("space")
    hold(driver, 10, STANDING)
    assert run.ticks == ticks
    driver.press("space")
    assert run.ticks == ticks + 1
    driver.act("back")
    driver.tick()
    assert isinstance(driver.game.screen, Lobby)


def test_two_players_have_a_lane_and_a_score_each(play):
    driver = play("poses")
    click(driver, "Players", 0.95)
    driver.game.booth.watch.performers[1].x = 0.2
    click(driver, "Play")
    run = driver.game.screen.run
    while run.wall < 1:
        hold(driver, 1, STANDING, run.pose.posture)
    assert [(player.score, player.lives) for player in run.players] == [(0, 2), (100, 3)]
    left = np.abs(driver.picture()[150:, :480] - np.multiply(theme.PLAYERS[1][:3], 255)).max(axis=-1) < 6
    assert left.sum() > 2000


def test_recording_naming_playing_and_deleting_a_pose(play, monkeypatch):
    driver = play("poses")
    monkeypatch.setattr(type(driver.game.host.camera), "problem", None)
    click(driver, "Record your own poses")
    studio, own = driver.game.screen, driver.game.booth.own
    hold(driver, 20, POSES["Disco Comet"])
    assert studio.striking == "Disco Comet"
    hold(driver, 20, ODD)
    assert studio.striking == ""
    driver.press("r")
    hold(driver, COUNTDOWN_TICKS + HOLD_TICKS, ODD)
    assert [pose.name for pose in own.poses.values()] == ["My pose 1"]
    driver.tick(Input(text="Zigzag", actions=[Action.OK]))
    hold(driver, 20, ODD.mirrored())
    assert studio.striking == "Zigzag"
    click(driver, "Type its name")
    driver.tick(Input(text="!"))  # Never confirmed.

    driver = play("poses")
    click(driver, "Poses", 0.95)
    click(driver, "Poses", 0.95)
    click(driver, "Play")
    name, posture = driver.game.screen.run.pose
    assert name == "Zigzag!"
    assert max(match(way, posture).score for way in (ODD, ODD.mirrored())) > 0.99
    driver.act("back")
    driver.tick()
    for label, left in (("Record your own poses", 1), ("Zigzag!", 1), ("Delete", 1), ("Really?", 0)):
        click(driver, label)
        driver.picture()
        assert len(driver.game.booth.own.poses) == left
    driver.act("back")
    driver.act("ok")
    assert driver.game.screen.run.pose.name in POSES


def test_a_demo_plays_itself_and_stores_nothing(play, home):
    driver = play("poses", demo=True, players=2)
    driver.tick(times=800)
    assert [player.walls for player in driver.game.screen.run.players] == [2, 2]
    driver.game.screen.run.end()
    click(driver, "Back")
    assert type(driver.game).__name__ == "Menu"  # And not the lobby, from which poses are recorded.
    assert not (home / "scores").exists()


def test_a_real_wave_reaches_the_figure(play, shared):
    driver = play("poses", camera=shared / "data/people/clips/kth_handwaving_person07_d1.mp4")
    [performer] = driver.game.booth.watch.performers
    for arms in ([0, 90, 90, 90, 90], [0, 150, 200, 150, 200]):
        target = Posture.from_degrees([*arms, 0, 0, 0, 0]).seated()
        driver.until(lambda target=target: performer.posture and match(performer.posture, target).score > 0.6)
    driver.until(lambda: driver.game.booth.watch.advice(seated=False) == "")
