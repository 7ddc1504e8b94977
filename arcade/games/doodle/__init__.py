"""Quick Doodle: draw a word so that the network guesses it."""

from arcade.games.doodle.game import Doodle

__all__ = ["Doodle"]
