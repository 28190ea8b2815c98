"""The characters of Word's Symbol and Wingdings fonts, which lie in Unicode's private-use range."""

import re

_FIRST = 0xF000
_WINGDINGS = {
    **dict.fromkeys("\xae\xd8\xde\xe0\xe8\xf0", "→"),
    **dict.fromkeys("\xac\xdf\xe7\xef", "←"),
    **dict.fromkeys("\xab\xdb\xf3", "↔"),
    **dict.fromkeys("\xa1\xa3\xa8mopqr", "☐"),
    **dict.fromkeys("\xfc\xfe", "✓"),
    **dict.fromkeys("JKL", "☺"),
}
_SYMBOL_FONT = dict(zip("abgdelmprstwDSW\xb4\xb8\xa3\xb3\xb9\xbb", "αβγδελμπρστωΔΣΩ×÷≤≥≠≈", strict=True))
# At the start of a line, it is a bullet.
_INNER = re.compile("[\uf020-\uf0ff](?<=..)")


def symbol(font: str, code: int) -> str:
    """What a DOCX's symbol element shows."""
    if 0xFF < code < _FIRST and not 0xD800 <= code <= 0xDFFF:
        return chr(code)
    character = chr(code & 0xFF)
    if font == "Symbol" and (character in _SYMBOL_FONT or character in " +-=<>%/°±"):
        return _SYMBOL_FONT.get(character, character)
    return chr(_FIRST + (code & 0xFF))


def without_private_symbols(line: str) -> str:
    """An arrow or a box to tick gets its own character, and any other symbol only parts two words."""
    return _INNER.sub(lambda found: f" {_WINGDINGS.get(chr(ord(found[0]) - _FIRST), '')} ", line)
