"""Buttons and their kin. A `Form` works them by pointer, by hotkey and by abstract actions alike."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Generic, TypeVar

from arcade.devices.audio import Audio
from arcade.devices.input import Action, Input
from arcade.gfx import fonts
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, clamp, fade, mix
from arcade.ui import theme

Value = TypeVar("Value")

_STEPS = {Action.LEFT: (-1, 0), Action.RIGHT: (1, 0), Action.UP: (0, -1), Action.DOWN: (0, 1)}
_GLOW_STEP = 1 / 7  # A tick.


@dataclass(eq=False)
class Widget:
    """Subclass it, and override `press` and `draw`, for a swatch, a card or anything else that can be chosen."""

    rect: Rect
    label: str
    _: KW_ONLY
    accent: Colour = theme.CYAN
    size: float = 15  # Of its text.
    key: str | None = None  # A hotkey, as `Input.chord` names it.
    enabled: bool = True
    visible: bool = True
    glow: float = 0.0  # Eases to 1 while it has the focus.

    def press(self, at: Point | None) -> None:
        """It was clicked at that point, or chosen without a pointer."""

    def drag(self, at: Point) -> None:
        """The pointer that pressed it is still down."""

    def nudge(self, step: int) -> bool:
        """Left (-1) or right (1) was pressed on it. True if it used that; otherwise the focus moves."""
        return False

    def draw(self, canvas: Canvas) -> None:
        self.draw_plate(canvas)
        self.draw_label(canvas)

    def draw_plate(self, canvas: Canvas, filled: bool = False) -> None:
        radius = min(theme.RADIUS, self.rect.h / 3)
        colour = self.accent if filled else mix(theme.RAISED, self.accent, 0.16 * self.glow)
        canvas.rect(self.rect, colour if self.enabled else theme.PANEL, radius)
        if self.glow:
            canvas.rect(
                self.rect.inset(-2), fade(theme.TEXT if filled else self.accent, self.glow), radius + 2, outline=2
            )

    def draw_label(self, canvas: Canvas, room: float | None = None) -> None:
        at, colour = (self.rect.x + 14, self.rect.centre[1]), theme.TEXT if self.enabled else theme.LINE
        canvas.text(self.label, at, self.size, colour, weight="bold", max_width=room or self.rect.w - 28)


@dataclass(eq=False)
class Button(Widget):
    on_press: Callable[[], object]
    _: KW_ONLY
    filled: bool = False  # The main button, or the chosen one of a set.

    def press(self, at: Point | None) -> None:
        self.on_press()

    def draw(self, canvas: Canvas) -> None:
        self.draw_plate(canvas, self.filled)
        colour = theme.LINE if not self.enabled else theme.NIGHT if self.filled else theme.TEXT
        room = self.rect.w - 8
        canvas.text(self.label, self.rect.centre, self.size, colour, align="centre", weight="bold", max_width=room)


@dataclass(eq=False)
class Toggle(Widget):
    value: bool
    on_change: Callable[[bool], object] = lambda _: None

    def press(self, at: Point | None) -> None:
        self.value = not self.value
        self.on_change(self.value)

    def draw(self, canvas: Canvas) -> None:
        self.draw_plate(canvas)
        track = Rect(self.rect.right - 50, self.rect.centre[1] - 10, 38, 20)
        canvas.rect(track, self.accent if self.value else theme.NIGHT, 10)
        canvas.circle(track.at(0.74 if self.value else 0.26, 0.5), 7, theme.NIGHT if self.value else theme.MUTED)
        self.draw_label(canvas, self.rect.w - 68)


@dataclass(eq=False)
class Choice(Widget, Generic[Value]):
    """Steps through `options`, which map each value to its name."""

    options: Mapping[Value, str]
    value: Value
    on_change: Callable[[Value], object] = lambda _: None

    def press(self, at: Point | None) -> None:
        self._step(-1 if at and self._box.x - 8 < at[0] < self._box.x + self._box.w / 3 else 1)

    def _step(self, step: int) -> None:
        values = list(self.options)
        self.value = values[(values.index(self.value) + step) % len(values) if self.value in values else 0]
        self.on_change(self.value)

    def nudge(self, step: int) -> bool:
        self._step(step)
        return True

    @property
    def _box(self) -> Rect:
        widest = max(fonts.text_width(name, self.size, "bold") for name in self.options.values())
        room = self.rect.w - fonts.text_width(self.label, self.size, "bold") - 20
        width = min(widest + 60, room) if self.label else self.rect.w
        return Rect(self.rect.right - width, self.rect.y, width, self.rect.h)

    def draw(self, canvas: Canvas) -> None:
        self.draw_plate(canvas)
        box, name = self._box, self.options.get(self.value, str(self.value))
        for x, side in ((box.x + 13, 1), (box.right - 13, -1)):
            y = box.centre[1]
            canvas.polyline([(x + 5 * side, y - 5), (x, y), (x + 5 * side, y + 5)], theme.MUTED)
        self.draw_label(canvas)
        canvas.text(name, box.centre, self.size, self.accent, align="centre", weight="bold", max_width=box.w - 44)


@dataclass(eq=False)
class Slider(Widget):
    value: float
    on_change: Callable[[float], object] = lambda _: None
    _: KW_ONLY
    low: float = 0.0
    high: float = 1.0
    step: float = 0.05
    format: str = "{:.0%}"

    @property
    def _track(self) -> Rect:
        left = self.rect.x + (
            max(self.rect.w * 0.36, fonts.text_width(self.label, self.size, "bold") + 28) if self.label else 16
        )
        return Rect(left, self.rect.centre[1] - 3, self.rect.right - left - 4.6 * self.size, 6)

    def _set(self, value: float) -> None:
        value = clamp(round(round(value / self.step) * self.step, 6), self.low, self.high)
        if value != self.value:
            self.value = value
            self.on_change(value)

    def press(self, at: Point | None) -> None:
        if at is None:  # Someone with a single switch can still reach every value.
            self._set(self.value + self.step if self.value < self.high else self.low)

    def drag(self, at: Point) -> None:
        if at[0] > self._track.x - 16:
            self._set(self.low + (self.high - self.low) * (at[0] - self._track.x) / self._track.w)

    def nudge(self, step: int) -> bool:
        self._set(self.value + step * self.step)
        return True

    def draw(self, canvas: Canvas) -> None:
        self.draw_plate(canvas)
        track, share = self._track, (self.value - self.low) / (self.high - self.low)
        canvas.rect(track, theme.NIGHT, 3)
        canvas.rect(track._replace(w=track.w * share), self.accent, 3)
        canvas.circle(track.at(share, 0.5), 7, theme.TEXT)
        self.draw_label(canvas)
        at = self.rect.right - 10, self.rect.centre[1]
        canvas.text(self.format.format(self.value), at, self.size, self.accent, align="right", weight="bold")


@dataclass(eq=False)
class TextField(Widget):
    """One line. `label` shows while it is empty. It takes the keys from a press until Enter or a click elsewhere."""

    value: str = ""
    on_submit: Callable[[str], object] = lambda _: None
    _: KW_ONLY
    limit: int = 60
    editing: bool = False

    def press(self, at: Point | None) -> None:
        self.editing = True

    def edit(self, input: Input) -> None:
        kept = self.value[: max(0, len(self.value) - input.repeated.count("backspace"))]
        self.value = (kept + input.text)[: self.limit]
        if Action.OK in input.actions:
            self.editing = False
            self.on_submit(self.value.strip())

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(self.rect, theme.NIGHT, 8)
        canvas.rect(self.rect, mix(theme.LINE, self.accent, max(self.glow, self.editing)), 8, outline=2)
        shown, x, y = self.value, self.rect.x + 12, self.rect.centre[1]
        while shown and fonts.text_width(shown, self.size) > self.rect.w - 26:
            shown = shown[1:]
        width = canvas.text(shown or self.label, (x, y), self.size, theme.TEXT if shown else fade(theme.MUTED, 0.7))
        if self.editing:
            canvas.rect(Rect.around((x + (width + 2 if shown else -2), y), 2, self.size * 1.2), self.accent)


class Form:
    """A screen's widgets. Change `widgets` or their fields at any time."""

    def __init__(self, widgets: Iterable[Widget], audio: Audio | None = None, focus_first: bool = True) -> None:
        self.widgets = list(widgets)
        self.focus: Widget | None = next(iter(self._usable), None) if focus_first else None
        self._audio = audio
        self._sticky = focus_first  # A menu keeps its focus when the pointer leaves; a tool bar does not.
        self._dragged: Widget | None = None
        self._pressed = False
        self._put_off: list[tuple[Widget, Point | None]] = []

    @property
    def _usable(self) -> list[Widget]:
        return [widget for widget in self.widgets if widget.enabled and widget.visible]

    @property
    def typing(self) -> TextField | None:
        """The field that has the keyboard. The game should leave its own hotkeys alone meanwhile."""
        return next((w for w in self._usable if isinstance(w, TextField) and w.editing), None)

    @property
    def still(self) -> bool:
        return all(widget.glow == (widget is self.focus) for widget in self.widgets)

    def update(self, input: Input) -> None:
        if self.focus not in self._usable:
            self.focus = next(iter(self._usable), None) if self._sticky else None
        put_off, self._put_off, self._pressed = self._put_off, [], False
        for widget, at in put_off:
            if widget in self._usable:
                self._press(widget, at)
        field = self.typing
        self._point(input)
        if field and input.pointer.pressed and not field.rect.contains(input.pointer.position):
            field.editing = False
        elif field:
            field.edit(input)
        else:
            for widget in self._usable:
                if widget.key and input.chord(widget.key):
                    self._press(widget, None)
            for action in input.actions:
                self._act(action)
        for widget in self.widgets:
            widget.glow = clamp(widget.glow + (_GLOW_STEP if widget is self.focus else -_GLOW_STEP))

    def draw(self, canvas: Canvas) -> None:
        for widget in self.widgets:
            if widget.visible:
                widget.draw(canvas)

    def _point(self, input: Input) -> None:
        pointer = input.pointer
        under = next((widget for widget in self._usable if widget.rect.contains(pointer.position)), None)
        if (pointer.pressed or (pointer.moved and not pointer.down)) and (under or not self._sticky):
            self._move_focus(under)
        if pointer.pressed and under:
            self._dragged = under
            self._press(under, pointer.position)
        if self._dragged:
            self._dragged.drag(pointer.position)
            self._dragged = self._dragged if pointer.down else None

    def _act(self, action: Action) -> None:
        if action in (Action.NEXT, Action.PREVIOUS):
            order = self._usable[:: 1 if action is Action.NEXT else -1]
            after = order[order.index(self.focus) + 1 :] if self.focus in order else []
            self._move_focus(next(iter(after + order), None))
        elif self.focus is None:
            if action in _STEPS:
                self._move_focus(next(iter(self._usable), None))
        elif action is Action.OK:
            self._press(self.focus, None)
        elif action in _STEPS:
            across, down = _STEPS[action]
            if across and self.focus.nudge(across):
                self._play("move")
            else:
                self._move_focus(self._neighbour(self.focus, across, down))

    def _neighbour(self, start: Widget, across: int, down: int) -> Widget:
        """The nearest widget in that direction. Past the edge the order wraps, so that one action reaches them all."""
        a = start.rect

        def cost(widget: Widget) -> float:
            b = widget.rect
            ahead = (b.centre[0] - a.centre[0]) * across + (b.centre[1] - a.centre[1]) * down
            gap = max(b.y - a.bottom, a.y - b.bottom) if across else max(b.x - a.right, a.x - b.right)
            if ahead < 1 or (across and gap >= 0):
                return math.inf
            return ahead + 3 * max(gap, 0) + 0.1 * math.dist(a.centre, b.centre)

        usable = self._usable
        nearest = min(usable, key=cost, default=start)
        if start not in usable or cost(nearest) < math.inf:
            return nearest
        return usable[(usable.index(start) + across + down) % len(usable)]

    def _move_focus(self, widget: Widget | None) -> None:
        if widget and widget is not self.focus:
            self._play("move")
        self.focus = widget

    def _press(self, widget: Widget, at: Point | None) -> None:
        """One press a tick, as it may take away what the next widget acts on. The rest wait for their turn."""
        if self._pressed:
            self._put_off.append((widget, at))
            return
        self._pressed = True
        self._play("ok")
        widget.press(at)

    def _play(self, sound: str) -> None:
        if self._audio:
            self._audio.play(sound)
