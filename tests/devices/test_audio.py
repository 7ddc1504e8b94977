import sys

import pygame
import pytest

from arcade.devices import sdl
from arcade.devices.audio import STOCK, Audio


@pytest.fixture
def audio():
    pygame.mixer.quit()
    yield Audio(0.5)
    pygame.mixer.quit()


def test_with_no_device_it_is_silent_until_there_is_one(audio, monkeypatch, capfd):
    with monkeypatch.context() as patch:
        patch.setenv("SDL_AUDIODRIVER", "absent")
        assert not (sdl.has_speakers() or audio.connect())
        audio.play("ok")
        audio.music(STOCK["win"])
    assert capfd.readouterr() == ("", "")
    assert audio.connect()
    audio.music(STOCK["win"])
    assert pygame.mixer.Channel(0).get_busy()


def test_windows_opens_the_mixer_only_if_it_lists_speakers(audio, monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setattr(sys, "platform", "win32")
    with monkeypatch.context() as patch:
        patch.setattr(sdl, "has_speakers", lambda: False)
        assert not (audio.connect() or pygame.mixer.get_init())
    assert audio.connect() and pygame.mixer.get_init()
