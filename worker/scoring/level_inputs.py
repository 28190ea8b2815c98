"""What the level model reads of a text. Each input is a rate, so that length plays no part."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import accumulate

from shared.result import LEVELS
from worker.german.word_set import word_set
from worker.patterns.inventory import GRAMMAR_RANKS, Demands

WORDS = tuple(f"words_above_{level}" for level in LEVELS[:-1])
GRAMMAR = tuple(f"grammar_above_{level}" for level in LEVELS[:-1])
INPUTS = (*WORDS, *GRAMMAR, "sentence_score", "speech")

# A reader who has just met a word does not stumble over it again within so many words.
_REMEMBERED_WORDS = 100
# An idiom cannot be guessed from its parts, and looks as if it could.
_PHRASE_WEIGHT = 2
_OF_SPEECH = word_set("ich du wir mir mich dir dich uns euch ja nein")


def level_inputs(
    passages: Sequence[Demands], scores: Mapping[int, float], explained: Collection[str]
) -> list[float]:
    """`scores` are by the sentences' starts. A passage that is repeated counts once."""
    words, grammar = [0] * len(LEVELS), [0] * len(LEVELS)
    last_met: dict[str, int] = {}
    length = speech = 0
    score = scored_length = 0.0
    for passage in {passage.text: passage for passage in reversed(passages)}.values():
        length += passage.length
        for use in passage.uses:
            if not use.rank:
                speech += use.lemma in _OF_SPEECH
                continue
            met = last_met.get(use.lemma)
            if met is None or (length - met > _REMEMBERED_WORDS and use.lemma not in explained):
                words[use.rank] += _PHRASE_WEIGHT if use.size > 1 else 1
            last_met[use.lemma] = length
        for code in passage.grammar:
            grammar[GRAMMAR_RANKS[code]] += 1
        if passage.start in scores:
            score += math.log(scores[passage.start]) * passage.length
            scored_length += passage.length
    length = max(length, 1)
    return [*_rates(words, length), *_rates(grammar, length), score / max(scored_length, 1), speech / length]


def _rates(by_rank: list[int], length: int) -> list[float]:
    """Of what lies above each level. The square root evens out a spread that grows with the mean."""
    return [math.sqrt(count / length) for count in accumulate(by_rank[:0:-1])][::-1]
