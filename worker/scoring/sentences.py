"""The three sentence models by name, and scoring with any of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from shared.model_files import MODELS
from worker.features.declaration import Floats
from worker.features.measuring import in_bundles
from worker.features.tally import Bundle
from worker.parse.sentence import ParsedSentence
from worker.scoring.default_model import DefaultModel
from worker.scoring.linear import LinearModel
from worker.scoring.scale import onto_scale

ModelName = Literal["default", "complexity", "length"]


@dataclass(frozen=True)
class PaperModel:
    """The 2022 paper's complexity model or its length model."""

    linear: LinearModel

    def scores(self, bundle: Bundle) -> Floats:
        return onto_scale(self.linear.predict(self.linear.scaling.formulary.of_sentences(bundle)))


SentenceModel = DefaultModel | PaperModel


def paper_model_file(folder: Path, name: ModelName) -> Path:
    return folder / f"sentence-{name}.json"


@cache
def shipped_model(name: ModelName) -> SentenceModel:
    if name == "default":
        return DefaultModel.load(MODELS)
    return PaperModel(LinearModel.load(paper_model_file(MODELS, name)))


def score_sentences(sentences: Sequence[ParsedSentence], model: SentenceModel | None = None) -> Floats:
    """By the default model, unless another is given."""
    model = model or shipped_model("default")
    return np.concatenate([np.empty(0), *map(model.scores, in_bundles(Bundle(sentences)))])
