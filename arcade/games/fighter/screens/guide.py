"""The framing guide. It gets the players into the picture, and takes their rest position once they hold still."""

import math

from arcade.devices.input import Input
from arcade.games.fighter.art.hud import draw_portrait
from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.controls import framing
from arcade.games.fighter.controls.framing import Advice
from arcade.games.fighter.controls.seats import Control
from arcade.games.fighter.screens.base import Go, Menu, Table, buttons
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WIDTH, Point, Rect
from arcade.perception.pose.types import Joint
from arcade.ui import theme
from arcade.ui.camera_view import draw_camera

HOLD_TICKS = 75
NO_FEET_SLOWNESS = 3  # Time to read the advice and step back, before the game goes ahead without feet.
STILL = 0.06  # Of the picture's height.
OWN_PLACE_TICKS = 60  # For this long after the pause, the tracker gives a player's place to nobody else.
CLAIM = Advice("Raise one hand high to carry on")
PICTURE = Rect(40, 84, 480, 360)


class Guide(Menu):
    def __init__(self, table: Table, on_ready: Go, on_back: Go, lost: bool = False) -> None:
        """When a player was `lost` for long, whoever appears must raise a hand, which no passer-by does."""
        choices = {"Use the keyboard": self._use_keys, "": self._swap_posture, "Leave": on_back}
        super().__init__(table, on_back, buttons(choices, Rect(40, 464, 880, 58), across=True))
        self._on_ready, self._lost = on_ready, lost
        self._unclaimed: set[int] = set()
        self._anchors: dict[int, Point] = {}
        self._advice: dict[int, Advice] = {}
        self.progress = 0.0
        self._advise()

    @property
    def _seated(self) -> bool:
        return any(seat.control is Control.SEATED for seat in self.seats.pair)

    def _set_controls(self, control: Control, sides: list[int]) -> None:
        for side in sides:
            self.seats[side].control = control
        self.seats.watch()
        self._unclaimed.clear()
        self.progress = 0

    def _use_keys(self) -> None:
        missing = [side for side, player in self.bodies.players.items() if not player.person]
        self._set_controls(Control.KEYS, missing or list(self.bodies.players))

    def _swap_posture(self) -> None:
        self._set_controls(Control.BODY if self._seated else Control.SEATED, list(self.bodies.players))

    def update(self, input: Input) -> None:
        self.bodies.take_sides()
        self._advise()
        advice = self._advice.values()
        if self._moved() or not all(each.playable for each in advice):
            self.progress = max(0, self.progress - 3 / HOLD_TICKS)
        else:
            self.progress += 1 / HOLD_TICKS / (NO_FEET_SLOWNESS if framing.NO_FEET in advice and not self._lost else 1)
        if self.progress >= 1 or not advice:
            self.bodies.recentre()
            self.host.audio.play("ok")
            self._on_ready()
        else:
            super().update(input)

    def _advise(self) -> None:
        self.form.widgets[1].label = "Play standing" if self._seated else "Play seated"
        self._advice = {}
        for side, player in self.bodies.players.items():
            if self._lost and not player.person and self.ticks > OWN_PLACE_TICKS:
                self._unclaimed.add(side)
            elif player.hand_overhead:
                self._unclaimed.discard(side)
            advice = framing.advise(self.bodies.poses, side, player.reader.seated)
            self._advice[side] = CLAIM if advice.playable and side in self._unclaimed else advice

    def _moved(self) -> bool:
        poses, moved = self.bodies.poses, False
        for person in poses.people if poses else ():
            assert poses is not None
            at = framing.middle(person, poses.size, Joint.LEFT_SHOULDER)
            x, y = self._anchors.get(person.id, at)
            self._anchors[person.id] = x + (at[0] - x) * 0.05, y + (at[1] - y) * 0.05
            moved |= math.dist(at, (x, y)) > STILL
        return moved

    def draw(self, canvas: Canvas, blend: float) -> None:
        canvas.clear(theme.NIGHT)
        shout(canvas, "PAUSED: I LOST YOU" if self._lost else "GET IN THE PICTURE", (WIDTH / 2, 44), 42)
        if self.bodies.players:
            draw_camera(canvas, self.host, PICTURE, self.bodies.poses)
        column = Rect(548, PICTURE.y, 372, 300)
        if problem := self.bodies.problem:
            problem = "Waiting for the camera" if self.host.camera.problem else problem  # Its picture says why.
            canvas.paragraph(problem, column.moved(0, 100), 24, theme.CORAL, align="centre", weight="bold")
        else:
            cards = column.grid(1, len(self._advice) or 1, 12)
            for card, (side, advice) in zip(cards, self._advice.items(), strict=False):
                self._draw_advice(canvas, card, side, advice)
        theme.bar(canvas, Rect(column.x, 404, column.w, 14), self.progress, theme.LIME)
        canvas.text("Leave room to swing your arms and legs", (column.centre[0], 436), 15, theme.MUTED, align="centre")
        self.draw_form(canvas)

    def _draw_advice(self, canvas: Canvas, card: Rect, side: int, advice: Advice) -> None:
        theme.panel(canvas, card, theme.PLAYERS[side])
        pair = len(self._advice) > 1
        heading = f"{('Left', 'Right')[side]} player" if pair else f"You are {self.seats[side].character.name}"
        canvas.text(heading, (card.centre[0], card.y + 26), 20, theme.PLAYERS[side], align="centre", weight="bold")
        if not pair:
            draw_portrait(canvas, self.seats.costume(side), Rect.around(card.at(0.5, 0.29), 76, 76), 1, theme.LINE)
        colour = theme.LIME if advice is framing.READY else theme.TEXT
        words = Rect(card.x + 14, card.y + (48 if pair else 132), card.w - 28, card.h)
        canvas.paragraph(advice.words, words, 28 if pair else 38, colour, align="centre", weight="bold")
