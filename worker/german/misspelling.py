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
    if len(key) < _SHORTEST or word_table().zipf_of(key) > _MOST_FOR_A_SLIP or verbs().readings(key):
        return False
    by_initial, sounds = _common_words()
    if _sound(key) in sounds:
        return True
    near = extractOne(key, by_initial.get(key[0], ()), scorer=OSA.distance, score_cutoff=1)
    return len(key) > _SHORTEST and near is not None


def _sound(key: str) -> str:
    return _LENGTH_MARKS.sub("", _SOUND.sub(lambda found: _SOUNDS[found[0]], key))


@cache
def _common_words() -> tuple[dict[str, list[str]], frozenset[str]]:
    common = word_table().keys_from(_COMMON)
    by_initial: dict[str, list[str]] = {}
    for key in common:
        by_initial.setdefault(key[0], []).append(key)
    return by_initial, frozenset(map(_sound, common))
