"""The players in front of the camera: who is on which side, what they are doing, and whether they are still there."""

import time
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from arcade.devices.camera import STARTING, Frame
from arcade.game import Host
from arcade.games.fighter.rules.attacks import Action
from arcade.games.fighter.rules.state import Intent
from arcade.inference.requests import Stream
from arcade.perception.moves.reader import MoveReader
from arcade.perception.moves.types import Move, MoveEvent, Reading, Side
from arcade.perception.pose.types import Joint, Person, Poses

LOST_TICKS = 40
_ACTIONS: dict[tuple[Move, Side | None], Action] = {
    (Move.PUNCH, Side.LEFT): Action.LEFT_PUNCH,
    (Move.PUNCH, Side.RIGHT): Action.RIGHT_PUNCH,
    (Move.KICK, Side.LEFT): Action.LEFT_KICK,
    (Move.KICK, Side.RIGHT): Action.RIGHT_KICK,
    (Move.SPECIAL, None): Action.SPECIAL,
    (Move.JUMP, None): Action.JUMP,
}


@dataclass
class Player:
    reader: MoveReader
    person: Person | None = None  # As last seen, until they are lost.
    reading: Reading = field(default_factory=Reading)  # Its events last one tick.
    unseen_ticks: int = LOST_TICKS
    latest: MoveEvent | None = None
    latest_tick: int = 0
    latest_delay_s: float = 0  # From the capture of the frame that decided it to the tick that used it.

    @property
    def hand_overhead(self) -> bool:
        """One hand, and only one, is well above the head."""
        body = self.reader.body
        if not (self.person and body):
            return False
        crown = body.points[Joint.NOSE][1] + 0.3
        return sum(body.points[wrist][1] > crown for wrist in (Joint.LEFT_WRIST, Joint.RIGHT_WRIST)) == 1

    def intent(self, facing: int) -> Intent:
        """The screen is a mirror: a step to the player's right walks to its right."""
        now = self.reading
        action = next(
            (_ACTIONS[event.move, event.side] for event in now.events if (event.move, event.side) in _ACTIONS), None
        )
        walk = now.step or (facing if now.lean == facing else 0)
        return Intent(walk, now.duck, now.block, now.recline or now.lean == -facing, action)


class Bodies:
    def __init__(self, host: Host) -> None:
        self.players: dict[int, Player] = {}  # By side.
        self.poses: Poses | None = None  # With each person's side as their id.
        self.ticks = 0
        self._host = host
        self._stream: Stream[Frame, Poses] | None = None
        self._sides: list[int] = []  # By the tracker's id.

    @property
    def problem(self) -> str | None:
        """Why nobody can be seen, whatever they do."""
        return self._host.camera.problem or self._stream.error if self._stream else None

    @property
    def working(self) -> bool:
        """Nothing is known to be wrong."""
        return self.problem in (None, STARTING)

    @property
    def all_present(self) -> bool:
        return all(player.person for player in self.players.values())

    def watch(self, seated: Mapping[int, bool]) -> None:
        """Follow a player for each of these sides. With none, the camera is switched off."""
        if seated == {side: player.reader.seated for side, player in self.players.items()}:
            return
        if len(seated) != len(self.players):
            if self._stream:
                self._stream.close()
            self._stream = self._host.poses(len(seated)) if seated else None
        if not (seated or self._host.options.profile):
            self._host.release_camera()
        self.players = {side: Player(MoveReader(sits)) for side, sits in seated.items()}
        self._sides, self.poses = sorted(seated, reverse=True), None

    def take_sides(self) -> None:
        """Whoever stands on the left, facing the screen, gets the left fighter."""
        if self.poses and len(self.poses.people) == 2:
            left, right = (float(person.image[Joint.NOSE, 0]) for person in self.poses.people)
            if left < right:
                self._sides.reverse()
                self.poses = None
                self.recentre()

    def recentre(self) -> None:
        """Take where everyone is now as their rest."""
        for player in self.players.values():
            player.reader.restart()

    def update(self) -> None:
        self.ticks += 1
        result = self._stream.take() if self._stream else None
        for player in self.players.values():
            player.unseen_ticks += 1
            player.reading = replace(player.reading, events=())
            if player.unseen_ticks > LOST_TICKS:
                player.person, player.reading = None, Reading()
        if result:
            self.see(result.value, time.perf_counter() - result.stamp)
        elif not any(player.person for player in self.players.values()):
            self.poses = None

    def see(self, poses: Poses, delay_s: float = 0) -> None:
        people = [replace(person, id=self._sides[person.id]) for person in poses.people]
        self.poses = replace(poses, people=tuple(sorted(people, key=lambda person: person.id)))
        for person in people:
            player = self.players[person.id]
            player.person, player.unseen_ticks = person, 0
            player.reading = player.reader.read(poses.t, poses.size, person)
            if player.reading.events:
                player.latest, player.latest_tick, player.latest_delay_s = player.reading.events[0], self.ticks, delay_s
