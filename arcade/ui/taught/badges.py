"""How a gesture is shown: a coloured disc with an arrow or an initial, and a legend of what each does."""

from collections.abc import Sequence

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point
from arcade.perception.teach.types import Method, is_rest
from arcade.ui import theme
from arcade.ui.taught.steering import Steering

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "down": (0, 1), "up": (0, -1)}


def colour_of(name: str, branches: Sequence[str]) -> Colour:
    if name in branches:
        return theme.ACCENTS[branches.index(name)]
    return theme.MUTED if is_rest(name) else theme.CORAL


def draw_badge(canvas: Canvas, name: str, at: Point, radius: float, colour: Colour) -> None:
    canvas.circle(at, radius, colour)
    if direction := DIRECTIONS.get(name.casefold()):
        dx, dy = direction[0] * radius * 0.42, direction[1] * radius * 0.42
        tip = at[0] + dx * 0.7, at[1] + dy * 0.7
        for side in (1, -1):
            canvas.line(tip, (tip[0] - dx + side * dy, tip[1] - dy + side * dx), theme.NIGHT, radius * 0.32)
    elif is_rest(name):
        canvas.circle(at, radius * 0.3, theme.NIGHT)
    else:
        canvas.text(name[0].upper(), at, radius * 1.4, theme.NIGHT, align="centre", weight="bold")


def legend(steering: Steering, back: str = "back", menu: bool = True) -> list[tuple[str, str]]:
    """Pairs of a gesture and what it does."""
    roles, method = steering.watcher.roles, steering.method
    moves = [(roles.previous, "previous"), (roles.next, "next")] if method is Method.gestures else []
    rows = [*moves, (roles.choose, "choose")] if menu and method is not Method.pointer else []
    rows.append((roles.back, back) if roles.back else (roles.choose, f"hold: {back}"))
    return [(name, effect) for name, effect in rows if name]


def draw_legend_entry(canvas: Canvas, steering: Steering, name: str, effect: str, at: Point) -> float:
    """Returns its width."""
    held = name == steering.held
    draw_badge(canvas, name, (at[0] + 8, at[1]), 7, colour_of(name, steering.watcher.roles.branches))
    if effect.startswith("hold"):
        canvas.arc((at[0] + 8, at[1]), 10, steering.backing, theme.TEXT, 2)
    return 34 + canvas.text(effect, (at[0] + 24, at[1]), 12, theme.TEXT if held else theme.MUTED)
