"""What can stand behind the people."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from PIL import ImageColor

from arcade.devices.camera import Camera
from arcade.devices.clips import Clip, read_clip
from arcade.devices.pixels import Pixels, shrunk
from arcade.errors import ArcadeError
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import BLACK, WHITE, WHOLE, Colour, Rect, rgb
from arcade.perception.cutout import Cutout
from arcade.perception.pictures import is_picture, read_picture
from arcade.ui import theme


class Backdrop:
    """This plain one is transparent."""

    whiteness = 0.0  # Of the people in front of it.

    def paint(self, canvas: Canvas, area: Rect, cutout: Cutout, t: float, draft: bool) -> None:
        """A `draft` may give up detail for speed."""

    def play(self, on: bool) -> None:
        """It has been chosen, or put aside."""


@dataclass(eq=False)
class Plain(Backdrop):
    colour: Colour
    whiteness: float = 0.0

    def paint(self, canvas: Canvas, area: Rect, cutout: Cutout, t: float, draft: bool) -> None:
        canvas.clear(self.colour)


class Blur(Backdrop):
    """The room without the people, whose colours would otherwise make a halo."""

    def paint(self, canvas: Canvas, area: Rect, cutout: Cutout, t: float, draft: bool) -> None:
        canvas.image(cutout.behind, area, opaque=True)


@dataclass(eq=False)
class Stage(Backdrop):
    name: str

    def paint(self, canvas: Canvas, area: Rect, cutout: Cutout, t: float, draft: bool) -> None:
        def shade(canvas: Canvas) -> None:
            canvas.shader(f"greenscreen_{self.name}", area, opaque=True, time=t, aspect=area.w / area.h)

        if draft:
            canvas.image(canvas.bake("stage", area, shade, (self.name, t), detail=0.5), area, opaque=True)
        else:
            shade(canvas)


@dataclass(eq=False)
class Photo(Backdrop):
    picture: Pixels

    def paint(self, canvas: Canvas, area: Rect, cutout: Cutout, t: float, draft: bool) -> None:
        canvas.cached(("photo", area), area, lambda canvas: _fill(canvas, area, self.picture), self, opaque=True)


class Footage(Backdrop):
    """A looping video that keeps step with the times asked for, which must not go back."""

    def __init__(self, path: Path) -> None:
        self._frames = _looped(path)
        self._shown, self._next = itertools.islice(self._frames, 2)

    def picture_at(self, t: float) -> Pixels:
        while self._next[0] <= t + 1e-3:
            self._shown, self._next = self._next, next(self._frames)
        return self._shown[1]

    def paint(self, canvas: Canvas, area: Rect, cutout: Cutout, t: float, draft: bool) -> None:
        _fill(canvas, area, self.picture_at(t))


class LiveFootage(Backdrop):
    """A looping video that plays by the clock, on a thread of its own."""

    def __init__(self, path: Path, max_side: int) -> None:
        self._path, self._first = path, shrunk(next(read_clip(path))[1], max_side)
        self._player = Camera(None)

    def play(self, on: bool) -> None:
        self._player.close()
        self._player = Camera(self._path if on else None)

    def paint(self, canvas: Canvas, area: Rect, cutout: Cutout, t: float, draft: bool) -> None:
        _fill(canvas, area, frame.pixels if (frame := self._player.latest) else self._first)


def _looped(path: Path) -> Iterator[tuple[float, Pixels]]:
    start_s = t = 0.0
    while True:
        with Clip(path) as clip:
            for t, pixels in clip:
                yield start_s + t, pixels
            start_s += t + 1 / clip.fps


def _fill(canvas: Canvas, area: Rect, picture: Pixels) -> None:
    """Crop the picture to the area's shape."""
    canvas.image(picture, area, part=WHOLE.fit(area.w / picture.shape[1], area.h / picture.shape[0]), opaque=True)


CLEAR = Backdrop()
BUILT_IN: dict[str, Backdrop] = {
    "sunset": Stage("sunset"),
    "orbit": Stage("orbit"),
    "reef": Stage("reef"),
    "blur": Blur(),
    "green": Plain(rgb("#00b140")),
    "blue": Plain(rgb("#0047bb")),
    "white": Plain(WHITE),
    "pink": Plain(theme.PINK),
    "none": CLEAR,
    "matte": Plain(BLACK, whiteness=1.0),
}


def named(name: str, max_side: int) -> Backdrop:
    """A built-in backdrop, a file whose video keeps step with the frames' times, or a CSS colour."""
    if name.lower() in BUILT_IN:
        return BUILT_IN[name.lower()]
    if Path(name).suffix or Path(name).is_file():
        return from_file(Path(name), max_side, live=False)
    try:
        return Plain(rgb(bytes(ImageColor.getrgb(name)[:3]).hex()))
    except ValueError:
        choices = ", ".join(BUILT_IN)
        raise ArcadeError(
            f"There is no backdrop {name!r}. Give a file, a colour like '#203040', or: {choices}."
        ) from None


def from_file(path: Path, max_side: int, live: bool) -> Backdrop:
    if is_picture(path):
        return Photo(read_picture(path, max_side))
    return LiveFootage(path, max_side) if live else Footage(path)
