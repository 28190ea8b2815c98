"""Bytes to text."""

import re

from charset_normalizer import from_bytes

from shared.errors import InputError

_CONTROLS = re.compile("[\x01-\x08\x0e-\x19\x1c\x1d\x7f]")


def decode(content: str | bytes) -> str:
    """A file's line ends become line feeds. A str keeps its own, since its sender counts them."""
    if isinstance(content, str):
        return content
    # Offered for every file, UTF-16 with no byte order mark turns short Windows-1252 into Chinese.
    wide = content.count(0) > len(content) // 4
    order = "utf_16_le" if wide and content[1::2].count(0) > content[::2].count(0) else "utf_16_be"
    encodings = ["utf_16", order] if wide else ["utf_8", "utf_16", "cp1252"]
    # The library takes gaps and soft hyphens for noise, so its threshold is off and valid UTF-8 always wins.
    matches = from_bytes(content, cp_isolation=encodings, threshold=100, preemptive_behaviour=False)
    match = next((match for match in matches if "utf_8" in match.could_be_from_charset), matches.best())
    text = "" if match is None else str(match)
    if match is None or len(_CONTROLS.findall(text[:10_000])) > 2 + len(text[:10_000]) // 50:
        raise InputError(
            "unsupported_type", "The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8."
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")
