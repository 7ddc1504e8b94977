"""The cast's heads, chests and colours."""

from arcade.games.fighter.art.anatomy import WHITE, Costume, ear, muscles, skull, trunk
from arcade.games.fighter.art.ink import INK, Part, band, curve, oval, polygon

# The numbers are drawings: one shape a statement reads better than one number a line.
# fmt: off


def _ribbons(part: Part, costume: Costume) -> None:
    part.solid(curve(0, 2, 5, -10, 9, -27, 9, -27, 4, -25, 2, -29, 2, -29, -1, -10), costume.accent, shadow_cm=2)
    part.solid(curve(0, 2, 1, -14, -3, -35, -3, -35, -6, -31, -10, -33, -10, -33, -5, -12), costume.accent, shadow_cm=2)


def _juno_head(part: Part, costume: Costume) -> None:
    skull(part, costume.skin)
    part.trim(band(31, 25.5, 1), costume.accent)
    part.solid(curve(-13, 9, -13, 9, -18, 24, -13, 39, 3, 43, 18, 37, 23, 24, 23, 24, 15, 31, 15, 31, 13, 26, 13, 26,
                     8, 33, 8, 33, 0, 26, 0, 26, -1, 32, -1, 32, -6, 24, -5, 10, -5, 10, -9, 19), costume.hair)
    part.stroke(-8, 35, -2, 38.5, 5, 39, colour="#ffd9a0", width_cm=1.2)
    ear(part, costume.skin)
    part.solid(oval(-13, 36, 3.5), costume.accent, shadow_cm=1)


def _juno_chest(part: Part, costume: Costume) -> None:
    trunk(part, costume, "#262047")
    part.trim(curve(-4, 56, 4, 41, 12, 56), costume.skin)
    part.trim(polygon(-30, 60, -5, 56, -1, 40, -2, 20, -30, 22), costume.top)
    part.trim(polygon(30, 60, 10, 56, 12, 40, 10, 20, 30, 22), costume.top)
    part.solid(polygon(-12, 59, -5, 56, 0, 42, -11, 49), WHITE, shadow_cm=1.5)
    part.solid(polygon(13, 58, 9, 55, 10, 43, 16, 49), WHITE, shadow_cm=1.5)
    part.flat(polygon(6, 37, 2, 28, 5, 28, 3.5, 21, 9, 30.5, 6, 30.5), costume.accent)


def _ponytail(part: Part, costume: Costume) -> None:
    part.solid(curve(3, 4, -8, 5, -13, -10, -8, -26, -13, -42, -13, -42, -3, -32, -3, -32, 1, -39, 1, -39, 5, -22, 2,
                     -8),
               costume.hair)
    part.stroke(-5, -4, -6, -13, -3, -24, width_cm=0.5)


def _brick_head(part: Part, costume: Costume) -> None:
    skull(part, costume.skin, jaw=3)
    part.trim(polygon(-12, 12, -4, 10, 1, 3.5, 6, 2.6, 13, 3, 20, 9, 20, -5, -12, -5), costume.hair, inked=False)
    part.solid(curve(-12, 18, -12, 18, -15, 30, -13, 46, -13, 46, 18, 44, 18, 44, 16.5, 29, 16.5, 29, -3, 30, -3, 30,
                     -5, 19, -5, 19), costume.hair)
    part.stroke(-12, 27, -6, 30, colour=costume.accent, width_cm=0.9)
    part.stroke(-12, 31, -6, 34, colour=costume.accent, width_cm=0.9)
    ear(part, costume.skin)
    part.stroke(-3.5, 12.5, 1, 13.5, colour=WHITE, width_cm=1.6)


def _brick_chest(part: Part, costume: Costume) -> None:
    trunk(part, costume, costume.skin)
    muscles(part, costume)
    part.stroke(-7, 52, -2, 45, 5, 42.5, 10, 46, 11, 52, colour=costume.accent, width_cm=1.3)
    part.solid(oval(5, 41, 2.4), costume.accent, shadow_cm=0.8)


