"""Key poses. Places are centimetres, x forwards and y up; angles are degrees, positive leaning forwards."""

from typing import NamedTuple

from arcade.games.fighter.rules import attacks


class Pose(NamedTuple):
    """The lead side is the fighter's left. Hands are placed from their shoulders, the rest from the ground."""

    hip_x: float = -4
    hip_y: float = 85
    spine: float = 7
    head: float = 2
    twist: float = 0  # At 1, the rear shoulder has come to the front.
    lead_x: float = 33
    lead_y: float = 5
    rear_x: float = 30
    rear_y: float = -11
    lead_foot_x: float = 26
    lead_foot_y: float = 9
    rear_foot_x: float = -38
    rear_foot_y: float = 9

    def towards(self, other: "Pose", share: float) -> "Pose":
        return Pose._make(a + (b - a) * share for a, b in zip(self, other, strict=True))


# fmt: off
STANCE = Pose()
DUCK = Pose(hip_x=-16, hip_y=42, spine=40, head=10, lead_x=26, lead_y=0, rear_x=28, rear_y=-10, lead_foot_x=28,
            rear_foot_x=-34)
GUARD_ARMS = {"lead_x": 17, "lead_y": 19, "rear_x": 33, "rear_y": 17, "twist": 0.35, "head": 18}
BLOCK = Pose(hip_x=-10, hip_y=80, spine=6)._replace(**GUARD_ARMS)
LOW_BLOCK = DUCK._replace(**GUARD_ARMS)
LEAN = Pose(hip_x=-16, hip_y=80, spine=-36, head=-10, lead_x=26, lead_y=-6, rear_x=24, rear_y=2, rear_foot_x=-50)
RISING = Pose(hip_y=92, spine=2, lead_x=26, lead_y=22, lead_foot_x=16, lead_foot_y=44, rear_foot_x=-22, rear_foot_y=10)
TUCKED = Pose(hip_y=92, spine=20, lead_foot_x=20, lead_foot_y=52, rear_foot_x=-16, rear_foot_y=42)
HIT_HIGH = Pose(hip_x=-10, spine=-24, head=-48, lead_x=34, lead_y=-26, rear_x=-6, rear_y=-38, lead_foot_x=32,
                lead_foot_y=13)
HIT_MID = Pose(hip_x=-26, hip_y=82, spine=44, head=40, lead_x=14, lead_y=-40, rear_x=18, rear_y=-34)
HIT_LOW = Pose(hip_x=-10, hip_y=76, spine=26, head=24, lead_x=38, lead_y=-24, rear_x=-20, rear_y=-28, lead_foot_x=-2,
               lead_foot_y=28)
STAGGER = Pose(hip_x=-12, spine=-18, head=-16, lead_x=22, lead_y=42, rear_x=-40, rear_y=-22, lead_foot_x=30,
               lead_foot_y=22)
FALLING = Pose(hip_x=0, hip_y=70, spine=-68, head=-92, lead_x=32, lead_y=38, rear_x=-14, rear_y=-46,
               lead_foot_x=76, lead_foot_y=84, rear_foot_x=60, rear_foot_y=40)
DOWN = Pose(hip_x=0, hip_y=13, spine=-85, head=-84, lead_x=-48, lead_y=-8, rear_x=52, rear_y=-2,
            lead_foot_x=58, lead_foot_y=10, rear_foot_x=82, rear_foot_y=8)
VICTORY = Pose(hip_x=0, hip_y=93, spine=-4, head=-10, lead_x=12, lead_y=58, rear_x=2, rear_y=-36, lead_foot_x=22,
               rear_foot_x=-24)
DEFEAT = Pose(hip_x=-10, hip_y=48, spine=34, head=52, lead_x=12, lead_y=-44, rear_x=4, rear_y=-56, lead_foot_x=30,
              rear_foot_x=-52)

_GATHER = Pose(hip_x=-16, hip_y=74, spine=-6, twist=0.1, lead_x=-26, lead_y=-30, rear_x=-10, rear_y=-32,
               rear_foot_x=-46)
_THRUST = Pose(hip_x=6, hip_y=70, spine=20, twist=0.8, lead_x=56, lead_y=4, rear_x=54, rear_y=-12, lead_foot_x=44,
               rear_foot_x=-58)

STRIKES = {  # Each attack's wind-up and its full extension.
    attacks.JAB: (
        Pose(hip_x=-12, hip_y=82, spine=-4, twist=0.3, lead_x=8, lead_y=4),
        Pose(hip_x=6, spine=16, head=8, twist=-0.3, lead_x=60, lead_y=11, rear_x=24, rear_y=4, lead_foot_x=38),
    ),
    attacks.CROSS: (
        Pose(hip_x=-14, hip_y=80, spine=-10, twist=-0.3, lead_x=44, lead_y=6, rear_x=-2, rear_y=-20),
        Pose(hip_x=10, hip_y=82, spine=25, head=10, twist=1, lead_x=10, lead_y=-16, rear_x=60, rear_y=15,
             lead_foot_x=40, rear_foot_x=-44, rear_foot_y=15),
    ),
    attacks.LOW_KICK: (
        Pose(hip_x=-14, hip_y=70, spine=18, lead_x=30, lead_y=-16, lead_foot_x=-8, lead_foot_y=26, rear_foot_x=-26),
        Pose(hip_x=12, hip_y=56, spine=-22, head=4, lead_x=28, lead_y=-8, rear_x=-34, rear_y=-34, lead_foot_x=100,
             lead_foot_y=20, rear_foot_x=-8),
    ),
    attacks.ROUNDHOUSE: (
        Pose(hip_x=-2, hip_y=92, spine=-12, twist=0.3, lead_foot_x=2, rear_foot_x=-2, rear_foot_y=56),
        Pose(hip_x=18, hip_y=94, spine=-40, head=-8, twist=0.9, lead_x=20, lead_y=10, rear_x=-34, rear_y=-38,
             lead_foot_x=4, rear_foot_x=104, rear_foot_y=130),
    ),
    attacks.UPPERCUT: (
        DUCK._replace(hip_y=56, spine=30, twist=-0.2, rear_x=-12, rear_y=-32),
        Pose(hip_x=16, hip_y=98, spine=4, head=-16, twist=1, lead_x=2, lead_y=-32, rear_x=26, rear_y=52, lead_foot_x=28,
             lead_foot_y=32, rear_foot_x=-10, rear_foot_y=14),
    ),
    attacks.DIVE_KICK: (
        TUCKED,
        Pose(hip_x=6, hip_y=74, spine=-22, head=10, lead_x=26, lead_y=-4, rear_x=-36, rear_y=8, lead_foot_x=80,
             lead_foot_y=20, rear_foot_x=2, rear_foot_y=46),
    ),
    attacks.SPARK: (_GATHER, _THRUST),
    attacks.NOVA: (_GATHER, _THRUST),
}
# fmt: on
