"""Drawn pictures that the networks can name, for a demo with no camera and for the benchmarks."""

import math
from collections.abc import Callable

import cv2
import numpy as np

from arcade.devices.pixels import Pixels

_WIDTH, _HEIGHT = 640, 480


def _wall(top: tuple[int, int, int], bottom: tuple[int, int, int]) -> Pixels:
    return cv2.resize(np.array([[top], [bottom]], np.uint8), (_WIDTH, _HEIGHT))


def clock() -> Pixels:
    picture, ink = _wall((196, 214, 222), (160, 182, 196)), (30, 30, 36)

    def at(hour: float, radius: float) -> tuple[int, int]:
        turn = hour / 12 * math.tau
        return round(_WIDTH / 2 + radius * math.sin(turn)), round(_HEIGHT / 2 - radius * math.cos(turn))

    for centre, radius, colour in (
        (at(5, 10), 176, (132, 150, 164)),
        (at(0, 0), 174, (110, 66, 40)),
        (at(0, 0), 156, (248, 245, 236)),
    ):
        cv2.circle(picture, centre, radius, colour, cv2.FILLED, cv2.LINE_AA)
    for minute in range(60):
        cv2.line(
            picture,
            at(minute / 5, 144 if minute % 5 else 138),
            at(minute / 5, 150),
            ink,
            1 if minute % 5 else 3,
            cv2.LINE_AA,
        )
    for number in range(1, 13):
        (width, height), _ = cv2.getTextSize(str(number), cv2.FONT_HERSHEY_DUPLEX, 1, 2)
        x, y = at(number, 116)
        cv2.putText(
            picture, str(number), (x - width // 2, y + height // 2), cv2.FONT_HERSHEY_DUPLEX, 1, ink, 2, cv2.LINE_AA
        )
    for hour, length, width, colour in ((10.15, 78, 9, ink), (1.8, 118, 6, ink), (7, 128, 2, (200, 40, 40))):
        cv2.line(picture, at(hour, -18), at(hour, length), colour, width, cv2.LINE_AA)
    return picture


def bottle() -> Pixels:
    """A solid of revolution, lit from the left."""
    picture = _wall((232, 226, 214), (206, 198, 184))
    picture[380:] = 150, 108, 72
    y, x = np.ogrid[:_HEIGHT, :_WIDTH]
    radius = np.interp(y, (40, 42, 140, 160, 178, 196, 215, 420, 430, 434), (0.1, 17, 19, 25, 42, 51, 54, 54, 46, 0.1))
    across = (x - _WIDTH / 2) / radius
    label = (y > 255) & (y < 375)
    paint = np.select([(y < 105)[..., None], label[..., None]], [(130, 20, 34), (240, 232, 208)], (22, 62, 30))
    shade = 0.4 + 0.6 * np.sqrt(np.maximum(1 - across**2, 0))
    gleam = 150 * np.exp(-(((across + 0.5) / 0.1) ** 2)) * ~label
    cover = np.clip((1 - np.abs(across)) * radius, 0, 1)[..., None]
    picture = (
        (picture * (1 - cover) + (paint * shade[..., None] + gleam[..., None]) * cover).clip(0, 255).astype(np.uint8)
    )
    for text, origin in (("GRAPE", (283, 305)), ("JUICE", (288, 335))):
        cv2.putText(picture, text, origin, cv2.FONT_HERSHEY_TRIPLEX, 0.7, (110, 20, 34), 1, cv2.LINE_AA)
    return picture


SAMPLES: dict[str, Callable[[], Pixels]] = {"A drawn clock": clock, "A drawn bottle": bottle}
