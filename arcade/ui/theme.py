"""The arcade's look: neon on a night sky, round corners, and Rubik."""

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WIDTH, Colour, Rect, fade, mix, rgb

NIGHT = rgb("#0f0c24")
PANEL = rgb("#1c1840")
RAISED = rgb("#2b2660")
LINE = rgb("#413a85")
TEXT = rgb("#f5f2ff")
MUTED = rgb("#a9a2d8")
PAPER = rgb("#ffffff")
INK = rgb("#1b1733")

PINK = rgb("#ff5c9e")
CYAN = rgb("#3ee0e8")
GOLD = rgb("#ffca4f")
LIME = rgb("#7df29a")
VIOLET = rgb("#a289ff")
CORAL = rgb("#ff7a5c")
SKY = rgb("#62aeff")
ACCENTS = (PINK, CYAN, GOLD, LIME, VIOLET, CORAL, SKY)
PLAYERS = (CYAN, PINK)

RADIUS = 12
MARGIN = 24
BODY = Rect(MARGIN, 64, WIDTH - 2 * MARGIN, 456)
"""What a page has left under its title."""


def page(canvas: Canvas, title: str, accent: Colour, hint: str = "") -> None:
    """Clear the screen, and write the title at the top left and a hint at the top right."""
    canvas.clear(NIGHT)
    canvas.rect(Rect(MARGIN, 22, 6, 22), accent, 3, angle=0.2)
    width = canvas.text(title, (MARGIN + 16, 33), 26, TEXT, weight="display", max_width=480)
    if hint:
        canvas.text(hint, (WIDTH - MARGIN, 33), 13, MUTED, align="right", max_width=WIDTH - 4 * MARGIN - width)


def panel(canvas: Canvas, rect: Rect, accent: Colour | None = None) -> None:
    canvas.rect(rect, PANEL, RADIUS)
    canvas.rect(rect, accent or fade(LINE, 0.6), RADIUS, outline=2 if accent else 1)


def bar(canvas: Canvas, rect: Rect, share: float, colour: Colour) -> None:
    """A meter that is filled from the left."""
    canvas.rect(rect, RAISED, rect.h / 2)
    if share > 0:
        filled = rect._replace(w=max(rect.h, rect.w * min(share, 1)))
        canvas.rect(filled, mix(colour, TEXT, 0.25), rect.h / 2, to=colour)


def banner(canvas: Canvas, text: str, at: tuple[float, float], size: float = 56, colour: Colour = GOLD) -> None:
    """A centred headline with a drop shadow, legible over anything and from across the room."""
    canvas.text(
        text, (at[0] + size * 0.05, at[1] + size * 0.06), size, fade(NIGHT, colour[3]), align="centre", weight="display"
    )
    canvas.text(text, at, size, colour, align="centre", weight="display")
