"""Who sits at each side of the cabinet, and what they ask for in a tick."""

from dataclasses import dataclass
from enum import StrEnum
from functools import reduce

from arcade.devices.input import Buttons, Input
from arcade.game import Host
from arcade.games.fighter.art.anatomy import Costume, away_kit
from arcade.games.fighter.cast import Character
from arcade.games.fighter.controls import buttons
from arcade.games.fighter.controls.bodies import Bodies
from arcade.games.fighter.controls.buttons import Layout
from arcade.games.fighter.rules.state import Intent, Match, State
from arcade.games.fighter.rules.tick import IDLE

CLOSE_IN_CM = 138  # A fighter without walking keys comes this near by itself, as a room has little space to step.


class Control(StrEnum):
    BODY = "Body"
    SEATED = "Body, seated"
    KEYS = "Keyboard"
    PAD = "Gamepad"
    TAUGHT = "Taught gestures"
    BOT = "Bot"

    @property
    def bodily(self) -> bool:
        return self in (Control.BODY, Control.SEATED)


@dataclass
class Seat:
    control: Control
    character: Character


def either(first: Intent, second: Intent) -> Intent:
    """Two devices at once. The first wins where they differ."""
    held = first.duck or second.duck, first.block or second.block, first.lean or second.lean
    return Intent(first.walk or second.walk, *held, first.action or second.action)


class Seats:
    def __init__(self, host: Host, left: Seat, right: Seat) -> None:
        self.pair = left, right
        self.bodies = Bodies(host)
        self.taught = _taught_layout(host.options.profile) if host.options.profile else {}
        self._host = host

    def __getitem__(self, side: int) -> Seat:
        return self.pair[side]

    @property
    def humans(self) -> list[int]:
        return [side for side in (0, 1) if self[side].control is not Control.BOT]

    def costume(self, side: int) -> Costume:
        own = self[side].character.costume
        return away_kit(own) if side and self[0].character is self[1].character else own

    def watch(self) -> None:
        """Point the camera at the seats as they are now."""
        controls = {side: seat.control for side, seat in enumerate(self.pair) if seat.control.bodily}
        self.bodies.watch({side: control is Control.SEATED for side, control in controls.items()})

    def intent(self, side: int, input: Input, match: Match, close_in: bool = True) -> Intent:
        control, me = self[side].control, match.fighters[side]
        intents = [buttons.intent(device, layout, match, side) for device, layout in self._devices(side, input)]
        if player := self.bodies.players.get(side):
            intents.append(player.intent(me.facing))
        asked = reduce(either, intents, IDLE)
        quiet = not match.shots and match.fighters[1 - side].state is not State.ATTACKING
        waiting = asked == IDLE or (asked == Intent(block=True) and quiet)  # Many people hold a guard all the time.
        if close_in and waiting and match.gap_cm > CLOSE_IN_CM and (control.bodily or control is Control.TAUGHT):
            return Intent(walk=me.facing)
        return asked

    def _devices(self, side: int, input: Input) -> list[tuple[Buttons, Layout]]:
        """A lone player may use any device. Two players have a set of keys each, and whatever they chose."""
        keys, control = self._host.settings.keys, self[side].control
        if len(self.humans) == 1:
            pads = [(pad, buttons.PAD) for pad in input.pads]
            return [(input.places, buttons.key_layout(*keys)), (input.gestures, self.taught), *pads]
        devices = [(input.places, buttons.key_layout(keys[side]))]
        pad = int(side == 1 and self[0].control is Control.PAD)
        if control is Control.PAD and pad < len(input.pads):
            devices.append((input.pads[pad], buttons.PAD))
        if control is Control.TAUGHT:
            devices.append((input.gestures, self.taught))
        return devices


def _taught_layout(profile: str) -> Layout:
    from arcade.perception.teach.profile import Profile

    return buttons.taught_layout([gesture.name for gesture in Profile.open(profile).gestures() if not gesture.rests])
