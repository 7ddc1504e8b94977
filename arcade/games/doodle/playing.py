"""A match in play: the word, the clock and the live guesses."""

import math
from collections.abc import Callable, Mapping, Sequence

from arcade.devices.input import Input
from arcade.game import TICK_S
from arcade.games.doodle import keepsakes, words
from arcade.games.doodle.match import ROUND_S, Round
from arcade.games.doodle.studio import PAPER, SIDE, UNDER_SIDE, Screen, Studio
from arcade.games.doodle.views import ACCENT
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, ease, fade
from arcade.perception.strokes import Drawing
from arcade.ui import theme
from arcade.ui.widgets import Button, Form

VERDICT_TICKS = 100
_HURRY_S = 5
_DEMO_READING_TICKS = 45
_DEMO_PEN_SPEED = 430


class Playing(Screen):
    def __init__(
        self,
        studio: Studio,
        rounds: Sequence[Round],
        finish: Callable[[Sequence[Round]], None],
        back: Callable[[], None],
        script: Mapping[str, Drawing],
    ) -> None:
        """The demo's pen draws the words that are in `script`."""
        self.rounds = rounds
        self.index = 0
        self._studio = studio
        self._finish = finish
        self._script = script
        self._skip = Button(UNDER_SIDE, "Skip this word", self._give_up, key="n", accent=ACCENT)
        self.form = Form([*studio.tools(back), self._skip], studio.host.audio, focus_first=False)
        self._begin_round()

    @property
    def round(self) -> Round:
        return self.rounds[self.index]

    def update(self, input: Input) -> None:
        studio, round = self._studio, self.round
        super().update(input)
        studio.update(input)
        self._ticks += 1
        if studio.pad.enabled:
            self._play(round)
        elif self._ticks >= VERDICT_TICKS and round is self.rounds[-1]:
            self._finish(self.rounds)
        elif self._ticks >= VERDICT_TICKS:
            self.index += 1
            self._begin_round()

    def _begin_round(self) -> None:
        self._ticks = 0  # Since the round began, or since it ended.
        self._skip.enabled = True
        self._studio.open(None)

    def _play(self, round: Round) -> None:
        """The clock waits for the first ink, and for the network."""
        host, pad, guesser = self._studio.host, self._studio.pad, self._studio.guesser
        if self._ticks == _DEMO_READING_TICKS and round.word in self._script:
            pad.perform(pad.fit(self._script[round.word]), _DEMO_PEN_SPEED)
        round.see(guesser.drawing, guesser.reading)
        if (round.elapsed_s or pad.drawing) and guesser.ready and not round.over:
            second = math.ceil(round.left_s)
            round.elapsed_s += TICK_S
            if 0 < math.ceil(round.left_s) < second <= _HURRY_S + 1:
                host.audio.play("tick")
        if round.over:
            self._ticks, pad.enabled, self._skip.enabled = 0, False, False
            host.audio.play("win" if round.won else "lose")
            if not host.options.demo:
                with host.reporting("The gallery was not kept"):
                    keepsakes.keep(self.rounds[: self.index + 1])

    def _give_up(self) -> None:
        self.round.skipped = True

    def draw(self, canvas: Canvas, blend: float) -> None:
        round = self.round
        theme.page(canvas, f"Draw: {round.word}", ACCENT)
        self._studio.draw(canvas, "", SIDE._replace(y=SIDE.y + 92, h=SIDE.h - 92), words.accepted(round.word))
        self._draw_status(canvas, round)
        if round.over:
            self._draw_verdict(canvas, round, (self._ticks + blend) / VERDICT_TICKS)
        elif not self._studio.pad.drawing:
            self._draw_prompt(canvas, round)
        self.form.draw(canvas)

    def _draw_prompt(self, canvas: Canvas, round: Round) -> None:
        faint = fade(theme.INK, 0.45)
        canvas.text(f"Word {self.index + 1} of {len(self.rounds)}", PAPER.at(0.5, 0.33), 18, faint, align="centre")
        size = min(56, 560 // max(1, fonts.text_width(round.word, 1, "display")))
        canvas.text(round.word, PAPER.at(0.5, 0.48), size, theme.INK, align="centre", weight="display")
        if not round.elapsed_s:
            canvas.text("Draw it here. The clock starts with your pen.", PAPER.at(0.5, 0.64), 16, faint, align="centre")

    def _draw_status(self, canvas: Canvas, round: Round) -> None:
        clock, colour = (SIDE.x + 40, SIDE.y + 38), theme.PINK if round.left_s <= _HURRY_S else theme.CYAN
        canvas.circle(clock, 37, theme.RAISED, outline=8)
        canvas.arc(clock, 33, round.left_s / ROUND_S, colour, 8)
        canvas.text(str(math.ceil(round.left_s)), clock, 28, theme.TEXT, align="centre", weight="bold")
        points = sum(it.points for it in self.rounds)
        canvas.text("points", (SIDE.right, SIDE.y + 27), 15, theme.MUTED, align="right")
        canvas.text(f"{points:,}", (SIDE.right - 54, SIDE.y + 20), 36, theme.GOLD, align="right", weight="display")
        for cell, it in zip(Rect(SIDE.x + 100, SIDE.y + 56, SIDE.w - 100, 10).grid(6, 1, 6), self.rounds, strict=False):
            waiting = theme.TEXT if it is round else theme.RAISED
            canvas.rect(cell, ACCENT if it.won else theme.PINK if it.over else waiting, 5)

    def _draw_verdict(self, canvas: Canvas, round: Round, share: float) -> None:
        calm = self._studio.host.settings.reduced_motion
        if round.won and not calm:
            _draw_confetti(canvas, share)
        said = f"Got it!  +{round.points}" if round.won else "Skipped" if round.skipped else "Time's up"
        with canvas.moved(*PAPER.at(0.5, 0.88), scale=1 if calm else 0.6 + 0.4 * ease(share * 7)):
            canvas.rect(Rect.around((0, 0), 290, 60), theme.NIGHT, 30)
            theme.banner(canvas, said, (0, 0), 34, ACCENT if round.won else theme.PINK)


def _draw_confetti(canvas: Canvas, share: float) -> None:
    x, y = PAPER.at(0.5, 0.88)
    for piece in range(42):
        heading, force = (piece * 0.618 % 1 - 0.5) * 1.7, 240 + piece * 53 % 190
        reach = force * ease(share * 1.5)
        at = x + reach * math.sin(heading) * 0.85, y - reach * math.cos(heading) + 170 * share**2
        colour = fade(theme.ACCENTS[piece % len(theme.ACCENTS)], min(1, 4 - 4 * share))
        canvas.rect(Rect.around(at, 12, 7), colour, 2, angle=piece + share * (6 + piece % 5))
