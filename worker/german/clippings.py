"""Abbreviations that a writer makes up by cutting a word short: 'Anz.', 'durchschn.'"""

from bisect import bisect_right
from functools import cache, lru_cache

from worker.german.conjugation import verbs
from worker.german.nouns import nouns
from worker.german.word_table import word_table

# Zipf values in hundredths: of the whole word, and of its start at most.
_COMMON = 350
_RARE = 330
_MUCH_COMMONER = 100
_LONGEST = 14


def is_clipped(word: str) -> bool:
    """It ends in a consonant and is no word itself, but a much commoner one starts with it."""
    is_plain = 3 <= len(word) <= _LONGEST and word.isalpha() and word[1:].islower()
    return is_plain and word[-1] not in "aeiouy" and _starts_a_word(word.casefold())


@lru_cache(maxsize=10_000)
def _starts_a_word(key: str) -> bool:
    table, common = word_table(), _common_keys()
    own = table.zipf_of(key)
    if own > _RARE or key in nouns() or table.is_noun(key):
        return False
    if any(reading.mood != "Imp" for reading in verbs().readings(key)):
        return False
    first = bisect_right(common, key)
    # An adjective's ending is no more than two letters.
    return any(
        word.startswith(key)
        and word[len(key) :] not in ("e", "em", "en", "er", "es", "n", "s", "t")
        and table.zipf_of(word) > own + _MUCH_COMMONER
        for word in common[first : first + 30]
    )


@cache
def _common_keys() -> list[str]:
    return sorted(word_table().keys_from(_COMMON))
