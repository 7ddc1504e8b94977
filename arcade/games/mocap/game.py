"""The screen: the figure, the camera beside it, and the controls of a take."""

from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np

from arcade import storage
from arcade.devices.input import Input
from arcade.game import TICKS_PER_S, Game, Host
from arcade.games.mocap import mannequin, sources
from arcade.games.mocap.orbit import Orbit
from arcade.games.mocap.timeline import Timeline, clock
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Rect, fade
from arcade.perception.mocap.bvh import write_bvh
from arcade.perception.mocap.stance import Stage, Stance
from arcade.perception.mocap.take import Take
from arcade.perception.pose.recording import is_recording, write_recording
from arcade.perception.pose.types import JOINT_COUNT, Floats, Joint, Poses
from arcade.ui import theme
from arcade.ui.camera_view import draw_camera, draw_skeleton
from arcade.ui.self_timer import SelfTimer
from arcade.ui.stand_in import StandIn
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
        ("P", "Play or pause it"),
        ("Comma, full stop", "Step one frame"),
        ("Ctrl+S", "Export it as BVH"),
        ("L", "Go between live and the last take"),
        ("Drag, or W A S D", "Turn the view"),
        ("Wheel, or Q and E", "Zoom"),
        ("Drop a file", "Open a clip or a pose recording"),
    )

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.stream = host.poses()
        self.source: sources.Source | None = None  # Of the take that is being made.
        self.replaying = False
        self.poses: Poses | None = None
        self.stance: Stance | None = None
        self.orbit = Orbit(_STAGE, swaying=not host.settings.reduced_motion)
        self.timeline = Timeline(_BAR, "", accent=ACCENT, key="p")
        self._stand_in = StandIn(host, self.stream.submit)
        self._stage = Stage()
        self._shown: deque[Floats] = deque(maxlen=_TRAIL_TICKS)
        self._recording_path: Path | None = None  # Of the timeline's take.
        self._stored = None if host.options.demo else sources.last_take()
        self._worker = ThreadPoolExecutor(1, "mocap")
        self._export: Future[Path] | None = None
        self._live = True  # The camera feeds the stream.
        self._timer = SelfTimer(_CONTROLS[3], ACCENT, host.audio)
        self._record = Button(_CONTROLS[0], "", self._record_or_stop, accent=theme.CORAL, key="r", filled=True)
        self._switch = Button(_CONTROLS[1], "", self._switch_view, accent=ACCENT, key="l")
        self._save = Button(_CONTROLS[2], "Export BVH", self._start_export, accent=ACCENT, key="ctrl+s")
        self._sway = Toggle(_CONTROLS[4], "Moving camera", False, self._set_sway, accent=ACCENT, key="m")
        widgets = [self._record, self._switch, self._save, self._timer.toggle, self._sway, self.timeline]
        self.form = Form(widgets, host.audio)
        self._label()

    def update(self, input: Input) -> None:
        self.form.update(input)
        self._timer.update()
        if input.dropped:
            self._open(input.dropped[0])
        if self._live:
            self._stand_in.update()
        tracked = self.stream.take()
        if self.source:
            self._fill(self.source, tracked)
        if self.replaying:
            self._replay(input)
        elif self._live and tracked:
            self.poses = poses = tracked.value
            self.stance = self._stage.place(poses.t, poses.size, poses.people[0]) if poses.people else None
        elif self._live and not self._stand_in.sees:
            self.poses = self.stance = None
        self._follow(input)
        self._finish_export()
        self._label()

    def back(self) -> bool:
        if self._timer.cancel():
            return True
        if self.source:
            self._end_take()
            return True
        return False

    def close(self) -> None:
        self._worker.shutdown()
        if self.source:
            self.source.close()

    # Takes

    def _record_or_stop(self) -> None:
        if self.source:
            self._end_take()
        elif not self._timer.cancel():
            self._go_live()
            self._timer.start(self._start_recording)

    def _start_recording(self) -> None:
        with self.host.reporting("Not recording"):
            self.source = sources.Recording(stored=not self.host.options.demo)

    def _open(self, path: Path) -> None:
        self._end_take()
        self._leave_live()
        self.replaying = False
        self.source = sources.Opening(path) if is_recording(path) else sources.Tracking(path, self.stream, self._worker)

    def _fill(self, source: sources.Source, tracked: sources.Tracked | None) -> None:
        going = False
        with self.host.reporting(f"{source.doing} stopped"):
            going = source.update(tracked)
            if not (going or source.take.stances):
                self.host.toast("No one was found in that file.")
        if not going:
            self._end_take()
        elif not self._live and source.take.stances:
            self.poses, self.stance = source.take.frames[-1], source.take.stances[-1]

    def _end_take(self) -> None:
        self._timer.cancel()
        source, self.source = self.source, None
        if source is None:
            return
        source.close()
        if not source.take.stances:
            if self._live:
                self.host.toast("No one was in the picture, so there is no take.")
            self._go_live()
            return
        if self._live and source.path:
            self.host.toast(f"Saved {source.path}")
        self.timeline.load(source.take)
        self._recording_path = source.path
        self._show_take()

    def _start_export(self) -> None:
        if self.host.options.demo:
            self.host.toast("A demo saves nothing.")
        else:
            self._export = self._worker.submit(_export, self.timeline.take, self._recording_path is None)

    def _finish_export(self) -> None:
        if (export := self._export) and export.done():
            self._export = None
            with self.host.reporting("Not exported"):
                self.host.toast(f"Saved {export.result()}")

    # What is shown

    def _switch_view(self) -> None:
        if self.replaying:
            self._go_live()
        elif self.timeline.take.stances:
            self._show_take()
        elif self._stored:
            self._open(self._stored)

    def _show_take(self) -> None:
        self._timer.cancel()
        self._leave_live()
        self.replaying = True

    def _go_live(self) -> None:
        if not self._live:
            self.host.camera.feed(self.stream.submit)
            self.stream.rate_hz = 30
            self._live, self.replaying, self._stage = True, False, Stage()
            self.poses = self.stance = None

    def _leave_live(self) -> None:
        self.host.release_camera()
        self.stream.rate_hz = TICKS_PER_S
        self._live = False
        self.poses = self.stance = None

    def _replay(self, input: Input) -> None:
        if frames := input.repeated.count(".") - input.repeated.count(","):
            self.timeline.step(frames)
        self.timeline.advance()
        take = self.timeline.take
        self.poses = take.frames[take.index(self.timeline.seconds)]
        self.stance = take.stance(self.poses.t)

    def _follow(self, input: Input) -> None:
        if self.stance is None:
            self._shown.clear()
        else:
            last = self._shown[-1] if self._shown else self.stance.points
            self._shown.append(last + (self.stance.points - last) * _CATCH_UP)
        self.orbit.update(
            input, self._shown[-1][Joint.LEFT_HIP : Joint.LEFT_KNEE].mean(axis=0) if self._shown else None
        )

    def _set_sway(self, on: bool) -> None:
        self.orbit.swaying = on

    def _label(self) -> None:
        has_take = bool(self.timeline.take.stances)
        self._record.label = "Stop" if self.source else "Record a take"
        self._switch.label = "Back to live" if self.replaying else "Replay the last take"
        self._switch.enabled = not self.source and (has_take or self._stored is not None)
        self._save.enabled = has_take and not (self.source or self._export)
        self._sway.value = self.orbit.swaying
        self.timeline.visible = self.replaying

    # Drawing

    def draw(self, canvas: Canvas, blend: float) -> None:
        theme.page(canvas, "Motion Capture", ACCENT, "Drag to look around  ·  F1 for help")
        self._draw_stage(canvas, blend)
        if self._live and not self._stand_in.frame:
            draw_camera(canvas, self.host, _PICTURE, self.poses)
        else:
            self._draw_picture(canvas)
        if not self.replaying:
            self._draw_status(canvas)
        self.form.draw(canvas)
        self._timer.draw(canvas, _STAGE.centre)

    def _draw_stage(self, canvas: Canvas, blend: float) -> None:
        view = self.orbit.view(blend, self.host.settings.mirror)
        with canvas.clipped(_STAGE.inset(2)):
            mannequin.draw_floor(canvas, view)
            if self._shown and self.stance and self.poses:
                before, now = self._shown[max(-2, -len(self._shown))], self._shown[-1]
                sure = self.stance.sure if self.stance.t == self.poses.t else np.zeros(JOINT_COUNT, np.bool_)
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
        """A clip's frame or the stand-in's, or just the skeleton of a take, which holds no pictures."""
        frame = self._stand_in.frame if self._live else self.source.picture if self.source else None
        rect, mirror = _PICTURE.fit(*self.poses.size) if self.poses else _PICTURE, self.host.settings.mirror
        theme.panel(canvas, _PICTURE.inset(-3))
        if frame:
            canvas.image(frame.pixels, rect, mirror=mirror, opaque=True)
        with canvas.clipped(rect):
            for person in self.poses.people if self.poses else ():
                draw_skeleton(canvas, person, rect, mirror, theme.PLAYERS[person.id % 2])

    def _draw_status(self, canvas: Canvas) -> None:
        theme.panel(canvas, _BAR)
        if self.source:
            colour, words = theme.CORAL, f"{self.source.doing}  {clock(self.source.take.seconds)}"
            words += "  ·  no one is in the picture" if self._live and self.stance is None else ""
        elif not self._stand_in.sees:
            colour, words = theme.MUTED, "With no camera, drop a clip or a pose recording on this window."
        elif self.stance is None:
            colour, words = theme.MUTED, "Step into the picture, about two metres from the camera."
        elif self.stance.footing < 0.5:
            colour, words = mannequin.GUESSED, "Your legs are guessed. Step back until your feet show."
        else:
            colour, words = theme.LIME, "Live. A take keeps your movement, and no pictures."
        x, y = _BAR.x + 24, _BAR.centre[1]
        canvas.circle((x, y), 6, colour)
        canvas.text(words, (x + 18, y), 16, theme.TEXT, weight="bold" if self.source else "regular")


def _export(take: Take, with_poses: bool) -> Path:
    path = storage.fresh_path(sources.FOLDER, "take", ".bvh")
    write_bvh(path, take.motion(fps := take.fps), fps)
    if with_poses:
        write_recording(storage.fresh_path(sources.FOLDER, "take", ".jsonl"), take.frames)
    return path
