"""The body-controlled fighter."""

from arcade.games.fighter.game import Fighter

__all__ = ["Fighter"]
