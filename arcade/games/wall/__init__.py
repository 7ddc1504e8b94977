"""Four networks at once, over a live timeline of how the scheduler fits them in."""

from arcade.games.wall.game import Wall

__all__ = ["Wall"]
