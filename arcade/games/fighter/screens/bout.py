"""A match, from the first bell to the replay of its knockout."""

from collections.abc import Callable

from arcade.devices.input import Input
from arcade.games.fighter import sounds
from arcade.games.fighter.art.hud import Hud
from arcade.games.fighter.controls import wording
from arcade.games.fighter.controls.seats import Control, either
from arcade.games.fighter.rules.bots import Bot
from arcade.games.fighter.rules.sparring import Showman
from arcade.games.fighter.rules.state import Happening, Intent, Match, Phase, line_up
from arcade.games.fighter.rules.tally import Tally
from arcade.games.fighter.rules.tick import IDLE, READY_TICKS
from arcade.games.fighter.screens.base import Table
from arcade.games.fighter.screens.replay import AFTER_TICKS, Replay
from arcade.games.fighter.screens.ring import Breaks, Ring
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WIDTH, Rect, clamp, fade
from arcade.ui import theme

SLOW_SPEED = 0.4
SLOW_TICKS = 18  # Of the fall after a knockout.
REMINDER_TICKS = 420
RECENTRE_AT = READY_TICKS - 30


class Bout(Ring):
    def __init__(self, table: Table, breaks: Breaks, seed: int, on_end: Callable[["Bout"], object]) -> None:
        seats = table.seats.pair
        self._bots = {
            side: Bot(side, seat.character.style, table.difficulty, seed + side)
            for side, seat in enumerate(seats)
            if seat.control is Control.BOT
        }
        builds = [self._bots[side].build if side in self._bots else seats[side].character.build for side in (0, 1)]
        super().__init__(table, breaks, seats[1].character.stage, Match(line_up(*builds)))
        self.tallies = Tally(0), Tally(1)
        self.replay: Replay | None = None
        self._scripts = {side: Showman(side, seed) for side in self.seats.humans if self.host.options.demo}
        self._hud = Hud([seat.character.name for seat in seats], self.costumes, self.match, table.calm)
        self._on_end = on_end
        self._knockout_tick: int | None = None  # Of the last round, until it has been replayed.
        self._due = 0.0  # Ticks of the match that slow motion has earned.
        self.host.audio.music(sounds.tune(self.stage.name))

    @property
    def interruptible(self) -> bool:
        return self.match.phase in (Phase.READY, Phase.FIGHT)

    @property
    def _speed(self) -> float:
        match = self.match
        falling = match.phase is Phase.ROUND_OVER and match.clock_ticks and 0 < match.phase_age < SLOW_TICKS
        return SLOW_SPEED if falling else 1

    def play(self, input: Input) -> None:
        if self.replay:
            self.replay.update()
            if self.replay.finished or input.chord("return") or input.pointer.pressed:
                self.replay = None
            return
        self._due = self._due + self._speed if self._speed < 1 else 1
        if self._due >= 1:
            self._due -= 1
            self._advance(input)

    def _advance(self, input: Input) -> None:
        match = self.match
        self.step([self._intent(side, input) for side in (0, 1)])
        self._hud.follow(match)
        for tally in self.tallies:
            tally.count(match)
        if match.phase is Phase.READY and match.phase_age == RECENTRE_AT:
            self.bodies.recentre()
        if match.winner is not None and any(event.what is Happening.KNOCKOUT for event in match.events):
            self._knockout_tick = match.tick
            self.host.audio.music(None)
        if self._knockout_tick and match.tick > self._knockout_tick + AFTER_TICKS + 32:
            self.replay, self._knockout_tick = Replay(self, self._knockout_tick), None
        if match.phase is Phase.MATCH_OVER:
            self._on_end(self)

    def _intent(self, side: int, input: Input) -> Intent:
        if side in self._bots:
            return self._bots[side](self.match)
        scripted = self._scripts[side](self.match) if self._scripts else IDLE
        return either(self.seats.intent(side, input, self.match, close_in=not self._scripts), scripted)

    def draw_play(self, canvas: Canvas, blend: float) -> None:
        if self.replay:
            self.replay.draw(canvas, blend)
            return
        blend = min(self._due + blend * self._speed, 1)
        self.scene.draw(canvas, blend, self.host.scheduler.render_scale)
        self._hud.draw(canvas)
        self._hud.announce(canvas, blend)
        if self.match.tick < REMINDER_TICKS and not self._scripts:
            self._remind(canvas)
        self.draw_camera(canvas)

    def _remind(self, canvas: Canvas) -> None:
        """Each player's main moves, above the strip that a taught profile has at the bottom."""
        with canvas.moved(opacity=clamp((REMINDER_TICKS - self.match.tick) / 30)):
            for row, side in enumerate(reversed(self.seats.humans), bool(self.seats.taught)):
                words, at = wording.reminder(self.seats, side, self.host.settings), (WIDTH / 2, 525 - 24 * row)
                canvas.rect(Rect.around(at, fonts.text_width(words, 15, "bold") + 24, 22), fade(theme.NIGHT, 0.85), 11)
                canvas.text(words, at, 15, theme.PLAYERS[side], align="centre", weight="bold")
