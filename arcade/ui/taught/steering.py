"""Turns the gesture that is being made into a tick's input."""

from arcade.devices.input import Action, Buttons, Input
from arcade.game import TICK_S
from arcade.gfx.canvas import Canvas
from arcade.perception.teach.gate import Repeater
from arcade.perception.teach.types import Method
from arcade.ui.taught.head_pointer import HeadPointer
from arcade.ui.taught.watcher import Watcher

BACK_S = 2.5
_HANDS_S = 4.0  # After a key or the mouse, a glance at the keyboard is no gesture in a menu.


class Steering:
    """Call `sense` every tick, and then `navigate` while the gestures should work a menu."""

    def __init__(self, watcher: Watcher) -> None:
        self.watcher = watcher
        self.held: str | None = None
        self.held_s = 0.0
        self.repeats = False  # The gesture has lasted long enough to count again in this tick.
        self._t = 0.0
        self._touched_t = -_HANDS_S
        self._meant = False  # The held gesture is no glance at the keyboard.
        self._pointer = HeadPointer()
        self._repeater = Repeater()
        self._navigating: str | None = None  # The held gesture, if it began in a menu.
        self._scanned_s = 0.0

    @property
    def method(self) -> Method:
        """Someone with a single gesture scans, whatever the settings say."""
        chosen, roles = self.watcher.settings.method, self.watcher.roles
        return Method.scanning if chosen is Method.gestures and roles.choose and not roles.next else chosen

    @property
    def hands_on(self) -> bool:
        return self._t - self._touched_t < _HANDS_S

    @property
    def backing(self) -> float:
        """How near the held gesture is to meaning "back", from 0 to 1."""
        roles = self.watcher.roles
        return min(self.held_s / BACK_S, 1) if self._meant and self.held == roles.choose and not roles.back else 0

    def sense(self, input: Input, armed: bool = False) -> None:
        """Add the gestures themselves, "back", and the head pointer. While `armed`, hands never hold "back" off."""
        self._t += TICK_S
        if input.active:
            self._touched_t, self._navigating = self._t, None
        watcher, backed = self.watcher, self.backing == 1
        watcher.update(self._t)
        fresh, self.held = watcher.held != self.held, watcher.held
        self.held_s = 0.0 if fresh or not self.held else self.held_s + TICK_S
        self._meant = bool(self.held) and (fresh or self._meant) and (armed or not self.hands_on)
        self.repeats = self._repeater(self.held_s, watcher.settings.repeat_s)
        input.gestures = Buttons({self.held}, [self.held] if fresh else []) if self.held else Buttons()
        if watcher.roles.back in input.gestures.pressed or (self.backing == 1 and not backed):
            input.actions.append(Action.BACK)
            self._navigating = None
        if self.method is Method.pointer:
            self._pointer.steer(input, watcher.reading.aim, watcher.settings)

    def navigate(self, input: Input) -> None:
        """Move the focus and choose. Choosing waits for the gesture's end, as it may yet turn out to be "back"."""
        roles, method = self.watcher.roles, self.method
        if method is Method.pointer or not roles.choose:
            return
        if self._navigating and self._navigating != self.held:
            if self._navigating == roles.choose or method is Method.scanning:
                input.actions.append(Action.OK)
            self._navigating, self._scanned_s = None, 0.0
        if input.gestures.pressed and self.held != roles.back and not self.hands_on:
            self._navigating = self.held
        if method is Method.scanning:
            self._scanned_s = 0.0 if self.held or input.active else self._scanned_s + TICK_S
            if self._scanned_s >= self.watcher.settings.scan_s:
                self._scanned_s = 0.0
                input.actions.append(Action.NEXT)
        elif (
            self._navigating and self.held in (roles.next, roles.previous) and (input.gestures.pressed or self.repeats)
        ):
            input.actions.append(Action.NEXT if self.held == roles.next else Action.PREVIOUS)

    def draw_pointer(self, canvas: Canvas) -> None:
        if self.method is Method.pointer:
            self._pointer.draw(canvas)
