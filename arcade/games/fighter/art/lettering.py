"""The fighter's inked headlines."""

import math

from arcade.gfx import fonts
from arcade.gfx.canvas import Align, Canvas
from arcade.gfx.geometry import WHITE, Colour, Point, Rect, fade, mix
from arcade.ui import theme


def shout(
    canvas: Canvas,
    text: str,
    at: Point,
    size: float,
    colour: Colour = theme.GOLD,
    *,
    align: Align = "centre",
    zoom: float = 1,
    opacity: float = 1,
) -> None:
    """Outlined, two-tone capitals that read over any stage. Each wording is baked, so keep changing numbers small."""
    ink = max(1.6, size * 0.05)
    box = Rect.around(
        (0, 0), 2 * round((fonts.text_width(text, size, "display") + size * 0.5) / 2), 2 * round(size * 0.65)
    )

    def paint(canvas: Canvas) -> None:
        ring = [(ink * math.cos(i * math.tau / 8), ink * math.sin(i * math.tau / 8)) for i in range(8)]
        for offset in (*ring, (ink, 2.2 * ink)):
            canvas.text(text, offset, size, theme.NIGHT, align="centre", weight="display")
        canvas.text(text, (0, 0), size, colour, align="centre", weight="display")
        with canvas.clipped(box._replace(h=box.h / 2)):
            canvas.text(text, (0, 0), size, mix(colour, WHITE, 0.45), align="centre", weight="display")

    x = at[0] + {"left": 1, "centre": 0, "right": -1}[align] * (box.w / 2 - size / 4)
    place = Rect.around((round(x), round(at[1])), box.w * zoom, box.h * zoom)
    canvas.image(canvas.bake((text, size, colour), box, paint), place, tint=fade(WHITE, opacity))
