"""Follows the players in front of the camera, and says what is wrong with the view."""

from dataclasses import dataclass

from arcade.game import Host
from arcade.perception.pose.types import Joint, Poses
from arcade.perception.posture import LEGS, STANDING, Posture
from arcade.ui.pose_status import pose_status

_KEPT_TICKS = 30  # A player who blinks out of the tracker for less than this holds their last pose.
_FOLLOW = 0.45  # Of the remaining way, a tick.


@dataclass
class Performer:
    posture: Posture | None = None  # As last seen; None once they are lost.
    shown: Posture = STANDING  # It follows `posture` smoothly.
    before: Posture = STANDING  # `shown`, a tick ago.
    x: float = 0.5  # Across the picture as it is shown.
    cramped: bool = False  # A raised hand is outside the picture.
    scripted: bool = False  # A demo's stand-in.
    unseen_ticks: int = 0

    def see(self, posture: Posture, scripted: bool = False) -> None:
        self.posture, self.scripted, self.unseen_ticks = posture, scripted, 0

    def tick(self) -> None:
        self.unseen_ticks += 1
        if self.unseen_ticks > _KEPT_TICKS:
            self.posture = None
        self.before, self.shown = self.shown, self.shown.towards(self.posture or STANDING, _FOLLOW)

    def at(self, blend: float) -> Posture:
        return self.before.towards(self.shown, blend)


class Watch:
    def __init__(self, host: Host, players: int) -> None:
        self._host = host
        self.stream = host.poses(players)
        self.performers = [Performer() for _ in range(players)]
        self.poses: Poses | None = None

    def update(self, seated: bool) -> None:
        for performer in self.performers:
            performer.tick()
        if self._host.camera.problem or self.stream.error:
            self.poses = None
        if not (result := self.stream.take()):
            return
        self.poses = poses = result.value
        mirror = self._host.settings.mirror
        for person in poses.people:
            performer, posture = self.performers[person.id], Posture.of(person, poses.size)
            posture = posture if mirror else posture.mirrored()
            performer.see(posture.seated() if seated else posture)
            x = float(person.image[[Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER], 0].mean())
            performer.x = 1 - x if mirror else x
            wrists = person.image[[Joint.LEFT_WRIST, Joint.RIGHT_WRIST], :2]
            performer.cramped = bool(wrists.min() < 0 or wrists[:, 0].max() > 1)

    def left_to_right(self) -> list[int]:
        """The players' ids, as they stand in the picture."""
        return sorted(range(len(self.performers)), key=lambda id: self.performers[id].x)

    def advice(self, seated: bool) -> str:
        """What would make the view better, if anything."""
        postures = [performer.posture for performer in self.performers if performer.posture]
        if self._host.camera.source is None:
            return "This game needs a camera. Pick one in Settings."
        if waiting := pose_status(self._host.camera, self.stream):
            return waiting
        if self._host.camera.problem:
            return "This game needs a working camera"
        if not postures:
            return "Sit facing the camera" if seated else "Step into the picture"
        if len(postures) < len(self.performers):
            return "I see one of you. Both face the camera, an arm apart."
        if not seated and not all(posture.seen[LEGS].all() for posture in postures):
            return "I can't see your feet. Step back, or play seated."
        return "Move back to keep your hands in view" if any(each.cramped for each in self.performers) else ""
