"""The three ways to press a key: XTEST on X11, uinput on Wayland, and pynput on Windows and macOS."""

import ctypes
import os
import sys
import time
from typing import Protocol

from arcade.devices.keys.names import PANIC_KEY, PUNCTUATION, SPECIAL
from arcade.errors import ArcadeError

_CONTROL_KEYS = {"\n": "enter", "\t": "tab", " ": "space"}
_US_SHIFTED = dict(zip('~!@#$%^&*()_+{}|:"<>?', "`1234567890-=[]\\;',./", strict=True))


class Output(Protocol):
    name: str
    hears_panic: bool  # Whether the panic key works while another program has the focus.

    def set(self, key: str, down: bool) -> None:
        """Press or release one of `KEY_NAMES`."""

    def type(self, letter: str) -> None: ...

    def panicked(self) -> bool:
        """Whether the panic key has been pressed. Ask often: some systems tell only while it is down."""

    def close(self) -> None: ...


def open_output() -> Output:
    """The way that suits this desktop. Each imports its library only now, because some fail with no display."""
    if sys.platform != "linux":
        return PynputOutput()
    return UinputOutput() if os.environ.get("WAYLAND_DISPLAY") else X11Output()


class X11Output:
    name = "X11 (XTEST)"

    def __init__(self) -> None:
        from Xlib import X, display, error

        try:
            self._display = display.Display()
        except (error.DisplayError, error.ConnectionClosedError, OSError) as fault:
            raise ArcadeError("There is no desktop to send keys to. Start the arcade in a desktop session.") from fault
        if not self._display.has_extension("XTEST"):
            raise ArcadeError("This X server takes no synthetic keys. Enable its XTEST extension.")
        self._borrowed: dict[int, int] = {}  # Keysyms that the layout lacks, on key codes that it does not use.
        taken = error.CatchError(error.BadAccess)
        root, code = self._display.screen().root, self._code(self._keysym(PANIC_KEY))[0]
        root.grab_key(code, X.AnyModifier, False, X.GrabModeAsync, X.GrabModeAsync, onerror=taken)
        self._display.sync()
        self.hears_panic = not taken.get_error()

    def set(self, key: str, down: bool) -> None:
        from Xlib import X

        self._send(X.KeyPress if down else X.KeyRelease, self._code(self._keysym(key))[0])

    def type(self, letter: str) -> None:
        from Xlib import X

        code, shifted = self._code(self._keysym(_CONTROL_KEYS.get(letter, letter)))
        if letter.isalpha() and self._display.screen().root.query_pointer().mask & X.LockMask:
            shifted = not shifted
        codes = [self._code(self._keysym("shift"))[0], code] if shifted else [code]
        for each in codes:
            self._send(X.KeyPress, each)
        for each in reversed(codes):
            self._send(X.KeyRelease, each)

    def panicked(self) -> bool:
        from Xlib import X

        events = [self._display.next_event() for _ in range(self._display.pending_events())]
        for event in events:
            if event.type == X.MappingNotify:
                self._display.refresh_keyboard_mapping(event)
        return any(event.type == X.KeyPress for event in events)

    def close(self) -> None:
        for code in self._borrowed.values():
            self._display.change_keyboard_mapping(code, [(0, 0)])
        self._display.sync()
        self._display.close()

    def _send(self, event: int, code: int) -> None:
        self._display.xtest_fake_input(event, code)
        self._display.sync()

    def _keysym(self, key: str) -> int:
        from Xlib import XK

        if key in SPECIAL:
            return XK.string_to_keysym(SPECIAL[key].x11)
        return ord(key) if ord(key) < 0x100 else 0x1000000 + ord(key)

    def _code(self, keysym: int) -> tuple[int, bool]:
        """The key that gives a keysym, and whether it needs shift."""
        if keysym not in self._borrowed:
            for code, level in self._display.keysym_to_keycodes(keysym):
                if level < 2:
                    return code, level == 1
            self._borrow(keysym)
        return self._borrowed[keysym], False

    def _borrow(self, keysym: int) -> None:
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        rows = self._display.get_keyboard_mapping(first, last - first + 1)
        spare = [code for code, row in enumerate(rows, first) if not any(row)]
        if not spare and not self._borrowed:
            raise ArcadeError("The keyboard layout lacks that letter, and has no spare key. Switch the layout.")
        self._borrowed[keysym] = spare[-1] if spare else self._borrowed.pop(next(iter(self._borrowed)))
        self._display.change_keyboard_mapping(self._borrowed[keysym], [(keysym, keysym)])
        self._display.sync()


