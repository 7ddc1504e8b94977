"""What is going on: the live view, a take being made, or its replay; and the exports."""

from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from arcade import storage
from arcade.devices.camera import Frame
from arcade.game import TICKS_PER_S, Host
from arcade.games.mocap import sources
from arcade.games.mocap.timeline import Timeline
from arcade.perception.mocap.bvh import write_bvh
from arcade.perception.mocap.stance import Stage, Stance
from arcade.perception.mocap.take import Take
from arcade.perception.pose.recording import is_recording, write_recording
from arcade.perception.pose.types import Poses
from arcade.ui.stand_in import StandIn


class Session:
    def __init__(self, host: Host, timeline: Timeline) -> None:
        self.stream = host.poses()
        self.stand_in = StandIn(host, self.stream.submit)
        self.live = True  # The camera feeds the stream.
        self.source: sources.Source | None = None  # Of the take that is being made.
        self.poses: Poses | None = None
        self.stance: Stance | None = None
        self._host, self._timeline = host, timeline
        self._stage = Stage()
        self._recording_path: Path | None = None  # Of the timeline's take.
        self._stored = None if host.options.demo else sources.last_take()
        self._worker = ThreadPoolExecutor(1, "mocap")
        self._export: Future[Path] | None = None

    @property
    def replaying(self) -> bool:
        return not (self.live or self.source)

    @property
    def can_switch(self) -> bool:
        return not self.source and bool(self._timeline.take.stances or self._stored)

    @property
    def can_export(self) -> bool:
        return bool(self._timeline.take.stances) and not (self.source or self._export)

    @property
    def picture(self) -> Frame | None:
        """The stand-in's frame or a clip's. A take holds no pictures."""
        return self.stand_in.frame if self.live else self.source.picture if self.source else None

    def update(self) -> None:
        if self.live:
            self.stand_in.update()
        tracked = self.stream.take()
        if self.source:
            self._fill(self.source, tracked)
        if self.replaying:
            self._timeline.advance()
            take = self._timeline.take
            self.poses = take.frames[take.index(self._timeline.seconds)]
            self.stance = take.stance(self.poses.t)
        elif self.live and tracked:
            self.poses = poses = tracked.value
            self.stance = self._stage.place(poses.t, poses.size, poses.people[0]) if poses.people else None
        elif self.live and (self.stream.error or not self.stand_in.sees):
            self.poses = self.stance = None
        self._report_export()

    def close(self) -> None:
        self._worker.shutdown()
        self._report_export()
        if self.source:
            self.source.close()

    def record(self) -> None:
        with self._host.reporting("Not recording"):
            self.source = sources.Recording(stored=not self._host.options.demo)

    def open(self, path: Path) -> None:
        """Make a take of a pose recording or a clip."""
        self.end_take()
        self._leave_live()
        self.source = sources.Opening(path) if is_recording(path) else sources.Tracking(path, self.stream, self._worker)

    def end_take(self) -> None:
        source, self.source = self.source, None
        if source is None:
            return
        source.close()
        if not source.take.stances:
            self._host.toast("No one was found, so there is no take.")
            self.go_live()
            return
        if self.live and source.path:
            self._host.toast(f"Saved {source.path}")
        self._timeline.load(source.take)
        self._recording_path = source.path
        self._leave_live()

    def switch(self) -> None:
        """Between live and the last take."""
        if self.replaying:
            self.go_live()
        elif self._timeline.take.stances:
            self._leave_live()
        elif self._stored:
            self.open(self._stored)

    def go_live(self) -> None:
        if not self.live:
            self._host.camera.feed(self.stream.submit)
            self.stream.rate_hz = 30
            self.live, self._stage = True, Stage()
            self.poses = self.stance = None

    def export(self) -> None:
        if self._host.options.demo:
            self._host.toast("A demo saves nothing.")
        else:
            self._export = self._worker.submit(_export, self._timeline.take, self._recording_path is None)

    def _leave_live(self) -> None:
        self._host.release_camera()
        self.stream.rate_hz = TICKS_PER_S
        self.live = False
        self.poses = self.stance = None

    def _fill(self, source: sources.Source, tracked: sources.Tracked | None) -> None:
        going = False
        with self._host.reporting(f"{source.doing} stopped"):
            try:
                going = source.update(tracked)
            finally:  # Inside the report, so that a fault has the last word.
                if not going:
                    self.end_take()
        if going and not self.live and source.take.stances:
            self.poses, self.stance = source.take.frames[-1], source.take.stances[-1]

    def _report_export(self) -> None:
        if (export := self._export) and export.done():
            self._export = None
            with self._host.reporting("Not exported"):
                self._host.toast(f"Saved {export.result()}")


def _export(take: Take, with_poses: bool) -> Path:
    path = storage.fresh_path(sources.FOLDER, "take", ".bvh")
    write_bvh(path, take.motion(fps := take.fps), fps)
    if with_poses:
        write_recording(path.with_suffix(".jsonl"), take.frames)
    return path
