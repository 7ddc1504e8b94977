"""Turns SDL's events into one `Input` a tick."""

import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import pygame
from pygame._sdl2 import controller

from arcade.devices.input import Action, Buttons, Input, Point
from arcade.devices.sdl import PLACES

_KEY_ACTIONS = {
    **{action.value: action for action in (Action.LEFT, Action.RIGHT, Action.UP, Action.DOWN)},
    **{"return": Action.OK, "enter": Action.OK, "escape": Action.BACK},
}
_PAD_ACTIONS = {**_KEY_ACTIONS, "a": Action.OK, "start": Action.BACK, "select": Action.BACK}
_PAD_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "a",
    pygame.CONTROLLER_BUTTON_B: "b",
    pygame.CONTROLLER_BUTTON_X: "x",
    pygame.CONTROLLER_BUTTON_Y: "y",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "rb",
    pygame.CONTROLLER_BUTTON_START: "start",
    pygame.CONTROLLER_BUTTON_BACK: "select",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "right",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "down",
}
_STICK = {pygame.CONTROLLER_AXIS_LEFTX: ("left", "right"), pygame.CONTROLLER_AXIS_LEFTY: ("up", "down")}
_STICK_ON, _STICK_OFF = 18_000, 12_000  # Of 32,767.
_REPEAT_MS = 380, 60


def _set(buttons: Buttons, name: str, down: bool) -> bool:
    """Record a button's state, and say whether it has just gone down."""
    fresh = down and name not in buttons.held
    if fresh:
        buttons.pressed.append(name)
    (buttons.held.add if down else buttons.held.discard)(name)
    return fresh


class Events:
    def __init__(self, to_canvas: Callable[[Point], Point]) -> None:
        self._to_canvas = to_canvas
        self._input = Input()
        self._pads: dict[int, controller.Controller] = {}  # By SDL's instance id, in the order of `Input.pads`.
        self._postponed: list[pygame.Event] = []
        self._modifiers = False, False
        controller.quit()  # It would not start again after an earlier window had closed.
        controller.init()
        pygame.key.set_repeat(*_REPEAT_MS)

    def take(self) -> Input:
        """What has happened since the last call."""
        taken, self._input = self._input, self._input.carried_over()
        self._input.command, self._input.shift = self._modifiers
        waiting, self._postponed = self._postponed, []
        for event in waiting:
            self._mouse(event)
        return taken

    def handle(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self._key(event)
            case pygame.TEXTINPUT:
                self._input.text += event.text
            case pygame.MOUSEMOTION | pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP:
                self._mouse(event)
            case pygame.MOUSEWHEEL:
                self._input.pointer.wheel += event.precise_y
            case pygame.DROPFILE:
                self._input.dropped.append(Path(event.file))
            case pygame.CONTROLLERDEVICEADDED:
                with suppress(pygame.error, IndexError):  # It has gone again, or is not ours to open.
                    pad = controller.Controller(event.device_index)
                    if self._pads.setdefault(pad.as_joystick().get_instance_id(), pad) is pad:
                        self._input.pads.append(Buttons())
            case pygame.CONTROLLERDEVICEREMOVED if event.instance_id in self._pads:
                del self._input.pads[list(self._pads).index(event.instance_id)]
                self._pads.pop(event.instance_id).quit()
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP if event.button in _PAD_BUTTONS:
                self._pad(event.instance_id, _PAD_BUTTONS[event.button], event.type == pygame.CONTROLLERBUTTONDOWN)
            case pygame.CONTROLLERAXISMOTION if event.axis in _STICK:
                for name, push in zip(_STICK[event.axis], (-event.value, event.value), strict=True):
                    if not _STICK_OFF < push < _STICK_ON:
                        self._pad(event.instance_id, name, push >= _STICK_ON)

    def _key(self, event: pygame.Event) -> None:
        now, down = self._input, event.type == pygame.KEYDOWN
        name = pygame.key.name(event.key) or PLACES.get(event.scancode, "")  # Greek or Russian letters have none.
        self._modifiers = bool(event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI)), bool(event.mod & pygame.KMOD_SHIFT)
        if down or not now.keys.pressed:  # A chord that is let go within one tick still counts.
            now.command, now.shift = self._modifiers
        fresh = _set(now.keys, name, down)
        if event.scancode in PLACES:
            _set(now.places, PLACES[event.scancode], down)
        if down:
            now.repeated.append(name)
            if name == "tab":
                now.actions.append(Action.PREVIOUS if now.shift else Action.NEXT)
            elif (action := _KEY_ACTIONS.get(name)) and (fresh or action not in (Action.OK, Action.BACK)):
                now.actions.append(action)

    def _mouse(self, event: pygame.Event) -> None:
        pointer = self._input.pointer
        if event.type != pygame.MOUSEMOTION and event.button != pygame.BUTTON_LEFT:
            return
        jumps_after_press = pointer.pressed and event.type == pygame.MOUSEMOTION
        if pointer.released or jumps_after_press or self._postponed:  # A press and a release are seen where they were.
            self._postponed.append(event)
            return
        pointer.position, pointer.stamp = self._to_canvas(event.pos), time.perf_counter()
        pointer.moved |= event.type == pygame.MOUSEMOTION
        if event.type == pygame.MOUSEBUTTONDOWN:
            pointer.down = pointer.pressed = True
        if pointer.down:
            pointer.trail.append(pointer.position)
        if event.type == pygame.MOUSEBUTTONUP:
            pointer.released, pointer.down = pointer.down, False

    def _pad(self, instance_id: int, name: str, down: bool) -> None:
        if instance_id in self._pads:
            buttons = self._input.pads[list(self._pads).index(instance_id)]
            if _set(buttons, name, down) and name in _PAD_ACTIONS:
                self._input.actions.append(_PAD_ACTIONS[name])
