"""The row of bins. The chosen one lifts its lid, and pressing one teaches it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, clamp, ease, fade, mix
from arcade.perception.lens.rules import NOT_WASTE, Rules
from arcade.ui import theme
from arcade.ui.widgets import Button

_COLOURS = (theme.SKY, theme.LIME, theme.GOLD, theme.PINK, theme.CORAL, theme.VIOLET, theme.CYAN)
_LID_STEP = 1 / 12  # A tick.


@dataclass(eq=False)
class Bin(Button):
    lift: float = 0.0

    def update(self, chosen: bool, at_once: bool) -> None:
        self.lift = float(chosen) if at_once else clamp(self.lift + (_LID_STEP if chosen else -_LID_STEP))

    def draw(self, canvas: Canvas) -> None:
        lift, (x, _), base = ease(self.lift), self.rect.centre, self.rect.bottom - 24
        canvas.rect(self.rect, mix(theme.PANEL, self.accent, 0.16 * lift + 0.08 * self.glow), 10)
        if self.glow:
            canvas.rect(self.rect, fade(self.accent, self.glow), 10, outline=2)
        colour = mix(mix(theme.RAISED, self.accent, 0.35), self.accent, lift)
        if self.label == NOT_WASTE:
            canvas.circle((x, base - 19), 18, colour, outline=4)
        else:
            canvas.polygon([(x - 18, base - 36), (x + 18, base - 36), (x + 14, base), (x - 14, base)], colour)
            with canvas.moved(x - 20, base - 40, angle=-0.5 * lift):
                canvas.line((0, 0), (40, 0), colour, 5)
                canvas.line((15, -4), (25, -4), colour, 3)
        ink = colour if self.label == NOT_WASTE else theme.NIGHT
        canvas.text(self.key or "", (x, base - 19), 16, ink, align="centre", weight="bold")
        words = mix(theme.MUTED, theme.TEXT, lift)
        canvas.text(self.label, (x, base + 12), 13, words, align="centre", weight="bold", max_width=self.rect.w - 4)


def colour_of(rules: Rules, bin: str | None) -> Colour:
    return _COLOURS[rules.bins.index(bin) % len(_COLOURS)] if bin in rules.bins else theme.MUTED


def bin_buttons(rules: Rules, rect: Rect, teach: Callable[[str], None]) -> list[Bin]:
    """Two rows, with keys from 1, and 0 for what is not waste."""
    keys = {**{bin: str(number) for number, bin in enumerate(rules.bins, 1)}, NOT_WASTE: "0"}
    cells = rect.grid((len(keys) + 1) // 2, 2, 4)
    return [
        Bin(cell, bin, partial(teach, bin), key=key, accent=colour_of(rules, bin))
        for cell, (bin, key) in zip(cells, keys.items(), strict=False)
    ]
