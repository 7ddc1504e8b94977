"""The screen: the figure, the camera beside it, and the controls of a take."""

from collections import deque

import numpy as np

from arcade.devices.input import Input
from arcade.game import Game, Host
from arcade.games.mocap import mannequin
from arcade.games.mocap.orbit import Orbit
from arcade.games.mocap.session import Session
from arcade.games.mocap.timeline import Timeline, clock
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, fade
from arcade.perception.pose.types import JOINT_COUNT, Floats, Joint
from arcade.ui import theme
from arcade.ui.camera_view import draw_camera, draw_skeleton
from arcade.ui.pose_status import pose_status
from arcade.ui.self_timer import SelfTimer
from arcade.ui.widgets import Button, Form, Toggle

ACCENT = theme.VIOLET

_STAGE = Rect(24, 64, 608, 402)
_BAR = Rect(24, 476, 608, 44)
_PICTURE = Rect(651, 67, 282, 212)
_CONTROLS = Rect(648, 296, 288, 224).grid(1, 5, 8)
_TRAIL_TICKS = 20
_CATCH_UP = 0.6  # Of the way to the newest stance, at each tick: poses come at half the rate of frames.


class Mocap(Game):
    help = (
        ("R", "Record a take, and stop"),
        ("T", "Count three seconds first"),
        ("P", "Play or pause it"),
        ("Comma, full stop", "Step one frame"),
        ("Ctrl+S", "Export it as BVH"),
        ("L", "Go between live and the last take"),
        ("Drag, or W A S D", "Turn the view. M lets it move by itself"),
        ("Wheel, or Q and E", "Zoom"),
        ("Drop a file", "Open a clip or a pose recording"),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.orbit = Orbit(_STAGE, swaying=not host.settings.reduced_motion)
        self.timeline = Timeline(_BAR, "", accent=ACCENT, key="p")
        self.session = Session(host, self.timeline)
        self._shown: deque[Floats] = deque(maxlen=_TRAIL_TICKS)
        self._timer = SelfTimer(_CONTROLS[3], ACCENT, host.audio)
        self._record = Button(_CONTROLS[0], "", self._record_or_stop, accent=theme.CORAL, key="r", filled=True)
        self._switch = Button(_CONTROLS[1], "", self.session.switch, accent=ACCENT, key="l")
        self._save = Button(_CONTROLS[2], "Export BVH", self.session.export, accent=ACCENT, key="ctrl+s")
        self._sway = Toggle(_CONTROLS[4], "Moving view", False, self._set_sway, accent=ACCENT, key="m")
        widgets = [self._record, self._switch, self._save, self._timer.toggle, self._sway, self.timeline]
        self.form = Form(widgets, host.audio)
        self._label()

    def update(self, input: Input) -> None:
        session = self.session
        self.form.update(input)
        if input.dropped:
            session.open(input.dropped[0])
        if not session.live:
            self._timer.cancel()
        self._timer.update()
        if session.replaying and (frames := input.repeated.count(".") - input.repeated.count(",")):
            self.timeline.step(frames)
        session.update()
        self._follow(input)
        self._label()

    def back(self) -> bool:
        busy = self._timer.cancel() or self.session.source is not None
        self.session.end_take()
        return busy

    def close(self) -> None:
        self.session.close()

    def _record_or_stop(self) -> None:
        if not self.back():
            self.session.go_live()
            self._timer.start(self.session.record)

    def _follow(self, input: Input) -> None:
        hips = None
        if stance := self.session.stance:
            last = self._shown[-1] if self._shown else stance.points
            self._shown.append(last + (stance.points - last) * _CATCH_UP)
            hips = self._shown[-1][Joint.LEFT_HIP : Joint.LEFT_KNEE].mean(axis=0)
        else:
            self._shown.clear()
        self.orbit.update(input, hips)

    def _set_sway(self, on: bool) -> None:
        self.orbit.swaying = on

    def _label(self) -> None:
        session = self.session
        self._record.label = "Stop" if session.source else "Record a take"
        self._switch.label = "Back to live" if session.replaying else "Replay the last take"
        self._switch.enabled, self._save.enabled = session.can_switch, session.can_export
        self._sway.value = self.orbit.swaying
        self.timeline.visible = session.replaying

    def draw(self, canvas: Canvas, blend: float) -> None:
        session = self.session
        theme.page(canvas, "Motion Capture", ACCENT, "Drag to look around  ·  F1 for help")
        self._draw_stage(canvas, blend)
        if session.live and not session.picture:
            draw_camera(canvas, self.host, _PICTURE, session.poses)
        else:
            self._draw_picture(canvas)
        if not session.replaying:
            self._draw_status(canvas)
        self.form.draw(canvas)
        self._timer.draw(canvas, _STAGE.centre)

    def _draw_stage(self, canvas: Canvas, blend: float) -> None:
        view, stance, poses = self.orbit.view(blend, self.host.settings.mirror), self.session.stance, self.session.poses
        with canvas.clipped(_STAGE.inset(2)):
            mannequin.draw_floor(canvas, view)
            if self._shown and stance and poses:
                before, now = self._shown[max(-2, -len(self._shown))], self._shown[-1]
                sure = stance.sure if stance.t == poses.t else np.zeros(JOINT_COUNT, np.bool_)
                if not self.host.settings.reduced_motion:
                    mannequin.draw_trails(canvas, view, list(self._shown)[::-2][::-1])
                mannequin.draw_figure(canvas, view, before + (now - before) * blend, sure)
        canvas.rect(_STAGE, fade(theme.LINE, 0.6), theme.RADIUS, outline=1)
        key = ("Left", mannequin.LEFT), ("Right", mannequin.RIGHT), ("Guessed", mannequin.GUESSED)
        for row, (name, colour) in enumerate(key):
            y = _STAGE.y + 22 + 20 * row
            canvas.circle((_STAGE.x + 20, y), 5, colour, outline=1.5 if name == "Guessed" else 0)
            canvas.text(name, (_STAGE.x + 32, y), 13, theme.MUTED)

    def _draw_picture(self, canvas: Canvas) -> None:
        frame, poses, mirror = self.session.picture, self.session.poses, self.host.settings.mirror
        rect = _PICTURE.fit(*poses.size) if poses else _PICTURE
        theme.panel(canvas, _PICTURE.inset(-3))
        if frame:
            rect = _PICTURE.fit(*frame.pixels.shape[1::-1])
            canvas.image(frame.pixels, rect, mirror=mirror, opaque=True)
        with canvas.clipped(rect):
            for person in poses.people if poses else ():
                draw_skeleton(canvas, person, rect, mirror, theme.PLAYERS[person.id % 2])

    def _draw_status(self, canvas: Canvas) -> None:
        theme.panel(canvas, _BAR)
        (colour, words), x, y = self.status(), _BAR.x + 24, _BAR.centre[1]
        canvas.circle((x, y), 6, colour)
        canvas.text(words, (x + 18, y), 16, theme.TEXT, weight="bold" if self.session.source else "regular")

    def status(self) -> tuple[Colour, str]:
        session = self.session
        if source := session.source:
            unseen = "  ·  no one is in the picture" if session.live and session.stance is None else ""
            return theme.CORAL, f"{source.doing}  {clock(source.take.seconds)}{unseen}"
        if waiting := pose_status(self.host.camera, session.stream):
            return theme.MUTED, waiting
        if not session.stand_in.sees:
            return theme.MUTED, "With no camera, drop a clip or a pose recording on this window."
        if session.stance is None:
            return theme.MUTED, "Step into the picture, about two metres from the camera."
        if session.stance.footing < 0.5:
            return mannequin.GUESSED, "Your legs are guessed. Step back until your feet show."
        return theme.LIME, "Live. A take keeps your movement, and no pictures."