class UinputOutput:
    """A virtual keyboard. It sends places, not letters, so text assumes a US layout."""

    name = "uinput"
    hears_panic = False

    def __init__(self) -> None:
        try:
            import evdev
        except ImportError as fault:
            raise ArcadeError("Sending keys on Wayland needs evdev. Run: pip install evdev") from fault
        self._codes = evdev.ecodes.ecodes
        try:
            self._device = evdev.UInput(name="Neural Arcade keyboard")
        except (evdev.UInputError, OSError) as fault:
            raise ArcadeError(
                "Sending keys on Wayland needs /dev/uinput. Run: sudo modprobe uinput && "
                "sudo setfacl -m u:$USER:rw /dev/uinput"
            ) from fault
        time.sleep(0.3)  # The desktop drops keys from a device that it has yet to notice.

    def set(self, key: str, down: bool) -> None:
        name = SPECIAL[key].evdev if key in SPECIAL else PUNCTUATION.get(key, key.upper())
        self._device.write(self._codes["EV_KEY"], self._codes[f"KEY_{name}"], int(down))
        self._device.syn()

    def type(self, letter: str) -> None:
        if not letter.isascii():
            raise ArcadeError(f"{letter} cannot be typed on Wayland. Type it on the page, and copy it from there.")
        plain = _US_SHIFTED.get(letter, letter.lower())
        keys = ["shift", plain] if plain != letter else [_CONTROL_KEYS.get(letter, letter)]
        for key in keys:
            self.set(key, True)
        for key in reversed(keys):
            self.set(key, False)

    def panicked(self) -> bool:
        return False

    def close(self) -> None:
        self._device.close()


class PynputOutput:
    """On Windows pynput sends each key's scan code too, which is what games read.

    The panic key is polled. pynput's listener would hear all that is typed, and Caps Lock crashes it on macOS.
    """

    name = "pynput"
    hears_panic = True

    def __init__(self) -> None:
        from pynput import keyboard

        if sys.platform == "darwin":
            from ApplicationServices import AXIsProcessTrusted

            if not AXIsProcessTrusted():
                raise ArcadeError(
                    "macOS drops keys from this program. Allow your terminal under "
                    "System Settings > Privacy & Security > Accessibility."
                )
        self._keyboard = keyboard
        self._controller = keyboard.Controller()

    def set(self, key: str, down: bool) -> None:
        if key in SPECIAL:
            self._controller.touch(self._keyboard.Key[SPECIAL[key].pynput], down)
        elif sys.platform == "win32" and key.isalnum():  # Or French digits and Russian layouts get text, not keys.
            self._controller.touch(self._keyboard.KeyCode.from_vk(ord(key.upper())), down)
        else:
            self._controller.touch(key, down)

    def type(self, letter: str) -> None:
        self._controller.type(letter)

    def panicked(self) -> bool:
        code = self._keyboard.Key[PANIC_KEY].value.vk
        if sys.platform == "win32":
            return bool(ctypes.windll.user32.GetAsyncKeyState(code) & 0x8000)
        import Quartz

        return bool(Quartz.CGEventSourceKeyState(Quartz.kCGEventSourceStateHIDSystemState, code))

    def close(self) -> None:
        pass
