"""Bytes to text."""

from charset_normalizer import from_bytes

from shared.errors import InputError


def decode(content: str | bytes) -> str:
    """A file's line ends become line feeds. A str keeps its own, since its sender counts them."""
    if isinstance(content, str):
        return content
    # The threshold for "mess" is off: a worksheet full of gaps and bullets is still text.
    match = from_bytes(content, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=10).best()
    if match is None:
        raise InputError(
            "unknown_encoding", "The file is not in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return str(match).replace("\r\n", "\n").replace("\r", "\n")
