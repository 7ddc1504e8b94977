"""Real keys, against a real window on an X server of the test's own."""

import ctypes
import signal
import subprocess
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import MagicMock, Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from arcade.devices.keys import KEY_NAMES, RealKeys, outputs, parse_chord
from arcade.errors import ArcadeError

HOLDER = """
import time
from arcade.devices.keys import RealKeys
keys = RealKeys()
while True:
    keys.hold(["shift", "left"])
    time.sleep(0.02)
"""


@pytest.fixture
def keys(target):
    with closing(RealKeys()) as armed:
        target.wait(lambda: armed.ready)
        yield armed
    target.wait(lambda: armed.stopped)


@given(st.lists(st.sampled_from(KEY_NAMES), min_size=1, max_size=4, unique=True))
def test_a_chord_reads_back_however_it_is_written(names):
    chord = parse_chord(" + ".join(names).upper())
    assert set(chord) == set(names) and parse_chord("+".join(chord)) == chord


@pytest.mark.parametrize(("chord", "words"), [("ctrl+banana", "banana"), ("", "no key"), ("F8", "panic key")])
def test_a_bad_chord_is_explained(chord, words):
    with pytest.raises(ArcadeError, match=words):
        parse_chord(chord)


def test_text_in_any_script_arrives(keys, target):
    keys.type("Aé?\n", erase=1)
    target.wait(lambda: "-Return" in target.keys)
    typed = [key[1:] for key in target.keys if key[0] == "+" and "Shift" not in key]
    assert typed == ["BackSpace", "A", "eacute", "question", "Return"] and not target.anything_down


def test_the_panic_key_disarms_from_another_program(keys, target):
    assert keys.hears_panic
    target.wait(lambda: keys.hold(["ctrl", "w"]) or "+w" in target.keys)
    target.press("F8")
    target.wait(lambda: keys.stopped)
    assert "panic" in keys.stopped and not target.anything_down


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM, signal.SIGINT, signal.SIGSTOP])
def test_keys_are_released_when_the_arcade_dies_or_hangs(target, how):
    with subprocess.Popen([sys.executable, "-c", HOLDER], stderr=subprocess.DEVNULL) as arcade:
        try:
            target.wait(lambda: "+Left" in target.keys)
            arcade.send_signal(how)
            target.wait(lambda: not target.anything_down)
        finally:
            arcade.kill()
    assert target.keys[-2:] == ["-Left", "-Shift_L"]


def test_with_no_desktop_it_says_so(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    with pytest.raises(ArcadeError, match="no desktop"):
        outputs.X11Output()


def test_every_key_has_a_code_on_wayland(monkeypatch):
    evdev, written = pytest.importorskip("evdev"), []
    device = SimpleNamespace(write=lambda _, code, down: written.append((code, down)), syn=lambda: None)
    monkeypatch.setattr(evdev, "UInput", lambda name: device)
    output, codes = outputs.UinputOutput(), evdev.ecodes
    output.type("?")
    assert written == [(codes.KEY_LEFTSHIFT, 1), (codes.KEY_SLASH, 1), (codes.KEY_SLASH, 0), (codes.KEY_LEFTSHIFT, 0)]
    for key in KEY_NAMES:
        output.set(key, True)
    assert len(set(written[4:])) == len(KEY_NAMES)


def test_a_mac_without_permission_names_the_setting(monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "pynput", SimpleNamespace(keyboard=None))
    monkeypatch.setitem(sys.modules, "ApplicationServices", SimpleNamespace(AXIsProcessTrusted=lambda: False))
    with pytest.raises(ArcadeError, match="Accessibility"):
        outputs.open_output()


@pytest.fixture
def pynput(monkeypatch):
    """Stands in for `pynput.keyboard`, which has no build here."""
    keyboard = MagicMock()
    keyboard.Key = {name: SimpleNamespace(value=SimpleNamespace(vk=name)) for name in ("f8", "page_up")}
    keyboard.KeyCode.from_vk = lambda code: code
    monkeypatch.setitem(sys.modules, "pynput", SimpleNamespace(keyboard=keyboard))
    return keyboard


def test_windows_gets_letters_and_digits_as_keys_and_polls_the_panic_key(pynput, monkeypatch):
    states = {"f8": 1}  # Pressed at some earlier time.
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(ctypes, "windll", Mock(user32=Mock(GetAsyncKeyState=states.get)), raising=False)
    output = outputs.open_output()
    for key in ("w", "1", "/", "pageup"):
        output.set(key, True)
    assert [call.args[0] for call in pynput.Controller().touch.mock_calls] == [0x57, 0x31, "/", pynput.Key["page_up"]]
    assert not output.panicked()
    states["f8"] = -0x8000
    assert output.panicked()


def test_a_mac_polls_the_panic_key_and_starts_no_listener(pynput, monkeypatch):
    down = set()
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setitem(sys.modules, "ApplicationServices", Mock())
    monkeypatch.setitem(sys.modules, "Quartz", Mock(CGEventSourceKeyState=lambda _, code: code in down))
    output = outputs.open_output()
    assert not output.panicked()
    down.add("f8")
    assert output.panicked() and not pynput.Listener.called
