"""Shape Snap: a whiteboard that makes rough shapes perfect, and a test of your circles."""

from arcade.games.shapes.game import Shapes

__all__ = ["Shapes"]
