"""One player's move reader, and the same for everyone in a recording."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace

from arcade.perception.moves.body import Body, Measurer
from arcade.perception.moves.network import StrikeNetwork, shipped_network
from arcade.perception.moves.postures import Guard, Standing
from arcade.perception.moves.seated import Seated
from arcade.perception.moves.strikes import StrikeReader
from arcade.perception.moves.types import Move, MoveEvent, Reading
from arcade.perception.pose.types import Person, Poses

LOST_S = 0.7  # After a gap this long, the past says nothing about the present.


class MoveReader:
    """Needs no calibration: it takes the first frames as rest, and keeps adjusting."""

    def __init__(self, seated: bool = False, network: StrikeNetwork | None = None) -> None:
        self.seated = seated
        self._network = network or shipped_network()
        self._last_s: float | None = None
        self._size = 0, 0
        self.restart()

    def restart(self) -> None:
        """Take where the player is now as their home."""
        self._measurer, self._guard, self._strikes = Measurer(), Guard(), StrikeReader(self._network)
        self._posture = Seated() if self.seated else Standing()
        self._held = Reading()
        self.body: Body | None = None  # As last measured.

    def read(self, t: float, size: tuple[int, int], person: Person) -> Reading:
        elapsed_s = 0 if self._last_s is None else t - self._last_s
        if self._last_s is not None and elapsed_s == 0:
            return self._held
        self._last_s = t
        if not 0 <= elapsed_s < LOST_S or size != self._size:
            elapsed_s, self._size = 0, size
            self.restart()
        body = self._measurer.measure(person, size, elapsed_s)
        if body is None:
            return self._held
        self.body = body
        events = self._strikes.read(t, body.vectors, legs_seen=body.knees_seen and not self.seated)
        if isinstance(self._posture, Seated):
            reading, events = self._posture.read(t, elapsed_s, body, events), []
        else:
            reading = self._posture.read(t, elapsed_s, body, self._strikes.kicking)
        if self._guard.update(t, body, self._strikes.pushing(t)):
            events.append(MoveEvent(Move.BLOCK))
        self._held = replace(reading, events=(), block=self._guard.latch.on)
        return replace(self._held, events=(*events, *reading.events))


def read_moves(
    frames: Iterable[Poses], seated: bool = False, network: StrikeNetwork | None = None
) -> Iterator[tuple[float, int, MoveEvent]]:
    """(time, player, move) for everyone in a clip's or a recording's poses."""
    readers: dict[int, MoveReader] = defaultdict(lambda: MoveReader(seated, network))
    for poses in frames:
        for person in poses.people:
            for event in readers[person.id].read(poses.t, poses.size, person).events:
                yield poses.t, person.id, event
