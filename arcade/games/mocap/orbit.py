"""The camera that circles the figure."""

import math
from dataclasses import dataclass

import numpy as np

from arcade.devices.input import Input
from arcade.game import TICK_S
from arcade.gfx.geometry import Point, Rect, clamp, lerp
from arcade.perception.pose.types import Floats

_LOOK_AT_M = 0.88
_DISTANCE_M = 4.2
_SWAY, _SWAY_S = 0.75, 14.0  # How far the camera swings by itself, in radians, and how long there and back takes.
_KEY_TURN = 1.8 * TICK_S
_DRAG_TURN = 0.009
_FOLLOW = 1.2 * TICK_S
_NEAREST_M = 0.5


@dataclass(frozen=True, eq=False)
class View:
    """The stage as seen at one moment."""

    axes: Floats  # (3, 3): its columns are the screen's right, down and away, on the stage.
    target: Floats  # (3,)
    centre: Point
    focal: float

    def project(self, points: Floats) -> Floats:
        """(..., 3) stage points as canvas x, y, and canvas units to a metre at their distance."""
        seen = (points - self.target) @ self.axes
        seen[..., 2] = self.focal / np.maximum(seen[..., 2] + _DISTANCE_M, _NEAREST_M)
        seen[..., :2] = seen[..., :2] * seen[..., 2:] + self.centre
        return seen


class Orbit:
    """It sways about the front by itself until the player takes hold of it."""

    def __init__(self, rect: Rect, swaying: bool) -> None:
        self.rect = rect
        self.swaying = swaying
        self.yaw, self.pitch, self.zoom = 0.35, 0.2, 1.0
        self.centre = np.zeros(2, np.float32)  # The x and z that it looks at.
        self._previous_yaw = self.yaw
        self._phase = math.asin(self.yaw / _SWAY)
        self._held: Point | None = None

    def update(self, input: Input, follow: Floats | None) -> None:
        self._previous_yaw, pointer, held = self.yaw, input.pointer, input.places.held
        turn, tilt = (("a" in held) - ("d" in held)) * _KEY_TURN, (("w" in held) - ("s" in held)) * _KEY_TURN
        if self._held:
            turn += (self._held[0] - pointer.position[0]) * _DRAG_TURN
            tilt += (pointer.position[1] - self._held[1]) * _DRAG_TURN
        grabbed = self._held or (pointer.pressed and self.rect.contains(pointer.position))
        self._held = pointer.position if grabbed and pointer.down else None
        if (turn or tilt) and not input.command:
            self.swaying = False
            self.yaw, self.pitch = self.yaw + turn, clamp(self.pitch + tilt, 0.02, 1.4)
        elif self.swaying:
            self._phase += math.tau * TICK_S / _SWAY_S
            self.yaw += math.remainder(_SWAY * math.sin(self._phase) - self.yaw, math.tau) * 0.05
        closer = pointer.wheel + (("e" in held) - ("q" in held)) * 0.2 * (not input.command)
        self.zoom = clamp(self.zoom * 1.1 ** clamp(closer, -20, 20), 0.5, 2.0)
        if follow is not None:
            self.centre += (follow[::2] - self.centre) * _FOLLOW

    def view(self, blend: float, mirror: bool) -> View:
        yaw = lerp(self._previous_yaw, self.yaw, blend)
        right = np.array([math.cos(yaw), 0, -math.sin(yaw)])
        away = -np.array(
            [math.sin(yaw) * math.cos(self.pitch), math.sin(self.pitch), math.cos(yaw) * math.cos(self.pitch)]
        )
        axes = np.stack([right, np.cross(away, right), away], axis=1).astype(np.float32)
        axes[0] *= -1 if mirror else 1
        target = np.array([self.centre[0], _LOOK_AT_M, self.centre[1]], np.float32)
        return View(axes, target, self.rect.at(0.5, 0.5), self.rect.h * 1.62 * self.zoom)
