"""A match as it is seen: the stage, both fighters and the effects, through a view that pans, shakes and zooms."""

import math
from collections.abc import Sequence

from arcade.games.fighter.art import effects, figure
from arcade.games.fighter.art.acting import Actor, Look
from arcade.games.fighter.art.anatomy import Costume
from arcade.games.fighter.art.effects import Burst, Dust, Effect, Flare, Sparks
from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.art.stages import FEET_Y, MARGIN, Detail, Stage, draw_stage, draw_weather
from arcade.games.fighter.rules import attacks
from arcade.games.fighter.rules.attacks import Height
from arcade.games.fighter.rules.state import TICK_HZ, WALL_CM, Combatant, Event, Happening, Match, State
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import WHITE, WIDTH, Colour, Point, Rect, clamp, fade, lerp, mix, rgb
from arcade.ui import theme

SCALE = 1.5  # Canvas units a centimetre.
PAN_CM = WALL_CM + 110 - WIDTH / 2 / SCALE
SHAKE_KEPT = 0.84  # From one tick to the next.
ORB_RADII = {attacks.SPARK: 30, attacks.NOVA: 52}
JUMP_CUE_TICKS = 36  # An earlier jump would land on the kick.
CUES = {  # What to do about an attack that is coming.
    Height.HIGH: ("DUCK!", theme.GOLD),
    Height.MID: ("BLOCK!", theme.CORAL),
    Height.LOW: ("JUMP!", theme.LIME),
    Height.OVERHEAD: ("BLOCK!", theme.CORAL),
}


def on_canvas(x_cm: float, y_cm: float) -> Point:
    return WIDTH / 2 + x_cm * SCALE, FEET_Y - y_cm * SCALE


def draw_shadow(canvas: Canvas, at: Point, width: float, opacity: float = 0.42) -> None:
    canvas.rect(Rect.around(at, width, width * 0.11), fade(theme.NIGHT, opacity), width, blur=width * 0.08)


