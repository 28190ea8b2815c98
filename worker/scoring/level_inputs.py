"""What the level model reads of a text. Each input is a rate, so that length plays no part."""

import math
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import accumulate

from shared.result import LEVELS
from worker.patterns.inventory import GRAMMAR_RANKS, Demands

WORDS = tuple(f"words_above_{level}" for level in LEVELS[:-1])
GRAMMAR = tuple(f"grammar_above_{level}" for level in LEVELS[:-1])
INPUTS = (*WORDS, *GRAMMAR, "sentence_score", "speech")

# A reader who has just met a word does not stumble over it again within so many words.
_REMEMBERED_WORDS = 100
# An idiom cannot be guessed from its parts, and looks as if it could.
_PHRASE_WEIGHT = 2


def level_inputs(
    passages: Sequence[Demands], scores: Mapping[int, float], explained: Collection[str]
) -> list[float]:
    """`scores` are by the sentences' starts."""
    grammar = [0] * len(LEVELS)
    length = spoken = 0
    score = scored_length = 0.0
    for passage in _distinct(passages):
        length += passage.length
        spoken += passage.spoken
        for code in passage.grammar:
            grammar[GRAMMAR_RANKS[code]] += 1
        if passage.start in scores:
            score += math.log(scores[passage.start]) * passage.length
            scored_length += passage.length
    words = word_inputs(passages, explained)
    return [*words, *_rates(grammar, length), score / max(scored_length, 1), spoken / max(length, 1)]


def word_inputs(passages: Sequence[Demands], explained: Collection[str]) -> list[float]:
    """The first of the inputs, WORDS."""
    words = [0] * len(LEVELS)
    last_met: dict[str, int] = {}
    length = 0
    for passage in _distinct(passages):
        length += passage.length
        for use in passage.uses:
            met = last_met.get(use.lemma)
            if met is None or (length - met > _REMEMBERED_WORDS and use.lemma not in explained):
                words[use.rank] += _PHRASE_WEIGHT if use.size > 1 else 1
            last_met[use.lemma] = length
    return _rates(words, length)


def _distinct(passages: Sequence[Demands]) -> Iterable[Demands]:
    """A passage that is repeated counts once."""
    return {passage.text: passage for passage in reversed(passages)}.values()


def _rates(by_rank: list[int], length: int) -> list[float]:
    """Of what lies above each level. The square root evens out a spread that grows with the mean."""
    return [math.sqrt(count / max(length, 1)) for count in accumulate(by_rank[:0:-1])][::-1]
