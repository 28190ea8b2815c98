"""The 2022 paper's first study: predicting ratings, and ranking sentences against their simplifications."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.model_selection import GroupKFold, KFold

from shared.model_files import MODELS
from worker.features.catalogue import BY_NAME, COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary
from worker.features.tally import Bundle
from worker.parse.sentence import Parser
from worker.scoring.sentences import SentenceModel
from worker.scoring.sketch import Sketch
from worker.segment.sentences import split_sentences
from worker.training.corpus import with_progress
from worker.training.report import Report, Table, number, p_value, percent
from worker.training.sentence_models import (
    Ratings,
    Rows,
    fit_default_model,
    fit_default_scores,
    fit_paper_model,
)
from worker.training.statistics import effect, rmse, spearman
from worker.training.textcomplexity import simplifications

FOLDS = 10
SEEDS = 5
_SHORT_WORDS = 8
# Whether a higher value means a harder text.
_FORMULAS = {"wiener_1": 1, "lix": 1, "amstad": -1, "miyazaki": -1}
# RMSE, Spearman; accuracy on all, slight and strong pairs; Cohen's d.
_PUBLISHED: dict[str, tuple[float | None, ...]] = {
    "complexity": (0.685, None, 0.960, 0.956, 0.965, 0.31),
    "length": (0.739, 0.785, 0.930, 0.921, 0.941, 0.25),
    "wiener_1": (None, None, 0.936, 0.911, 0.965, 0.35),
    "lix": (None, None, 0.936, 0.911, 0.965, 0.35),
    "amstad": (None, None, 0.956, 0.956, 0.956, -0.30),
    "miyazaki": (None, None, 0.968, 0.965, 0.970, -0.36),
}

Folds = list[tuple[Rows, Rows]]


@dataclass(frozen=True)
class Pairs:
    # The row of each original among the ratings.
    originals: Rows
    is_strong: np.typing.NDArray[np.bool_]
    # The sentences of all simplifications, and where each simplification starts among them.
    bundle: Bundle
    starts: Rows

    @classmethod
    def read(cls, data: Path, ratings: Ratings, parser: Parser) -> Self:
        rows = {sentence.id: row for row, sentence in enumerate(ratings.sentences)}
        pairs = simplifications(data)
        texts = [[pair.text[start:end] for start, end in split_sentences(pair.text)] for pair in pairs]
        return cls(
            np.array([rows[pair.original_id] for pair in pairs]),
            np.array([pair.degree == "strong" for pair in pairs]),
            Bundle(parser.parse([text for sentences in texts for text in sentences])),
            np.cumsum([0, *map(len, texts[:-1])]),
        )

    @property
    def is_unsplit(self) -> np.typing.NDArray[np.bool_]:
        """The simplification is one sentence, so splitting alone cannot win the pair."""
        return np.equal(np.diff(self.starts, append=len(self.bundle.sentences)), 1)

    def ranking(self, drops: Floats, direction: int = 1) -> dict[str, float]:
        """`drops` is each original's value less its simplification's."""
        right = drops * direction > 0
        return {
            "ranking_accuracy": float(right.mean()),
            "ranking_slight": float(right[~self.is_strong].mean()),
            "ranking_strong": float(right[self.is_strong].mean()),
            "ranking_unsplit": float(right[self.is_unsplit].mean()),
            **effect(drops[self.is_strong], drops[~self.is_strong]),
        }


def shuffled_folds(ratings: Ratings, seed: int) -> Folds:
    return list(KFold(FOLDS, shuffle=True, random_state=seed).split(ratings.rated))


def article_folds(ratings: Ratings, seed: int) -> Folds:
    articles = [ratings.sentences[row].article for row in ratings.rated]
    return list(GroupKFold(FOLDS, shuffle=True, random_state=seed).split(ratings.rated, groups=articles))


def evaluate_sentences(data: Path, parser: Parser, seeds: int = SEEDS) -> Report:
    ratings = Ratings.read(data, parser)
    pairs = Pairs.read(data, ratings, parser)
    sketch = Sketch.load(MODELS)
    fits: dict[str, Callable[[Rows], SentenceModel]] = {
        "default": lambda rows: fit_default_scores(ratings, np.append(rows, ratings.model_labelled), sketch),
        "default_ratings_only": partial(fit_default_scores, ratings, sketch=sketch),
        "complexity": partial(fit_paper_model, ratings, name="complexity"),
        "length": partial(fit_paper_model, ratings, name="length"),
    }
    models = {}
    for name, fit in fits.items():
        runs = [_run(fit, ratings, pairs, seed) for seed in with_progress(range(seeds), f"Fitting {name}")]
        models[name] = {key: float(np.mean([run[key] for run in runs])) for key in runs[0]}
    models["default"] |= _intervals(ratings, sketch)
    formulas = {"letters": _letters(ratings, pairs), **dict(_formulas(ratings, pairs))}
    figures = {"sentences": len(ratings.rated), "pairs": len(pairs.originals), "seeds": seeds}
    return Report(
        figures | {"models": models, "formulas": formulas}, _tables(models | formulas, pairs, seeds)
    )


def _run(fit: Callable[[Rows], SentenceModel], ratings: Ratings, pairs: Pairs, seed: int) -> dict[str, float]:
    true = ratings.complexity[ratings.rated]
    scores, by_article, simplified = np.empty(len(true)), np.empty(len(true)), np.empty(len(pairs.originals))
    for train, test in shuffled_folds(ratings, seed):
        model = fit(train)
        scores[test] = model.scores(ratings.bundle)[test]
        unseen = np.isin(pairs.originals, test)
        simplified[unseen] = np.maximum.reduceat(model.scores(pairs.bundle), pairs.starts)[unseen]
    for train, test in article_folds(ratings, seed):
        by_article[test] = fit(train).scores(ratings.bundle)[test]
    short = _column(ratings, "words") <= _SHORT_WORDS
    return {
        "rmse": rmse(scores, true),
        "spearman": spearman(scores, true),
        "rmse_by_article": rmse(by_article, true),
        "rmse_short": rmse(scores[short], true[short]),
        **pairs.ranking(scores[pairs.originals] - simplified),
    }


def _intervals(ratings: Ratings, sketch: Sketch) -> dict[str, float]:
    true = ratings.complexity[ratings.rated]
    low, high = np.empty((2, len(true)))
    for train, test in with_progress(shuffled_folds(ratings, 0), "Fitting intervals"):
        model = fit_default_model(ratings, train, sketch)
        low[test], high[test] = model.intervals(model.scores(ratings.bundle)[test])
    return {
        "interval_coverage": float(np.mean((low <= true) & (true <= high))),
        "interval_width": float(np.mean(high - low)),
    }


def _letters(ratings: Ratings, pairs: Pairs) -> dict[str, float]:
    """The baseline: a sentence's number of letters, under the same rule as the models."""
    rated, simplified = (
        np.array([sum(map(str.isalpha, sentence.text)) for sentence in bundle.sentences], float)
        for bundle in (ratings.bundle, pairs.bundle)
    )
    ranking = pairs.ranking(rated[pairs.originals] - np.maximum.reduceat(simplified, pairs.starts))
    return {"spearman": spearman(rated[ratings.rated], ratings.complexity[ratings.rated]), **ranking}


