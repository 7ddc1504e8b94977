"""The poses that come with the game, easiest first."""

from typing import NamedTuple

from arcade.perception.posture import Posture


class Pose(NamedTuple):
    name: str
    posture: Posture


# The body's lean, then the left arm, right arm, left leg and right leg, as `Posture.from_degrees` takes them.
_DEGREES = {
    "Tightrope Walker": (0, (90, 90), (90, 90), (2, 0), (2, 0)),
    "Supernova": (0, (135, 135), (135, 135), (20, 20), (20, 20)),
    "Caped Wonder": (0, (45, -45), (45, -45), (16, 16), (16, 16)),
    "Torch Bearer": (0, (10, 6), (165, 172), (5, 3), (5, 3)),
    "Moon Rocket": (0, (172, 186), (172, 186), (2, 0), (2, 0)),
    "Great Pyramid": (0, (50, 50), (50, 50), (24, 24), (24, 24)),
    "Haunted Scarecrow": (0, (90, 0), (90, 0), (5, 3), (5, 3)),
    "Traffic Wizard": (0, (90, 90), (170, 176), (8, 6), (8, 6)),
    "Who, Me?": (0, (22, 120), (22, 120), (4, 2), (4, 2)),
    "Behold!": (0, (10, 6), (92, 92), (3, 2), (16, 16)),
    "Thunder God": (0, (90, 178), (90, 178), (36, 2), (36, 2)),
    "Teapot Tyrant": (10, (45, -45), (75, 150), (4, 2), (4, 2)),
    "Disco Comet": (-5, (45, -45), (140, 140), (8, 5), (22, 15)),
    "Lightning Bolt": (0, (90, 0), (90, 180), (14, 14), (14, 14)),
    "Sky Splitter": (0, (48, 48), (132, 132), (18, 18), (18, 18)),
    "Lazy Emperor": (0, (125, 252), (125, 252), (12, 12), (12, 12)),
    "Banking Jet": (20, (112, 112), (68, 68), (22, 22), (2, 0)),
    "Fainting Duke": (-14, (48, 48), (130, 245), (4, 2), (16, 16)),
    "Dawn Archer": (0, (88, -105), (100, 100), (24, 24), (36, 4)),
    "Proud Matador": (-10, (45, -45), (158, 222), (3, 2), (18, 18)),
    "Willow in a Gale": (20, (192, 228), (138, 118), (14, 14), (6, 4)),
    "Slam Dunk": (-8, (90, 0), (148, 148), (44, -30), (2, 0)),
    "Masked Fencer": (8, (100, 186), (88, 88), (30, 30), (46, 2)),
    "Crab Champion": (0, (50, 138), (130, 200), (46, 0), (46, 0)),
    "Flamingo Queen": (0, (142, 214), (142, 214), (48, -46), (0, 0)),
    "Shooting Star": (-20, (62, 62), (160, 160), (2, 0), (40, 40)),
}

BUILT_IN = tuple(
    Pose(name, Posture.from_degrees([lean, *(angle for limb in limbs for angle in limb)]))
    for name, (lean, *limbs) in _DEGREES.items()
)
