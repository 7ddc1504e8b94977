"""The whiteboard: once the pen rests, what it has just drawn is made perfect, if it is a shape."""

from collections.abc import Callable, Sequence

from arcade.game import Host
from arcade.games.shapes import export
from arcade.games.shapes.grouping import along, candidates
from arcade.games.shapes.marks import colour_of
from arcade.games.shapes.morph import NAME_TICKS, Morph
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, fade
from arcade.inference.requests import Model, Priority
from arcade.inference.runtime import Runtime
from arcade.perception.shapes.geometry import to_stroke
from arcade.perception.shapes.perfect import Shape
from arcade.perception.shapes.snap import Snapper
from arcade.perception.strokes import Drawing, Stroke
from arcade.ui import theme
from arcade.ui.pad import Pad
from arcade.ui.saving import save_file, save_png
from arcade.ui.widgets import Button, Toggle, Widget

ACCENT = theme.SKY
PAPER = Rect(24, 64, 912, 400)
REST_TICKS = 27
"""How long the pen stays up before its strokes count as finished."""


class ColourPad(Pad):
    def draw_strokes(self, canvas: Canvas, strokes: Drawing) -> None:
        for stroke in strokes:
            canvas.polyline(stroke, colour_of(stroke), self.pen_width)


def _load(runtime: Runtime) -> Callable[[Sequence[list[Drawing]]], list[list[Shape | None]]]:
    snapper = Snapper(runtime)
    return lambda batch: [snapper(groups) for groups in batch]


def _without(strokes: Drawing, unwanted: Sequence[Stroke]) -> Drawing:
    gone = set(map(id, unwanted))
    return [stroke for stroke in strokes if id(stroke) not in gone]


class Whiteboard:
    def __init__(self, host: Host, pad: Pad) -> None:
        self.morphs: list[Morph] = []
        self._host = host
        self._pad = pad
        self._fresh: Drawing = []  # Drawn, and not yet answered for.
        self._asked: list[Drawing] = []
        self._rest_ticks = 0
        self._stream = host.stream(Model("doodle", _load), 30, Priority.URGENT, 100)
        self._snapping = Toggle(Rect(580, 476, 124, 44), "Snap", True, key="s", accent=ACCENT, size=14)
        as_svg, as_png = Rect(722, 476, 214, 44).grid(2, 1, 6)
        self._saves = [
            Button(as_svg, "Save SVG", self._save_svg, key="ctrl+e", accent=ACCENT, size=14),
            Button(as_png, "Save PNG", self._save_png, key="ctrl+s", accent=ACCENT, size=14),
        ]

    @property
    def settled(self) -> bool:
        return not self._fresh and not any(morph.sliding for morph in self.morphs)

    def open(self) -> list[Widget]:
        self._pad.open("shapes")
        self._fresh = []
        return [*self._pad.tools(Rect(24, 476, 538, 44), ACCENT), self._snapping, *self._saves]

    def update(self) -> None:
        pad = self._pad
        if pad.finished is not None and self._snapping.value:
            self._fresh.append(pad.finished)
        if pad.busy or pad.finished is not None:
            self._rest_ticks, self._asked = 0, []
        self._rest_ticks += 1
        if self._rest_ticks == REST_TICKS:
            self._ask()
        if (result := self._stream.take()) and result.input is self._asked:
            self._snap(result.input, result.value)
        for morph in self.morphs:
            morph.ticks += 1
        self.morphs = [it for it in self.morphs if it.ticks < NAME_TICKS and not _without([it.perfect], pad.strokes)]
        for button in self._saves:
            button.enabled = bool(pad.strokes)

    def draw(self, canvas: Canvas, blend: float) -> None:
        sliding = [morph.perfect for morph in self.morphs if morph.sliding]
        self._pad.draw(
            canvas,
            "Draw a rough shape, in one stroke or several",
            _without(self._pad.strokes, sliding) if sliding else None,
        )
        if not self._pad.drawing:
            names = "line, arrow, circle, ellipse, triangle, square, rectangle, diamond, hexagon or star"
            canvas.text(names, PAPER.at(0.5, 0.58), 15, fade(theme.INK, 0.45), align="centre")
        for morph in self.morphs:
            morph.draw(canvas, blend, PAPER, self._pad.pen_width)

    def _ask(self) -> None:
        self._asked = candidates(self._pad.strokes, self._fresh)
        if self._asked:
            self._stream.submit(self._asked)
        else:
            self._fresh = []

    def _snap(self, groups: Sequence[Drawing], shapes: Sequence[Shape | None]) -> None:
        """Each snap is a step of its own, so that undo brings the rough strokes back."""
        self._fresh = []
        for group, shape in zip(groups, shapes, strict=True):
            if shape and not _without(group, self._pad.strokes):
                perfect = to_stroke(shape.points)
                rough = along(perfect, group)
                self._pad.replace([*_without(self._pad.strokes, rough), perfect])
                self.morphs.append(Morph(rough, perfect, shape.name, self._host.settings.reduced_motion))
                self._host.audio.play("pop")

    def _save_svg(self) -> None:
        save_file(self._host, "shapes", ".svg", export.svg(self._pad.strokes, PAPER, self._pad.pen_width).encode())

    def _save_png(self) -> None:
        save_png(self._host, "shapes", export.picture(self._pad.strokes, PAPER, self._pad.pen_width))
