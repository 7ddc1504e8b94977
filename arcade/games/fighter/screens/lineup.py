"""Choosing the fighters, their controls and the difficulty; and the card that comes before a match."""

from collections.abc import Mapping
from enum import StrEnum
from functools import partial

from arcade.devices.input import Input
from arcade.games.fighter import cast
from arcade.games.fighter.art.anatomy import Mood
from arcade.games.fighter.art.hud import draw_portrait
from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.cast import CAST, RUNGS, Character
from arcade.games.fighter.controls.mimicry import stance_of
from arcade.games.fighter.controls.seats import Control
from arcade.games.fighter.records import Record
from arcade.games.fighter.rules.bots import DIFFICULTIES, Difficulty
from arcade.games.fighter.screens.base import Go, Menu, Screen, Table, buttons
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WIDTH, Rect, ease, fade, rgb
from arcade.ui import theme
from arcade.ui.widgets import Choice

CARD_TICKS = 200
COLUMNS = Rect(30, 404, 290, 116), Rect(640, 404, 290, 116)


class Mode(StrEnum):
    LADDER = "Ladder"
    VERSUS = "Versus"
    DOJO = "Dojo"


class Lineup(Menu):
    def __init__(self, table: Table, mode: Mode, records: Mapping[str, Record], on_start: Go, on_back: Go) -> None:
        start = buttons({"Train" if mode is Mode.DOJO else "Fight!": on_start}, Rect(350, 404, 260, 62))
        super().__init__(table, on_back, [*start, *buttons({"Back": on_back}, Rect(350, 476, 260, 44))])
        self._mode, self._records = mode, records
        host = self.host
        controls = [Control.BODY, Control.SEATED] * (host.options.camera is not None) + [Control.KEYS, Control.PAD]
        controls += [Control.TAUGHT] * bool(self.seats.taught) + [Control.BOT] * (mode is Mode.VERSUS)
        self._characters: list[Choice[Character]] = []
        for side, seat in enumerate(self.seats.pair):
            upper, lower = COLUMNS[side].grid(1, 2, 10)
            names, accent = {who: who.name for who in CAST}, theme.PLAYERS[side]
            self._characters.append(
                Choice(upper, "", names, seat.character, partial(self._cast, side), accent=accent, size=24)
            )
            self.form.widgets.append(self._characters[side])
            if side == 0 or mode is Mode.VERSUS:
                ways = {control: control.value for control in controls}
                self.form.widgets.append(
                    Choice(lower, "", ways, seat.control, partial(self._seat, side), accent=accent, size=21)
                )
        levels = {level: level.name.title() for level in DIFFICULTIES}
        self._level = Choice(
            Rect(350, 342, 260, 52), "", levels, table.difficulty, self._set_difficulty, accent=theme.GOLD, size=21
        )
        self.form.widgets.append(self._level)
        self._refresh(to_furthest=True)

    @property
    def _beaten(self) -> int:
        return self._records[self.table.difficulty.name].rungs

    def _cast(self, side: int, character: Character) -> None:
        self.seats[side].character = character
        self._refresh(to_furthest=side == 0)

    def _seat(self, side: int, control: Control) -> None:
        self.seats[side].control = control
        self._refresh(to_furthest=False)

    def _set_difficulty(self, difficulty: Difficulty) -> None:
        self.table.difficulty = difficulty
        self._refresh(to_furthest=True)

    def _refresh(self, to_furthest: bool) -> None:
        """The ladder offers the opponents who have been beaten, and the next one."""
        self._level.visible = len(self.seats.humans) < 2 and self._mode is not Mode.DOJO
        if self._mode is Mode.LADDER:
            rivals, choice = cast.ladder(self.seats[0].character)[: self._beaten + 1], self._characters[1]
            choice.options = {who: who.name for who in rivals}
            if to_furthest:
                choice.value = self.seats[1].character = rivals[self._beaten % RUNGS]

    def draw(self, canvas: Canvas, blend: float) -> None:
        self.draw_backdrop(canvas, cast.JUNO.stage if self._mode is Mode.DOJO else self.seats[1].character.stage, 0.6)
        shout(canvas, self._mode.upper(), (WIDTH / 2, 48), 48)
        for side, seat in enumerate(self.seats.pair):
            x, facing, who = COLUMNS[side].centre[0], 1 - 2 * side, seat.character
            costume = self.seats.costume(side)
            self.draw_posing(canvas, costume, (x, 388), 1.5, facing, stance_of(self.bodies.players.get(side), facing))
            canvas.text(who.title, (x, 28), 19, rgb(costume.aura), align="centre", weight="bold")
            build = who.style.build if seat.control is Control.BOT else who.build
            for y, label, share in ((54, "Power", build.power - 0.4), (72, "Speed", build.speed - 0.4)):
                canvas.text(label, (x - 90, y), 13, theme.TEXT)
                theme.bar(canvas, Rect(x - 40, y - 4, 130, 8), share, theme.PLAYERS[side])
        if self._mode is Mode.LADDER:
            board = Rect(350, 88, 260, 246)
            version = self.seats[0].character, self.seats[1].character, self._beaten
            canvas.cached("fighter ladder", board, lambda canvas: self._paint_ladder(canvas, board), version)
        else:
            shout(canvas, "VS" if self._mode is Mode.VERSUS else "&", (WIDTH / 2, 215), 110, theme.PINK)
        self.draw_form(canvas)

    def _paint_ladder(self, canvas: Canvas, board: Rect) -> None:
        for rung, (row, who) in enumerate(
            zip(board.grid(1, RUNGS, 4)[::-1], cast.ladder(self.seats[0].character), strict=True)
        ):
            chosen, beaten, locked = who is self.seats[1].character, rung < self._beaten, rung > self._beaten
            theme.panel(canvas, row, theme.PINK if chosen else None)
            with canvas.moved(opacity=0.4 if locked else 1):
                draw_portrait(
                    canvas,
                    who.costume,
                    Rect(row.x + 4, row.y + 3, 40, 40),
                    1,
                    theme.LINE,
                    Mood.HURT if beaten else Mood.CALM,
                )
                canvas.text(who.name, (row.x + 56, row.centre[1]), 20, theme.TEXT, weight="display")
            note, colour = (
                ("Beaten", theme.LIME) if beaten else ("Locked", theme.MUTED) if locked else ("Next", theme.GOLD)
            )
            canvas.text(note, (row.right - 14, row.centre[1]), 14, colour, align="right", weight="bold")


