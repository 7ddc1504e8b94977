"""Recipes that train the arcade's networks. They need torch, which the games do not."""

from importlib.util import find_spec

from arcade.errors import ArcadeError


def require_torch() -> None:
    """Call before importing a recipe, so that a missing extra gives a remedy and not a traceback."""
    if find_spec("torch") is None:
        raise ArcadeError("Training needs PyTorch, which is not installed. Run: pip install 'neural-arcade[train]'")
