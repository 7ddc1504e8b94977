"""Hosts one game or screen at a time, and goes back to the menu when it ends or crashes."""

import itertools
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from arcade.devices.audio import NO_DEVICE, Audio
from arcade.devices.input import Input
from arcade.errors import ArcadeError, explained
from arcade.game import TICKS_PER_S, Game, Host, Options
from arcade.gfx.canvas import Canvas
from arcade.settings import Settings
from arcade.shell import catalog
from arcade.shell.menu import Doors, Menu
from arcade.shell.overlay import Overlay
from arcade.shell.settings_screen import SettingsScreen
from arcade.shell.stats_screen import StatsScreen
from arcade.shell.visit import Visit, give_back_memory
from arcade.shell.window import Window
from arcade.stats import runs
from arcade.stats.recorder import Recorder

ATTRACT_AFTER_TICKS = 30 * TICKS_PER_S
_ATTRACT_GAMES = ("fighter", "cats", "doodle", "shapes")  # Their demos need no camera.

log = logging.getLogger(__name__)


class Cabinet:
    def __init__(self, window: Window, options: Options, settings: Settings, audio: Audio, strict: bool) -> None:
        """When `strict`, as with nobody watching, a game's fault ends the program instead of leading to the menu."""
        self.window, self.options, self.settings, self.audio = window, options, settings, audio
        self.overlay = Overlay()
        self.visit: Visit | None = None
        self.running = True
        self.strict = strict
        self._next: Callable[[], None] | None = None
        self._last_played: str | None = None
        self._idle_ticks = 0
        self._has_sound = True
        self._attracting = False
        self._attractions = itertools.cycle(_ATTRACT_GAMES)

    def play(self, entry: catalog.Entry, stats: Path | None = None, options: Options | None = None) -> None:
        self._last_played = entry.id
        with self._guarded():
            self._enter(lambda host: entry.load()(host), (entry.id, stats), options)

    def show_menu(self, by_hand: bool = False, stats: Path | None = None) -> None:
        def door(make: Callable[[Host], Game]) -> Callable[[], None]:
            return partial(self._then, partial(self._enter, make))

        doors = Doors(
            play=lambda entry: self._then(partial(self.play, entry)),
            stats=door(StatsScreen),
            settings=door(partial(SettingsScreen, on_change=self._setting_changed)),
            quit=self.quit,
        )
        self._attracting = False
        menu = partial(Menu, doors=doors, chosen=self._last_played, by_hand=by_hand)
        self._enter(menu, ("menu", stats) if stats else None)

    def quit(self) -> None:
        self.running = False

    def tick(self, input: Input) -> None:
        assert self.visit is not None
        with self._guarded():
            self.visit.sense(input)
            touched = input.active
            self._shell_keys(input)
            self._attract(input)
            if not (self.overlay.show_help or self.visit.host.left):
                self.visit.update(input)
            self.overlay.update(self.visit.host)
            self.window.keep_on_top(self.visit.game.on_top)
            step, self._next = self._next, None
            if step:
                step()
            elif self.visit.host.left:  # Someone who left a camera game without touching anything stands far away.
                self.show_menu(by_hand=self.visit.host.sees_people and not touched)

    def draw(self, canvas: Canvas, blend: float, render_scale: float = 1.0) -> None:
        """The overlay is always sharp: its timings and messages matter most when the machine struggles."""
        assert self.visit is not None
        with self._guarded():
            with self.window.scaled(render_scale):
                self.visit.draw(canvas, 1.0 if self.overlay.show_help else blend)
            self.overlay.draw(canvas, self.visit.game)

    @property
    def still(self) -> bool:
        return bool(self.visit and self.visit.still and self.overlay.still and self._idle_ticks > 2)

    def close(self) -> None:
        visit, self.visit = self.visit, None
        if visit:
            if visit.game.reads_gestures:  # Whoever has just taught their gestures needs them in the menu.
                self.options = replace(self.options, profile=visit.host.options.profile)
            visit.close()

    @property
    def _in_menu(self) -> bool:
        return self.visit is not None and isinstance(self.visit.game, Menu)

    def _then(self, step: Callable[[], None]) -> None:
        """Do this when the tick is over, as a screen cannot be closed from inside its own update."""
        self._next = step

    def _enter(
        self,
        make: Callable[[Host], Game],
        run: tuple[str, Path | None] | None = None,
        options: Options | None = None,
    ) -> None:
        """`run` is a game's id and where its stats go. The shell's own screens keep none unasked."""
        if self.visit:
            self.close()
            give_back_memory()
        options = options or self.options
        path = (run[1] or runs.new_run_path(run[0])) if run and not self._attracting else None
        recorder = Recorder(path, run[0] if run else "menu", options.fps)
        self.overlay.begin_visit(fade_in=not self.settings.reduced_motion)
        self._idle_ticks = 0
        had_sound, self._has_sound = self._has_sound, self.audio.connect()
        if had_sound and not self._has_sound:
            self.overlay.toast(NO_DEVICE)
        self.visit = Visit(Host(options, self.settings, self.audio, recorder, self.overlay.toast), make)

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self.strict or self._in_menu:
                raise
            log.exception("A game stopped")
            try:
                self.close()
            except Exception:
                log.exception("A game did not close")
            self.show_menu()
            self.audio.play("error")
            crashed = f"Sorry, that game crashed: {error!r}. See errors.log."
            self.overlay.toast(explained(error) if isinstance(error, ArcadeError | OSError) else crashed)

    def _shell_keys(self, input: Input) -> None:
        overlay, keys = self.overlay, input.keys.pressed
        if overlay.show_help and (keys or input.actions or input.pointer.pressed):
            overlay.show_help = False
            vars(input).update(vars(input.carried_over()))  # The key that closes the help does nothing else.
        elif "f1" in keys:
            overlay.show_help = True
        if "f3" in keys:
            overlay.show_timings = not overlay.show_timings
        if "f9" in keys:
            self.settings.muted = not self.settings.muted
            overlay.toast("Sound off" if self.settings.muted else "Sound on")
            self._setting_changed("muted")
        if "f11" in keys:
            self.window.toggle_fullscreen()

    def _attract(self, input: Input) -> None:
        assert self.visit is not None
        self._idle_ticks = 0 if input.active else self._idle_ticks + 1
        if self._attracting and input.active:
            self.visit.host.leave()
        elif self._idle_ticks > ATTRACT_AFTER_TICKS and self.settings.attract and (self._attracting or self._in_menu):
            self._attracting = True
            demo = replace(self.options, demo=True, camera=None)
            self._then(partial(self.play, catalog.find(next(self._attractions)), options=demo))

    def _setting_changed(self, name: str) -> None:
        settings = self.settings
        self.audio.set_volume(settings.loudness)
        if name == "camera":
            self.options = replace(self.options, camera=settings.camera_source)
        elif name in ("device", "fps"):
            self.options = replace(self.options, **{name: getattr(settings, name)})
        assert self.visit is not None
        with self.visit.host.reporting("The settings were not saved"):
            settings.save(name)
