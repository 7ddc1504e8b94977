"""Lists that may be longer than their room."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from arcade.games.keyboard.desk import ACCENT, MAIN, Desk
from arcade.gfx.geometry import Rect
from arcade.perception.teach.types import Gesture
from arcade.ui.taught.badges import colour_of
from arcade.ui.widgets import Button, Widget

Item = TypeVar("Item")

_CLASS_ROW = Rect(MAIN.x, MAIN.y, MAIN.w, 38)


@dataclass
class Picker:
    """When the items outnumber the places, the last place turns the page."""

    page: int = 0
    _chosen: int | None = None

    def widgets(
        self, items: Sequence[Item], places: Sequence[Rect], make: Callable[[Rect, Item], Widget]
    ) -> list[Widget]:
        if len(items) <= len(places):
            return [make(place, item) for place, item in zip(places, items, strict=False)]
        pages = range(0, len(items), len(places) - 1)
        page = self.page % len(pages)
        shown = [make(place, item) for place, item in zip(places[:-1], items[pages[page] :], strict=False)]
        turn = partial(setattr, self, "page", page + 1)
        return [*shown, Button(places[-1], f"More {page + 1}/{len(pages)}", turn, accent=ACCENT, size=13)]

    def classes(self, desk: Desk, gestures: Sequence[Gesture], chosen: Gesture | None) -> list[Widget]:
        def chip(place: Rect, gesture: Gesture) -> Widget:
            colour = colour_of(gesture.name, desk.watcher.roles.branches)
            return Button(place, gesture.name, partial(desk.choose, gesture), accent=colour, filled=gesture == chosen)

        places = _CLASS_ROW.grid(6, gap=7)
        if chosen and chosen.id != self._chosen:  # It may have been chosen elsewhere, or be new.
            self._chosen, self.page = chosen.id, gestures.index(chosen) // (len(places) - 1)
        return self.widgets(gestures, places, chip)
