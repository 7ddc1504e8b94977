"""Real key presses for other programs."""

from arcade.devices.keys.names import KEY_NAMES, PANIC_KEY, parse_chord
from arcade.devices.keys.outputs import open_output
from arcade.devices.keys.remote import RealKeys

__all__ = ["KEY_NAMES", "PANIC_KEY", "RealKeys", "open_output", "parse_chord"]
