"""Health, power, the clock, rounds won, combos and the announcer."""

import math
from collections.abc import Sequence

from arcade.games.fighter.art import figure
from arcade.games.fighter.art.anatomy import Costume, Mood
from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.rules.attacks import FULL_METER, HEALTH, SPARK
from arcade.games.fighter.rules.state import ROUNDS_TO_WIN, TICK_HZ, Happening, Match, Phase, State
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WHITE, WIDTH, Colour, Point, Rect, clamp, ease, fade, mix, rgb
from arcade.ui import theme

HEALTH_BAR = Rect(92, 18, 336, 26)  # The left fighter's; the right one's are mirrored.
POWER_BAR = Rect(250, 52, 160, 11)
FRAME = Rect(0, 0, WIDTH, 88)
SLANT = 0.4
LOW_HEALTH = 0.25
NOTE_TICKS = 70
COMBO_SIZE, REMARK_SIZE = 44, 26
_REMARKS = {
    Happening.COUNTER: ("COUNTER", theme.GOLD),
    Happening.READ: ("TOO PREDICTABLE", theme.VIOLET),
    Happening.ABSORBED: ("SHRUGGED OFF", theme.MUTED),
    Happening.NO_METER: ("NO POWER YET", theme.MUTED),
}


def _mirrored(x: float, side: int) -> float:
    return WIDTH - x if side else x


def _corners(bar: Rect, side: int, share: float = 1) -> list[Point]:
    """A slanted bar, filled from the middle of the screen."""
    outer, lean = bar.right - bar.w * share, bar.h * SLANT
    corners = (outer, bar.y), (bar.right, bar.y), (bar.right + lean, bar.bottom), (outer + lean, bar.bottom)
    return [(_mirrored(x, side), y) for x, y in corners]


def _fill(bar: Rect, side: int, share: float, top: Colour, bottom: Colour) -> list[tuple[Point, Colour]]:
    """Two triangles."""
    a, b, c, d = _corners(bar, side, share)
    return [(a, top), (b, top), (c, bottom), (a, top), (c, bottom), (d, bottom)]


def draw_portrait(
    canvas: Canvas, costume: Costume, box: Rect, facing: int, rim: Colour, mood: Mood = Mood.CALM
) -> None:
    aura = rgb(costume.aura)
    canvas.rect(box, mix(aura, theme.NIGHT, 0.75), 10, to=mix(aura, theme.NIGHT, 0.25))
    with canvas.clipped(box.inset(2)):
        figure.draw_face(canvas, costume, mood, box.at(0.5, 0.54), box.h / 50, facing)
    canvas.rect(box, rim, 10, outline=3)