def _formulas(ratings: Ratings, pairs: Pairs) -> Iterator[tuple[str, dict[str, float]]]:
    """A formula takes a simplification as one text, as in the paper."""
    formulary = Formulary([BY_NAME[name] for name in _FORMULAS], COUNTERS)
    simplified = formulary.apply(np.add.reduceat(formulary.tally(pairs.bundle), pairs.starts))
    for (name, direction), of_simplified in zip(_FORMULAS.items(), simplified.T, strict=True):
        values = _column(ratings, name)
        ranking = pairs.ranking(values[pairs.originals] - of_simplified, direction)
        yield name, {"spearman": spearman(values, ratings.complexity[ratings.rated]), **ranking}


def _column(ratings: Ratings, name: str) -> Floats:
    return ratings.values[:, FEATURES.index(BY_NAME[name])].take(ratings.rated)


def _tables(results: dict[str, dict[str, Any]], pairs: Pairs, seeds: int) -> list[Table]:
    regression, ranking = [], []
    for name, ours in results.items():
        paper_rmse, paper_spearman, *paper_ranking, paper_d = _PUBLISHED.get(name, (None,) * 6)
        errors = (number(ours.get(key)) for key in ("rmse", "rmse_by_article", "rmse_short", "spearman"))
        regression.append([name, *errors, number(paper_rmse), number(paper_spearman)])
        accuracies = (percent(ours[f"ranking_{key}"]) for key in ("accuracy", "slight", "strong", "unsplit"))
        published = " / ".join(filter(None, map(percent, paper_ranking)))
        ranking.append(
            [name, *accuracies, number(ours["d"], 2), p_value(ours["p"]), published, number(paper_d, 2)]
        )
    default, strong = results["default"], int(pairs.is_strong.sum())
    return [
        Table(
            "Table 3: predicting the learners' ratings",
            [
                "Model",
                "RMSE",
                "Articles held out",
                f"Up to {_SHORT_WORDS} words",
                "Spearman",
                "Paper's RMSE",
                "Paper's Spearman",
            ],
            regression,
            f"{FOLDS} folds, the mean of {seeds} seeds. Out of fold, the default model's 80% intervals hold "
            f"{percent(default['interval_coverage'])} of the ratings and are "
            f"{default['interval_width']:.2f} wide on average (first seed).",
        ),
        Table(
            "Table 4: ranking a sentence above its simplification",
            [
                "Model",
                "All",
                "Slight",
                "Strong",
                "Unsplit",
                "d",
                "p",
                "Paper: all / slight / strong",
                "Paper's d",
            ],
            ranking,
            f"{len(pairs.originals) - strong} slight and {strong} strong simplifications; "
            f"{pairs.is_unsplit.sum()} are one sentence. A model, and the count of letters, scores "
            "a simplification by its hardest sentence, and has not seen the original. d and p compare the "
            "drop in score between strong and slight pairs.",
        ),
    ]
