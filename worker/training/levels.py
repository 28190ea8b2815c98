"""Fitting the level model on our own passages. No other corpus is read here."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar
from scipy.special import expit

from shared.result import LEVELS, RANKS
from worker.extract.blocks import Source
from worker.features.declaration import Floats
from worker.parse.sentence import Parser
from worker.patterns.inventory import Demands, explained_in, find_demands, vocabulary_of
from worker.reader import read
from worker.scoring.level_inputs import GRAMMAR, INPUTS, WORDS, level_inputs
from worker.scoring.levels import BOUNDS, LevelScale, Ordinal
from worker.scoring.sentences import SentenceModel, score_sentences
from worker.training.corpus import LevelledText, with_progress

# A score that is above this share of the sentences of a level is too high for that level.
BARRIER_QUANTILE = 0.95
WORD_MARGIN = 0.5
GRAMMAR_MARGIN = 1.0
STRETCH_MARGIN = 1.0
# The other kinds were written to show a level, or labelled by the syllabus, and their levels lie further
# apart than those of published material. They inform the weights; only these kinds set the cut points.
ORDINARY_KINDS = ("chapter", "lesson", "scene")
_PENALTY = 1e-3


@dataclass(frozen=True)
class MeasuredText:
    # Its place in LEVELS.
    level: int
    kind: str
    passages: list[Demands]
    scores: dict[int, float]
    explained: set[str]
    inputs: Floats
    letters_per_sentence: float

    def position(self, scale: LevelScale) -> float:
        return scale.position(self.passages, self.scores, self.explained)


def own_passages() -> list[LevelledText]:
    files = sorted((Path(__file__).parent / "passages").glob("*.jsonl"))
    rows = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    return [LevelledText(row["level"], row["text"], row["kind"]) for row in rows]


def measure_texts(texts: Sequence[LevelledText], parser: Parser, model: SentenceModel) -> list[MeasuredText]:
    return [_measure(text, parser, model) for text in with_progress(texts, "Reading")]


def _measure(text: LevelledText, parser: Parser, model: SentenceModel) -> MeasuredText:
    reading = read(Source(text.text), parser)
    trees = [placed.sentence for placed in reading.sentences]
    starts = (placed.start for placed in reading.sentences)
    scores = dict(zip(starts, score_sentences(trees, model).tolist(), strict=True))
    passages = sorted(find_demands([*reading.sentences, *reading.fragments]), key=lambda each: each.start)
    explained = explained_in(vocabulary_of(passages, reading.text))
    letters = sum(sum(map(str.isalpha, tree.text)) for tree in trees) / max(len(trees), 1)
    inputs = np.array(level_inputs(passages, scores, explained))
    return MeasuredText(RANKS[text.level], text.kind, passages, scores, explained, inputs, letters)


def fit_level_scale(texts: Sequence[MeasuredText]) -> LevelScale:
    levels, inputs = np.array([text.level for text in texts]), np.array([text.inputs for text in texts])

    ordinary = np.isin([text.kind for text in texts], ORDINARY_KINDS)

    def fitted(names: Sequence[str]) -> Ordinal:
        weights, cut_points = fit_ordinal(inputs[:, [INPUTS.index(name) for name in names]], levels, ordinary)
        return Ordinal(
            weights=dict(zip(names, weights.tolist(), strict=True)), cut_points=cut_points.tolist()
        )

    quantiles = [
        np.quantile(
            [s for text in compress(texts, ordinary & (levels == level)) for s in text.scores.values()],
            BARRIER_QUANTILE,
        )
        for level in range(len(LEVELS))
    ]
    scale = LevelScale(
        whole=fitted(INPUTS),
        words=fitted(WORDS),
        grammar=fitted(GRAMMAR),
        word_margin=WORD_MARGIN,
        grammar_margin=GRAMMAR_MARGIN,
        stretch_margin=STRETCH_MARGIN,
        spread=1,
        barrier_thresholds=dict(zip(LEVELS, np.maximum.accumulate(quantiles).round(2).tolist(), strict=True)),
    )
    positions = np.array([scale.position_of(row) for row in inputs[ordinary]])
    best = minimize_scalar(
        lambda s: _loss(positions / s, BOUNDS / s, levels[ordinary]), bounds=(0.05, 2), method="bounded"
    )
    return scale.model_copy(update={"spread": round(float(best.x), 4)})


def fit_ordinal(
    inputs: Floats, levels: Floats, chosen: NDArray[np.bool_] | None = None
) -> tuple[Floats, Floats]:
    """Weights, and the cut points of the chosen rows. The other rows have cut points of their own.

    No weight is negative, so that nothing harder ever lowers a level.
    """
    mean, deviation, size = inputs.mean(axis=0), np.maximum(inputs.std(axis=0), 0.01), inputs.shape[1]
    z_scores = (inputs - mean) / deviation
    groups = [np.ones(len(levels), np.bool_)] if chosen is None else [chosen, ~chosen]

    def loss(parameters: Floats) -> float:
        weights, cut_points = parameters[:size], parameters[size:].reshape(len(groups), -1).cumsum(axis=1)
        losses = [
            _loss(z_scores[rows] @ weights, cuts, levels[rows])
            for rows, cuts in zip(groups, cut_points, strict=True)
        ]
        return float(np.mean(losses) + _PENALTY * weights @ weights)

    steps = len(BOUNDS) - 1
    bounds = [(0, None)] * size + [(None, None), *[(0.01, None)] * steps] * len(groups)
    best = minimize(loss, [1 / size] * size + [-1.5, *[1] * steps] * len(groups), bounds=bounds).x
    weights = best[:size] / deviation
    return weights.round(4), (best[size : size + len(BOUNDS)].cumsum() + mean @ weights).round(4)


def _loss(values: Floats, cut_points: Floats, levels: Floats) -> float:
    """Every level weighs the same, however many texts it has."""
    edges, ranks = np.array([-np.inf, *cut_points, np.inf]), levels.astype(int)
    likelihoods = expit(edges[ranks + 1] - values) - expit(edges[ranks] - values)
    return float(-np.average(np.log(likelihoods + 1e-12), weights=1 / np.bincount(ranks)[ranks]))
