"""A run as it is played and drawn, with its result."""

import random

from arcade.devices.input import Input
from arcade.games.poses import sounds
from arcade.games.poses.booth import Booth, Screen
from arcade.games.poses.rules import COUNTDOWN, LIVES, PASS, VERDICT, Phase, Player, Run, approach_ticks
from arcade.games.poses.stage import FARTHEST, WALL, bake_wall, scale_at
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WHITE, WIDTH, Colour, Rect, clamp, ease, fade
from arcade.perception.posture import STANDING
from arcade.ui import theme
from arcade.ui.camera_view import draw_camera
from arcade.ui.hand_pointer import HandPointer
from arcade.ui.widgets import Button, Form

_WALL_COLOURS = theme.VIOLET, theme.SKY, theme.PINK
_RESULTS = Rect(596, 22, 340, 300), Rect.around((WIDTH / 2, 250), 340, 300)  # For one player, or two.
_SETTLE_TICKS = 90  # Before a hand can choose on the result, since it may still be up from the last pose.
_DEMO_RESULT_TICKS = 180


class Play(Screen):
    def __init__(self, booth: Booth) -> None:
        super().__init__(booth)
        self._result = panel = _RESULTS[booth.players - 1]
        again, leave = Rect(panel.x + 20, panel.bottom - 126, panel.w - 40, 106).grid(1, 2, 8)
        self.form = Form(
            [
                Button(again, "Play again", self._start, filled=True, accent=theme.GOLD, size=22),
                Button(leave, "Back", self.host.leave if self.host.options.demo else super().back, size=19),
            ],
            self.host.audio,
        )
        self._start()

    def _start(self) -> None:
        demo = self.host.options.demo
        self.run = Run(self.booth.deck, self.booth.players, seed=0 if demo else random.getrandbits(32))
        if demo:
            self.run.ticks = COUNTDOWN
        self.paused = self.waiting = self._record = False
        self._ids = self.booth.watch.left_to_right()  # By lane.
        self._hand = HandPointer()

    def update(self, input: Input) -> None:
        run, watch = self.run, self.booth.watch
        if self.host.options.demo:
            self._perform()
        if run.phase is Phase.OVER:
            run.tick(())
            self._hand.steer(self.form, input, watch.poses if run.ticks > _SETTLE_TICKS else None)
            return
        if run.phase is Phase.COUNTDOWN:
            self._ids = watch.left_to_right()
        postures = [performer.posture for performer in watch.performers]
        lost = any(player.playing and not posture for player, posture in zip(run.players, postures, strict=True))
        self.waiting = lost and run.phase is not Phase.VERDICT
        self.paused ^= input.chord("p") or input.chord("space")
        self.host.audio.music(None if self.paused or self.waiting else sounds.music)
        if not (self.paused or self.waiting):
            run.tick(postures)
            self._announce()

    def _perform(self) -> None:
        """In a demo, a stand-in plays for anyone whom the camera does not see, and the run starts again by itself."""
        run = self.run
        for id, performer in enumerate(self.booth.watch.performers):
            if performer.unseen_ticks > 20 or not performer.posture or performer.scripted:
                ready = run.phase is not Phase.APPROACH or run.ticks > 50 + 25 * id
                aim = STANDING if run.phase is Phase.OVER else run.pose.posture
                performer.see((performer.posture or STANDING).towards(aim, 0.035 * ready), scripted=True)
        if run.phase is Phase.OVER and run.ticks > _DEMO_RESULT_TICKS:
            self._start()

    def _announce(self) -> None:
        run, audio = self.run, self.host.audio
        if run.phase is Phase.COUNTDOWN and run.ticks % 60 == 1:
            audio.play("tick")
        elif run.phase is Phase.APPROACH and run.ticks_left in (20, 40, 60):
            audio.play("tick", 0.6)
        elif run.phase is Phase.VERDICT and run.ticks == 0:
            for passed in {player.passed for player in run.players if player.playing}:
                audio.play(sounds.through if passed else sounds.crash)
        elif run.phase is Phase.OVER:
            self._finish()

    def _finish(self) -> None:
        self.run.end()
        self.close()
        self.form.focus = self.form.widgets[0]
        self.host.audio.play("win" if self._record or self.booth.players > 1 else "lose")

    def back(self) -> None:
        if self.run.phase is Phase.OVER or not any(player.score for player in self.run.players):
            super().back()
        else:
            self._finish()

    def close(self) -> None:
        self.host.audio.music(None)
        self._record |= self.booth.scores.submit(self.booth.mode, max(player.score for player in self.run.players))

    def draw(self, canvas: Canvas, blend: float) -> None:
        booth, run, stage = self.booth, self.run, self.booth.stage
        ticks = run.ticks + (0 if self.paused or self.waiting else blend)
        stage.draw(canvas)
        draw_camera(canvas, self.host, stage.camera, booth.watch.poses)
        for lane, id in enumerate(self._ids):
            player = run.players[id]
            live = player.playing and run.phase in (Phase.APPROACH, Phase.VERDICT)
            if live:
                self._draw_wall(canvas, lane, player, ticks)
            smiling = player.passed or not live or (player.match is not None and player.match.score >= PASS)
            booth.draw_player(canvas, blend, id, stage.floor(lane), player.match if live else None, smiling)
            self._draw_standing(canvas, stage.lanes[lane], player, theme.PLAYERS[id])
            if live and run.phase is Phase.VERDICT:
                self._draw_verdict(canvas, stage.lanes[lane], player, ticks / VERDICT)
        if run.phase is Phase.OVER:
            self._draw_result(canvas)
        else:
            self._draw_news(canvas)

    def _draw_wall(self, canvas: Canvas, lane: int, player: Player, ticks: float) -> None:
        run, stage, calm = self.run, self.booth.stage, self.host.settings.reduced_motion
        wall = bake_wall(canvas, run.pose.posture, self.booth.seated, _WALL_COLOURS[run.wall % len(_WALL_COLOURS)])
        age = ticks / VERDICT
        if run.phase is Phase.APPROACH:
            scale = scale_at(ticks / approach_ticks(run.wall))
            stage.draw_wall(canvas, wall, lane, scale, fade(WHITE, clamp((scale - FARTHEST) * 80)))
        elif not (player.passed or calm):
            stage.draw_shards(canvas, wall, lane, clamp(age))
        elif age < 0.5:
            tint = fade(theme.LIME if player.passed else theme.CORAL, 1 - 2 * age)
            stage.draw_wall(canvas, wall, lane, 1 if calm else 1 + 0.4 * age, tint)

    def _draw_standing(self, canvas: Canvas, x: float, player: Player, colour: Colour) -> None:
        """The score, the lives, and a meter of the fit with a mark where it is enough."""
        left, right = x + WALL.x + 14, x + WALL.right - 14
        width = canvas.text(f"{player.score:,}", (left, 36), 38, colour, weight="display")
        if player.multiplier > 1:
            canvas.text(
                f"\N{MULTIPLICATION SIGN}{player.multiplier}", (left + width + 10, 38), 24, theme.GOLD, weight="display"
            )
        for life in range(LIVES):
            held = life < player.lives
            place = Rect.around((right - 12 - 32 * (LIVES - 1 - life), 36), 19, 19)
            canvas.rect(place, colour if held else theme.LINE, 4, angle=0.785, outline=0 if held else 2)
        if self.run.phase is Phase.OVER:
            return
        fit = player.fit if self.run.phase is Phase.VERDICT else player.match.score if player.match else 0
        meter = Rect(left, 66, right - left, 14)
        theme.bar(canvas, meter, fit, theme.LIME if fit >= PASS else theme.GOLD)
        canvas.rect(Rect.around(meter.at(PASS, 0.5), 4, 22), theme.TEXT, 2)

    def _draw_verdict(self, canvas: Canvas, x: float, player: Player, age: float) -> None:
        scale = 1 if self.host.settings.reduced_motion else 0.6 + 0.4 * ease(5 * age)
        with canvas.moved(x, 128, scale=scale, opacity=clamp(5 - 5 * age)):
            theme.banner(canvas, player.grade, (0, 0), 52, theme.LIME if player.passed else theme.CORAL)
            if player.passed:
                theme.banner(canvas, f"+{player.gained}", (0, 48), 34, theme.TEXT)

    def _draw_news(self, canvas: Canvas) -> None:
        run, stage = self.run, self.booth.stage
        x, solo = (710, True) if len(stage.lanes) == 1 else (stage.vanishing_x, False)
        if run.phase is not Phase.COUNTDOWN:
            canvas.text(f"Wall {run.wall + 1}", (x, 30), 18, theme.MUTED, align="centre", weight="bold")
            room = Rect(x - 220, 48, 440, 120) if solo else Rect(x - 82, 42, 164, 60)
            canvas.paragraph(run.pose.name, room, 42 if solo else 21, theme.GOLD, align="centre", weight="display")
        if self.paused or self.waiting:
            theme.panel(canvas, Rect.around((WIDTH / 2, 252), 760 if self.waiting else 460, 150))
            theme.banner(canvas, "Paused" if self.paused else "Waiting for you", (WIDTH / 2, 230), 64, theme.TEXT)
        elif run.phase is Phase.COUNTDOWN:
            theme.banner(canvas, str((COUNTDOWN - run.ticks + 59) // 60 or 1), (stage.vanishing_x, 170), 120)
        if self.paused:
            canvas.text("Space carries on. Esc ends the run.", (WIDTH / 2, 292), 22, align="centre", weight="bold")
        elif self.waiting:
            self.booth.draw_advice(canvas, (WIDTH / 2, 292), 24)
        elif (
            run.phase is not Phase.VERDICT and all(each.playing for each in run.players) and not self.host.options.demo
        ):
            self.booth.draw_advice(canvas, (736, 310) if solo else (x, 112), 16)

    def _draw_result(self, canvas: Canvas) -> None:
        players, x = self.run.players, self._result.centre[0]
        top = max(players, key=lambda player: player.score)
        headline, colour = "New best!" if self._record else "Game over", theme.GOLD
        if len(players) > 1:
            drawn, id = players[0].score == players[1].score, int(top is players[1])
            headline, colour = ("A draw", colour) if drawn else (f"{('Blue', 'Pink')[id]} wins!", theme.PLAYERS[id])
        theme.panel(canvas, self._result, colour)
        theme.banner(canvas, headline, (x, self._result.y + 44), 42, colour)
        canvas.text(f"{top.score:,}", (x, self._result.y + 100), 48, theme.TEXT, align="centre", weight="display")
        detail = f"{top.walls} wall{'s' * (top.walls != 1)} cleared. Best {self.booth.best:,}."
        canvas.text(detail, (x, self._result.y + 146), 18, theme.MUTED, align="centre")
        self.form.draw(canvas)
        self._hand.draw(canvas)
