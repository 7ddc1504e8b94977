"""The pieces that several screens draw: the live guesses, and a small copy of a drawing."""

from collections.abc import Collection

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, fade, lerp
from arcade.perception.doodles.recognizer import BEST, Guess, Reading
from arcade.perception.strokes import Drawing
from arcade.ui import theme
from arcade.ui.pad_ink import fitted

ACCENT = theme.LIME
_GLIDE = 0.3  # Of the remaining way, a tick.
_CAPTIONS = ((0.75, "I'm sure:"), (0.35, "I think I see…"), (0.0, "Hmm, maybe…"))


def sketch(canvas: Canvas, drawing: Drawing, rect: Rect, colour: Colour = theme.INK, width: float = 2.5) -> None:
    for stroke in fitted(drawing, rect):
        canvas.polyline(stroke, colour, width)


def thumbnail(canvas: Canvas, drawing: Drawing, rect: Rect, hidden: bool) -> None:
    canvas.rect(rect, theme.RAISED if hidden or not drawing else theme.PAPER, 8)
    if hidden or not drawing:
        canvas.text(
            "Hidden" if hidden else "Nothing drawn", rect.centre, 13, theme.MUTED, align="centre", weight="bold"
        )
    else:
        sketch(canvas, drawing, rect.inset(rect.h * 0.1), width=1.2 + rect.h / 110)


class GuessBars:
    """A speech bubble with the best guess, over a bar for each rank. The rows stand still, and their lengths glide."""

    def __init__(self) -> None:
        self._guesses: tuple[Guess, ...] = ()
        self._lengths = [0.0] * BEST

    def update(self, reading: Reading) -> None:
        self._guesses = () if reading.unwanted else reading.guesses
        goals = [guess.score for guess in self._guesses] + [0.0] * BEST
        self._lengths = [lerp(length, goal, _GLIDE) for length, goal in zip(self._lengths, goals, strict=False)]

    def draw(self, canvas: Canvas, rect: Rect, wanted: Collection[str]) -> None:
        bubble = rect._replace(h=76)
        self._draw_bubble(canvas, bubble, wanted)
        rows = Rect(rect.x + 4, bubble.bottom + 10, rect.w - 8, rect.h - bubble.h - 10).grid(1, BEST)
        for row in rows[len(self._guesses) :]:
            theme.bar(canvas, Rect(row.x, row.y + 27, row.w, 8), 0, ACCENT)
        for row, (label, score), length in zip(rows, self._guesses, self._lengths, strict=False):
            colour = ACCENT if label in wanted else theme.VIOLET
            words = colour if label in wanted else theme.TEXT
            canvas.text(label, (row.x, row.y + 14), 16, words, weight="bold", max_width=row.w - 52)
            canvas.text(f"{score:.0%}", (row.right, row.y + 14), 14, theme.MUTED, align="right")
            theme.bar(canvas, Rect(row.x, row.y + 27, row.w, 8), length, colour)

    def _draw_bubble(self, canvas: Canvas, bubble: Rect, wanted: Collection[str]) -> None:
        caption, label = "I'm watching", "…"
        if self._guesses:
            label, score = self._guesses[0]
            caption = next(words for least, words in _CAPTIONS if score >= least)
        plate, ink = (ACCENT, theme.NIGHT) if label in wanted else (theme.RAISED, theme.TEXT)
        x, y = bubble.at(0, 0.5)
        canvas.polygon([(x + 1, y - 10), (x - 11, y), (x + 1, y + 10)], plate)
        canvas.rect(bubble, plate, theme.RADIUS)
        canvas.text(caption, (x + 16, y - 18), 14, fade(ink, 0.7))
        canvas.text(
            label, (x + 16, y + 11), 28 if len(label) < 16 else 20, ink, weight="display", max_width=bubble.w - 28
        )