class Hud:
    def __init__(self, names: Sequence[str], costumes: Sequence[Costume], match: Match, calm: bool) -> None:
        self._names, self._costumes, self._match, self._calm = tuple(names), tuple(costumes), match, calm
        self._lagging = [1.0, 1.0]  # The health bars' red ends, which wait for a combo to finish.
        self._notes: dict[tuple[int, int], tuple[str, Colour, int]] = {}  # With their ticks, by side and size.

    def follow(self, match: Match) -> None:
        self._match = match
        for me in match.fighters:
            drain = 0 if me.state in (State.HIT, State.FALLING) else 0.007
            self._lagging[me.side] = max(me.health / HEALTH, self._lagging[me.side] - drain)
        for event in match.events:
            hits = match.fighters[1 - event.side].combo_taken
            if event.what is Happening.HIT and hits > 1:
                self._notes[event.side, COMBO_SIZE] = f"{hits} HITS", theme.PLAYERS[event.side], match.tick
            elif event.what in _REMARKS:
                self._notes[event.side, REMARK_SIZE] = *_REMARKS[event.what], match.tick

    def draw(self, canvas: Canvas) -> None:
        match = self._match
        pulse = 0 if self._calm else 0.25 + 0.25 * math.sin(match.tick * 0.14)
        vertices = []
        for me in match.fighters:
            share, trough = me.health / HEALTH, fade(theme.NIGHT, 0.8)
            colour = theme.GOLD if share > LOW_HEALTH else mix(theme.CORAL, WHITE, pulse / 2)
            vertices += _fill(HEALTH_BAR, me.side, 1, trough, trough)
            vertices += _fill(HEALTH_BAR, me.side, self._lagging[me.side], rgb("#ff4d5e"), rgb("#b0203c"))
            vertices += _fill(HEALTH_BAR, me.side, share, mix(colour, WHITE, 0.5), mix(colour, rgb("#ff7a1a"), 0.55))
            power = theme.VIOLET if me.meter < SPARK.meter_cost else theme.CYAN
            power = mix(theme.PINK, WHITE, pulse) if me.meter == FULL_METER else power
            vertices += _fill(POWER_BAR, me.side, 1, trough, trough)
            vertices += _fill(POWER_BAR, me.side, me.meter / FULL_METER, mix(power, WHITE, 0.45), power)
        canvas.triangles([at for at, _ in vertices], [colour for _, colour in vertices])
        canvas.cached("fighter hud", FRAME, self._paint_frame, (self._names, self._costumes, match.wins))
        seconds = math.ceil(match.clock_ticks / TICK_HZ)
        canvas.text(
            str(seconds),
            (WIDTH / 2 - 1, 37),
            38,
            theme.TEXT if seconds > 10 else theme.CORAL,
            align="centre",
            weight="display",
        )
        for me in match.fighters:
            if me.meter >= SPARK.meter_cost:
                word, colour = ("NOVA READY", theme.PINK) if me.meter == FULL_METER else ("SPECIAL READY", theme.CYAN)
                shout(canvas, word, (_mirrored(POWER_BAR.centre[0] + 6, me.side), 78), 15, colour)
        self._draw_notes(canvas)

    def _draw_notes(self, canvas: Canvas) -> None:
        for (side, size), (text, colour, tick) in self._notes.items():
            if (age := self._match.tick - tick) < NOTE_TICKS:
                at = _mirrored(36, side), 130 if size == COMBO_SIZE else 172
                zoom, opacity = 1 if self._calm else 1.3 - 0.3 * ease(age / 8), clamp((NOTE_TICKS - age) / 12)
                shout(canvas, text, at, size, colour, align="right" if side else "left", zoom=zoom, opacity=opacity)

    def _paint_frame(self, canvas: Canvas) -> None:
        for side in (0, 1):
            for bar in (HEALTH_BAR, POWER_BAR):
                canvas.polyline(_corners(bar, side), theme.NIGHT, 5, closed=True)
                canvas.polyline(_corners(bar, side), fade(theme.TEXT, 0.9), 1.5, closed=True)
            top, _, _, bottom = _corners(POWER_BAR, side, SPARK.meter_cost / FULL_METER)
            canvas.line(top, bottom, theme.TEXT, 1.5)
            box = Rect.around((_mirrored(48, side), 45), 68, 68)
            canvas.rect(box.inset(-2), theme.NIGHT, 12)
            draw_portrait(canvas, self._costumes[side], box, 1 - 2 * side, theme.PLAYERS[side])
            shout(
                canvas,
                self._names[side].upper(),
                (_mirrored(98, side), 63),
                22,
                theme.TEXT,
                align="right" if side else "left",
            )
            for won in range(ROUNDS_TO_WIN):
                at = _mirrored(466 - 20 * won, side), 78
                canvas.circle(at, 8, theme.NIGHT)
                canvas.circle(at, 5.5, theme.GOLD if won < self._match.wins[side] else theme.LINE)
        clock = Rect.around((WIDTH / 2, 37), 72, 56)
        canvas.rect(clock, theme.RAISED, 14, to=theme.NIGHT)
        canvas.rect(clock, theme.GOLD, 14, outline=2.5)

    def announce(self, canvas: Canvas, blend: float) -> None:
        text, colour, size, age, life = self._announcement()
        age += 0 if self._match.hitstop else blend
        if 0 <= age < life:
            zoom = 1 if self._calm else 1.35 - 0.35 * ease(age / 9)
            shout(
                canvas, text, (WIDTH / 2, 158), size, colour, zoom=zoom, opacity=clamp(min(age / 4, (life - age) / 8))
            )

    def _announcement(self) -> tuple[str, Colour, float, float, float]:
        """The words, their colour and size, and how many ticks they have been up and stay up."""
        match, age = self._match, self._match.phase_age
        if match.phase is Phase.READY:
            final = min(match.wins) == ROUNDS_TO_WIN - 1
            return "FINAL ROUND" if final else f"ROUND {match.round}", theme.TEXT, 84, age - 14, 80
        if match.phase is Phase.FIGHT:
            return "FIGHT!", theme.GOLD, 116, age, 36
        if match.phase is Phase.MATCH_OVER:
            return "", WHITE, 0, 0, 0
        if age < 80:
            return ("K.O.", rgb("#ff4d5e"), 150, age, 76) if match.clock_ticks else ("TIME UP", theme.GOLD, 96, age, 76)
        if match.round_winner is None:
            return "DRAW", theme.TEXT, 84, age - 84, 96
        perfect = match.fighters[match.round_winner].health == HEALTH
        text = "PERFECT!" if perfect else f"{self._names[match.round_winner].upper()} WINS"
        return text, theme.PLAYERS[match.round_winner], 76, age - 84, 96
