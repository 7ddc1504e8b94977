"""The drawing pad that the drawing games share. Its strokes are in canvas units, and are never changed in place."""

import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from pathlib import Path

import numpy as np

from arcade.devices.input import Input, Pointer
from arcade.game import TICKS_PER_S, Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, clamp, fade
from arcade.perception.pictures import Pixels
from arcade.perception.strokes import Drawing, Stroke
from arcade.ui import theme
from arcade.ui.air_pen import AirPen
from arcade.ui.pad_files import PageKeeper, read_dropped
from arcade.ui.pad_ink import erased, fitted, rasterised, resampled, smoothed
from arcade.ui.widgets import Button, Widget

UNDO_STEPS = 200
ERASER_RADIUS = 15
PEN_SPEED = 520  # Of the scripted pen, in canvas units a second.
MAX_STROKES = 2000
LONGEST_STROKE = 3000  # In points. The stroke under way is smoothed and drawn anew in each frame.


def _performance(drawing: Drawing, speed: float) -> Iterator[Pointer]:
    """A pointer for each tick that it takes to draw this."""
    points_a_tick = 4
    for stroke in drawing:
        points = [(x, y) for x, y in resampled(stroke, speed / TICKS_PER_S / points_a_tick).tolist()]
        for start in range(0, len(points), points_a_tick):
            trail = points[start : start + points_a_tick]
            yield Pointer(trail[-1], down=True, pressed=not start, moved=True, trail=trail, stamp=time.perf_counter())
        for tick in range(5):
            yield Pointer(points[-1], released=not tick, stamp=time.perf_counter())


