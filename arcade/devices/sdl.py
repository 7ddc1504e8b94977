"""The few calls that pygame lacks, or makes while holding the GIL, which would stall the models."""

import ctypes
import sys
from functools import cache

import pygame.window

LIBRARY = "SDL2.dll" if sys.platform == "win32" else pygame.window.__file__  # Either finds pygame's own SDL.

_AUDIO = 0x10

PLACES = {code: name[6:].lower() for name, code in vars(pygame).items() if name.startswith("KSCAN_") and code}
"""A name for each scan code: what a US keyboard has in that place."""


@cache
def key_label(place: str) -> str:
    """What the player's own keyboard has printed in that place: "Z" for "w" in France."""
    key = ctypes.PyDLL(LIBRARY).SDL_GetKeyFromScancode(getattr(pygame, f"KSCAN_{place.upper()}", 0))
    return (pygame.key.name(key, use_compat=False) if key else place).title()


def has_speakers() -> bool:
    """Whether the system lists a sound output. Call it while the mixer is closed."""
    library = ctypes.PyDLL(LIBRARY)
    if library.SDL_InitSubSystem(_AUDIO):
        return False
    outputs: int = library.SDL_GetNumAudioDevices(0)  # -1 where they cannot be listed.
    library.SDL_QuitSubSystem(_AUDIO)
    return outputs != 0


class Sdl:
    """For the window whose OpenGL context is current."""

    def __init__(self) -> None:
        self._quick, self._slow = ctypes.PyDLL(LIBRARY), ctypes.CDLL(LIBRARY)
        self._quick.SDL_GL_GetCurrentWindow.restype = self._quick.SDL_GL_GetProcAddress.restype = ctypes.c_void_p
        self._window = ctypes.c_void_p(self._quick.SDL_GL_GetCurrentWindow())
        self.finish = ctypes.CFUNCTYPE(None)(self._quick.SDL_GL_GetProcAddress(b"glFinish"))
        self._quick.SDL_GL_SetSwapInterval(0)  # The loop paces frames; waiting for the display too would beat with it.

    def drawable_size(self) -> tuple[int, int]:
        w, h = ctypes.c_int(), ctypes.c_int()
        self._quick.SDL_GL_GetDrawableSize(self._window, ctypes.byref(w), ctypes.byref(h))
        return max(w.value, 1), max(h.value, 1)

    def swap(self) -> None:
        self._slow.SDL_GL_SwapWindow(self._window)
