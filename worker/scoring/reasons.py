"""Reasons: each difficult construction of a sentence, and what the served model makes of it."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from shared.result import Reason, ReasonCode
from worker.features.constructions import EVIDENCE, find_constructions
from worker.features.declaration import Floats
from worker.features.syntax.tree import Span
from worker.features.tally import Batch
from worker.features.tokens import tokens_of
from worker.parse.sentence import Sentence
from worker.scoring.scale import onto_scale
from worker.scoring.sentences import Terms

FILE = "reason-baselines.json"
CODES: tuple[ReasonCode, ...] = get_args(ReasonCode)
_WORD_CODES = ("rare_word", "long_compound")


def evidence_matrix(feature_names: Sequence[str]) -> Floats:
    """Features by codes: 1 where the model sees that construction through that feature."""
    return np.array([[name in EVIDENCE[code] for code in CODES] for name in feature_names], np.float64)


class Explainer:
    """A reason's impact is how far the score falls when the model is shown, in place of the construction,
    what is usual in sentences without it. For words, their pieces become average ones too.
    """

    def __init__(self, feature_names: Sequence[str], baselines: dict[ReasonCode, float]) -> None:
        self._evidence = evidence_matrix(feature_names)
        self._baselines = np.array([baselines[code] for code in CODES])

    def reasons(self, batch: Batch, terms: Terms, starts: Sequence[int]) -> list[list[Reason]]:
        """For each sentence, largest first. `starts` says where each sentence stands in the text."""
        found = spans_by_code(batch)
        excess = terms.features @ self._evidence - self._baselines
        token_terms = terms.tokens.tolist()
        for row, (first, spans) in enumerate(zip(batch.view(tokens_of).starts.tolist(), found, strict=True)):
            for code in _WORD_CODES:
                for start, end in spans.get(code, ()):
                    excess[row, CODES.index(code)] += sum(token_terms[first + start : first + end])
        without = onto_scale(terms.raw[:, np.newaxis] - np.maximum(excess, 0))
        impacts = (terms.scores[:, np.newaxis] - without).round(3).tolist()
        return [_reasons(*row) for row in zip(batch.sentences, starts, found, impacts, strict=True)]


def spans_by_code(batch: Batch) -> list[dict[str, list[Span]]]:
    found = []
    for constructions in find_constructions(batch):
        spans: dict[str, list[Span]] = {}
        for construction in constructions:
            spans.setdefault(construction.code, []).extend(construction.spans)
        found.append(spans)
    return found


def _reasons(
    sentence: Sentence, start: int, spans: dict[str, list[Span]], impacts: list[float]
) -> list[Reason]:
    tokens = sentence.tokens
    reasons = [
        Reason(
            code=code,
            spans=[
                (start + tokens[first].start, start + tokens[end - 1].end)
                for first, end in sorted(spans[code])
            ],
            impact=impact,
        )
        for code, impact in zip(CODES, impacts, strict=True)
        if code in spans
    ]
    return sorted(reasons, key=lambda reason: -reason.impact)
