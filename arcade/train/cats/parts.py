"""The parts of an invented cat doodle, in the styles that people draw them. The unit is half the head's width."""

from dataclasses import dataclass, field

import numpy as np

from arcade.perception.cats.layout import PLAIN_EYE
from arcade.train.cats.lines import Line, Rng, blob, curve, heading, loop, outside, sleeve

UP = -np.pi / 2
LEG, TAIL, BACK = (27, 16, 13, 13, 17), (17, 14, 15, 16, 13), (30, 34, 32, 32, 30)  # From root to tip.


@dataclass
class Parts:
    """A doodle being put together."""

    strokes: list[Line] = field(default_factory=list)
    whiskers: list[Line] = field(default_factory=list)
    head: list[Line] = field(default_factory=list)  # The skull and the ears, as polygons.
    body: list[Line] = field(default_factory=list)
    sticks: list[Line] = field(default_factory=list)  # Legs, tails, necks and backs drawn as one line.
    flesh: list[tuple[Line, tuple[int, ...]]] = field(default_factory=list)  # Each stick, and its widths in pixels.


def add_head(rng: Rng, parts: Parts, height: float) -> Line:
    """Adds a skull with ears, and returns the landmarks from the chin on."""
    skull = blob(rng, 1, height)
    skull[:, 0] *= 1 - rng.normal(0.04, 0.14) * skull[:, 1] / height
    top, drawn = 36, rng.random() > 0.1
    spread, half, lean = rng.uniform(3.5, 7), rng.uniform(1.8, 3.6), rng.uniform(-0.2, 0.9)
    length = np.exp(rng.uniform(np.log(0.35), np.log(1.7)))
    rounded, lined, joined = rng.random() < 0.14, rng.random() < 0.14, rng.random() < 0.3
    ears, marks = [], []
    for side in (-1, 1):
        centre = spread + rng.normal(0, 0.6)
        steps = [centre + half * rng.uniform(0.8, 1.2), max(centre - half, 0.6)] if drawn else [9, 3]
        outer, inner = (skull[round(top + side * step) % 48] for step in steps)
        reach = heading(UP + side * lean + rng.normal(0, 0.18)) * length * rng.uniform(0.8, 1.2)
        tip = (outer + inner) / 2 + (reach if drawn else heading(UP + side * 0.5) * 0.68)
        along = np.linspace(-1, 1, 9)[:, None]
        rise = np.sqrt(1 - along**2) if rounded and drawn else 1 - np.abs(along) ** rng.uniform(0.95, 1.5)
        ears.append((outer + inner) / 2 + along * (inner - outer) / 2 + rise * (tip - (outer + inner) / 2))
        marks += [outer, tip, inner]
    parts.head = [skull, *(np.vstack([ear, ear[[-1, 0]] * 0.7]) for ear in ears)]
    if drawn and joined:
        ring = np.roll(skull, rng.integers(48), axis=0)
        parts.strokes += [*outside(np.vstack([ring, ring[:1]]) * 0.995, parts.head[1:]), *ears]
    else:
        parts.strokes.append(loop(rng, skull))
        for ear in ears if drawn else []:
            sloppy = ear.copy()
            sloppy[[0, -1]] += (ear[[0, -1]] - ear[4]) * rng.normal(0, 0.13, (2, 1))
            parts.strokes += [sloppy, *([(ear - ear[[0, -1]].mean(0)) * 0.55 + ear[[0, -1]].mean(0)] * lined)]
    return np.array([skull[12], skull[top], skull[24], skull[0], *marks])


