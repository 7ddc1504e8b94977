"""Which gesture does what in a menu. Names decide where they can, and the order of teaching otherwise."""

from collections.abc import Iterable
from dataclasses import dataclass

from arcade.perception.teach.types import Gesture

_MOST_BRANCHES = 5
_BACK = ("stop", "panic", "back", "pause")
_CHOOSE = ("ok", "choose", "select", "yes", "enter", "down")
_NEXT = ("next", "right")
_PREVIOUS = ("previous", "left")


@dataclass(frozen=True)
class Roles:
    choose: str | None = None  # Held, it goes back, unless there is a gesture for that.
    next: str | None = None  # Without one, the focus has to move by itself.
    previous: str | None = None
    back: str | None = None
    branches: tuple[str, ...] = ()  # The gestures that type.


def assign_roles(gestures: Iterable[Gesture]) -> Roles:
    """A lone class has no role: with nothing to tell it from, it would be seen all the time."""
    taught = [gesture for gesture in gestures if gesture.count]
    free = [gesture.name for gesture in taught if len(taught) > 1 and not gesture.rests]

    def take(names: tuple[str, ...]) -> str | None:
        found = next((each for name in names for each in free if each.casefold() == name), None)
        if found:
            free.remove(found)
        return found

    back = take(_BACK) if len(free) > 1 else None
    branches = tuple(free[:_MOST_BRANCHES])
    named = [take(_CHOOSE), take(_NEXT), take(_PREVIOUS)]
    del free[named.count(None) :]
    choose, following, previous = (name or (free.pop() if free else None) for name in named)
    if not choose:
        choose, following, previous = (previous, following, None) if previous else (following, None, None)
    if not following:
        following, previous = previous, None
    return Roles(choose, following, previous, back, branches)
