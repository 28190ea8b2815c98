"""The 2012 paper's question: was a text written for adults or for children?"""

import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from statistics import fmean

import numpy as np

from worker.features.tally import Bundle
from worker.scoring.linear import LinearModel

FILE = "audience.json"
# Type counts depend on length, so a long text is judged by excerpts as long as those of training.
LONGEST_WHOLE_TOKENS = 500
EXCERPT_TOKENS = 250
MOST_EXCERPTS = 8


def p_adult(log_odds: LinearModel, document: Bundle) -> float:
    """The mean over a text's excerpts."""
    parts = excerpts([len(sentence.tokens) for sentence in document.sentences])
    return fmean(p_adult_of_excerpt(log_odds, document.part(part)) for part in parts)


def p_adult_of_excerpt(log_odds: LinearModel, excerpt: Bundle) -> float:
    [value] = log_odds.predict(log_odds.scaling.formulary.of_document(excerpt)[np.newaxis])
    return (1 + math.tanh(value / 2)) / 2


def excerpts(lengths: Sequence[int]) -> list[range]:
    """The whole of a short text; of a long one, stretches of whole sentences at even distances.

    `lengths` are the sentences' in tokens.
    """
    ends = list(accumulate(lengths))
    if ends[-1] <= LONGEST_WHOLE_TOKENS:
        return [range(len(lengths))]
    parts = ends[-1] // EXCERPT_TOKENS
    cuts = np.unique([0, *np.searchsorted(ends, np.linspace(0, ends[-1], parts + 1)[1:]) + 1]).tolist()
    stretches = list(pairwise(cuts))
    number = min(len(stretches), MOST_EXCERPTS)
    return [range(*stretches[(2 * each + 1) * len(stretches) // (2 * number)]) for each in range(number)]
