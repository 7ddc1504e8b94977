"""Draw anything, with no clock, for the shipped network or for one that the player has trained."""

from collections.abc import Callable
from pathlib import Path

from arcade.devices.input import Input
from arcade.games.doodle.studio import SIDE, UNDER_SIDE, Screen, Studio
from arcade.games.doodle.views import ACCENT
from arcade.gfx.canvas import Canvas
from arcade.perception.doodles import library
from arcade.perception.strokes import ndjson_line
from arcade.ui import theme
from arcade.ui.saving import save_file, save_png
from arcade.ui.widgets import Button, Choice, Form


class FreeDraw(Screen):
    def __init__(self, studio: Studio, back: Callable[[], None], model: str | Path = library.SHIPPED) -> None:
        self._studio = studio
        names: dict[str | Path, str] = {library.SHIPPED: "built in"}
        names |= {path: path.stem for path in (*library.trained(), model) if isinstance(path, Path)}
        self._models = Choice(
            SIDE._replace(h=40), "Network", names, model, studio.listen, key="m", accent=ACCENT, visible=len(names) > 1
        )
        picture, strokes = UNDER_SIDE.grid(2, 1, 8)
        self._saves = [
            Button(picture, "Save PNG", self._save_png, key="ctrl+s", accent=ACCENT),
            Button(strokes, "Save ndjson", self._save_ndjson, key="ctrl+e", accent=ACCENT),
        ]
        self.form = Form([*studio.tools(back), self._models, *self._saves], studio.host.audio, focus_first=False)
        studio.open("doodle", model)

    def update(self, input: Input) -> None:
        guesser = self._studio.guesser
        for button in self._saves:
            button.enabled = bool(guesser.reading.guesses and self._studio.pad.drawing) and not guesser.reading.unwanted
        super().update(input)
        self._studio.update(input)

    def draw(self, canvas: Canvas, blend: float) -> None:
        theme.page(canvas, "Free draw", ACCENT, "No clock and no score. You can also drop in a picture of a sketch.")
        top = 52 if self._models.visible else 0
        self._studio.draw(canvas, "Draw anything", SIDE._replace(y=SIDE.y + top, h=SIDE.h - top))
        self.form.draw(canvas)

    def _save_png(self) -> None:
        pad = self._studio.pad
        save_png(self._studio.host, "doodle", 255 - pad.ink(round(pad.rect.w * 2)))

    def _save_ndjson(self) -> None:
        """Its word is the best guess."""
        studio = self._studio
        line = ndjson_line(studio.pad.drawing, studio.guesser.reading.guesses[0].label, recognized=True)
        save_file(studio.host, "doodle", ".ndjson", line.encode())
