"""Draws a stats summary as a table, for F3 and for the stats screen."""

from typing import Any

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.ui import theme

_HEADINGS = ("device", "Hz", "batch", "queue", "compute", "to screen", "dropped")
_LEADING = 1.6


def height(summary: dict[str, Any], size: float) -> float:
    return (len(summary["streams"]) + (7 if summary["streams"] else 5)) * size * _LEADING


def draw(canvas: Canvas, summary: dict[str, Any], rect: Rect, size: float) -> None:
    frames, step = summary["frames"], size * _LEADING
    held = frames["fps"] >= 0.96 * frames["target_fps"]
    y = rect.y + step * 0.7
    width = canvas.text(
        f"{frames['fps']:.1f} fps", (rect.x, y), size * 2, theme.LIME if held else theme.GOLD, weight="display"
    )
    times = "frame p50 {p50:.1f}, p99 {p99:.1f}, max {max:.0f} ms".format(**frames["frame_ms"])
    canvas.text(f"{times}; {frames['late']} late", (rect.x + width + size, y), size, theme.TEXT)
    y += step * 0.4
    rows: list[tuple[str, ...]] = [("", *_HEADINGS)] if summary["streams"] else []
    for name, stream in summary["streams"].items():
        medians = (f"{stream[key]['p50']:.1f}" for key in ("queue_ms", "compute_ms", "age_ms"))
        dropped = stream["replaced"] + stream["late"] + stream["failed"]
        rows.append(
            (name, stream["device"], f"{stream['hz']:.1f}", f"{stream['batch_mean']:.1f}", *medians, str(dropped))
        )
    for number, (name, *cells) in enumerate(rows):
        y += step
        canvas.text(
            name, (rect.x, y), size, theme.ACCENTS[number % len(theme.ACCENTS)], weight="bold", max_width=size * 5
        )
        for cell, right in zip(cells, (0.24, 0.33, 0.44, 0.56, 0.7, 0.86, 1.0), strict=True):
            canvas.text(cell, (rect.x + rect.w * right, y), size, theme.TEXT if number else theme.MUTED, align="right")
    note = summary["bottleneck"] + (" Times are medians in ms." if rows else "")
    canvas.paragraph(note, Rect(rect.x, y + step * 0.8, rect.w, step * 3.5), size, theme.MUTED)
