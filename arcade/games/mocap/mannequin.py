"""Draws the floor, and a stance as an artist's mannequin."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt

from arcade.games.mocap.orbit import View
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Rect, fade, mix, rgb
from arcade.perception.pose.types import JOINT_COUNT, Floats, Joint
from arcade.ui import theme

LEFT, RIGHT, GUESSED = theme.CYAN, theme.PINK, theme.GOLD

_SHELL = rgb("#e6e1ff")
_FLOOR = rgb("#221c52")
_FLOOR_RADIUS_M = 1.2
_GRID_M = 0.4
_Mix = dict[str, float]


class _Part(NamedTuple):
    """A rod between two weighted sums of landmarks, with a radius in metres at each end."""

    start: _Mix
    end: _Mix
    radii: tuple[float, float]
    colour: Colour


def _both(name: str, weight: float = 1) -> _Mix:
    return {f"LEFT_{name}": weight / 2, f"RIGHT_{name}": weight / 2}


def _spine(height: float) -> _Mix:
    return _both("HIP", 1 - height) | _both("SHOULDER", height)


def _parts() -> Iterator[_Part]:
    yield _Part(_spine(0.06), _spine(0.45), (0.1, 0.085), _SHELL)
    yield _Part(_spine(0.5), _spine(0.8), (0.1, 0.13), _SHELL)
    yield _Part(_spine(0.95), _both("EAR"), (0.045, 0.038), theme.VIOLET)
    skull = _both("EAR", 0.9) | _both("SHOULDER", -0.1) | _both("EYE", 0.2)
    yield _Part(skull, _both("EAR", 0.6) | _both("MOUTH", 0.3) | _both("SHOULDER", 0.1), (0.098, 0.078), _SHELL)
    left, right = ({f"{side}_EYE_OUTER": 0.9, f"{side}_EAR": 0.1} for side in ("LEFT", "RIGHT"))
    yield _Part(left, right, (0.026, 0.026), theme.RAISED)
    for side, colour in (("LEFT", LEFT), ("RIGHT", RIGHT)):
        shoulder, elbow, wrist, hip, knee, ankle, heel, toe = (
            {f"{side}_{name}": 1.0} for name in ("SHOULDER", "ELBOW", "WRIST", "HIP", "KNEE", "ANKLE", "HEEL", "TOE")
        )
        yield _Part(_spine(0.88), shoulder, (0.07, 0.052), _SHELL)
        yield _Part(shoulder, elbow, (0.052, 0.04), colour)
        yield _Part(elbow, wrist, (0.04, 0.028), colour)
        yield _Part(wrist, {f"{side}_INDEX": 0.6, f"{side}_PINKY": 0.4}, (0.03, 0.038), _SHELL)
        yield _Part(hip, knee, (0.078, 0.054), colour)
        yield _Part(knee, ankle, (0.054, 0.035), colour)
        yield _Part(heel, toe, (0.042, 0.032), _SHELL)


_PARTS = tuple(_parts())
_WEIGHTS = np.array(
    [[[end.get(Joint(n).name, 0) for n in range(JOINT_COUNT)] for end in (part.start, part.end)] for part in _PARTS],
    np.float32,
)
_NEEDS = _WEIGHTS.any(axis=1)
_RADII = np.array([part.radii for part in _PARTS], np.float32)
_RIM = np.stack([np.cos(turn := np.linspace(0, 2 * np.pi, 49)), np.zeros(49), np.sin(turn)], axis=1).astype(np.float32)


def draw_floor(canvas: Canvas, view: View) -> None:
    """A disc under the camera's target. Its grid is fixed to the stage, so that travel shows."""
    middle = view.target * np.array([1, 0, 1], np.float32)
    rim = view.project(middle + _RIM * _FLOOR_RADIUS_M)[:, :2]
    fan = np.stack([np.broadcast_to(view.project(middle)[:2], rim[1:].shape), rim[:-1], rim[1:]], axis=1)
    canvas.triangles(fan, np.tile([mix(_FLOOR, theme.VIOLET, 0.3), _FLOOR, _FLOOR], (len(fan), 1)))
    for across, along in ((0, 2), (2, 0)):
        offsets = np.arange(-_FLOOR_RADIUS_M, _FLOOR_RADIUS_M - 1e-3, _GRID_M) + -middle[across] % _GRID_M
        lines = np.tile(middle, (len(offsets), 2, 1))
        lines[:, :, across] += offsets[:, None]
        lines[:, :, along] += np.sqrt(np.maximum(_FLOOR_RADIUS_M**2 - offsets**2, 0))[:, None] * (-1, 1)
        for a, b in view.project(lines).tolist():
            canvas.line(a, b, fade(theme.VIOLET, 0.3), 1)
    canvas.polyline(rim, theme.VIOLET, 2)


def draw_figure(canvas: Canvas, view: View, points: Floats, sure: npt.NDArray[np.bool_]) -> None:
    ends = _WEIGHTS @ points
    shadows = view.project(ends * np.array([1, 0, 1], np.float32))
    for (a, b), radius in zip(shadows.tolist(), _RADII[:, 0].tolist(), strict=True):
        canvas.line(a, b, fade(theme.NIGHT, 0.22), radius * a[2] * 0.9, blur=6)
    seen = view.project(ends)
    order = np.argsort(seen[:, :, 2].sum(axis=1)).tolist()
    seen[:, :, 2] *= _RADII
    rods, guessed = seen.tolist(), (_NEEDS @ ~sure).tolist()
    for n in order:
        _draw_rod(canvas, rods[n][0], rods[n][1], GUESSED if guessed[n] else _PARTS[n].colour, guessed[n])


def draw_trails(canvas: Canvas, view: View, history: Sequence[Floats]) -> None:
    """The way that each hand came, from the oldest pose to the newest."""
    for joint, colour in ((Joint.LEFT_INDEX, LEFT), (Joint.RIGHT_INDEX, RIGHT)):
        path = view.project(np.array([points[joint] for points in history])).tolist()
        for n in range(1, len(path)):
            canvas.line(path[n - 1], path[n], fade(colour, 0.5 * n / len(path)), 1 + 4 * n / len(path), glow=True)


def _draw_rod(canvas: Canvas, a: list[float], b: list[float], colour: Colour, guessed: bool) -> None:
    x, y, margin = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2, 2 * max(a[2], b[2]) + 2
    box = Rect.around((x, y), abs(a[0] - b[0]) + margin, abs(a[1] - b[1]) + margin)
    start, end = ((it[0] - x, it[1] - y, it[2]) for it in (a, b))
    canvas.shader("mocap_limb", box, start=start, end=end, paint=colour[:3], guessed=float(guessed))