class Scene:
    def __init__(self, stage: Stage, costumes: Sequence[Costume], match: Match, calm: bool) -> None:
        """A `calm` scene has no shake, zoom, flash or weather."""
        self.actors = [Actor(costume, me) for costume, me in zip(costumes, match.fighters, strict=True)]
        self.show_boxes = False
        self.cue: str | None = None  # Said in place of the usual warning.
        self._stage, self._match, self._calm = stage, match, calm
        self._effects: list[Effect] = []
        self._ticks = 0
        self._shake = 0.0
        self._pans = self._middle_cm, self._middle_cm

    @property
    def _middle_cm(self) -> float:
        return clamp(sum(me.x for me in self._match.fighters) / 2, -PAN_CM, PAN_CM)

    def follow(self, match: Match) -> None:
        """Take in one tick of the match."""
        self._match = match
        self._ticks += 1
        self._shake *= SHAKE_KEPT
        self._pans = self._pans[1], lerp(self._pans[1], self._middle_cm, 0.14)
        self._effects = [effect for effect in self._effects if self._ticks - effect.born < effect.life]
        for actor, me in zip(self.actors, match.fighters, strict=True):
            actor.follow(me, match)
        for event in match.events:
            self._mark(event)

    def _mark(self, event: Event) -> None:
        now, at, facing = self._ticks, on_canvas(event.x, event.y), self._match.fighters[event.side].facing
        force = min(event.attack.damage, 130) if event.attack else 60
        if event.attack and event.attack.shot_speed and event.what not in (Happening.WIND_UP, Happening.SWING):
            aura = rgb(self.actors[event.side].costume.aura)
            self._effects.append(Flare(now, 20, at, aura, ORB_RADII[event.attack], facing))
        match event.what:
            case Happening.HIT | Happening.COUNTER | Happening.CLASH:
                colour = theme.PINK if event.what is Happening.COUNTER else rgb("#ffb42e")
                self._effects += (
                    Burst(now, 15, at, colour, 40 + force * 0.6),
                    Sparks(now, 26, at, colour, facing * (90 + force)),
                )
                self._shake = max(self._shake, force * 0.08)
            case Happening.BLOCKED | Happening.READ | Happening.ABSORBED:
                self._effects += Burst(now, 13, at, theme.SKY, 62, False), Sparks(now, 16, at, theme.SKY, -facing * 70)
            case Happening.JUMP | Happening.LAND:
                self._effects.append(Dust(now, 22, at, rgb(self._stage.light), 46))
            case Happening.FALL:
                self._effects.append(Dust(now, 34, at, rgb(self._stage.light), 120))
                self._shake = max(self._shake, 6)
            case Happening.KNOCKOUT:
                self._shake = MARGIN

    def draw(self, canvas: Canvas, blend: float, render_scale: float, zoom: float = 1) -> None:
        detail, pan = Detail.affordable(canvas, render_scale), lerp(*self._pans, blend) * SCALE
        ticks = self._ticks + blend
        shake, zoom = (0, 1) if self._calm else (self._shake, zoom)
        focus = clamp(on_canvas(sum(actor.look(blend).x for actor in self.actors) / 2, 0)[0] - pan, 0, WIDTH), 400
        x = round(shake * math.sin(ticks * 2.1)) + focus[0] * (1 - zoom)
        y = round(shake * 0.7 * math.cos(ticks * 2.7)) + focus[1] * (1 - zoom)

        def paint() -> None:
            if self._ticks < 3:
                self._compile_shaders(canvas)
            with canvas.moved(x, y, scale=zoom):
                draw_stage(canvas, self._stage, pan, detail)
            with canvas.moved(x - pan * zoom, y, scale=zoom):
                self._draw_action(canvas, blend, detail)
            if not self._calm:
                draw_weather(canvas, self._stage, pan, ticks / TICK_HZ, detail)

        if detail is Detail.FULL:
            effects.draw_with_bloom(canvas, paint)
        else:
            paint()

    def _compile_shaders(self, canvas: Canvas) -> None:
        """Under the backdrop and before the bell, so that the first hit does not wait for the driver."""
        Burst(0, 1, (9, 9), WHITE, 4).draw(canvas, 0, Detail.LEAST)
        effects.draw_orb(canvas, (9, 9), 2, 1, WHITE, 0)

    def _draw_action(self, canvas: Canvas, blend: float, detail: Detail) -> None:
        match, time_s = self._match, (self._ticks + blend) / TICK_HZ
        cast = [(me, actor, actor.look(blend)) for me, actor in zip(match.fighters, self.actors, strict=True)]
        for me, _, look in cast:
            width = (250 if me.state is State.DOWN else 165) / (1 + look.y / 220)
            draw_shadow(canvas, on_canvas(look.x - 2 * me.facing, -1), width)
        for me, actor, look in sorted(cast, key=lambda role: role[0].state is State.ATTACKING):
            self._draw_fighter(canvas, me, actor, look)
        for me, actor, look in cast:
            if (
                me.state is State.ATTACKING
                and me.attack
                and me.strikes_in > 0
                and (me.telegraph or me.attack.shot_speed)
            ):
                self._draw_warning(canvas, me, actor, look)
        for shot in match.shots:
            box, lag_cm = shot.box(), 0 if match.hitstop else (1 - blend) * shot.attack.shot_speed * shot.facing
            at = on_canvas((box.left + box.right) / 2 - lag_cm, (box.bottom + box.top) / 2)
            radius = ORB_RADII[shot.attack]
            effects.draw_orb(canvas, at, radius, shot.facing, rgb(self.actors[shot.side].costume.aura), time_s)
        for effect in self._effects:
            effect.draw(canvas, clamp((self._ticks + blend - effect.born) / effect.life), detail)
        if self.show_boxes:
            self._draw_boxes(canvas)

    def _draw_fighter(self, canvas: Canvas, me: Combatant, actor: Actor, look: Look) -> None:
        x, y = on_canvas(look.x, look.y)
        tint: Colour = WHITE
        if self._match.hitstop and me.age == 0 and me.state is not State.ATTACKING and not self._calm:
            x += 3 * (-1) ** (self._match.hitstop // 2)
            tint = (1.1, 1.25, 1.5, 1) if me.state is State.GUARDING else (1.7, 1.3, 1.2, 1)
        if len(actor.trail) > 2:
            effects.draw_trail(canvas, [on_canvas(*point) for point in actor.trail], rgb(actor.costume.aura))
        pieces = figure.assemble(actor.costume, look.pose, actor.mood, look.tail).pieces
        figure.draw(canvas, actor.costume, pieces, (x, y), SCALE, me.facing, tint)

    def _draw_warning(self, canvas: Canvas, me: Combatant, actor: Actor, look: Look) -> None:
        """A ring closes on the fist or foot, and meets it as the attack comes."""
        assert me.attack is not None
        cue, colour = CUES[me.attack.height]
        cue = "LOW…" if me.attack.height is Height.LOW and me.strikes_in > JUMP_CUE_TICKS else cue
        colour = rgb(actor.costume.aura) if me.attack.shot_speed else colour
        at, left = on_canvas(*actor.weapon(me, look)), me.strikes_in / (me.telegraph + me.attack.startup)
        canvas.circle(at, 24 - 8 * left, fade(colour, 0.9 - 0.5 * left), blur=30, glow=True)
        canvas.circle(at, 16 + 40 * left, fade(mix(colour, WHITE, 0.3), 1 - 0.6 * left), outline=4)
        if me.telegraph:
            shout(canvas, self.cue or cue, on_canvas(look.x, 222), 38, CUES[me.attack.height][1])

    def _draw_boxes(self, canvas: Canvas) -> None:
        boxes = [(box, theme.LIME) for me in self._match.fighters for box in me.hurt_boxes()]
        hitting = [*(me.hit_box() for me in self._match.fighters), *(shot.box() for shot in self._match.shots)]
        for box, colour in boxes + [(box, theme.PINK) for box in hitting if box]:
            size = (box.right - box.left) * SCALE, (box.top - box.bottom) * SCALE
            canvas.rect(Rect(*on_canvas(box.left, box.top), *size), colour, outline=2)