def add_eyes(rng: Rng, parts: Parts, eyes: Line) -> tuple[float, tuple[float, float]]:
    """Adds eyes in one of the usual styles, and returns their size and how shut each is."""
    style = rng.choice(["dot", "tick", "ring", "almond", "solid", "shut"], p=[0.27, 0.15, 0.31, 0.1, 0.07, 0.1])
    size = rng.uniform(0.06, 0.3 if style == "ring" else 0.22)
    winking = rng.integers(2) if rng.random() < 0.04 else None
    tall = rng.uniform(0.35, 0.6) if style == "almond" else rng.uniform(0.8, 1.4)
    pupil, arch = rng.choice(["", "", "dot", "slit", "ring"]), rng.choice([0, 0, -1, 1]) * rng.uniform(0.4, 0.9)
    shut = [0.0, 0.0]
    for index, eye in enumerate(eyes[:: rng.choice([1, 1, 1, 1, 1, 1, 1, 1, 1, 2]) if style != "shut" else 1]):
        if style == "shut" or index == winking:
            along = np.linspace(-1, 1, 5)
            lid = np.stack([along, arch * (np.abs(along) ** rng.uniform(1, 2) - 0.5) + along * rng.normal(0, 0.15)], 1)
            parts.strokes.append(eye + lid * max(size, 0.12))
            shut[index] = 1.0
        elif style in ("dot", "tick"):
            reach = rng.normal([0, size * 0.7 * (style == "tick")], 0.025)
            parts.strokes.append(np.array([eye - reach, eye + reach]))
        else:
            ring = blob(rng, size, size * tall, 12) * rng.uniform(0.85, 1.15)
            parts.strokes.append(eye + loop(rng, ring))
            if style == "solid":
                parts.strokes.append(eye + rng.permutation(ring))
            elif pupil and size > 0.12:
                inside = {"dot": ring[:2] * 0.1, "slit": ring[[3, 9]], "ring": ring * 0.4}
                parts.strokes.append(eye + inside[pupil])
            shut[index] = 0.4 * (style == "almond")
    return {"dot": 0.04, "tick": 0.08, "shut": PLAIN_EYE}.get(style, size), (shut[0], shut[1])


def add_muzzle(rng: Rng, parts: Parts, nose: Line, detail: float) -> float:
    """Perhaps adds a nose, a mouth and whiskers, and returns the smile."""
    size, smile = rng.uniform(0.03, 0.2), 0.0
    if rng.random() < detail:
        triangle = np.array([[-1, -0.6], [1, -0.6], [0, 0.9], [-1, -0.6]]) * [size, size * rng.choice([1, 1, -1])]
        parts.strokes.append(nose + (triangle if rng.random() < 0.5 else loop(rng, blob(rng, size, size * 0.8, 10))))
    if rng.random() < detail * 0.75:
        along, width = np.linspace(-1, 1, 9), rng.uniform(0.15, 0.5)
        shapes = [
            (1 - along**2, 1),
            (np.abs(np.sin(along * 2.8)), 0.6),
            (along**2, -1),
            (np.abs(along), -0.4),
            (along * 0, 0),
        ]
        depth, smile = shapes[rng.choice(5, p=[0.32, 0.36, 0.12, 0.1, 0.1])]
        mouth = nose + np.stack([along * width, size + rng.uniform(0, 0.2) + depth * width * rng.uniform(0.3, 0.6)], 1)
        parts.strokes.append(np.vstack([mouth, mouth[:1]]) if smile == 1 and rng.random() < 0.2 else mouth)
        if rng.random() < 0.5:
            parts.strokes.append(np.array([nose + np.array([0, size]), mouth[4]]))
    if rng.random() < detail:
        root, length, fan = rng.uniform(0.05, 0.9), np.exp(rng.uniform(-1.3, 0.95)), rng.uniform(0.05, 0.45)
        lift = np.array([0, rng.normal(-0.05, 0.15)])
        for side in (-1, 1)[:: rng.choice([1, -1])][: 1 + (rng.random() < 0.85)]:
            count = rng.choice([1, 2, 2, 3, 3, 3, 4])
            for rank in np.arange(count) - (count - 1) / 2:
                start = (
                    nose
                    + lift
                    + np.array([side * root, rank * (0.05 + 0.2 * root) - 0.1 * root])
                    + rng.normal(0, 0.05, 2)
                )
                line = curve(rng, np.zeros(2), rank * fan + rng.normal(0, 0.12), length, rng.normal(0.1, 0.25), 4)
                line *= np.array([side, 1]) * rng.uniform(0.7, 1.4)
                parts.whiskers.append(start + (np.vstack([-line[-1:], line]) if root < 0.12 else line))
    return smile


def add_limb(rng: Rng, parts: Parts, line: Line, half_width: float, widths_px: tuple[int, ...]) -> None:
    """Adds a leg or a tail: an outline, or a stick if it has no width."""
    if half_width:
        parts.body.append(sleeve(line, half_width, rng.uniform(0.4, 1.2)))
    else:
        parts.sticks.append(line)
        parts.flesh.append((line, widths_px))


