"""The reader of text files that people write in an editor of their own."""

import unicodedata
from pathlib import Path

from arcade.errors import ArcadeError


def read_text(path: Path, max_mb: int) -> str:
    """With plain line ends, and one spelling for each accent."""
    import charset_normalizer

    with path.open("rb") as file:
        data = file.read(max_mb * 10**6 + 1)
    if len(data) > max_mb * 10**6:
        raise ArcadeError(f"{path} is too large. It may hold at most {max_mb} MB.")
    text = charset_normalizer.from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if text is None:
        raise ArcadeError(f"{path} is not plain text. Save it as plain text in UTF-8.")
    return unicodedata.normalize("NFC", "\n".join(str(text).splitlines()))
