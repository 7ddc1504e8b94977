import ctypes

import pygame
import pytest

from arcade.devices import sdl
from arcade.devices.events import Events
from arcade.devices.input import Action


@pytest.fixture
def events():
    pygame.display.init()
    yield Events(lambda at: (at[0] / 2, at[1] / 2))
    pygame.quit()


def key(events, down, code, scancode=0, mod=0):
    events.handle(pygame.Event(pygame.KEYDOWN if down else pygame.KEYUP, key=code, scancode=scancode, mod=mod))


def test_a_tap_within_one_tick_counts_once_with_its_modifier(events):
    key(events, True, pygame.K_z, pygame.KSCAN_W, pygame.KMOD_LCTRL)  # A French keyboard.
    key(events, False, pygame.K_z, pygame.KSCAN_W)
    first, second = events.take(), events.take()
    assert first.chord("ctrl+z") and not first.chord("z")
    assert first.places.pressed == ["w"]
    assert not (second.active or second.command or second.keys.held)


def test_shortcuts_work_on_a_russian_keyboard(events):
    key(events, True, ord("\N{CYRILLIC SMALL LETTER YA}"), pygame.KSCAN_Z, pygame.KMOD_LCTRL)
    assert events.take().chord("ctrl+z")


def test_a_gamepad_that_has_gone_before_it_is_opened_is_ignored(events):
    events.handle(pygame.Event(pygame.CONTROLLERDEVICEADDED, device_index=7))
    assert events.take().pads == []


def test_arrows_repeat_and_enter_does_not(events):
    for code in (pygame.K_LEFT, pygame.K_LEFT, pygame.K_RETURN, pygame.K_RETURN):
        key(events, True, code)
    assert events.take().actions == [Action.LEFT, Action.LEFT, Action.OK]


def test_quick_strokes_stay_apart_and_lose_no_point(events):
    for x in (0, 100):
        events.handle(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=(x, 0), button=1))
        events.handle(pygame.Event(pygame.MOUSEMOTION, pos=(x, 20)))
        events.handle(pygame.Event(pygame.MOUSEBUTTONUP, pos=(x, 40), button=1))
    strokes = []
    for pointer in (events.take().pointer for _ in range(6)):
        strokes += [[]] * pointer.pressed
        strokes[-1] += pointer.trail
    assert strokes == [[(x, 0), (x, 10), (x, 20)] for x in (0, 50)]


def test_a_gamepad_is_plugged_in_played_and_pulled_out(events):
    library = ctypes.PyDLL(sdl.LIBRARY)
    library.SDL_JoystickOpen.restype = ctypes.c_void_p
    library.SDL_SetHint(b"SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", b"1")

    def pumped():
        for event in pygame.event.get():
            events.handle(event)
        return events.take()

    index = library.SDL_JoystickAttachVirtual(1, 6, 15, 0)
    assert len(pumped().pads) == 1
    pad = ctypes.c_void_p(library.SDL_JoystickOpen(index))
    library.SDL_JoystickSetVirtualButton(pad, 0, 1)
    library.SDL_JoystickSetVirtualAxis(pad, 0, -30_000)
    played = pumped()
    assert (played.pads[0].held, set(played.actions)) == ({"a", "left"}, {Action.OK, Action.LEFT})
    library.SDL_JoystickDetachVirtual(index)
    assert pumped().pads == []


def test_places_are_shown_by_name(events):
    assert [sdl.key_label(place) for place in ("w", "left", "kp_1", "odd")] == ["W", "Left", "Keypad 1", "Odd"]
