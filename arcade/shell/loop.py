"""The loop: events, ticks, a frame, sleep. It never waits for a model."""

import math
import time
from collections.abc import Callable

import pygame

from arcade.devices.events import Events
from arcade.devices.video import VideoWriter
from arcade.gfx.textures import Pixels
from arcade.shell.cabinet import Cabinet
from arcade.shell.cores import Cores
from arcade.shell.pacing import Pacer
from arcade.shell.visit import Visit

_HIDING = (pygame.WINDOWMINIMIZED, pygame.WINDOWHIDDEN)
_SHOWING = (pygame.WINDOWRESTORED, pygame.WINDOWMAXIMIZED, pygame.WINDOWSHOWN)


class Loop:
    def __init__(self, cabinet: Cabinet, video: VideoWriter | None = None) -> None:
        self.cabinet = cabinet
        self.events = Events(cabinet.window.to_canvas)
        self.cores = Cores()
        self._video = video
        self._pacer = Pacer(time.perf_counter())
        self._hidden = False
        self._rested = False  # The picture on the screen was drawn after everything had stopped moving.
        self._drawn: Visit | None = None

    def run(self, seconds: float = math.inf, on_ready: Callable[[Visit], object] = lambda _: None) -> None:
        """Until the player quits, or for `seconds` from when the first visit's models are ready."""
        end_s = None
        while self.cabinet.running and (end_s is None or time.perf_counter() < end_s):
            self.step()
            visit = self.cabinet.visit
            if end_s is None and visit and visit.ready_s is not None:
                end_s = visit.ready_s + seconds
                on_ready(visit)

    def step(self) -> None:
        cabinet, window, start_s = self.cabinet, self.cabinet.window, time.perf_counter()
        disturbed = self._pump()
        for _ in range(self._pacer.ticks()):
            cabinet.tick(self.events.take())
        visit = cabinet.visit
        assert visit is not None
        scheduler, still, held_s = visit.host.scheduler, cabinet.still, 0.0
        if not self._hidden and (disturbed or self._video or not (still and self._rested)):
            self._rested = still
            with self.cores.drawing():
                self._draw(visit, start_s, 1.0 if still else scheduler.render_scale)  # One that will stay is sharp.
                window.finish()
                held_s = 0.0 if window.headless else self._hold(scheduler.target_fps)  # Headless, nobody sees it.
                window.present()
        now_s = time.perf_counter()
        if visit is cabinet.visit:
            scheduler.frame_presented(now_s, now_s - start_s - held_s)
            visit.check(now_s)
            self.cores.watch(visit.host.recorder, now_s)
        with self.cores.drawing():
            time.sleep(self._pacer.advance(time.perf_counter(), scheduler.target_fps))

    def picture(self) -> Pixels:
        """The screen as it is now, at full detail."""
        with self.cabinet.window.frame() as canvas:
            self.cabinet.draw(canvas, self._pacer.blend)
        return self.cabinet.window.read()

    def _draw(self, visit: Visit, now_s: float, scale: float) -> None:
        window = self.cabinet.window
        if visit is not self._drawn:
            window.canvas.forget()
            self._drawn = visit
        with window.frame() as canvas:
            self.cabinet.draw(canvas, self._pacer.blend, scale)
        if self._video and self._video.due(now_s) > 0:
            self._video.write(now_s, window.read())

    def _hold(self, fps: float) -> float:
        start_s = time.perf_counter()
        if hold_s := self._pacer.hold(start_s, fps):
            time.sleep(hold_s)
        return time.perf_counter() - start_s

    def _pump(self) -> bool:
        """Hand SDL's events on, and say whether there were any."""
        events = pygame.event.get()
        for event in events:
            if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
                self.cabinet.quit()
            elif event.type in (*_HIDING, *_SHOWING) and not self.cabinet.window.headless:
                self._hidden = event.type in _HIDING
            else:
                self.events.handle(event)
        return bool(events)
