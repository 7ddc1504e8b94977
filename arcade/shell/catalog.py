"""The games: ours, and those that other packages offer through the `neural_arcade.games` entry point."""

import pkgutil
from dataclasses import dataclass
from importlib import metadata
from typing import TYPE_CHECKING

from arcade.errors import ArcadeError

if TYPE_CHECKING:
    from arcade.game import Game

ENTRY_POINT = "neural_arcade.games"


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    target: str  # "module:Class". It is imported only when it is played, which keeps the menu quick.
    uses: str = ""
    blurb: str = ""

    def load(self) -> "type[Game]":
        return pkgutil.resolve_name(self.target)


def _ours(id: str, title: str, name: str, uses: str, blurb: str) -> Entry:
    return Entry(id, title, f"arcade.games.{id}:{name}", uses, blurb)


BUILT_IN = (
    _ours(
        "fighter",
        "Body Fighter",
        "Fighter",
        "Camera or keys",
        "Punch, kick and duck for real. Beat the bots, or a friend.",
    ),
    _ours("cats", "Sketch to Cat", "Cats", "Pen", "Doodle a cat, and a GAN paints it while your pen still moves."),
    _ours("doodle", "Quick Doodle", "Doodle", "Pen", "Twenty seconds to draw a word so that the network guesses it."),
    _ours(
        "shapes",
        "Shape Snap",
        "Shapes",
        "Pen",
        "A whiteboard that makes rough shapes perfect. How good is your circle?",
    ),
    _ours(
        "keyboard", "Teachable Keys", "Keyboard", "Camera", "Teach any gesture in seconds, then type or steer with it."
    ),
    _ours(
        "poses",
        "Pose Match",
        "PoseMatch",
        "Camera",
        "A silhouette is coming at you. Strike its pose before it arrives.",
    ),
    _ours(
        "greenscreen",
        "Green Screen",
        "GreenScreen",
        "Camera",
        "Cut yourself out and stand anywhere. No green cloth needed.",
    ),
    _ours(
        "mocap",
        "Motion Capture",
        "Mocap",
        "Camera",
        "See yourself as a 3D figure, record it, and export it for animation.",
    ),
    _ours(
        "lens", "Lens", "Lens", "Camera or photo", "Names what it sees, describes it, and says which bin it goes in."
    ),
    _ours(
        "wall",
        "Model Wall",
        "Wall",
        "Camera optional",
        "Four networks at once. Watch the scheduler keep the frame rate.",
    ),
)


def entries() -> list[Entry]:
    found = {entry.id: entry for entry in BUILT_IN}
    for point in metadata.entry_points(group=ENTRY_POINT):
        blurb = point.dist.metadata.json.get("summary", "") if point.dist else ""
        found.setdefault(point.name, Entry(point.name, point.name.title(), point.value, "Add-on", str(blurb)))
    return list(found.values())


def find(id: str) -> Entry:
    games = {entry.id: entry for entry in entries()}
    if id not in games:
        raise ArcadeError(f"There is no game called {id!r}. Choose from: {', '.join(games)}.")
    return games[id]
