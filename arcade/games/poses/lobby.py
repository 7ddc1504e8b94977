"""The first screen: see yourself, choose how to play, and start."""

from collections.abc import Callable

from arcade.devices.input import Input
from arcade.games.poses.booth import DECKS, Booth, Screen
from arcade.games.poses.play import Play
from arcade.games.poses.stage import SOLO
from arcade.games.poses.studio import Studio
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.ui import theme
from arcade.ui.camera_view import draw_camera
from arcade.ui.hand_pointer import HandPointer
from arcade.ui.widgets import Button, Choice, Form

_MENU = Rect(600, 222, 336, 294)
_CAMERA = Rect(696, 24, 240, 180)
_PLACES = ((270,), (165, 405))  # Of one player, or two.


class Lobby(Screen):
    def __init__(self, booth: Booth, show: Callable[[Screen], None]) -> None:
        super().__init__(booth)
        if not booth.own.poses:
            booth.deck_name = "built-in"
        play, players, stance, deck, studio = _MENU.grid(1, 5, 8)
        stances = {False: "Standing", True: "Seated"}
        decks = DECKS if booth.own.poses else {"built-in": DECKS["built-in"]}
        self._hand = HandPointer()
        self.form = Form(
            [
                Button(play, "Play", lambda: show(Play(booth)), filled=True, accent=theme.GOLD, size=26),
                Choice(players, "Players", {1: "One", 2: "Two"}, booth.players, booth.set_players, size=19),
                Choice(stance, "Body", stances, booth.seated, lambda to: setattr(booth, "seated", to), size=19),
                Choice(deck, "Poses", decks, booth.deck_name, lambda to: setattr(booth, "deck_name", to), size=19),
                Button(studio, "Record your own poses", lambda: show(Studio(booth)), accent=theme.PINK, size=19),
            ],
            self.host.audio,
        )

    def update(self, input: Input) -> None:
        self._hand.steer(self.form, input, self.booth.watch.poses)

    def draw(self, canvas: Canvas, blend: float) -> None:
        booth = self.booth
        SOLO.draw(canvas)
        theme.banner(canvas, "Pose Match", (285, 54), 54)
        best = f"Best {booth.best:,}" if booth.best else "Fit through the hole before the wall arrives"
        canvas.text(best, (285, 102), 19, theme.TEXT, align="centre")
        for id, x in zip(booth.watch.left_to_right(), _PLACES[booth.players - 1], strict=True):
            booth.draw_player(canvas, blend, id, (x, SOLO.floor(0)[1]))
        booth.draw_advice(canvas, (285, 146))
        draw_camera(canvas, self.host, _CAMERA, booth.watch.poses)
        self.form.draw(canvas)
        self._hand.draw(canvas)
