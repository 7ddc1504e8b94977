"""Recipes that train the arcade's networks. They need torch, which the games do not."""

from importlib.util import find_spec

from arcade.errors import ArcadeError


def require_torch(*others: str) -> None:
    """Call before importing a recipe, so that a missing extra gives a remedy and not a traceback."""
    for name in ("torch", *others):
        if find_spec(name) is None:
            raise ArcadeError(f"Training needs {name}, which is not installed. Run: pip install 'neural-arcade[train]'")
