"""Points, rectangles and colours. Lengths are in canvas units: the screen is always 960 by 540, y down."""

from collections.abc import Sequence
from typing import NamedTuple, Self

Point = tuple[float, float]
Colour = tuple[float, float, float, float]
"""Red, green, blue and opacity, each 0..1."""

WIDTH, HEIGHT = 960, 540
WHITE: Colour = (1.0, 1.0, 1.0, 1.0)
BLACK: Colour = (0.0, 0.0, 0.0, 1.0)


def rgb(code: str, opacity: float = 1.0) -> Colour:
    """A colour from "#rrggbb"."""
    red, green, blue = bytes.fromhex(code.removeprefix("#"))
    return red / 255, green / 255, blue / 255, opacity


def fade(colour: Colour, opacity: float) -> Colour:
    return colour[0], colour[1], colour[2], colour[3] * opacity


def lerp(a: float, b: float, share: float) -> float:
    return a + (b - a) * share


def mix(a: Colour, b: Colour, share: float) -> Colour:
    return lerp(a[0], b[0], share), lerp(a[1], b[1], share), lerp(a[2], b[2], share), lerp(a[3], b[3], share)


def clamp(value: float, low: float = 0.0, high: float = 1.0) -> float:
    return low if value < low else high if value > high else value


def ease(share: float) -> float:
    """0 to 1 with a quick start and a soft landing: the arcade's one kind of motion."""
    return 1 - (1 - clamp(share)) ** 3


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Sequence[float], w: float, h: float) -> Self:
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def centre(self) -> Point:
        return self.x + self.w / 2, self.y + self.h / 2

    def at(self, across: float, down: float) -> Point:
        """The point at these fractions of the width and height."""
        return self.x + self.w * across, self.y + self.h * down

    def contains(self, point: Sequence[float]) -> bool:
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def inset(self, margin: float) -> "Rect":
        return Rect(self.x + margin, self.y + margin, self.w - 2 * margin, self.h - 2 * margin)

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def fit(self, w: float, h: float) -> "Rect":
        """The largest centred rectangle of that shape inside this one."""
        scale = min(self.w / w, self.h / h)
        return Rect.around(self.centre, w * scale, h * scale)

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> list["Rect"]:
        """Equal cells, in reading order."""
        w, h = (self.w - gap * (columns - 1)) / columns, (self.h - gap * (rows - 1)) / rows
        return [Rect(self.x + i * (w + gap), self.y + j * (h + gap), w, h) for j in range(rows) for i in range(columns)]


SCREEN = Rect(0, 0, WIDTH, HEIGHT)
WHOLE = Rect(0, 0, 1, 1)
