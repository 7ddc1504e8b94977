"""Plays sounds and music. With no sound device it is silent."""

import sys
from collections.abc import Callable

import numpy as np
import pygame

from arcade.devices import sdl, synth
from arcade.devices.quiet import without_stderr

Recipe = Callable[[], synth.Wave]
"""Makes a sound. It is called once, when the sound is first played, so keep it in a constant."""

STOCK: dict[str, Recipe] = {
    "move": lambda: synth.tone(880, 0.04, "triangle", gain=0.12),
    "ok": lambda: synth.jingle((76, 83), 0.05, ring_s=0.14),
    "back": lambda: synth.jingle((74, 67), 0.05, ring_s=0.12),
    "tick": lambda: synth.tone(1320, 0.05, gain=0.25),
    "pop": lambda: synth.tone(380, 0.11, to_hz=950, gain=0.35),
    "shutter": lambda: synth.arrange([(0, synth.noise(0.04, gain=0.3)), (0.07, synth.noise(0.06, gain=0.25))]),
    "error": lambda: synth.jingle((52, 51), 0.09, "square", 0.12),
    "win": lambda: synth.jingle((72, 76, 79, 84, 88), ring_s=0.4),
    "lose": lambda: synth.jingle((67, 63, 60, 55), 0.15, ring_s=0.45),
}
NO_DEVICE = "There is no sound device, so the games play silently."
_MUSIC_GAIN = 0.55


class Audio:
    def __init__(self, volume: float, enabled: bool = True) -> None:
        self._volume = volume
        self._sounds: dict[Recipe, pygame.mixer.Sound] = {}
        self._music: Recipe | None = None
        self._enabled = enabled

    def connect(self) -> bool:
        """Open the sound device, unless it is open or unwanted. False if there is none; it may be tried again."""
        if self._enabled and not pygame.mixer.get_init():
            if sys.platform == "win32" and not sdl.has_speakers():  # There SDL would wait eight seconds for some.
                return False
            try:
                with without_stderr():  # ALSA prints a page of complaints about each device that it lacks.
                    pygame.mixer.init(synth.RATE_HZ, -16, 1, 256, allowedchanges=0)
            except pygame.error:
                return False
            pygame.mixer.set_num_channels(16)
            pygame.mixer.set_reserved(1)
        return True

    def set_volume(self, volume: float) -> None:
        self._volume = volume
        if pygame.mixer.get_init():
            pygame.mixer.Channel(0).set_volume(volume * _MUSIC_GAIN)

    def play(self, sound: str | Recipe, gain: float = 1.0) -> None:
        """Play a stock sound by its name, or your own."""
        recipe = STOCK[sound] if isinstance(sound, str) else sound
        if self._volume and pygame.mixer.get_init() and (channel := self._sound(recipe).play()):
            channel.set_volume(self._volume * gain)

    def music(self, recipe: Recipe | None) -> None:
        """Loop a wave until the next call. None stops it."""
        if recipe is self._music or not pygame.mixer.get_init():
            return
        self._music = recipe
        if recipe:
            pygame.mixer.Channel(0).play(self._sound(recipe), loops=-1)
            self.set_volume(self._volume)
        else:
            pygame.mixer.Channel(0).fadeout(200)

    def forget(self) -> None:
        """Stop the music and free the sounds."""
        self.music(None)
        self._sounds.clear()

    def _sound(self, recipe: Recipe) -> pygame.mixer.Sound:
        if recipe not in self._sounds:
            self._sounds[recipe] = pygame.mixer.Sound(buffer=(recipe().clip(-1, 1) * 32767).astype(np.int16).tobytes())
        return self._sounds[recipe]
