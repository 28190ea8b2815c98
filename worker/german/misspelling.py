"""Whether a word that no list has is a common word, misspelt."""

import re
from functools import cache

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from worker.german.conjugation import verbs
from worker.german.word_table import word_table

# Zipf values in hundredths. Frequency lists hold misspellings too, but far below the right word.
_COMMON = 400
_MOST_FOR_A_SLIP = 300
_SHORTEST = 4

# Spellings that sound alike.
_SOUNDS = {
    "ä": "e", "ö": "o", "ü": "u", "ai": "ei", "oi": "eu", "äu": "eu", "ie": "i", "y": "i", "v": "f",
    "ph": "f", "ck": "k", "tz": "z", "g": "k", "d": "t", "b": "p",
}  # fmt: skip
_SOUND = re.compile("|".join(sorted(_SOUNDS, key=len, reverse=True)))
_LENGTH_MARKS = re.compile(r"(?<=[aeiou])h|(.)(?=\1)")


def is_misspelt(key: str) -> bool:
    """'wonung' and 'noie' sound like a common word, and 'antwot' is one letter away from one."""
    if len(key) < _SHORTEST or word_table().zipf_of(key) > _MOST_FOR_A_SLIP:
        return False
    similar, sounds = _common_words()
    candidates = similar.get((key[0], len(key))) if len(key) > _SHORTEST else None
    is_near = candidates and extractOne(key, candidates, scorer=OSA.distance, score_cutoff=1)
    return bool(is_near or _sound(key) in sounds) and not verbs().readings(key)


def _sound(key: str) -> str:
    return _LENGTH_MARKS.sub("", _SOUND.sub(lambda found: _SOUNDS[found[0]], key))


@cache
def _common_words() -> tuple[dict[tuple[str, int], list[str]], frozenset[str]]:
    """By the initial and length of the words that may be one letter away from them, and their sounds."""
    common = word_table().keys_from(_COMMON)
    similar: dict[tuple[str, int], list[str]] = {}
    for key in common:
        for length in (len(key) - 1, len(key), len(key) + 1):
            similar.setdefault((key[0], length), []).append(key)
    return similar, frozenset(_sound("\n".join(common)).split("\n"))
