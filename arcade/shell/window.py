"""The window and its OpenGL context. Headless, the same drawing goes to a texture."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import moderngl
import numpy as np
import pygame

from arcade.devices.sdl import Sdl
from arcade.errors import ArcadeError
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import HEIGHT, SCREEN, WIDTH, Point, Rect
from arcade.gfx.textures import Pixels
from arcade.ui import theme

_GL_REMEDY = (
    "Install Mesa (Debian, Ubuntu: sudo apt install libegl1 libgl1 libgl1-mesa-dri)."
    if sys.platform == "linux"
    else "Update the graphics driver."
)


def has_display() -> bool:
    return sys.platform != "linux" or bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))


def _icon() -> pygame.Surface:
    """An N of four neurons."""
    night, cyan, pink = ([round(255 * part) for part in it] for it in (theme.NIGHT, theme.CYAN, theme.PINK))
    icon, nodes = pygame.Surface((128, 128), pygame.SRCALPHA), ((32, 96), (40, 32), (88, 96), (96, 32))
    pygame.draw.rect(icon, night, icon.get_rect(), border_radius=28)
    pygame.draw.lines(icon, cyan, False, nodes, 12)
    for node in nodes:
        pygame.draw.aacircle(icon, pink, node, 14)
    return icon


class Window:
    def __init__(self, size: tuple[int, int] | None, fullscreen: bool = False, headless: bool = False) -> None:
        self.headless = headless
        self._fullscreen = self._on_top = False
        if headless and sys.platform == "linux":
            os.environ["SDL_VIDEODRIVER"] = "offscreen"
        os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")
        try:
            self._open(size or (WIDTH, HEIGHT))
        except Exception as error:  # pygame, moderngl and ctypes each raise their own kinds.
            pygame.quit()
            raise ArcadeError(f"OpenGL 3.3 is not available ({error}). {_GL_REMEDY}") from error
        if "Mesa" in self.gl.info["GL_VERSION"]:  # torchvision would load Triton, whose LLVM crashes beside Mesa's.
            sys.modules.setdefault("triton", None)  # type: ignore[arg-type]
        self.canvas = Canvas(self.gl)
        self._offscreen = self.gl.simple_framebuffer(size or (WIDTH, HEIGHT)) if headless else None
        if not (size or headless or self.canvas.software):  # Two thirds of the desktop suits any pixel density.
            desktop = Rect(0, 0, *pygame.display.get_desktop_sizes()[0]).fit(WIDTH, HEIGHT)
            self._window.size = max(WIDTH, round(desktop.w * 2 / 3)), max(HEIGHT, round(desktop.h * 2 / 3))
            self._window.position = pygame.WINDOWPOS_CENTERED
        if fullscreen and not headless:
            self.toggle_fullscreen()

    def _open(self, size: tuple[int, int]) -> None:
        pygame.display.init()
        for attribute, value in (
            (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
            (pygame.GL_CONTEXT_MINOR_VERSION, 3),
            (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
            (pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG, 1),  # Or macOS gives OpenGL 2.1.
            (pygame.GL_DEPTH_SIZE, 0),
        ):
            pygame.display.gl_set_attribute(attribute, value)
        self._window = pygame.Window(
            "Neural Arcade", size, opengl=True, resizable=True, allow_high_dpi=True, hidden=self.headless
        )
        self._window.minimum_size = WIDTH // 6, HEIGHT // 6
        self._window.set_icon(_icon())
        self._sdl = Sdl()
        moderngl.init_context()
        self.gl = moderngl.get_context()
        if self.gl.version_code < 330:
            raise ArcadeError(f"this driver has {self.gl.info['GL_VERSION']}")

    @property
    def size_px(self) -> tuple[int, int]:
        """On a Retina screen this is larger than the window's size in points, in which the mouse moves."""
        return self._offscreen.size if self._offscreen else self._sdl.drawable_size()

    @property
    def picture_size(self) -> tuple[int, int]:
        """The pixels that the canvas has, less any black bars."""
        area = Rect(0, 0, *self.size_px).fit(WIDTH, HEIGHT)
        return max(1, round(area.w)), max(1, round(area.h))

    def to_canvas(self, position: Point) -> Point:
        area = Rect(0, 0, *self._window.size).fit(WIDTH, HEIGHT)
        return (position[0] - area.x) * WIDTH / area.w, (position[1] - area.y) * HEIGHT / area.h

    def keep_on_top(self, on_top: bool) -> None:
        if on_top != self._on_top:
            self._on_top = self._window.always_on_top = on_top

    def toggle_fullscreen(self) -> None:
        self._fullscreen = not self._fullscreen
        if self._fullscreen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()

    @contextmanager
    def frame(self) -> Iterator[Canvas]:
        """Draw one letterboxed frame."""
        target, (w, h) = self._offscreen or self.gl.screen, self.size_px
        across, down = self.picture_size
        viewport = (w - across) // 2, (h - down) // 2, across, down
        if viewport[2:] != (w, h):
            target.clear(viewport=(0, 0, w, h))
        target.viewport = target.scissor = viewport
        with self.canvas.onto(target, upright=True):
            yield self.canvas
        self.canvas.end_frame()

    @contextmanager
    def scaled(self, render_scale: float) -> Iterator[None]:
        """Within a frame: below scale 1, the whole screen is drawn small and then magnified."""
        if render_scale < 1:
            small = self.canvas.layer("window", SCREEN, render_scale)
            with self.canvas.onto(small.target):
                yield
            self.canvas.image(small, SCREEN, opaque=True, smooth=not self.canvas.software)
        else:
            yield

    def read(self) -> Pixels:
        """The frame just drawn, as (height, width, 3) RGB. Call it before `present`."""
        target = self._offscreen or self.gl.screen
        w, h = target.viewport[2:]
        pixels = np.empty((h, w, 4), np.uint8)
        self._sdl.finish()
        target.read_into(pixels, target.viewport, 4)
        return pixels[::-1, :, :3]

    def finish(self) -> None:
        """Wait for the frame's pixels where the CPU draws them, or where there is no swap to do it."""
        if self.headless or self.canvas.software:
            self._sdl.finish()

    def present(self) -> None:
        if not self.headless:
            self._sdl.swap()

    def close(self) -> None:
        self._window.destroy()
        pygame.quit()