def _kiri_head(part: Part, costume: Costume) -> None:
    for x in (11, -7):
        part.solid(polygon(x - 7, 32, x - 1, 52, x + 7, 34), costume.hair, shadow_cm=2)
        part.trim(polygon(x - 3, 35, x - 1, 46, x + 3, 36), costume.accent, inked=False)
    skull(part, costume.skin)
    part.trim(polygon(-20, 17, -4, 13.5, 9, 15, 20, 13, 20, -5, -20, -5), costume.top)
    part.solid(curve(-9, 2, -9, 2, -18, 12, -16, 34, 2, 41, 18, 35, 20, 20, 20, 20, 13, 28, 13, 28, 8, 22, 8, 22, 4, 29,
                     4, 29, -4, 24, -3, 6, -3, 6, -8, 12), costume.hair)


def _kiri_chest(part: Part, costume: Costume) -> None:
    trunk(part, costume, costume.top)
    part.trim(polygon(-12, 56, -6, 56, 16, 20, 14, 12), costume.hair)
    part.trim(band(19, 0), costume.trousers)
    part.solid(curve(-13, 58, 0, 55, 13, 58, 15, 50, 4, 43, -14, 49), costume.accent, shadow_cm=2.5)


def _scarf(part: Part, costume: Costume) -> None:
    part.solid(curve(3, 2, 6, -14, 0, -32, 7, -52, 3, -68, 3, -68, 0, -58, 0, -58, -6, -63, -6, -63, -3, -50, -10, -32,
                     -3, -14, -3, 2), costume.accent)


def _ox_head(part: Part, costume: Costume) -> None:
    part.solid(curve(12, 33, 21, 34, 22, 50, 22, 50, 29, 33, 15, 25), WHITE, shadow_cm=2)
    skull(part, costume.top, jaw=4.5)
    part.trim(curve(-3, 13, 8, 17, 20, 13, 20, -6, -3, -4), costume.skin)
    part.trim(curve(-8, 28, -8, 28, 7, 22, 7, 22, 19, 27, 19, 27, 17, 13, 7, 17, -3, 12), costume.accent)
    part.trim(polygon(6, 25, 2, 32, 5, 40, 10, 32), costume.accent)
    part.solid(curve(-6, 33, -16, 34, -17, 52, -17, 52, -26, 33, -9, 23), WHITE, shadow_cm=2)


def _ox_chest(part: Part, costume: Costume) -> None:
    trunk(part, costume, costume.skin)
    muscles(part, costume)
    part.trim(polygon(-40, 26, -12, 20, 14, 56, 22, 56, 10, 20, 40, 22, 40, -9, -40, -9), costume.top)
    for x, y in ((5, 30), (9.5, 38), (13.5, 46)):
        part.flat(oval(x, y, 1.4), costume.accent)


def _vesper_head(part: Part, costume: Costume) -> None:
    part.solid(curve(-16, -2, -18, 22, -17, 36, -29, 49, -29, 49, 2, 46, 22, 30, 25, 25, 25, 25, 20, 14, 17, -3, 2, -7),
               costume.top, shadow_cm=5)
    part.trim(curve(-10, 14, -5, 31, 12, 36, 26, 24, 19, 3, 8, -7, 8, -7, -5, 3), costume.accent)
    part.trim(curve(-7, 14, -3, 28, 11, 32, 22, 23, 17, 5, 8, -2, 8, -2, -3, 5), INK, inked=False)
    part.flat(polygon(5, 42, 2.8, 38.5, 5, 35, 7.2, 38.5), costume.eyes)


def _vesper_chest(part: Part, costume: Costume) -> None:
    trunk(part, costume, costume.top)
    part.trim(polygon(-1, 50, 10, 50, 8, -5, 1, -5), costume.trousers)
    part.trim(curve(-30, 60, -30, 38, 4, 31, 4, 31, 30, 38, 30, 60), costume.accent)
    part.trim(curve(-30, 60, -30, 42, 4, 35, 4, 35, 30, 42, 30, 60), costume.trousers)
    part.solid(polygon(4.5, 39, 0.5, 33, 4.5, 26, 8.5, 33), costume.eyes, shadow_cm=1.5)


def _cape(part: Part, costume: Costume) -> None:
    part.solid(curve(8, 3, 13, -30, 14, -66, 14, -66, 6, -57, 6, -57, -2, -72, -2, -72, -8, -58, -8, -58, -19, -67,
                     -19, -67, -14, -28, -7, 3), costume.trousers, shadow_cm=6)
    part.trim(band(-48, -51, 3), costume.accent, inked=False)


