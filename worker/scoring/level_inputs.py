"""What the level model reads of a text. Each input is a rate, so that length plays no part."""

import math
from collections.abc import Collection, Mapping, Sequence

import numpy as np

from shared.patterns import PATTERNS
from shared.result import LEVELS, RANKS
from worker.features.declaration import Floats
from worker.german.word_set import word_set
from worker.patterns.inventory import Demands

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
) -> Floats:
    """`scores` are by the sentences' starts. A passage that is repeated counts once."""
    words, grammar = np.zeros(len(LEVELS)), np.zeros(len(LEVELS))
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
                words[use.rank] += min(use.size, _PHRASE_WEIGHT)
            last_met[use.lemma] = length
        for code in passage.grammar:
            grammar[RANKS[PATTERNS[code].level]] += 1
        if passage.start in scores:
            score += math.log(scores[passage.start]) * passage.length
            scored_length += passage.length
    above = np.array([words, grammar])[:, :0:-1].cumsum(axis=1)[:, ::-1] / max(length, 1)
    # The square root evens out the spread of counts, which grows with their mean.
    return np.array([*np.sqrt(above).flat, score / max(scored_length, 1), speech / max(length, 1)])
