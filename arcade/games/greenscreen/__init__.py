"""Green Screen: cuts people out of the picture, and puts something else behind them."""

from arcade.games.greenscreen.game import GreenScreen

__all__ = ["GreenScreen"]