def _epoch_head(part: Part, costume: Costume) -> None:
    part.solid(polygon(-8, 30, -17, 50, 2, 40, 12, 35), costume.accent, shadow_cm=2)
    part.solid(polygon(-13, 10, -14, 29, -5, 37, 11, 37, 18, 28, 18, 10, 12, 0, 0, 0), costume.top)
    part.trim(polygon(-5, 25, 7, 23, 20, 25, 20, 14, 7, 12, -4, 14), INK)
    for x in (4, 8, 12):
        part.stroke(x, 8, x - 0.4, 3.5)
    part.solid(oval(-10, 18, 5.2), costume.trousers, shadow_cm=1.5)
    part.flat(oval(-10, 18, 2.2), costume.eyes)


def _epoch_chest(part: Part, costume: Costume) -> None:
    trunk(part, costume, costume.skin)
    for y in (14, 19, 24):
        part.trim(band(y + 2, y), costume.trousers)
    part.solid(polygon(-23, 49, -8, 53, 4, 48, 13, 53, 24, 46, 22, 32, 5, 23, -19, 31), costume.top, shadow_cm=5)
    part.solid(oval(5, 37, 6), INK)
    part.flat(oval(5, 37, 4.4), costume.accent)
    part.flat(oval(5.4, 37.4, 2.2), WHITE)


def _cables(part: Part, costume: Costume) -> None:
    for path in ((0, 0, -4, -12, -3, -26, -7, -38), (0, 0, 2, -14, 5, -24, 3, -32)):
        part.stroke(*path, width_cm=3.6)
        part.stroke(*path, colour=costume.accent, width_cm=1.6)
        part.solid(oval(*path[-2:], 2.2), costume.top, shadow_cm=1)


JUNO = Costume(skin="#f6bf94", hair="#ff6a2b", top="#17c3c9", trousers="#2f3a86", boots="#f4f0ff", gloves="#ff4d6d",
               accent="#ffd23e", aura="#3ee0e8", eyes="#1a9c8c", head=_juno_head, chest=_juno_chest, tail=_ponytail,
               tail_anchor=(-14, 36), tail_on_head=True, bulk=0.9, sleeve_cm=19, trouser_cm=68, baggy=1.15)
BRICK = Costume(skin="#a5643c", hair="#2b1c2c", top="#ffffff", trousers="#f4f0ff", boots="#e0263c", gloves="#e0263c",
                accent="#ffc02e", aura="#ff8a3c", head=_brick_head, chest=_brick_chest, tail=_ribbons,
                tail_anchor=(-13, 7), bulk=1.14, fist=1.45, trouser_cm=30)
KIRI = Costume(skin="#f8d3b4", hair="#efeaff", top="#5a36b8", trousers="#2b2358", boots="#cfc6f2", gloves="#2b2358",
               accent="#ff3f7e", aura="#ff6fc0", eyes="#d6246a", head=_kiri_head, chest=_kiri_chest, tail=_scarf,
               tail_anchor=(-9, 53), bulk=0.82, fist=0.9, trouser_cm=66, baggy=1.32, mouth=False)
OX = Costume(skin="#dd9560", hair="#2b1c2c", top="#1c9c58", trousers="#1c9c58", boots="#3b2b4a", gloves="#3b2b4a",
             accent="#ffb02e", aura="#6ff08a", head=_ox_head, chest=_ox_chest, tail=_ribbons, tail_anchor=(-12, 16),
             tail_on_head=True, bulk=1.42, fist=1.28, trouser_cm=60)
VESPER = Costume(skin="#9fb2e8", hair="#171026", top="#3f57d6", trousers="#251c5c", boots="#3f57d6", gloves="#e9e4ff",
                 accent="#f2c14e", aura="#8fa8ff", eyes="#7dfcff", head=_vesper_head, chest=_vesper_chest, tail=_cape,
                 tail_anchor=(-11, 50), bulk=0.92, sleeve_cm=60, trouser_cm=72, pauldron="#251c5c", skirt="#3f57d6",
                 glowing_eyes=True, mouth=False)
EPOCH = Costume(skin="#565a7c", hair="#171026", top="#e6e9f7", trousers="#383b5c", boots="#e6e9f7", gloves="#e6e9f7",
                accent="#ff2f68", aura="#ff4f70", eyes="#ff5c8a", head=_epoch_head, chest=_epoch_chest, tail=_cables,
                tail_anchor=(-12, 24), tail_on_head=True, bulk=1.1, fist=1.2, trouser_cm=54, pauldron="#e6e9f7",
                glowing_eyes=True, mouth=False)
