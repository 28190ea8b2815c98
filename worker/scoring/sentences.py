"""Sentence models: from parsed sentences to scores with intervals."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, Self

import numpy as np

from shared.model_files import MODELS
from worker.features.catalogue import BY_NAME, COUNTERS
from worker.features.declaration import Floats
from worker.features.measuring import Formulary, in_batches
from worker.features.tally import Batch
from worker.features.tokens import tokens_of
from worker.parse.sentence import Sentence
from worker.scoring.intervals import Intervals
from worker.scoring.linear import LinearModel
from worker.scoring.pieces import PieceWeights
from worker.scoring.scale import onto_scale

ModelName = Literal["default", "complexity", "length"]
PIECES_FILE = "word-pieces.tsv"


@dataclass(frozen=True)
class Terms:
    """The addends of a batch's raw values."""

    # Sentences by the model's features.
    features: Floats
    # One for each token of the batch.
    tokens: Floats
    raw: Floats

    @cached_property
    def scores(self) -> Floats:
        return onto_scale(self.raw)


@dataclass(frozen=True)
class SentenceModel:
    linear: LinearModel
    intervals: Intervals
    pieces: PieceWeights | None = None

    @cached_property
    def formulary(self) -> Formulary:
        return Formulary([BY_NAME[name] for name in self.linear.scaling.names], COUNTERS)

    def terms(self, batch: Batch) -> Terms:
        tokens = batch.view(tokens_of)
        features = self.linear.terms(self.formulary.of_sentences(batch))
        pieces = self.pieces.token_terms(batch) if self.pieces else np.zeros(len(tokens.tokens))
        return Terms(features, pieces, self.linear.intercept + features.sum(axis=1) + tokens.sums(pieces))

    def save(self, folder: Path, name: ModelName) -> None:
        stored = {"intervals": self.intervals.model_dump(), **self.linear.as_json()}
        (folder / f"sentence-{name}.json").write_text(json.dumps(stored) + "\n", "utf-8")
        if self.pieces:
            self.pieces.save(folder / PIECES_FILE)

    @classmethod
    def load(cls, folder: Path, name: ModelName) -> Self:
        stored = json.loads((folder / f"sentence-{name}.json").read_bytes())
        pieces = PieceWeights.load(folder / PIECES_FILE) if name == "default" else None
        return cls(LinearModel.from_json(stored), Intervals(**stored["intervals"]), pieces)


@cache
def shipped_model(name: ModelName) -> SentenceModel:
    return SentenceModel.load(MODELS, name)


def score_sentences(sentences: Sequence[Sentence], model: SentenceModel | None = None) -> Floats:
    """By the default model, unless another is given."""
    model = model or shipped_model("default")
    return np.concatenate(
        [np.empty(0), *(model.terms(batch).scores for batch in in_batches(Batch(sentences)))]
    )
