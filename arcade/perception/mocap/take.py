"""One person's performance, frame by frame."""

from bisect import bisect_right

import numpy as np

from arcade.errors import ArcadeError
from arcade.perception.mocap import rig
from arcade.perception.mocap.stance import Stage, Stance
from arcade.perception.pose.types import Poses
from arcade.perception.tracking.timing import usual_fps

MAX_MINUTES = 60
MAX_FPS = 240
MAX_FRAMES = 250_000  # Of an export, which needs about 5 KB of memory for each.
_DEFAULT_FPS = 30.0


class Take:
    """It follows the person with id `player`, or else the first who appears."""

    def __init__(self, player: int | None = None) -> None:
        self.player = player
        self.frames: list[Poses] = []
        self.stances: list[Stance] = []  # Only of the frames that show the person.
        self._stage = Stage()

    def add(self, poses: Poses) -> None:
        if self.frames and poses.t - self.frames[0].t > MAX_MINUTES * 60:
            raise ArcadeError(f"A take may last {MAX_MINUTES} minutes at most. Cut it into parts.")
        self.frames.append(poses)
        if self.player is None and poses.people:
            self.player = poses.people[0].id
        if self.player is not None and (person := poses.person(self.player)):
            self.stances.append(self._stage.place(poses.t, poses.size, person))

    @property
    def seconds(self) -> float:
        return self.frames[-1].t - self.frames[0].t if self.frames else 0.0

    @property
    def fps(self) -> float:
        return min(max(round(usual_fps([poses.t for poses in self.frames]) or _DEFAULT_FPS, 2), 1), MAX_FPS)

    def index(self, seconds: float) -> int:
        """The frame that shows at that time from the start."""
        return max(0, bisect_right(self.frames, self.frames[0].t + seconds + 1e-6, key=lambda poses: poses.t) - 1)

    def stance(self, t: float) -> Stance:
        """The person's last stance up to a frame's time, or else their first."""
        return self.stances[max(0, bisect_right(self.stances, t, key=lambda stance: stance.t) - 1)]

    def guessed(self) -> list[str]:
        """The bones that are out of sight in most frames."""
        sure = np.array([stance.sure for stance in self.stances])
        return [bone.name for bone in rig.BONES if sure[:, bone.aim.start + bone.aim.end].all(axis=1).mean() < 0.5]

    def motion(self, fps: float) -> rig.Motion:
        """The skeleton at even times. Where the person was lost it moves straight on to where they were found."""
        if not self.stances:
            raise ArcadeError("No one was found in this take. Keep the head and shoulders in the picture.")
        if (count := round(self.seconds * fps) + 1) > MAX_FRAMES:
            raise ArcadeError(f"An export may have {MAX_FRAMES:,} frames at most. Lower `arcade mocap --fps`.")
        times = self.frames[0].t + np.arange(count) / fps
        places = np.interp(times, [stance.t for stance in self.stances], np.arange(len(self.stances)))
        before = places.astype(np.intp)
        after, share = np.minimum(before + 1, len(self.stances) - 1), (places - before)[:, None, None]
        points = np.array([stance.points for stance in self.stances])
        sure = np.array([stance.sure for stance in self.stances])
        footing = np.array([stance.footing for stance in self.stances])
        return rig.solve(points[before] * (1 - share) + points[after] * share, sure[before], footing[before])
