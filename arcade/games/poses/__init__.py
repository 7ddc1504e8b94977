"""Pose Match: a wall with a person-shaped hole comes at you."""

from arcade.games.poses.game import PoseMatch

__all__ = ["PoseMatch"]
