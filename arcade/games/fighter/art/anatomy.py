"""The body that every costume is fitted to. Limbs hang down from their joint; the trunk and head stand on theirs."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cache
from typing import Any

from arcade.games.fighter.art.ink import INK, Atlas, Outline, Part, band, curve, oval, pack, polygon

UPPER_ARM_CM, FOREARM_CM, THIGH_CM, SHIN_CM, SPINE_CM, ANKLE_CM = 31, 28, 45, 43, 51, 9
WHITE = "#fff8ee"


class Mood(StrEnum):
    CALM = "calm"
    FIERCE = "fierce"
    HURT = "hurt"
    HAPPY = "happy"


Painter = Callable[[Part, "Costume"], None]


@dataclass(frozen=True, eq=False)
class Costume:
    skin: str
    hair: str
    top: str
    trousers: str
    boots: str
    gloves: str
    accent: str
    aura: str  # Its trails and projectiles.
    head: Painter
    chest: Painter
    tail: Painter  # What streams behind: hair, a scarf, the ends of a sash. It hangs down from its anchor.
    tail_anchor: tuple[float, float]
    tail_on_head: bool = False
    bulk: float = 1.0
    fist: float = 1.0
    sleeve_cm: float = 0  # From the shoulder.
    trouser_cm: float = 70  # From the hip.
    baggy: float = 1.0
    pauldron: str | None = None
    skirt: str | None = None
    eyes: str = "#3a2a22"
    glowing_eyes: bool = False
    mouth: bool = True


@cache
def away_kit(costume: Costume) -> Costume:
    """The same clothes in other colours, for a fighter who meets their double."""

    def dyed(code: str) -> str:
        red, green, blue = bytes.fromhex(code[1:])
        return "#" + bytes((blue // 2, red * 3 // 4, green)).hex()

    dyeable = "hair", "top", "trousers", "boots", "gloves", "accent", "pauldron", "skirt"
    colours: dict[str, Any] = {name: dyed(code) for name in dyeable if (code := getattr(costume, name))}
    return replace(costume, **colours)


def limb(length: float, root: float, middle: float, tip: float, belly: float = 0) -> Outline:
    """A muscle with round ends, by its half-widths. `belly` pushes the middle forwards."""
    waist = -0.38 * length
    # fmt: off
    return curve(-root, 0.3 * root, -0.5 * root, root, 0.5 * root, root, root, 0.3 * root, middle + belly, waist,
                 tip, -0.85 * length, tip, -length - 0.4 * tip, 0, -length - 1.25 * tip, -tip, -length - 0.4 * tip,
                 -tip, -0.85 * length, -middle + belly, waist)
    # fmt: on


def skull(part: Part, colour: str, jaw: float = 0) -> None:
    """A head in three-quarter view, about 30 cm wide and 35 high. `jaw` squares it."""
    # fmt: off
    part.solid(curve(-13, 20, -11, 33, 3, 38, 16, 32, 17, 20, 17 + jaw / 2, 11, 13 + jaw, 2 - jaw / 2, 9 + jaw, -1, 6,
                     -1, -3 - jaw, 2 - jaw / 2, -11, 9), colour)
    # fmt: on


def ear(part: Part, colour: str) -> None:
    part.solid(oval(-9, 16, 2.8, 4), colour, shadow_cm=1.2)


def trunk(part: Part, costume: Costume, colour: str) -> None:
    """The neck and the chest. Trim painted next lies on the chest."""
    part.solid(curve(-7, 44, -6, 62, 8, 62, 8, 44) * (costume.bulk**0.7, 1), costume.skin, shadow_cm=6)
    # fmt: off
    chest = curve(-13, -3, -12.5, 14, -20, 32, -22, 47, -9, 54, 0, 51.5, 9, 53, 21, 46, 22, 33, 13, 16, 14, -3, 0, -5)
    # fmt: on
    part.solid(chest * (costume.bulk, 1), colour, shadow_cm=6)


def muscles(part: Part, costume: Costume) -> None:
    wide = costume.bulk
    for line in (
        (-11, 36, -7, 32, 1, 31.5, 5, 34, 9, 31.5, 16, 32.5),
        (5, 43, 5, 34),
        (4.5, 28, 4, 14),
        (-2, 24, 10, 24),
        (-1, 18, 9, 18),
    ):
        part.stroke(*(polygon(*line) * (wide, 1)).ravel(), width_cm=0.55)


def _upper_arm(part: Part, costume: Costume) -> None:
    wide = costume.bulk
    part.solid(limb(UPPER_ARM_CM, 8.2 * wide, 8 * wide, 5.6 * wide, 0.6), costume.skin)
    if costume.sleeve_cm:
        part.trim(band(15, -costume.sleeve_cm), costume.top)
        part.trim(band(3 - costume.sleeve_cm, -costume.sleeve_cm), costume.accent)
    else:
        part.stroke(6 * wide, -7, 2, -11, -2 * wide, -12, width_cm=0.5)
    if costume.pauldron:
        part.solid(curve(-11, -9, -11, -9, -11, 6, 0, 12, 11, 6, 11, -9, 11, -9, 0, -12) * (wide, 1), costume.pauldron)
        part.trim(band(-5, -8), costume.accent)


def _forearm(part: Part, costume: Costume) -> None:
    wide, size = costume.bulk, costume.fist
    sleeved = costume.sleeve_cm > UPPER_ARM_CM
    part.solid(
        limb(FOREARM_CM - 3, 5.4 * wide, 7 * wide, 4.6 * wide), costume.top if sleeved else costume.skin, seam=-4
    )
    part.trim(band(-13, -40, 3), costume.gloves)
    part.trim(band(-13, -16.5, 3), costume.accent)
    wrist = (0, -FOREARM_CM + 5)
    part.solid(curve(-5, 1, -8.5, -6, -8, -16, 0, -17.5, 8, -15.5, 8, -5, 5, 1) * size + wrist, costume.gloves)
    if size < 1.3:
        for x in (-3.5, 0.3):
            part.stroke(*(polygon(x, -15.5, x, -11) * size + wrist).ravel(), width_cm=0.55)
    else:
        part.flat(oval(-1, -12.5, 3, 1.4) * size + wrist, WHITE)
    part.solid(curve(3, -2, 9, -3, 10, -11, 5, -12.5, 3, -8) * size + wrist, costume.gloves, shadow_cm=1.2)


def _thigh(part: Part, costume: Costume) -> None:
    wide = costume.bulk**0.6
    long = costume.trouser_cm > THIGH_CM
    loose = wide * (costume.baggy if long else 1)
    part.solid(
        limb(THIGH_CM, 11 * wide, 12 * loose, 7.4 * loose, 0.8), costume.trousers if long else costume.skin, shadow_cm=5
    )
    if not long:
        hem = -costume.trouser_cm
        part.solid(
            curve(-11, 8, 11, 8, 14, hem, 14, hem, -13, hem, -13, hem) * (wide, 1), costume.trousers, shadow_cm=5
        )
        part.trim(band(hem + 3.5, hem - 1), costume.accent)
    part.trim(polygon(-1.5, 15, 1.5, 15, 1.2, -60, -1.2, -60), costume.accent, inked=False)


def _shin(part: Part, costume: Costume) -> None:
    wide, cuff = costume.bulk**0.6, THIGH_CM - costume.trouser_cm
    part.solid(limb(SHIN_CM - 2, 7 * wide, 8.4 * wide, 5 * wide, -1.2), costume.skin, seam=-5)
    part.trim(band(min(cuff, -18), -60), costume.boots)
    for height in (-29, -34):
        part.stroke(0, height, 4.5 * wide, height + 1, colour=costume.accent, width_cm=1.1)
    if cuff < 0:
        loose = wide * costume.baggy
        leg = curve(-7.2, 2, -4, 7, 4, 7, 7.2, 2, 8.8, cuff + 5, 6, cuff - 1, -6, cuff - 1, -10, cuff + 6)
        part.solid(leg * (loose, 1), costume.trousers, seam=-5, shadow_cm=4)
        part.trim(band(cuff + 3, cuff - 3), costume.accent)


def _foot(part: Part, costume: Costume) -> None:
    shape = curve(-5.5, 4, 5, 4, 8, -1.5, 20, -3, 22, -9, 22, -9, -8, -9, -8, -9, -7.5, -2)
    part.solid(shape * (costume.bulk**0.6, 1), costume.boots, seam=2, shadow_cm=2.5)
    part.trim(band(-6.4, -12), costume.accent)


def _belt(part: Part, costume: Costume) -> None:
    wide = (costume.bulk, 1)
    if costume.skirt:
        part.solid(
            curve(-14, 8, 15, 8, 18, -10, 13, -36, 13, -36, 2, -14, -19, -42, -19, -42, -19, -10) * wide, costume.skirt
        )
        part.trim(polygon(-30, -50, 2, -14, 20, -46, 20, -38, 2, -8, -30, -42), costume.accent)
    else:
        part.solid(curve(-14, 9, 15, 9, 17, -5, 3, -13, -16, -6) * wide, costume.trousers, seam=-100, shadow_cm=5)
    part.solid(
        curve(-14, 11, -14, 11, 0, 9.5, 14.5, 11, 14.5, 11, 15.5, 4, 15.5, 4, 0, 2, -15, 4, -15, 4) * wide,
        costume.accent,
        shadow_cm=2,
    )
    part.solid(oval(5, 6.5, 3.8), WHITE, shadow_cm=1.2)


def _face(part: Part, costume: Costume, mood: Mood) -> None:
    frown = {Mood.CALM: 1.3, Mood.FIERCE: 2.6, Mood.HURT: -1.5, Mood.HAPPY: -0.3}[mood]
    line = costume.eyes if costume.glowing_eyes else INK
    for x, half, inwards in ((1.5, 3.9, 1), (12, 2.7, -1)):
        outer, inner = x - half * inwards, x + half * inwards
        if mood is Mood.HURT:
            part.stroke(outer, 20.5, inner, 18, outer, 16.3, colour=line, width_cm=1.1)
        elif mood is Mood.HAPPY:
            part.stroke(outer, 17.5, x, 20, inner, 17.5, colour=line, width_cm=1.1)
        else:
            lid = outer, 21, inner, 21 - frown
            eye = curve(*lid[:2], *lid, *lid[2:], inner, 15.5, outer + 0.6 * inwards, 15.3)
            part.flat(eye, line if costume.glowing_eyes else WHITE)
            if not costume.glowing_eyes:
                part.flat(oval(x + 1, 18, half * 0.5, 2.3), costume.eyes)
                part.flat(oval(x + 1.2, 18, half * 0.26, 1.3), INK)
                part.stroke(*lid, width_cm=1.0)
        if not costume.glowing_eyes:
            part.stroke(outer - 0.4 * inwards, 23.4 + frown / 4, inner, 23.4 - frown * 0.7, width_cm=1.4)
    if not costume.mouth:
        return
    part.stroke(8.6, 15, 10.2, 11.8, 8.2, 11.2, width_cm=0.55)
    if mood is Mood.CALM:
        part.stroke(3, 7.6, 5, 6.8, 10.5, 7, width_cm=0.75)
    else:
        gape = (
            curve(2, 8.8, 2, 8.8, 11.5, 8.6, 11.5, 8.6, 9, 2.5, 4, 2.5)
            if mood is Mood.HAPPY
            else curve(2, 9, 11.5, 9, 11.5, 2.6, 1.5, 2.8)
        )
        part.flat(gape, "#4a0f22")
        part.stroke(4, 7.9, 9.6, 7.9, colour=WHITE, width_cm=1.1)


@cache
def atlas(costume: Costume) -> Atlas:
    painters: dict[str, Painter] = {
        "upper arm": _upper_arm,
        "forearm": _forearm,
        "thigh": _thigh,
        "shin": _shin,
        "foot": _foot,
        "belt": _belt,
        "chest": costume.chest,
        "head": costume.head,
        "tail": costume.tail,
    }
    sheets = {name: Part() for name in (*painters, *Mood)}
    for name, paint in painters.items():
        paint(sheets[name], costume)
    for mood in Mood:
        _face(sheets[mood], costume, mood)
    return pack({name: sheet.finish() for name, sheet in sheets.items()})