class Pad:
    def __init__(self, host: Host, rect: Rect, name: str | None = None, pen_width: float = 4.5) -> None:
        """`name` is that of the first page, as for `open`."""
        self.rect = rect
        self.pen_width = pen_width
        self.enabled = True  # While False it shows its drawing and takes no input.
        self.erasing = False
        self.strokes: Drawing = []  # The finished ones. Change them through `replace`.
        self.changed = False  # `drawing` differs from what it was after the update before the last.
        self.finished: Stroke | None = None  # The stroke that the pen ended in the last update.
        self.stamp = 0.0  # `time.perf_counter()` of the event behind the latest change.
        self.air = AirPen(host, rect)
        self._host = host
        self._path: list[Point] = []  # Where the pen or the eraser has been since it went down.
        self._live: Drawing = []
        self._before_erasing: Drawing = []
        self._undo: deque[Drawing] = deque(maxlen=UNDO_STEPS)
        self._redo: list[Drawing] = []
        self._revision = 0
        self._dirty = False
        self._script: Iterator[Pointer] | None = None
        self._hover: Point | None = None
        self._buttons: list[Button] = []
        self._keeper = PageKeeper(host, rect)
        self._takes_files = False
        self._dropping: Future[Drawing] | None = None
        self.open(name)

    @property
    def drawing(self) -> Drawing:
        """All that is on the paper, with the stroke under way."""
        return self.strokes + self._live

    @property
    def busy(self) -> bool:
        """The pen or the eraser is down."""
        return bool(self._path)

    @property
    def scripted(self) -> bool:
        return self._script is not None

    def ink(self, width_px: int) -> Pixels:
        """The paper as a new (height, width_px) picture; 255 is ink."""
        return rasterised(self.drawing, self.rect, width_px, self.pen_width)

    def fit(self, drawing: Drawing) -> Drawing:
        """A drawing in any unit, placed to fill the paper less a margin."""
        return fitted(drawing, self.rect.inset(min(self.rect.w, self.rect.h) * 0.11))

    def replace(self, drawing: Drawing) -> None:
        """Put these in place of the finished strokes, as one step that can be undone."""
        self._undo.append(self.strokes)
        self._redo.clear()
        self._show(list(drawing))
        self._keeper.keep(self.strokes)

    def start_from(self, drawing: Drawing) -> None:
        """Fill the paper with a drawing in any unit. Undo brings back what was there."""
        self._interrupt()
        self.replace(self.fit(drawing))

    def clear(self) -> None:
        self._interrupt()
        self.erasing = False
        if self.strokes:
            self.replace([])

    def reset(self) -> None:
        """A blank page with no history, as for a new round."""
        self.clear()
        self._undo.clear()
        self._redo.clear()

    def open(self, name: str | None) -> None:
        """A page with a name is kept as it grows, except in a demo, and a sketch may be dropped on it.

        None is a blank page for one round of a game.
        """
        self._interrupt()
        self._show(self._keeper.open(name))
        self._undo.clear()
        self._redo.clear()
        self.erasing, self._takes_files, self._dropping = False, bool(name), None

    def undo(self) -> None:
        self._step(self._undo, self._redo)

    def redo(self) -> None:
        self._step(self._redo, self._undo)

    def perform(self, drawing: Drawing, speed: float = PEN_SPEED) -> None:
        """Have a scripted pen add these strokes over the next ticks. The player's own pen stops it."""
        self._interrupt()
        self.erasing = False
        self._script = _performance(drawing, speed)

    def tools(self, rect: Rect, accent: Colour = theme.CYAN) -> list[Widget]:
        """Pen, eraser, undo, redo, clear and air drawing for the game's form: a row, or a column if `rect` is tall."""
        actions = [
            ("Pen", "p", lambda: self._choose(erasing=False)),
            ("Eraser", "e", lambda: self._choose(erasing=True)),
            ("Undo", "ctrl+z", self.undo),
            ("Redo", "ctrl+y", self.redo),
            ("Clear", "c", self.clear),
        ]
        count = len(actions) + 1
        *cells, last = rect.grid(count, 1, 6) if rect.w > rect.h else rect.grid(1, count, 6)
        self._buttons = [
            Button(cell, label, action, key=key, accent=accent, size=14)
            for cell, (label, key, action) in zip(cells, actions, strict=True)
        ]
        self._refresh_buttons()
        return [*self._buttons, self.air.button(last, accent)]

    help = (
        ("P, E", "Pen, eraser"),
        ("Ctrl+Z, Ctrl+Y", "Undo, redo"),
        ("C", "Clear the page"),
        ("Drop a file", "Trace a picture of a sketch"),
        *AirPen.help,
    )

    def update(self, input: Input) -> None:
        """Call once a tick, after the form that holds its tools."""
        self.finished = None
        pointer = self.air.update(input.pointer)
        if not self.enabled or (self.scripted and pointer.pressed and self.rect.contains(pointer.position)):
            self._interrupt()
        if self._script:
            acted = next(self._script, None)
            self._script, pointer = self._script if acted else None, acted or Pointer()
        if self.enabled:
            self._follow(pointer)
            if input.chord("ctrl+shift+z"):
                self.redo()
            self._take_dropped(input.dropped)
        self._hover = pointer.position if self.enabled and self.rect.contains(pointer.position) else None
        self._keeper.update()
        self.changed, self._dirty = self._dirty, False
        self._refresh_buttons()

    def draw(self, canvas: Canvas, hint: str = "", strokes: Drawing | None = None) -> None:
        """`hint` shows on a blank page. `strokes` are shown in place of the finished ones, as during an animation."""

        def paper(canvas: Canvas) -> None:
            canvas.clear(theme.NIGHT)
            canvas.rect(self.rect, theme.PAPER, theme.RADIUS)
            self.draw_strokes(canvas, self.strokes if strokes is None else [])

        canvas.cached(self, self.rect, paper, self._revision if strokes is None else None, opaque=True)
        self.draw_strokes(canvas, (strokes or []) + self._live)
        if not self.drawing and hint:
            canvas.text(hint, self.rect.centre, 20, fade(theme.INK, 0.3), align="centre", weight="bold")
        if self._hover and self.erasing:
            canvas.circle(self._hover, ERASER_RADIUS, fade(theme.PINK, 0.2))
            canvas.circle(self._hover, ERASER_RADIUS, theme.PINK, outline=2)
        elif self._hover and self.scripted:
            x, y = self._hover
            canvas.line((x + 9, y - 14), (x + 30, y - 46), theme.GOLD, 12)
            canvas.line((x, y), (x + 6, y - 9), theme.INK, 6)
        self.air.draw(canvas)

    def close(self) -> None:
        """Waits until the drawing is kept."""
        self._interrupt()
        self._keeper.close()

    def draw_strokes(self, canvas: Canvas, strokes: Drawing) -> None:
        for stroke in strokes:
            canvas.polyline(stroke, theme.INK, self.pen_width)

    def _follow(self, pointer: Pointer) -> None:
        places = [*pointer.trail, pointer.position] if pointer.down or pointer.pressed else pointer.trail
        if pointer.pressed:
            self._lift()
            self._before_erasing = self.strokes
        if not (self._path or (pointer.pressed and self.rect.contains(places[0]))):
            return
        if not (self._path or self.erasing) and len(self.strokes) >= MAX_STROKES:
            self._host.toast("The page is full. Erase something, or clear it.")
            return
        paper, count = self.rect.inset(self.pen_width), len(self._path)
        for x, y in places:
            place = clamp(x, paper.x, paper.right), clamp(y, paper.y, paper.bottom)
            if not self._path or abs(place[0] - self._path[-1][0]) + abs(place[1] - self._path[-1][1]) >= 1.5:
                if self.erasing:
                    self._show(erased(self.strokes, self._path[-1] if self._path else place, place, ERASER_RADIUS))
                self._path.append(place)
        if len(self._path) > count:
            self.stamp = pointer.stamp or time.perf_counter()
            if not self.erasing:
                self._live, self._dirty = [smoothed(np.array(self._path, np.float32))], True
        if not pointer.down:
            self._lift()
        elif self._live and len(self._path) >= LONGEST_STROKE:
            tip = self._path[-1]
            self._lift()
            self._path, self._before_erasing = [tip], self.strokes

    def _lift(self) -> None:
        """End the stroke or the rub under way, as one step."""
        if self._live:
            self.finished, dirty, stamp = self._live[0], self._dirty, self.stamp
            self.replace(self.drawing)
            self._dirty, self.stamp = dirty, stamp  # The paper looks the same as before.
        elif self._path and self.strokes is not self._before_erasing:
            rubbed, self.strokes = self.strokes, self._before_erasing
            self.replace(rubbed)
        self._path, self._live = [], []

    def _interrupt(self) -> None:
        self._script = None
        self._lift()

    def _choose(self, erasing: bool) -> None:
        self._interrupt()
        self.erasing = erasing

    def _step(self, source: deque[Drawing] | list[Drawing], target: deque[Drawing] | list[Drawing]) -> None:
        self._interrupt()
        if source:
            target.append(self.strokes)
            self._show(source.pop())
            self._keeper.keep(self.strokes)

    def _show(self, strokes: Drawing) -> None:
        if strokes is not self.strokes and (strokes or self.strokes):
            self.strokes, self._dirty, self.stamp = strokes, True, time.perf_counter()
            self._revision += 1

    def _refresh_buttons(self) -> None:
        usable = (True, True, self._undo, self._redo, self.drawing)
        for index, (button, able) in enumerate(zip(self._buttons, usable, strict=False)):
            button.enabled, button.filled = self.enabled and bool(able), self.enabled and index == self.erasing

    def _take_dropped(self, files: list[Path]) -> None:
        if files and self._takes_files:
            self._dropping = read_dropped(files[-1])
        elif files:
            self._host.toast("This page takes only what you draw on it.")
        if self._dropping and self._dropping.done():
            dropped, self._dropping = self._dropping, None
            with self._host.reporting("Not opened"):
                self.start_from(dropped.result())
