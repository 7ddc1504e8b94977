"""Draws the lens's parts."""

from collections.abc import Sequence

from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, fade
from arcade.perception.lens.objects import Box
from arcade.perception.lens.rules import NOT_SURE
from arcade.perception.lens.sight import Sight
from arcade.perception.lens.sorting import Verdict
from arcade.perception.lens.words import plain
from arcade.ui import theme

ACCENT = theme.CYAN
MAX_BOXES = 24

Tag = tuple[Box, str, Colour]


def placed(box: Box, picture: Rect, mirror: bool) -> Rect:
    left, top, right, bottom = box
    return Rect(*picture.at(1 - right if mirror else left, top), (right - left) * picture.w, (bottom - top) * picture.h)


def draw_viewfinder(canvas: Canvas, square: Rect, colour: Colour) -> None:
    for across in (0, 1):
        for down in (0, 1):
            x, y = square.at(across, down)
            corner = (x + 28 - 56 * across, y), (x, y), (x, y + 28 - 56 * down)
            canvas.polyline(corner, fade(theme.NIGHT, 0.5), 7)
            canvas.polyline(corner, colour, 3.5)


def draw_tags(canvas: Canvas, tags: Sequence[Tag], picture: Rect, mirror: bool) -> None:
    """Best first. A name that would cover a better one is left off its box."""
    plates: list[tuple[Rect, str, Colour]] = []
    for box, text, colour in tags[:MAX_BOXES]:
        rect, width = placed(box, picture, mirror), fonts.text_width(text, 12, "bold") + 12
        canvas.rect(rect, colour, 4, outline=2)
        plate = Rect(max(min(rect.x, picture.right - width), picture.x), max(rect.y - 17, picture.y), width, 18)
        if not any(_touch(plate, other) for other, _, _ in plates):
            plates.append((plate, text, colour))
    for plate, text, colour in plates:
        canvas.rect(plate, colour, 4)
        canvas.text(text, plate.centre, 12, theme.NIGHT, align="centre", weight="bold")


def draw_labels(canvas: Canvas, rect: Rect, sight: Sight | None) -> None:
    if sight is None:
        _headline(canvas, rect, "Show me something", "Hold it up, or drop a photo on the window.", theme.MUTED)
        return
    name = plain(sight.labels[0][0])
    if sight.sure:
        _headline(canvas, rect, name, "The best five of 1,000 names:", ACCENT)
    else:
        _headline(canvas, rect, NOT_SURE, "Only guesses. Try closer, or with more light.", theme.GOLD)
    for row, (label, score) in enumerate(sight.labels):
        y, best = rect.y + 94 + row * 38, row == 0 and sight.sure
        colour = theme.TEXT if best else theme.MUTED
        canvas.text(plain(label), (rect.x, y), 15, colour, weight="bold", max_width=rect.w - 50)
        canvas.text(f"{score:.0%}", (rect.right, y), 14, colour, align="right")
        theme.bar(canvas, Rect(rect.x, y + 12, rect.w, 7), score, ACCENT if best else theme.VIOLET)


def draw_verdict(canvas: Canvas, rect: Rect, verdict: Verdict | None, colour: Colour) -> None:
    if verdict is None:
        _headline(canvas, rect, "Which bin?", "Hold one thing up, or drop a photo on the window.", theme.MUTED)
    elif verdict.taught:
        _headline(canvas, rect, verdict.taught.bin, "As you taught me.", colour)
    elif verdict.bin is None:
        _headline(canvas, rect, "Nothing to sort", "Hold one thing up so that it fills the frame.", theme.MUTED)
    elif verdict.bin == NOT_SURE:
        _headline(canvas, rect, NOT_SURE, "Fill the frame with one thing, on a plain background.", theme.GOLD)
    else:
        _headline(canvas, rect, verdict.bin, verdict.tip, colour)


def draw_rules_fault(canvas: Canvas, rect: Rect, fault: str) -> None:
    _headline(
        canvas, rect, "Mend your rules", "There are no bins until the file is saved without this fault:", theme.GOLD
    )
    canvas.paragraph(fault, Rect(rect.x, rect.y + 100, rect.w, rect.h - 140), 14, theme.TEXT)


def draw_alt_text(canvas: Canvas, rect: Rect, text: str) -> None:
    """It leaves room on the right for a button."""
    theme.panel(canvas, rect)
    canvas.text("Alt text", (rect.x + 14, rect.y + 13), 11, ACCENT, weight="bold")
    room = Rect(rect.x + 14, rect.y + 20, rect.w - 104, rect.h - 21)
    size = next((size for size in (15, 13.5, 12) if len(fonts.wrap(text, room.w, size)) <= 2), 10.5)
    canvas.paragraph(text, room, size, theme.TEXT)


def _headline(canvas: Canvas, rect: Rect, title: str, note: str, colour: Colour) -> None:
    title = title[:1].upper() + title[1:]
    size = next((size for size in (36, 28) if fonts.text_width(title, size, "display") <= rect.w), 22)
    canvas.text(title, (rect.x, rect.y + 20), size, colour, weight="display", max_width=rect.w)
    canvas.paragraph(note, Rect(rect.x, rect.y + 48, rect.w, 58), 14, theme.MUTED)


def _touch(a: Rect, b: Rect) -> bool:
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom
