"""The 2012 paper's question: was a text written for adults or for children?"""

import json
import math
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Self

import numpy as np

from worker.features.catalogue import BY_NAME, COUNTERS
from worker.features.measuring import Formulary
from worker.features.tally import Batch
from worker.scoring.linear import LinearModel

FILE = "audience.json"
# Type counts depend on length, so a long text is judged by excerpts as long as those of training.
LONGEST_WHOLE_TOKENS = 500
EXCERPT_TOKENS = 250
MOST_EXCERPTS = 8


class AudienceModel:
    def __init__(self, log_odds: LinearModel) -> None:
        self.log_odds = log_odds

    @cached_property
    def formulary(self) -> Formulary:
        return Formulary([BY_NAME[name] for name in self.log_odds.scaling.names], COUNTERS)

    def p_adult(self, document: Batch) -> float:
        values = np.array([self.formulary.of_document(excerpt) for excerpt in _excerpts(document)])
        return sum(0.5 + math.tanh(odds / 2) / 2 for odds in self.log_odds.predict(values).tolist()) / len(
            values
        )

    def save(self, folder: Path) -> None:
        (folder / FILE).write_text(json.dumps(self.log_odds.as_json()) + "\n", "utf-8")

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(LinearModel.from_json(json.loads((folder / FILE).read_bytes())))


def _excerpts(document: Batch) -> Iterator[Batch]:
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
        yield Batch(document.sentences[start:end])
