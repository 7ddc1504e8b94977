"""Whether real keys may be sent, and what the gestures press while they may."""

from collections.abc import Iterable

from arcade.devices.keys import PANIC_KEY, RealKeys, parse_chord
from arcade.game import Host
from arcade.perception.teach.types import Gesture, Press
from arcade.ui.taught.steering import Steering


class Arming:
    """It starts disarmed, and nothing but `arm` changes that."""

    def __init__(self, host: Host) -> None:
        self.keys: RealKeys | None = None
        self._host = host
        self._bindings: dict[str, tuple[tuple[str, ...], Press]] = {}
        self._pressing: str | None = None

    @property
    def notice(self) -> str:
        if not (self.keys and self.keys.ready):
            return "Arming…"
        where = "" if self.keys.hears_panic else " in this window"
        return f"ARMED: keys go to the program that has the focus. {PANIC_KEY.upper()}{where} disarms."

    def arm(self, gestures: Iterable[Gesture] = ()) -> None:
        self._bindings = {each.name: (parse_chord(each.keys), each.press) for each in gestures if each.keys}
        self._pressing = None
        self.keys = self.keys or RealKeys()
        self._host.audio.play("win")

    def disarm(self) -> None:
        if self.keys:
            self.keys.close()
            self.keys = None
            self._host.audio.play("lose")

    def update(self, steering: Steering, pressed: list[str]) -> None:
        """Only a gesture that began while it was armed presses anything."""
        if not self.keys:
            return
        if reason := self.keys.stopped:
            self._host.toast(f"Disarmed. {reason}")
            self.disarm()
            return
        if self.keys.ready and (pressed or not steering.held):
            self._pressing = steering.held
        chord, press = self._bindings.get(self._pressing or "", ((), Press.hold))
        self.keys.hold(chord if press is Press.hold else ())
        if press is not Press.hold and (pressed or (press is Press.repeat and steering.repeats)):
            self.keys.tap(chord)
