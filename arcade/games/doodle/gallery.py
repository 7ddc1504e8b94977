"""After a match: its drawings, what else each looked like, and the score."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade.devices.input import Input
from arcade.games.doodle import keepsakes
from arcade.games.doodle.match import Level, Round
from arcade.games.doodle.studio import Screen, Studio
from arcade.games.doodle.views import ACCENT, thumbnail
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.strokes import ndjson_line
from arcade.ui import theme
from arcade.ui.saving import save_file, save_png
from arcade.ui.widgets import Button, Form

_WALL = Rect(24, 64, 912, 400)
_DEMO_TICKS = 240


class Gallery(Screen):
    def __init__(
        self,
        studio: Studio,
        rounds: Sequence[Round],
        record: bool,
        play: Callable[[Level], None],
        back: Callable[[], None],
    ) -> None:
        self.rounds = rounds
        self._host = studio.host
        self._record = record
        self._again = partial(play, rounds[0].level)
        self._drawn = [it for it in rounds if it.drawing]
        self._ticks = 0
        studio.pad.air.rest()
        again, picture, strokes, leave = Rect(436, 476, 500, 44).grid(4, 1, 8)
        buttons = [
            Button(again, "Play again", self._again, accent=ACCENT, filled=True),
            Button(picture, "Save PNG", self._save_png, key="ctrl+s", accent=ACCENT, enabled=bool(self._drawn)),
            Button(strokes, "Save ndjson", self._save_ndjson, key="ctrl+e", accent=ACCENT, enabled=bool(self._drawn)),
            Button(leave, "Back", back, accent=ACCENT),
        ]
        self.form = Form(buttons, studio.host.audio)

    def update(self, input: Input) -> None:
        super().update(input)
        self._ticks += 1
        if self._host.options.demo and self._ticks == _DEMO_TICKS:
            self._again()

    def draw(self, canvas: Canvas, blend: float) -> None:
        won = sum(it.won for it in self.rounds)
        theme.page(canvas, f"I guessed {won} of {len(self.rounds)}", ACCENT, self.rounds[0].level.name)
        canvas.cached(self, _WALL, self._paint, opaque=True)
        points = f"{sum(it.points for it in self.rounds):,} points"
        width = canvas.text(points, (24, 498), 32, theme.GOLD, weight="display")
        if self._record:
            canvas.text("A new best!", (42 + width, 501), 18, ACCENT, weight="bold")
        self.form.draw(canvas)

    def _paint(self, canvas: Canvas) -> None:
        canvas.clear(theme.NIGHT)
        for card, it in zip(_WALL.grid(3, 2, 12), self.rounds, strict=False):
            theme.panel(canvas, card)
            result = f"{it.elapsed_s:.1f} s" if it.won else "skipped" if it.left_s else "missed"
            colour = ACCENT if it.won else theme.PINK
            canvas.text(it.word, (card.x + 12, card.y + 22), 19, theme.TEXT, weight="display", max_width=card.w - 90)
            canvas.text(result, (card.right - 12, card.y + 22), 15, colour, align="right", weight="bold")
            thumbnail(canvas, it.drawing, Rect(card.x + 12, card.y + 42, 140, 140), it.reading.unwanted)
            x, width = card.x + 164, card.w - 176
            if it.other_guesses:
                canvas.text("Also looked like" if it.won else "It looked like", (x, card.y + 52), 13, theme.MUTED)
            for row, (label, score) in enumerate(it.other_guesses[:3]):
                y = card.y + 82 + row * 38
                canvas.text(label, (x, y), 14, theme.TEXT, weight="bold", max_width=width)
                theme.bar(canvas, Rect(x, y + 12, width, 6), score, theme.VIOLET)

    def _save_png(self) -> None:
        save_png(self._host, "doodles", keepsakes.sheet(self._drawn))

    def _save_ndjson(self) -> None:
        lines = "".join(ndjson_line(it.drawing, it.word, it.won) for it in self._drawn)
        save_file(self._host, "doodles", ".ndjson", lines.encode())
