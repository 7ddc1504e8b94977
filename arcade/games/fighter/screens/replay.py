"""The knockout again, in slow motion. It is worked out afresh from the taped intents."""

from arcade.games.fighter import sounds
from arcade.games.fighter.art.lettering import shout
from arcade.games.fighter.art.scene import Scene
from arcade.games.fighter.screens.ring import Ring
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import BLACK, HEIGHT, WIDTH, Rect, ease, lerp
from arcade.ui import theme

BEFORE_TICKS, AFTER_TICKS = 34, 72
SETTLE_TICKS = 12  # Played unseen, for the poses to catch up.
SPEED = 0.36
BAR = 56


class Replay:
    def __init__(self, ring: Ring, knockout_tick: int) -> None:
        taped = ring.tape.replay(knockout_tick - BEFORE_TICKS - SETTLE_TICKS, knockout_tick + AFTER_TICKS)
        self._moments = [match for match in taped if match.hitstop < 5 or match.events]
        self._host, self._scene = ring.host, Scene(ring.stage, ring.costumes, self._moments[0], ring.table.calm)
        self._shown, self._time = 0, float(SETTLE_TICKS)
        self.update()

    @property
    def finished(self) -> bool:
        return self._shown == len(self._moments)

    def update(self) -> None:
        self._time += SPEED
        for match in self._moments[self._shown : int(self._time)]:
            self._shown += 1
            self._scene.follow(match)
            for event in match.events if self._shown > SETTLE_TICKS else ():
                sounds.play(self._host.audio, event)

    def draw(self, canvas: Canvas, blend: float) -> None:
        zoom = lerp(1.05, 1.25, ease(self._time / len(self._moments)))
        canvas.clear(BLACK)
        with canvas.clipped(Rect(0, BAR, WIDTH, HEIGHT - 2 * BAR)), canvas.moved(0, -BAR * 0.9):
            self._scene.draw(canvas, min(self._time % 1 + blend * SPEED, 1), self._host.scheduler.render_scale, zoom)
        shout(canvas, "REPLAY", (24, BAR / 2), 30, theme.PINK, align="left")
