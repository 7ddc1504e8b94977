"""The one error that users are meant to read."""


class ArcadeError(Exception):
    """A fault that the user can mend. The message names the cause and the remedy in a line or two."""


def explained(error: ArcadeError | OSError) -> str:
    """The error in words for the user."""
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}." if error.filename else f"{error.strerror}."
    return str(error)
