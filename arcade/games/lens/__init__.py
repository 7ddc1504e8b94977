"""Names what the camera or a photo shows, describes it, and says which bin it goes in."""

from arcade.games.lens.game import Lens

__all__ = ["Lens"]
