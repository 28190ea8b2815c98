"""The 2012 paper's question: was a text written for adults or for children?"""

from collections.abc import Iterator
from itertools import accumulate, pairwise

import numpy as np

from worker.features.tally import Bundle
from worker.scoring.linear import LinearModel

FILE = "audience.json"
# Type counts depend on length, so a long text is judged by excerpts as long as those of training.
LONGEST_WHOLE_TOKENS = 500
EXCERPT_TOKENS = 250
MOST_EXCERPTS = 8


def p_adult(log_odds: LinearModel, document: Bundle) -> float:
    values = np.array([log_odds.scaling.formulary.of_document(excerpt) for excerpt in _excerpts(document)])
    return float(np.mean(1 + np.tanh(log_odds.predict(values) / 2)) / 2)


def _excerpts(document: Bundle) -> Iterator[Bundle]:
    """The whole of a short text; of a long one, stretches of whole sentences at even distances."""
    ends = list(accumulate(len(sentence.tokens) for sentence in document.sentences))
    if ends[-1] <= LONGEST_WHOLE_TOKENS:
        yield document
        return
    parts = ends[-1] // EXCERPT_TOKENS
    cuts = np.unique([0, *np.searchsorted(ends, np.linspace(0, ends[-1], parts + 1)[1:]) + 1]).tolist()
    stretches = list(pairwise(cuts))
    number = min(len(stretches), MOST_EXCERPTS)
    for excerpt in range(number):
        start, end = stretches[(2 * excerpt + 1) * len(stretches) // (2 * number)]
        yield Bundle(document.sentences[start:end])
