"""Where a word may be hyphenated, by Liang's method and pyphen's German patterns.

pyphen parses all 78,000 patterns before its first answer, which takes a third of a one-off command's time.
Here a pattern is parsed when it matches.
"""

import re
from functools import cache

import pyphen

_GAP = re.compile(r"(\d?)\D?")


def hyphenation_points(word: str) -> list[int]:
    """[2, 4] for 'beenden'. The word is in lower case."""
    patterns, longest = _patterns()
    framed = f".{word}."
    weights = [0] * (len(framed) + 1)
    for start in range(len(framed) - 1):
        for end in range(start + 1, min(start + longest, len(framed)) + 1):
            if pattern := patterns.get(framed[start:end]):
                # In 'a1b2c' a digit weighs the gap that it stands in, and an odd weight allows a hyphen.
                for gap, digit in enumerate(_GAP.findall(pattern), start):
                    if digit:
                        weights[gap] = max(weights[gap], int(digit))
    return [point for point in range(1, len(word)) if weights[point + 1] % 2]


@cache
def _patterns() -> tuple[dict[str, str], int]:
    """Each pattern by its letters, and the length of the longest."""
    content = re.sub(rb"#.*", b"", pyphen.LANGUAGES["de_DE"].read_bytes()).translate(None, b" \t\r")
    bare = content.translate(None, b"0123456789")
    letters, patterns = (each.decode("latin-1").split("\n") for each in (bare, content))
    weighted = {key: pattern for key, pattern in zip(letters, patterns, strict=True) if key != pattern}
    return weighted, max(map(len, weighted))
