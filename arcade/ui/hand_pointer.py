"""Works a menu from across the room: a raised hand steers the pointer, and holding it still clicks."""

import math
from dataclasses import replace

import numpy as np

from arcade.devices.input import Input, Pointer
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import HEIGHT, WIDTH, Point, clamp, fade, lerp
from arcade.perception.pose.types import Joint, Poses
from arcade.ui import theme
from arcade.ui.widgets import Form, Widget

DWELL_TICKS = 60
_REST_TICKS = 45  # After a click, so that the next screen is not clicked by a hand that has yet to move.
_ARMS = (Joint.RIGHT_SHOULDER, Joint.RIGHT_WRIST), (Joint.LEFT_SHOULDER, Joint.LEFT_WRIST)
_FOLLOW = 0.22  # Of the remaining way, a tick.


def raised_hand(poses: Poses | None) -> Point | None:
    """Where someone's one raised hand points on the screen. It spans about an arm's reach around the shoulder."""
    for person in poses.people if poses else ():
        assert poses is not None
        points = person.image[:, :2] * poses.size
        span = max(math.dist(points[Joint.LEFT_SHOULDER], points[Joint.RIGHT_SHOULDER]), 1.0)
        offsets = [(points[wrist] - points[shoulder]) / span for shoulder, wrist in _ARMS]
        up = [
            offset[1] < 0.45 and person.image[wrist, 2] > 0.5 for offset, (_, wrist) in zip(offsets, _ARMS, strict=True)
        ]
        if sum(up) == 1:  # Two raised hands are a guard.
            across, down = offsets[int(np.argmax(up))].tolist()
            return clamp(0.5 - across / 2) * WIDTH, clamp(0.75 + down / 1.4) * HEIGHT
    return None


class HandPointer:
    def __init__(self) -> None:
        self.position: Point | None = None
        self._over: Widget | None = None
        self._ticks = 0

    def steer(self, form: Form, input: Input, poses: Poses | None) -> None:
        """Use in place of `form.update(input)`. The mouse wins whenever it moves."""
        aim = raised_hand(poses)
        if aim is None or input.pointer.moved or input.pointer.pressed:
            self.position, self._over, self._ticks = None, None, min(self._ticks, 0)
            form.update(input)
            return
        before = self.position or aim
        at = self.position = lerp(before[0], aim[0], _FOLLOW), lerp(before[1], aim[1], _FOLLOW)
        over = next((w for w in form.widgets if w.enabled and w.visible and w.rect.contains(at)), None)
        entered, self._over = over is not self._over, over
        self._ticks = min(self._ticks + 1, 0) if entered or over is None else self._ticks + 1
        if click := self._ticks >= DWELL_TICKS:
            self._ticks = -_REST_TICKS
        form.update(replace(input, pointer=Pointer(at, pressed=click, released=click, moved=entered)))

    def draw(self, canvas: Canvas) -> None:
        if self.position:
            canvas.circle(self.position, 24, fade(theme.NIGHT, 0.7))
            canvas.circle(self.position, 9, theme.TEXT)
            canvas.arc(self.position, 19, self._ticks / DWELL_TICKS, theme.GOLD, 6)
