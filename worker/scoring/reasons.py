"""Reasons: the patterns of a sentence to which the sentence model can give an impact."""

import numpy as np

from shared.patterns import PATTERNS, REASONS
from worker.features.catalogue import FEATURES
from worker.features.declaration import Floats
from worker.features.patterns import evidence_of, findings
from worker.features.tally import Bundle
from worker.features.tokens import tokens_of
from worker.grammar.tree import TokenRange
from worker.patterns.ranges import offsets
from worker.scoring.default_model import DefaultModel, Inputs

# A sentence's row in its bundle, a code, and the code's words there.
_Case = tuple[int, str, list[TokenRange]]
# A reason's code, its spans in the sentence, and its impact.
Impact = tuple[str, list[tuple[int, int]], float]


class Explainer:
    """A reason's impact is how far the score falls when the model scores the sentence again without it.

    The features that measure the construction are set to their baseline, and the pieces of a rare word or
    a long compound become average ones.
    """

    def __init__(self, model: DefaultModel) -> None:
        self._model = model
        names = model.sketch.scaling.names
        self._evidence = {code: np.isin(names, evidence_of(code, FEATURES)) for code in REASONS}
        # A reason added since the sketch was fitted has the mean of all sentences as its baseline.
        mean = np.zeros((2, len(names)), np.float32)
        self._baselines = {code: model.sketch.baselines.get(code, mean) for code in REASONS}
        self._length = names.index("words")

    def reasons(self, bundle: Bundle, inputs: Inputs, scores: Floats) -> list[list[Impact]]:
        """For each sentence, largest first."""
        cases = [
            (row, code, [part for ranges in occurrences for part in ranges])
            for row, found in enumerate(bundle.view(findings))
            for code, occurrences in found.items()
            if code in self._evidence
        ]
        explained: list[list[Impact]] = [[] for _ in bundle.sentences]
        if not cases:
            return explained
        rows = np.array([row for row, _, _ in cases])
        without = self._model.score(inputs.vectors[rows] - self._excess(bundle, inputs, cases))
        impacts = np.maximum(scores[rows] - without, 0).round(3).tolist()
        ranked = sorted(zip(impacts, cases, strict=True), key=lambda case: (-case[0], case[1][1]))
        for impact, (row, code, ranges) in ranked:
            explained[row].append((code, offsets(ranges, bundle.sentences[row].tokens, 0), impact))
        return explained

    def _excess(self, bundle: Bundle, inputs: Inputs, cases: list[_Case]) -> Floats:
        """What each construction adds to its sentence's vector."""
        z_scores = inputs.z_scores[[row for row, _, _ in cases]]
        evidence = np.array([self._evidence[code] for _, code, _ in cases])
        # A long compound is seldom a frequent word. With no rare word beside it, the rarity is its own.
        with_rare_word = {row for row, code, _ in cases if code == "rare_word"}
        alone = [code == "long_compound" and row not in with_rare_word for row, code, _ in cases]
        evidence[alone] |= self._evidence["rare_word"]
        lines = np.array([self._baselines[code] for _, code, _ in cases])
        baselines = lines[:, 0] + lines[:, 1] * z_scores[:, [self._length]]
        excess: Floats = ((z_scores - baselines) * evidence) @ self._model.feature_vectors
        first_tokens = bundle.view(tokens_of).starts.tolist()
        for case, (row, code, ranges) in enumerate(cases):
            if PATTERNS[code].family == "words":
                bounds = inputs.token_bounds[first_tokens[row] :]
                for start, end in ranges:
                    excess[case] += inputs.pieces[bounds[start] : bounds[end]].sum(axis=0, dtype=np.float64)
        return excess
