"""Air drawing: a pinch of finger and thumb in front of the camera is a pen."""

import math
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from arcade.devices.input import Pointer
from arcade.game import Host
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, clamp, fade, lerp
from arcade.inference.requests import Model, Priority, Stream
from arcade.perception.hands import HAND_BONES, Hand, HandJoint, Hands, HandTracker
from arcade.ui import theme
from arcade.ui.camera_view import draw_picture, on_screen
from arcade.ui.widgets import Button

if TYPE_CHECKING:
    from arcade.devices.camera import Frame

PINCHED, OPEN = 0.33, 0.5  # Gaps between the tips, in palm lengths. Between the two, the pen stays as it was.
LOST_TICKS = 15  # With no hand for this long, the pen lifts.

_OPEN_IN_MOTION = 0.75  # The tips of a moving hand are seen further apart than they are.
_MOTION = 0.02  # Of the paper's height, in a frame.
_FIST = 1.2  # A hand whose fingers all end within this many palm lengths of the wrist.
_SURE_FRAMES = 2  # One bad frame neither starts a stroke nor breaks it.
_REACH = 0.6  # Of the picture's width and height, the most that the paper spans: a hand at its edge is still whole.
_BORDER = 0.12  # Of the picture's height, around that part. A hand further out is at rest.
_JUMP = 0.35  # Of the paper's width. A longer step in one frame is another hand, not a stroke.
_KNUCKLES = [HandJoint.THUMB_BASE + 1, HandJoint.INDEX_BASE, HandJoint.MIDDLE_BASE]  # Pinching does not move them.
_TIPS = [HandJoint.INDEX_TIP, HandJoint.MIDDLE_TIP, HandJoint.RING_TIP, HandJoint.PINKY_TIP]
_FOLLOW = 0.6  # Of the remaining way, a tick: it fills in the ticks between camera frames.
_HANDS: "Model[Frame, Hands]" = Model("hands", partial(HandTracker, hands=2))  # An idle one may be seen first.


def gap(hand: Hand, size: tuple[int, int]) -> float:
    """How far apart the tips of the thumb and the first finger are, in palm lengths. A fist counts as open."""
    points = hand.image * np.array([*size, size[0]], np.float32)
    from_wrist = np.linalg.norm(points - points[HandJoint.WRIST], axis=1)
    palm = max(float(from_wrist[HandJoint.MIDDLE_BASE]), 1.0)
    if from_wrist[_TIPS].max() < _FIST * palm:
        return math.inf
    return math.dist(points[HandJoint.THUMB_TIP], points[HandJoint.INDEX_TIP]) / palm


def reach(paper: Rect, size: tuple[int, int]) -> Rect:
    """The part of the picture that stands for the paper, in pixels. It has the paper's shape, so circles stay round."""
    return Rect.around((size[0] / 2, size[1] / 2), size[0] * _REACH, size[1] * _REACH).fit(paper.w, paper.h)


def _place(hand: Hand, size: tuple[int, int]) -> list[float]:
    return (hand.image[_KNUCKLES, :2].mean(axis=0) * size).tolist()


class PinchPen:
    """Turns tracked hands into a pointer on the paper, a tick at a time."""

    def __init__(self, paper: Rect) -> None:
        self.paper = paper
        self.position: Point | None = None  # None while no hand is seen.
        self.hand: Hand | None = None  # The one that holds the pen.
        self.down = False
        self.gap = math.inf
        self._aim: Point = paper.centre
        self._doubts = 0  # Frames in a row that disagree with `down`.
        self._unseen_ticks = 0
        self._stamp = 0.0

    def __call__(self, hands: Hands | None) -> Pointer | None:
        """`hands` is None in a tick with no new frame. The answer is None while the pen is away."""
        was_down, before = self.down, self.position
        if hands and (hand := self._choose(hands)):
            self._see(hand, hands)
        else:
            self._unseen_ticks += 1
        if self.position is None or self._unseen_ticks > LOST_TICKS:
            self.position, self.hand, self.down, self._doubts = None, None, False, 0
            return Pointer(before, released=True, stamp=self._stamp) if was_down and before else None
        if was_down and not self.down and before:
            return Pointer(before, released=True, stamp=self._stamp)
        at = self.position = (
            lerp(self.position[0], self._aim[0], _FOLLOW),
            lerp(self.position[1], self._aim[1], _FOLLOW),
        )
        return Pointer(at, self.down, self.down and not was_down, moved=at != before, stamp=self._stamp)

    def _choose(self, hands: Hands) -> Hand | None:
        """The hand that is drawing, or else the highest one over the paper."""
        if self.down and self.hand:
            return next((hand for hand in hands.hands if hand.id == self.hand.id), None)
        area = reach(self.paper, hands.size).inset(-_BORDER * hands.size[1])
        near = [hand for hand in hands.hands if area.contains(_place(hand, hands.size))]
        return min(near, key=lambda hand: _place(hand, hands.size)[1], default=None)

    def _see(self, hand: Hand, hands: Hands) -> None:
        area, paper = reach(self.paper, hands.size), self.paper.inset(1)
        x, y = _place(hand, hands.size)
        aim = paper.at(clamp((area.right - x) / area.w), clamp((y - area.y) / area.h))  # As in a mirror.
        self.hand, self.gap, self._unseen_ticks, self._stamp = hand, gap(hand, hands.size), 0, hands.t
        if self.position is None or math.dist(aim, self._aim) > _JUMP * paper.w:
            self.position, self.down, self._doubts = aim, False, 0
        opened = _OPEN_IN_MOTION if math.dist(aim, self._aim) > _MOTION * paper.h else OPEN
        self._doubts = self._doubts + 1 if (self.gap > opened if self.down else self.gap < PINCHED) else 0
        if self._doubts >= _SURE_FRAMES:
            self.down, self._doubts = not self.down, 0
        if not (self.down and self._doubts):  # An opening hand would leave a hook on the stroke.
            self._aim = aim


