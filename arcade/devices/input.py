"""What the player did since the last tick, from any device. Plain data: tests build it by hand."""

from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path

Point = tuple[float, float]


class Action(StrEnum):
    """What works a menu. Arrows, Enter and Esc, a gamepad and taught gestures all give these."""

    LEFT = "left"
    RIGHT = "right"
    UP = "up"
    DOWN = "down"
    NEXT = "next"  # Tab. It steps through every widget, and changes none.
    PREVIOUS = "previous"
    OK = "ok"
    BACK = "back"


@dataclass
class Pointer:
    """The mouse, a pen or a hand, in canvas units."""

    position: Point = (-1.0, -1.0)
    down: bool = False
    pressed: bool = False  # It went down in this tick. A quick click is pressed and released at once.
    released: bool = False
    moved: bool = False
    trail: list[Point] = field(default_factory=list)  # Every place passed in this tick while it was down.
    stamp: float = 0.0  # `time.perf_counter()` of its latest event.
    wheel: float = 0.0  # Notches away from the user.


@dataclass
class Buttons:
    held: set[str] = field(default_factory=set)
    pressed: list[str] = field(default_factory=list)  # They went down in this tick.


@dataclass
class Input:
    actions: list[Action] = field(default_factory=list)
    keys: Buttons = field(default_factory=Buttons)
    """By pygame's names for what is printed on them: "a", "space", "left", "return", "left shift", "[1]"."""
    places: Buttons = field(default_factory=Buttons)
    """By what a US keyboard has in their place ("w", "left", "comma", "kp_1"), so that WASD is a cross everywhere."""
    repeated: list[str] = field(default_factory=list)  # Keys that went down or repeated in this tick.
    text: str = ""  # What was typed.
    command: bool = False  # Ctrl, or Cmd on a Mac.
    shift: bool = False
    pointer: Pointer = field(default_factory=Pointer)
    pads: list[Buttons] = field(default_factory=list)
    """One a gamepad: "a", "b", "x", "y", "lb", "rb", "start", "select", and "left", "right", "up", "down"."""
    gestures: Buttons = field(default_factory=Buttons)  # Classes of the profile given with --profile.
    dropped: list[Path] = field(default_factory=list)  # Files dropped on the window.

    def chord(self, chord: str) -> bool:
        """Whether exactly this was just pressed: "c", "ctrl+z" or "ctrl+shift+z"."""
        *modifiers, key = chord.split("+")
        return key in self.keys.pressed and (self.command, self.shift) == ("ctrl" in modifiers, "shift" in modifiers)

    @property
    def active(self) -> bool:
        """Whether anything at all happened."""
        pointer = self.pointer
        touched = pointer.moved or pointer.down or pointer.released or pointer.wheel
        return bool(touched or self.actions or self.repeated or self.text or self.dropped or self.gestures.pressed)

    def carried_over(self) -> "Input":
        """The start of the next tick: what is held stays, and what happened is gone."""
        return Input(
            keys=Buttons(set(self.keys.held)),
            places=Buttons(set(self.places.held)),
            command=self.command,
            shift=self.shift,
            pointer=Pointer(self.pointer.position, self.pointer.down, stamp=self.pointer.stamp),
            pads=[Buttons(set(pad.held)) for pad in self.pads],
        )
