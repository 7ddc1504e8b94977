"""What the game's screens share: one pad, one guesser and the player's own words."""

from collections.abc import Callable, Collection
from pathlib import Path

from arcade.devices.input import Input
from arcade.game import Host
from arcade.games.doodle.guesser import Guesser
from arcade.games.doodle.views import ACCENT, GuessBars
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.perception.doodles import library, own_words
from arcade.ui import theme
from arcade.ui.best_scores import BestScores
from arcade.ui.pad import Pad
from arcade.ui.widgets import Button, Form, Widget

PAPER = Rect(24, 64, 600, 400)
SIDE = Rect(640, 64, 296, 400)
UNDER_PAPER = Rect(PAPER.x, 476, PAPER.w, 44)
UNDER_SIDE = Rect(SIDE.x, 476, SIDE.w, 44)


class Studio:
    def __init__(self, host: Host) -> None:
        self.host = host
        self.pad = Pad(host, PAPER, pen_width=5)
        self.guesser = Guesser(host, self.pad)
        self.bars = GuessBars()
        self.scores = BestScores(host, "doodle")
        self.own: list[own_words.OwnWord] = []
        if not host.options.demo:
            with host.reporting("Your words were not read"):
                self.own = own_words.load()
        self.listen()

    def open(self, page: str | None, model: str | Path = library.SHIPPED) -> None:
        """Put the kept drawing of that name on the paper; for None, a blank page that is not kept."""
        self.pad.open(page)
        self.pad.enabled = True
        self.listen(model)

    def listen(self, model: str | Path = library.SHIPPED) -> None:
        """Guess afresh. Own words are matched by the shipped network's features, so only it has them."""
        self.guesser.start(model, own_words.learnt(self.own) if model == library.SHIPPED else ())
        self.bars = GuessBars()

    def tools(self, back: Callable[[], None]) -> list[Widget]:
        leave = Button(UNDER_PAPER._replace(w=80), "Back", back, accent=ACCENT, size=14)
        return [leave, *self.pad.tools(Rect(PAPER.x + 104, UNDER_PAPER.y, PAPER.w - 104, UNDER_PAPER.h), ACCENT)]

    def update(self, input: Input) -> None:
        self.pad.update(input)
        self.guesser.update()
        self.bars.update(self.guesser.reading)

    def draw(self, canvas: Canvas, hint: str, guesses: Rect, wanted: Collection[str] = ()) -> None:
        """The paper, or a cover over an unwanted drawing; and the guesses."""
        if self.guesser.reading.unwanted:
            theme.panel(canvas, PAPER)
            theme.banner(canvas, "Hidden", PAPER.at(0.5, 0.45), 44, theme.MUTED)
            advice = "That looks like something unwanted. Undo or clear it."
            canvas.text(advice, PAPER.at(0.5, 0.58), 16, theme.MUTED, align="centre")
        else:
            self.pad.draw(canvas, hint)
        self.bars.draw(canvas, guesses, wanted)


class Screen:
    form: Form

    def update(self, input: Input) -> None:
        self.form.update(input)

    def draw(self, canvas: Canvas, blend: float) -> None:
        raise NotImplementedError