class AirPen:
    """The camera is on only while air drawing is, and the pad is in use."""

    help = (("A", "Air drawing: pinch finger and thumb in front of the camera"),)

    def __init__(self, host: Host, paper: Rect) -> None:
        self._host = host
        self._pen = PinchPen(paper)
        self._stream: Stream[Frame, Hands] | None = None
        self._hands: Hands | None = None
        self._button: Button | None = None
        self.on = False

    def button(self, rect: Rect, accent: Colour = theme.CYAN, label: str = "Air") -> Button:
        """The switch, for the game's form. A clip that stands in for the camera turns it on, except in a demo."""
        if self._button is None and isinstance(self._host.options.camera, Path) and not self._host.options.demo:
            self.toggle()
        self._button = Button(rect, label, self.toggle, key="a", accent=accent, size=14, filled=self.on)
        return self._button

    def toggle(self) -> None:
        self.on = not self.on
        if self._button:
            self._button.filled = self.on
        self.rest()

    def rest(self) -> None:
        """Release the camera until the next update, for a screen that has no pad."""
        host, self._hands = self._host, None
        if self._stream:
            self._stream.close()
            host.streams.remove(self._stream)
            self._stream = None
            if not host.options.profile:  # Taught gestures go on watching.
                host.release_camera()

    def update(self, mouse: Pointer) -> Pointer:
        """This tick's pen: the hand while it pinches or hovers over an idle mouse, and otherwise the mouse."""
        if self.on and not self._stream:
            self._stream = self._host.stream(_HANDS, 30, Priority.URGENT, 100)
            self._host.camera.feed(self._stream.submit)
        result = self._stream.take() if self._stream else None
        if result:
            self._hands = result.value
        hand = self._pen(result.value if result else None)
        if hand is None or mouse.down or mouse.pressed or mouse.released:
            return mouse
        return mouse if mouse.moved and not (hand.down or hand.released) else hand

    def draw(self, canvas: Canvas) -> None:
        """The camera in a corner of the paper, and the pen's tip."""
        if not self._stream:
            return
        pen, paper = self._pen, self._pen.paper
        corner = Rect(paper.right - 146, paper.bottom - 112, 136, 102)
        if pen.position and corner.inset(-30).contains(pen.position):  # It keeps out of the pen's way.
            corner = corner._replace(x=paper.x + 10)
        if picture := draw_picture(canvas, self._host.camera, corner, mirror=True):
            self._draw_hand(canvas, picture)
        if pen.position:
            ring = 7 + 16 * clamp((pen.gap - PINCHED) / (2 * OPEN))  # It closes as the fingers do.
            canvas.circle(pen.position, 5, theme.PINK if pen.down else fade(theme.INK, 0.5))
            canvas.circle(pen.position, 9 if pen.down else ring, theme.PINK if pen.down else theme.VIOLET, outline=2.5)

    def _draw_hand(self, canvas: Canvas, picture: Rect) -> None:
        hands, colour = self._hands, theme.PINK if self._pen.down else theme.CYAN
        if hands:
            area, scale = reach(self._pen.paper, hands.size), picture.w / hands.size[0]
            canvas.rect(Rect.around(picture.centre, area.w * scale, area.h * scale), theme.PAPER, 3, outline=1)
        if self._pen.hand:
            points = on_screen(self._pen.hand.image.clip(0, 1), picture, mirror=True).tolist()
            for a, b in HAND_BONES:
                canvas.line(points[a], points[b], colour, 1.5)
        if not self._pen.down:
            strip = Rect(picture.x, picture.bottom - 18, picture.w, 18)
            words = "Pinch to draw" if self._pen.position else "Raise a hand" if hands else "Getting ready…"
            canvas.rect(strip, fade(theme.NIGHT, 0.75))
            canvas.text(words, strip.centre, 12, theme.TEXT, align="centre", weight="bold")
