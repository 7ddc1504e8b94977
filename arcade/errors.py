"""The one error that users are meant to read."""


class ArcadeError(Exception):
    """A fault that the user can mend. The message names the cause and the remedy in a line or two."""
