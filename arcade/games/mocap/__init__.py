"""Motion Capture: a live 3D figure, takes to replay, and BVH to export."""

from arcade.games.mocap.game import Mocap

__all__ = ["Mocap"]
