"""What a match and the dojo share: two fighters on a stage, driven by the seats, with a pause."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from arcade.devices.input import Input
from arcade.games.fighter import sounds
from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.art.scene import Scene
from arcade.games.fighter.art.stages import Stage
from arcade.games.fighter.controls.mimicry import stance_of
from arcade.games.fighter.rules.state import Intent, Match
from arcade.games.fighter.rules.tape import Tape
from arcade.games.fighter.screens.base import Go, Menu, Screen, Table, buttons
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import SCREEN, WIDTH, Rect, fade
from arcade.ui import theme

PAUSE_HOLD_TICKS = 75
COUNT_TICKS = 26


@dataclass(frozen=True)
class Breaks:
    """Where play goes when it is interrupted."""

    pause: Go
    lost: Go


class Ring(Screen):
    def __init__(self, table: Table, breaks: Breaks, stage: Stage, match: Match) -> None:
        super().__init__(table, breaks.pause)
        self.stage, self.match, self.tape = stage, match, Tape(match)
        self.costumes = [self.seats.costume(side) for side in (0, 1)]
        self.scene = Scene(stage, self.costumes, match, table.calm)
        self._breaks = breaks
        self._raised_ticks = self._countdown = 0
        self._lowered = False  # The hand that started or resumed play has come down.

    @property
    def interruptible(self) -> bool:
        return True

    def extra_choices(self) -> dict[str, Go]:
        """For the pause menu."""
        return {}

    def resume(self) -> None:
        self._countdown, self._raised_ticks, self._lowered = 3 * COUNT_TICKS, 0, False
        self.host.audio.music(sounds.tune(self.stage.name))

    def update(self, input: Input) -> None:
        super().update(input)
        watching = self.interruptible and not self.host.options.demo
        raised = watching and any(player.hand_overhead for player in self.bodies.players.values())
        self._lowered |= not raised
        self._raised_ticks = self._raised_ticks + 1 if raised and self._lowered else 0
        if watching and not self.bodies.all_present:
            self._breaks.lost()
        elif self._raised_ticks >= PAUSE_HOLD_TICKS or (watching and input.pointer.pressed):
            self._breaks.pause()
        elif self._countdown:
            if self._countdown % COUNT_TICKS == 0:
                self.host.audio.play("tick")
            self._countdown -= 1
        else:
            self.play(input)

    def play(self, input: Input) -> None:
        raise NotImplementedError

    def step(self, intents: Sequence[Intent]) -> None:
        self.tape.step(intents)
        for actor, me in zip(self.scene.actors, self.match.fighters, strict=True):
            actor.stance = stance_of(self.bodies.players.get(me.side), me.facing)
        self.scene.follow(self.match)
        for event in self.match.events:
            sounds.play(self.host.audio, event)

    def draw(self, canvas: Canvas, blend: float) -> None:
        self.draw_play(canvas, 1 if self._countdown else blend)
        if self._countdown:
            shout(canvas, str(1 + (self._countdown - 1) // COUNT_TICKS), (WIDTH / 2, 270), 130)
        elif self._raised_ticks > PAUSE_HOLD_TICKS / 3:
            at = WIDTH / 2, 150
            canvas.circle(at, 38, fade(theme.NIGHT, 0.8))
            canvas.arc(at, 32, self._raised_ticks / PAUSE_HOLD_TICKS, theme.GOLD, 6)
            for dx in (-8, 8):
                canvas.rect(Rect.around((at[0] + dx, at[1]), 9, 28), theme.TEXT, 3)

    def draw_play(self, canvas: Canvas, blend: float) -> None:
        raise NotImplementedError


class Pause(Menu):
    def __init__(self, table: Table, ring: Ring, choices: Mapping[str, Go]) -> None:
        """The first choice resumes."""
        area = Rect.around((WIDTH / 2, 320), 320, 68 * len(choices))
        super().__init__(table, next(iter(choices.values())), buttons(choices, area))
        self._ring = ring

    def draw(self, canvas: Canvas, blend: float) -> None:
        def paint(canvas: Canvas) -> None:
            self._ring.scene.draw(canvas, 1, 1)
            canvas.rect(SCREEN.inset(-4), fade(theme.NIGHT, 0.72))
            shout(canvas, "PAUSED", (WIDTH / 2, 92), 72)

        canvas.cached("fighter backdrop", SCREEN, paint, self, opaque=True)
        self.draw_camera(canvas)
        self.draw_form(canvas)
