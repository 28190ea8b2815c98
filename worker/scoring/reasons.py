"""Reasons: each difficult construction of a sentence, and what the served model makes of it."""

from collections.abc import Sequence
from typing import get_args

import numpy as np

from shared.result import Reason, ReasonCode
from worker.features.constructions import EVIDENCE, find_constructions
from worker.features.declaration import Floats
from worker.features.tally import Bundle
from worker.features.tokens import tokens_of
from worker.grammar.tree import TokenRange
from worker.scoring.default_model import DefaultModel, Inputs

CODES: tuple[ReasonCode, ...] = get_args(ReasonCode)
_POSITIONS = {code: position for position, code in enumerate(CODES)}
_WORD_CODES = ("rare_word", "long_compound")


def spans_by_code(bundle: Bundle) -> list[dict[ReasonCode, list[TokenRange]]]:
    found = []
    for constructions in find_constructions(bundle):
        spans: dict[ReasonCode, list[TokenRange]] = {}
        for construction in constructions:
            spans.setdefault(construction.code, []).extend(construction.spans)
        found.append(spans)
    return found


class Explainer:
    """A reason's impact is how far the score falls when the model scores the sentence again without it.

    The features that measure the construction take the values usual in sentences of this length that lack it,
    and the pieces of a rare word or a long compound become average ones.
    """

    def __init__(self, model: DefaultModel) -> None:
        self._model = model
        names = model.sketch.scaling.names
        self._evidence = np.array([np.isin(names, EVIDENCE[code]) for code in CODES])
        self._length = names.index("words")

    def reasons(
        self, bundle: Bundle, inputs: Inputs, scores: Floats, starts: Sequence[int]
    ) -> list[list[Reason]]:
        """For each sentence, largest first. `starts` says where each sentence stands in the text."""
        cases = [(row, *case) for row, spans in enumerate(spans_by_code(bundle)) for case in spans.items()]
        explained: list[list[Reason]] = [[] for _ in starts]
        if not cases:
            return explained
        rows = np.array([row for row, _, _ in cases])
        without = self._model.score(inputs.vectors[rows] - self._excess(bundle, inputs, cases))
        impacts = np.maximum(scores[rows] - without, 0).round(3).tolist()
        for impact, (row, code, spans) in sorted(zip(impacts, cases, strict=True), key=lambda case: -case[0]):
            tokens, start = bundle.sentences[row].tokens, starts[row]
            offsets = [
                (start + tokens[first].start, start + tokens[end - 1].end) for first, end in sorted(spans)
            ]
            explained[row].append(Reason(code=code, spans=offsets, impact=impact))
        return explained

    def _excess(
        self, bundle: Bundle, inputs: Inputs, cases: list[tuple[int, ReasonCode, list[TokenRange]]]
    ) -> Floats:
        """What each construction adds to its sentence's vector."""
        rows, codes = np.array([(row, _POSITIONS[code]) for row, code, _ in cases]).T
        sketch, z_scores, evidence = self._model.sketch, inputs.z_scores[rows], self._evidence[codes]
        # A long compound is seldom a frequent word. With no rare word beside it, the rarity is its own.
        with_rare_word = {row for row, code, _ in cases if code == "rare_word"}
        alone = [code == "long_compound" and row not in with_rare_word for row, code, _ in cases]
        evidence[alone] |= self._evidence[_POSITIONS["rare_word"]]
        usual = sketch.usual[codes] + sketch.usual_slopes[codes] * z_scores[:, [self._length]]
        excess: Floats = ((z_scores - usual) * evidence) @ self._model.feature_vectors
        first_tokens = bundle.view(tokens_of).starts.tolist()
        for case, (row, code, spans) in enumerate(cases):
            if code in _WORD_CODES:
                running = inputs.running_pieces[first_tokens[row] :]
                for start, end in spans:
                    excess[case] += running[end] - running[start]
        return excess
