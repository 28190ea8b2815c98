"""A sentence's text to its words and marks."""

import re

from worker.german import gender
from worker.german.abbreviations import BEFORE_NUMBER, ROMAN, SPACED_ABBREVIATION, is_abbreviation
from worker.german.clippings import is_clipped

Span = tuple[int, int]

# Soft hyphens, joiners and combining accents belong to the word that they stand in.
_LETTERS = r"[\w\u0300-\u036f\u00ad\u200c\u200d\u2060]"
_TOKEN = re.compile(
    rf"""
    [^\W\d_]++(?=\ |,\ |[.!?]$) | [,.!?](?=\ |$)
    | (?:https?://|www\.)[^\s<>"„“”»«]*[^\s<>"„“”»«.,;:!?)\]'’‘…]
    | \w[\w.+-]{{0,63}}@\w[\w-]*(?:\.\w[\w-]*)+
    | \[Formel\]
    | {SPACED_ABBREVIATION} | [zZ]\.B\b
    | \d{{1,3}}(?>[\ \u00a0\u202f\u2009]\d{{3}}){{1,5}}+(?:,\d+)?(?![\w-])
    | (?:[^\W\d_]{{1,5}}\.-){{0,3}} \w{_LETTERS}*+
      (?> [-‐‑]\w{_LETTERS}*+                                    # E-Mail-Adresse
        | (?<=\d)[.,:/]\d{_LETTERS}*+                            # 3,50  14.11.2031  7:45  1/2
        | (?<=[^\W\d_]){gender.MARK}{gender.ENDING}(?![a-zäöüß])(?<!/es)(?<!/er)  # Lehrer:innen
        | (?<=[^\W\d_])[*:]innen{_LETTERS}*+                     # Lehrer*innenzimmer
        | (?<=[^\W\d_])\(-?{gender.ENDING}\)                    # Lehrer(innen)
        | (?<=[^\W\d_])['’´`][^\W\d_]{_LETTERS}*+                # geht's  O'Brien
        | \.(?:de|com|org|net|eu|at|ch|info|pdf|docx?|html?)\b(?:/[\w/-]*\w)?
        | (?<=[A-Z])&[A-Z]\b | (?<=km)/h\b | (?<=\bm)/s\b
      )*+
      (?: -(?=[\s,/]) | (?<=\d),[-–]{{1,2}} )?                   # Hin- und Rückfahrt  5,-
    | (?<![^\s/])-[a-zäöü]{_LETTERS}++                           # Gartentür und -zaun
    | \.{{2,}} | -{{2,}} | `` | '' | °[CF]\b | §§
    | [^\s\u00ad\u200b-\u200f\u2060\ufeff\ufe0f]
    """,
    re.VERBOSE,
)
_ORDINAL = re.compile(r"\d{1,3}|\d000|\d{1,2}\.\d{1,2}")
_SENTENCE_END = re.compile(r"""\s*$|["'“”‘’«»‹›]""")
_NUMBER_FOLLOWS = re.compile(r"\s?\d")


def token_spans(text: str) -> list[Span]:
    """Start and end of each token of one sentence."""
    spans = [match.span() for match in _TOKEN.finditer(text)]
    if text.find(".", 0, -1) < 0 and not (spans[1:] and is_abbreviation(text[slice(*spans[-2])])):
        return spans
    joined: list[Span] = []
    for start, end in spans:
        touches = joined and joined[-1][1] == start
        if touches and text[start:end] == "." and _owns_full_stop(text[joined[-1][0] : start], text, end):
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return joined


def _owns_full_stop(word: str, text: str, after: int) -> bool:
    if is_abbreviation(word):
        return True
    if is_clipped(word):
        return not _SENTENCE_END.match(text, after)
    if word in BEFORE_NUMBER:
        return bool(_NUMBER_FOLLOWS.match(text, after))
    is_short = (len(word) == 1 and word.isalpha()) or _ORDINAL.fullmatch(word) or ROMAN.fullmatch(word)
    return bool(is_short) and not _SENTENCE_END.match(text, after)