class Card(Screen):
    """Both fighters, and a word on how to beat the bot."""

    def __init__(self, table: Table, heading: str, on_done: Go, on_back: Go) -> None:
        super().__init__(table, on_back)
        self._heading, self._on_done = heading, on_done

    def update(self, input: Input) -> None:
        super().update(input)
        if self.ticks >= CARD_TICKS or input.actions or input.pointer.pressed:
            self._on_done()

    def draw(self, canvas: Canvas, blend: float) -> None:
        rival = self.seats[1].character
        self.draw_backdrop(canvas, rival.stage, 0.6)
        arrived = 1 if self.table.calm else ease((self.ticks + blend) / 24)
        for side, seat in enumerate(self.seats.pair):
            facing = 1 - 2 * side
            x = WIDTH / 2 - facing * (700 - 440 * arrived)
            self.draw_posing(canvas, self.seats.costume(side), (x - facing * 20, 660), 2.9, facing, mood=Mood.FIERCE)
            shout(canvas, seat.character.name.upper(), (x, 418), 66, theme.PLAYERS[side])
        shout(canvas, "VS", (WIDTH / 2, 262), 130, zoom=2 - arrived, opacity=arrived)
        shout(canvas, self._heading.upper(), (WIDTH / 2, 40), 30, theme.TEXT)
        canvas.rect(Rect(-4, 470, WIDTH + 8, 74), fade(theme.NIGHT, 0.92))
        words = rival.tip if self.seats.humans == [0] else "The first to win two rounds takes the match."
        canvas.text(words, (WIDTH / 2, 505), 23, theme.TEXT, align="centre", weight="bold")
