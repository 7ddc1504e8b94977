"""The wall as one picture, of which only the parts that have changed are painted again.

On software GL a frame can then afford four networks: it costs one full-screen pass, and no rarer change makes it late.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import SCREEN, Colour, Rect

Paint = Callable[[Canvas], object]


class Patch(NamedTuple):
    rect: Rect
    ground: Colour
    version: object  # It is painted again when this changes.
    paint: Paint


def draw(canvas: Canvas, fixed: Paint, patches: Iterable[Patch]) -> None:
    layer = canvas.layer(__name__, SCREEN)
    painted: dict[Rect, object] = layer.version if isinstance(layer.version, dict) else {}
    if stale := [patch for patch in patches if patch.rect not in painted or painted[patch.rect] != patch.version]:
        with canvas.onto(layer.target):
            if not painted:
                fixed(canvas)
            for patch in stale:
                with canvas.clipped(patch.rect):
                    canvas.rect(patch.rect.inset(-2), patch.ground)
                    patch.paint(canvas)
        layer.version = painted | {patch.rect: patch.version for patch in stale}
    canvas.image(layer, SCREEN, opaque=True)
