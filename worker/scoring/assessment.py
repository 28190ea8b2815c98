"""All that the analysis says of one sentence, wherever it stands."""

from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from msgspec import Struct

from shared.patterns import REASONS
from shared.result import Formulas, Level
from worker.features.catalogue import BY_NAME, COUNTERS
from worker.features.measuring import Formulary
from worker.features.patterns import findings
from worker.features.tally import Bundle, structures
from worker.parse.reading import PlacedSentence
from worker.patterns.inventory import Demands, demands_of
from worker.scoring.default_model import DefaultModel
from worker.scoring.levels import LevelScale
from worker.scoring.reasons import Explainer, Impact

_FORMULAS = tuple(Formulas.model_fields)


class Rating(Struct, array_like=True, gc=False):
    """As much as a sentence's level needs."""

    demands: Demands
    score: float
    has_reason: bool
    # In a text that explains none of its words.
    level: Level

    def level_where(self, explained: Collection[str], scale: LevelScale) -> Level:
        for use in self.demands.uses:
            if use.lemma in explained:
                return scale.sentence_level(self.demands, self.score, self.has_reason, explained)
        return self.level


class Assessment(Rating):
    tokens: int
    words: int
    syllables: int
    interval: tuple[float, float]
    reasons: list[Impact]
    formulas: list[float]
    # The counts that the formulas read. They add up to the text's.
    tally: list[int]

    def at(self, place: PlacedSentence, level: Level) -> dict[str, Any]:
        """The fields of a `ScoredSentence`."""
        start, text = place.start, place.sentence.text
        return {
            "text": text,
            "start": start,
            "end": start + len(text),
            "block": place.block,
            "page": place.page,
            "words": self.words,
            "syllables": self.syllables,
            "score": self.score,
            "interval": self.interval,
            "level": level,
            "reasons": [
                {
                    "code": code,
                    "spans": [(start + left, start + right) for left, right in spans],
                    "impact": impact,
                }
                for code, spans, impact in self.reasons
            ],
            "rewrites": [],
            "formulas": dict(zip(_FORMULAS, self.formulas, strict=True)),
        }


class Assessor:
    def __init__(self, models: Path, scale: LevelScale) -> None:
        self._level = scale.sentence_level
        self._model = DefaultModel.load(models)
        self._explainer = Explainer(self._model)
        self._counts = Formulary([BY_NAME[name] for name in ("words", "syllables", *_FORMULAS)], COUNTERS)

    def rate(self, bundle: Bundle) -> list[Rating]:
        scores = self._model.scores(bundle).round(4).tolist()
        have_reasons = [any(code in REASONS for code in found) for found in bundle.view(findings)]
        return [
            Rating(*rated, self._level(*rated))
            for rated in zip(_demands(bundle), scores, have_reasons, strict=True)
        ]

    def assess(self, bundle: Bundle) -> list[Assessment]:
        inputs = self._model.read(bundle)
        scores = self._model.score(inputs.vectors)
        tally = self._counts.tally(bundle)
        numbers = np.column_stack([scores, *self._model.intervals(scores), self._counts.apply(tally)])
        return [
            Assessment(
                demands, score, bool(reasons), self._level(demands, score, bool(reasons)),
                len(sentence.tokens), int(words), int(syllables), (low, high), reasons, formulas, counts,
            )
            for sentence, demands, reasons, counts, (score, low, high, words, syllables, *formulas) in zip(
                bundle.sentences, _demands(bundle), self._explainer.reasons(bundle, inputs, scores),
                tally.astype(int).tolist(), numbers.round(4).tolist(), strict=True,
            )
        ]  # fmt: skip

    def formulas_of_text(self, sentences: Sequence[Assessment]) -> Formulas:
        total = np.array([[sum(column) for column in zip(*(each.tally for each in sentences), strict=True)]])
        _, _, *formulas = self._counts.apply(total.astype(float))[0].round(4).tolist()
        return Formulas(**dict(zip(_FORMULAS, formulas, strict=True)))


def _demands(bundle: Bundle) -> list[Demands]:
    return list(map(demands_of, bundle.view(structures), bundle.view(findings)))
