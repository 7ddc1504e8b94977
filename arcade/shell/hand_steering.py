"""Works the menu by a raised hand, for as long as someone stands in front of the camera."""

from typing import TYPE_CHECKING

from arcade.devices.input import Input
from arcade.game import TICKS_PER_S, Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect
from arcade.ui.camera_view import draw_camera
from arcade.ui.hand_pointer import HandPointer
from arcade.ui.widgets import Form

if TYPE_CHECKING:
    from arcade.perception.pose.types import Poses

PATIENCE_TICKS = 20 * TICKS_PER_S  # With no hand raised, before the camera goes off.
_PREVIEW = Rect(822, 454, 106, 80)


class HandSteering:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._stream = host.poses()
        self._poses: Poses | None = None
        self._pointer = HandPointer()
        self._unused_ticks = 0

    @property
    def abandoned(self) -> bool:
        return self._unused_ticks > PATIENCE_TICKS

    def steer(self, form: Form, input: Input) -> None:
        if result := self._stream.take():
            self._poses = result.value
        if self._host.camera.problem:
            self._poses = None
        self._pointer.steer(form, input, self._poses)
        self._unused_ticks = 0 if self._pointer.position or not self._stream.ready else self._unused_ticks + 1

    def draw(self, canvas: Canvas) -> None:
        draw_camera(canvas, self._host, _PREVIEW, self._poses)
        self._pointer.draw(canvas)

    def close(self) -> None:
        self._host.release_camera()
