"""The level scale: fitting its cut points, and how well they place texts that they were not fitted on."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import RepeatedStratifiedKFold

from shared.result import LEVELS, ScoreProfile
from worker.features.declaration import Floats
from worker.parse.sentence import Parser
from worker.scoring.levels import LevelScale, demand
from worker.scoring.profile import profile_of
from worker.scoring.sentences import SentenceModel, score_sentences
from worker.training.corpus import levelled_texts, sentences_of, with_progress
from worker.training.report import Report, Table, number, percent
from worker.training.statistics import spearman

# A barrier is harder than this share of the sentences in texts of the target level.
BARRIER_QUANTILE = 0.95
_FOLDS, _SEEDS = 10, 5


@dataclass(frozen=True)
class ScoredText:
    # Its place in LEVELS.
    level: int
    scores: Floats
    profile: ScoreProfile
    letters_per_sentence: float


def score_levelled_texts(data: Path, parser: Parser, model: SentenceModel) -> list[ScoredText]:
    scored = []
    for text in with_progress(levelled_texts(data), "Scoring"):
        sentences = sentences_of(text.text, parser)
        scores = score_sentences(sentences, model)
        letters = sum(sum(map(str.isalpha, sentence.text)) for sentence in sentences) / len(sentences)
        scored.append(ScoredText(LEVELS.index(text.level), scores, profile_of(scores), letters))
    return scored


def fit_level_scale(texts: Sequence[ScoredText]) -> LevelScale:
    """Every level weighs the same, so that the corpus's many C1 texts do not pull a user's text that way."""
    levels = np.array([text.level for text in texts])
    demands = np.array([demand(text.profile) for text in texts])
    weights = 1 / np.bincount(levels)[levels]

    def cut_points(parameters: Floats) -> Floats:
        return np.cumsum([parameters[1], *np.exp(parameters[2:])])

    def loss(parameters: Floats) -> float:
        edges = np.array([-np.inf, *cut_points(parameters), np.inf])
        upper, lower = (expit((edges[levels + side] - demands) / np.exp(parameters[0])) for side in (1, 0))
        return float(-weights @ np.log(upper - lower + 1e-12))

    step = np.log(demands.std() / 2)
    best = minimize(loss, [step, demands.mean() - demands.std(), *[step] * (len(LEVELS) - 2)]).x
    quantiles = [
        np.quantile(np.concatenate([text.scores for text in texts if text.level == level]), BARRIER_QUANTILE)
        for level in range(len(LEVELS))
    ]
    return LevelScale(
        cut_points=cut_points(best).round(4).tolist(),
        spread=round(float(np.exp(best[0])), 4),
        barrier_thresholds=dict(zip(LEVELS, np.maximum.accumulate(quantiles).round(2).tolist(), strict=True)),
    )


def _cross_validate(texts: Sequence[ScoredText]) -> tuple[list[int], list[int], list[float]]:
    levels = np.array([text.level for text in texts])
    true, estimated, confidence = [], [], []
    folds = RepeatedStratifiedKFold(n_splits=_FOLDS, n_repeats=_SEEDS, random_state=0)
    for train, test in folds.split(levels, levels):
        scale = fit_level_scale([texts[row] for row in train])
        for text in (texts[row] for row in test):
            level = scale.level(text.profile)
            true.append(text.level)
            estimated.append(LEVELS.index(level))
            confidence.append(scale.probabilities(text.profile)[level])
    return true, estimated, confidence


def evaluate_levels(texts: Sequence[ScoredText]) -> Report:
    levels = np.array([text.level for text in texts])
    true, estimated, confidence = _cross_validate(texts)
    by_letters = [replace(text, profile=profile_of(np.array([text.letters_per_sentence]))) for text in texts]
    baseline = np.abs(np.subtract(*_cross_validate(by_letters)[:2]))
    errors = np.abs(np.subtract(true, estimated))
    confusion = confusion_matrix(true, estimated) / _SEEDS
    by_statistic = {
        name: spearman(np.array([getattr(text.profile, name) for text in texts]), levels)
        for name in ScoreProfile.model_fields
    }
    figures = {
        "spearman": spearman(np.array([demand(text.profile) for text in texts]), levels),
        "exact": float(np.mean(errors == 0)),
        "within_one": float(np.mean(errors <= 1)),
        "letters_exact": float(np.mean(baseline == 0)),
        "letters_within_one": float(np.mean(baseline <= 1)),
        "balanced_exact": float(np.mean(confusion.diagonal() / confusion.sum(axis=1))),
        "mean_probability": float(np.mean(confidence)),
    }
    summary = Table(
        f"Levels of {len(texts)} reading texts",
        ["Measure", "Value"],
        [
            ["Spearman, halfway between mean and p80", number(figures["spearman"])],
            *([f"Spearman, {name} alone", number(value)] for name, value in by_statistic.items()),
            ["Exact level", percent(figures["exact"])],
            ["Within one level", percent(figures["within_one"])],
            ["Baseline, letters per sentence: exact", percent(figures["letters_exact"])],
            ["Baseline, letters per sentence: within one", percent(figures["letters_within_one"])],
            ["Exact, each level weighing the same", percent(figures["balanced_exact"])],
            ["Mean probability given to the estimate", percent(figures["mean_probability"])],
        ],
        f"Cut points are fitted inside each of {_FOLDS} folds; the mean of {_SEEDS} shuffles.",
    )
    confusions = Table(
        "Labelled level (rows) against estimate (columns)",
        ["", *LEVELS],
        [[level, *(number(count, 1) for count in row)] for level, row in zip(LEVELS, confusion, strict=True)],
    )
    details = {"texts": len(texts), "spearman_by_statistic": by_statistic, "confusion": confusion.tolist()}
    return Report(figures | details, [summary, confusions])