def add_body(rng: Rng, parts: Parts, head_height: float) -> None:
    """Adds a body that stands to one side of the head or sits below it."""
    side, sitting = rng.choice([-1, 1]), rng.random() < 0.36
    if sitting:
        width, height, angle = rng.uniform(0.7, 1.8), rng.uniform(0.9, 2.1), rng.normal(0.2, 0.25)
        direction = heading(np.pi / 2 - side * angle)
    else:
        width = rng.triangular(1, 1.5, 4.4)
        height, direction = rng.uniform(0.5, min(1.7, width * 0.75)), heading(rng.uniform(-0.1, 0.9)) * [side, 1]
    neck = rng.uniform(0.1, 0.8) if rng.random() < 0.12 else rng.uniform(-0.55, 0)
    torso = blob(rng, width, height)
    torso[:, 0] *= 1 + sitting * rng.uniform(0, 0.35) * torso[:, 1] / height
    torso[:, 1 - sitting] += torso[:, int(sitting)] * rng.normal(0, 0.13)
    throat = direction * [1, head_height]
    root = torso[np.argmin(torso @ direction)] if not sitting else torso[36]
    torso += throat + direction * neck - root
    parts.body.append(torso)
    if neck > 0:
        add_limb(
            rng, parts, np.linspace(throat * 0.7, throat + direction * (neck + 0.4), 4), rng.choice([0, 0.3, 0.5]), BACK
        )
    half_width = rng.uniform(0.12, 0.36) * (rng.random() < 0.5)
    length, count = (
        rng.uniform(0.4, 1.2 if sitting else 2.6),
        rng.choice([0, 0, 2, 2, 4] if sitting else [0, 2, 2, 3, 4, 4, 4]),
    )
    for place in {0: [], 2: [8, 16], 3: [6, 10, 17], 4: [5, 8, 15, 18]}[count]:
        hip = torso[place + rng.integers(-1, 2)] - [0, rng.uniform(0, 0.25)]
        leg = curve(rng, hip, np.pi / 2 + rng.normal(0, 0.22), length * rng.uniform(0.8, 1.2), rng.normal(0, 0.4), 5)
        add_limb(rng, parts, leg, half_width, LEG)
    if sitting and rng.random() < 0.5:
        for x in (-0.35, 0.35):
            leg = curve(rng, torso.mean(0) + np.array([x * width, 0]), np.pi / 2, height * 0.85, 0, 4)
            parts.strokes.append(sleeve(leg, 0.17, 1) if half_width else leg)
    if rng.random() < 0.8:
        tail = curve(rng, np.zeros(2), rng.uniform(-1.4, 0.4), rng.uniform(0.8, 4), rng.normal(-0.4, 1.4), 10)
        place = int(rng.integers(0, 7) if sitting else rng.integers(-6, 1))
        rump = torso[place if side > 0 else 24 - place] - [side * 0.1, 0]
        add_limb(rng, parts, rump + tail * [side, 1], rng.uniform(0.12, 0.35) * (rng.random() < 0.4), TAIL)
    rim = loop(rng, torso) if rng.random() < 0.85 else np.roll(torso, -17, axis=0)[:-9]  # Or open below.
    for piece in outside(rim, parts.head[:1]) if rng.random() < 0.85 else [rim]:
        parts.strokes.append(piece)
    for limb in parts.body[1:]:
        parts.strokes += outside(limb, [torso, parts.head[0]]) if rng.random() < 0.6 else [limb]
    for _ in range(rng.integers(2, 7) * (rng.random() < 0.12)):  # Stripes and spots.
        start = torso.mean(0) + rng.uniform(-0.6, 0.6, 2) * [width, height]
        parts.strokes.append(curve(rng, start, rng.normal(UP, 0.5), height * 0.5, rng.normal(0, 3)))


def add_stick_body(rng: Rng, parts: Parts, head_height: float) -> None:
    """Adds a body that is all single lines."""
    side, angle = np.array([rng.choice([-1, 1]), 1]), rng.uniform(0, 0.7)
    back = heading(angle) * [1, head_height] + curve(rng, np.zeros(2), angle / 2, rng.uniform(2, 5), -angle / 2)
    add_limb(rng, parts, back * side, 0, BACK)
    length = rng.uniform(0.8, 2.2)
    for place in (1, 7, 2, 8)[: rng.choice([2, 3, 4, 4])]:
        leg = curve(rng, back[place], np.pi / 2 + rng.normal(0, 0.3), length, rng.normal(0, 0.3), 5)
        add_limb(rng, parts, leg * side, 0, LEG)
    if rng.random() < 0.8:
        tail = curve(rng, back[-1], rng.uniform(-1.5, -0.3), rng.uniform(1, 2.6), rng.normal(0, 1))
        add_limb(rng, parts, tail * side, 0, TAIL)
