"""Teachable Keys: teach gestures to the camera, then type or drive other programs with them."""

from arcade.games.keyboard.game import Keyboard

__all__ = ["Keyboard"]
