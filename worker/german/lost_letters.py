"""Restores the letters of a word that a font or an encoding has lost: 'wich�ge' is 'wichtige'."""

import re
from functools import lru_cache
from itertools import product

from worker.german.spelling import LONGEST_WORD
from worker.german.word_table import UNKNOWN_ZIPF, word_table

LOST = "\ufffd"
# What copying from a PDF makes of Calibri's ligatures.
_MISREAD = {"Ɵ": "ti", "Ʃ": "tt", "Ō": "ft", "ƫ": "tti", "ƞ": "tf"}
# Fonts also put ligatures in the private-use range, but for the part that symbol fonts use.
_LOST = f"{LOST}{''.join(_MISREAD)}\ue000-\uf01f\uf100-\uf8ff"
_HAS_LOST = re.compile(f"[{_LOST}]")
_WORD = re.compile(rf"(?:[^\W\d_]|[{_LOST}])+")
_CANDIDATES = (
    *("ti", "tt", "ft", "fi", "fl", "ff", "ffi", "ffl", "tti", "tf", "fft", "ttf", "fb", "fh", "fk", "tz"),
    *("ä", "ö", "ü", "ß", "th", "st", "ch", "ck"),
)
_MOST_LOST = 2


def restore_letters(text: str) -> str:
    return _WORD.sub(lambda word: _restored(word[0]), text)


def _restored(word: str) -> str:
    # In front of a capital or alone, it is a bullet.
    is_word = 3 <= len(word) <= LONGEST_WORD and _HAS_LOST.sub("", word[1:]).islower()
    return _likeliest(word) if is_word and 0 < len(_HAS_LOST.findall(word)) <= _MOST_LOST else word


@lru_cache(maxsize=4096)
def _likeliest(word: str) -> str:
    options = [(_MISREAD[lost],) if lost in _MISREAD else _CANDIDATES for lost in _HAS_LOST.findall(word)]
    pattern = _HAS_LOST.sub("{}", word)
    best = max((pattern.format(*letters) for letters in product(*options)), key=familiarity)
    if familiarity(best) <= 0:
        return word
    is_noun = word[0] == LOST and best[0] in "äöü" and word_table().is_noun(best.casefold())
    return best.capitalize() if is_noun else best


def familiarity(word: str) -> float:
    """Grows with frequency. A compound that the table lacks is below all that it has, and no word is 0."""
    table, key = word_table(), word.casefold()
    if table.row(key):
        return UNKNOWN_ZIPF + table.zipf_of(key)
    parts = table.parts(key)
    return min(map(table.zipf_of, parts)) / 10 if len(parts) > 1 else 0
