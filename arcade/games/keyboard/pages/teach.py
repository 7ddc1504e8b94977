"""The classes and their examples: add, top up, rename and delete."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from arcade.devices.input import Input
from arcade.devices.pixels import Pixels, shrunk
from arcade.errors import ArcadeError
from arcade.games.keyboard.desk import ACCENT, MAIN, Desk, Page
from arcade.games.keyboard.pages.dialogs import ConfirmDelete, Prompt
from arcade.games.keyboard.pages.guide import FIRST_CLASSES, Guide, draw_privacy
from arcade.games.keyboard.pages.picker import Picker
from arcade.gfx.canvas import Canvas
from arcade.gfx.geometry import Colour, Point, Rect, fade
from arcade.perception.teach.types import Gesture, clean_name
from arcade.ui import theme
from arcade.ui.widgets import Button, Widget

_TOOLS = Rect(MAIN.x, 112, MAIN.w, 34)
_GRID = Rect(MAIN.x, 182, MAIN.w, 222)
_NOTES = Rect(MAIN.x, 414, MAIN.w, 64)
_THUMBNAIL_PX = 160
_NAME_HINT = 'Any name will do. "stop" disarms and goes back, "ok" chooses, and "neutral" does nothing.'


@dataclass(eq=False)
class Thumbnail(Widget):
    picture: Pixels | None
    mirror: bool
    marked: bool
    on_press: Callable[[], object]

    def press(self, at: Point | None) -> None:
        self.on_press()

    def draw(self, canvas: Canvas) -> None:
        self.draw_plate(canvas)
        if self.picture is not None:
            canvas.image(
                self.picture, self.rect.inset(3).fit(*self.picture.shape[1::-1]), mirror=self.mirror, opaque=True
            )
        if self.marked:
            canvas.rect(self.rect, fade(theme.CORAL, 0.55), theme.RADIUS)


class Teach(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._classes, self._examples = Picker(), Picker()
        self._listed: object = None
        self._ids: list[int] = []  # Of the chosen class, newest first.
        self._marked: set[int] = set()
        self._pictures: dict[int, Pixels | None] = {}  # Of the examples on show.

    def widgets(self) -> list[Widget]:
        desk, chosen, camera = self.desk, self.desk.chosen, self.desk.has_camera
        places, button = _TOOLS.grid(5, gap=7), partial(Button, accent=ACCENT, size=14)
        new = button(places[1], "New class", self._ask_new, enabled=camera)
        if not chosen:
            return [button(places[0], "Guided run", self._first_run, filled=True, enabled=camera), new]
        discard = f"Delete {len(self._marked)} picked" if self._marked else "Delete picked"
        tools: list[Widget] = [
            button(places[0], "Add examples", partial(self._record, chosen.name), enabled=camera),
            new,
            button(places[2], "Rename", partial(self._ask_name, chosen)),
            button(places[3], "Delete class", partial(self._ask_delete, chosen), accent=theme.CORAL),
            button(places[4], discard, self._delete_marked, accent=theme.CORAL, enabled=bool(self._marked)),
        ]
        before, self._pictures = self._pictures, {}
        mirror = self.host.settings.mirror != self.watcher.settings.mirrored

        def thumbnail(place: Rect, id: int) -> Widget:
            self._pictures[id] = before.get(id)
            toggle = partial(self._marked.symmetric_difference_update, {id})
            return Thumbnail(place, "", self._pictures[id], mirror, id in self._marked, toggle, accent=ACCENT)

        chips = self._classes.classes(desk, self.watcher.gestures, chosen)
        return [*chips, *tools, *self._examples.widgets(self._ids, _GRID.grid(7, 3, 6), thumbnail)]

    def update(self, input: Input) -> None:
        profile, chosen = self.watcher.profile, self.desk.chosen
        if (profile, chosen) != self._listed:
            self._listed, self._ids, self._marked, self._pictures = (profile, chosen), [], set(), {}
            self._examples.page = 0
            if profile and chosen:
                with self.host.reporting("The examples were not read"):
                    self._ids = profile.example_ids().get(chosen.name, [])[::-1]
        id = next((id for id, picture in self._pictures.items() if picture is None), None)  # One a tick.
        if profile and id:
            self._pictures[id] = np.zeros((1, 1, 3), np.uint8)
            with suppress(ArcadeError):  # Learning reports a bad example.
                self._pictures[id] = shrunk(profile.pictures([id])[0], _THUMBNAIL_PX)

    def draw(self, canvas: Canvas) -> None:
        chosen = self.desk.chosen
        draw_privacy(canvas, Rect(MAIN.x, 486, MAIN.w, 40))
        if not chosen:
            text = "No classes yet. Teach some to the camera, or drop a folder of class folders, "
            text += "a Teachable Machine project or sample zips on this window."
            canvas.paragraph(text, _GRID.inset(60), 17, theme.MUTED, align="centre")
            return
        caption = f"Examples of {chosen.name}: {len(self._ids):,}, newest first. Pick any to delete them."
        caption = caption if self._ids else f"No examples of {chosen.name} yet."
        canvas.text(caption, (MAIN.x + 2, 166), 13, theme.MUTED, max_width=MAIN.w)
        notes, colour = self.notes
        theme.panel(canvas, _NOTES, colour if colour is theme.GOLD else None)
        canvas.paragraph(notes, _NOTES.inset(12), 14, colour)

    @property
    def notes(self) -> tuple[str, Colour]:
        """How the teaching stands."""
        lesson, taught = self.watcher.lesson, [each for each in self.watcher.gestures if each.count]
        if self.watcher.learning:
            return "Learning…", theme.MUTED
        warnings = [self.watcher.fault] if self.watcher.fault else lesson.warnings
        if not any(each.rests for each in taught):
            warnings.append('Teach a class named "neutral", so that there is a way to do nothing.')
        elif len(taught) < 2:
            warnings.append("Teach a gesture too: choose New class.")
        if warnings:
            return "\n".join(warnings), theme.GOLD
        return f"The classes are easy to tell apart, by {' and '.join(lesson.classifier.senses)}.", theme.LIME

    def _first_run(self) -> None:
        self.desk.show(Guide(self.desk, FIRST_CLASSES, first_run=True))

    def _record(self, name: str) -> None:
        self.desk.show(Guide(self.desk, [name]))

    def _ask_new(self) -> None:
        def add(text: str) -> None:
            name = clean_name(text)
            self.desk.profile().add({name: []})
            self.watcher.reload()
            self.desk.choose(next(each for each in self.watcher.gestures if each.name == name))
            self._record(name)

        self.desk.show(Prompt(self.desk, "Name the new class", _NAME_HINT, add))

    def _ask_name(self, gesture: Gesture) -> None:
        def rename(name: str) -> None:
            self.desk.profile().rename(gesture.id, name)
            self.watcher.reload()
            self.watcher.relearn()

        self.desk.show(Prompt(self.desk, f"Rename {gesture.name}", _NAME_HINT, rename))

    def _ask_delete(self, gesture: Gesture) -> None:
        delete = partial(self.desk.edit, lambda profile: profile.remove_class(gesture.id))
        self.desk.show(ConfirmDelete(self.desk, gesture.name, delete))

    def _delete_marked(self) -> None:
        self.desk.edit(lambda profile: profile.remove_examples(self._marked))
