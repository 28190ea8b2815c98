"""The 2012 paper's experiments, with Klexikon and Wikipedia in place of GEOlino and GEO."""

from pathlib import Path
from typing import Any

import numpy as np
from scipy.special import expit
from sklearn.feature_selection import mutual_info_classif

from worker.features.tally import Bundle
from worker.parse.sentence import Parser
from worker.scoring.audience import p_adult
from worker.scoring.linear import LinearModel
from worker.training.audience import PAPER_FEATURES, Excerpts, fit_audience_model, fit_svm, measure_excerpts
from worker.training.corpus import deplain_pairs, sentences_of, with_progress
from worker.training.report import Report, Table, number, percent
from worker.training.scaling import Columns, fit_scaling

_FOLDS = 10
_MORPH = {"DERIV", "INFLN", "INFLV", "COMP"}
_TOP = "TOP 10"
# The paper's number of features and accuracy for each set.
_TABLE_7 = {
    "DERIV": (76, 0.785), "INFLN": (4, 0.672), "INFLV": (13, 0.743), "INFLN & INFLV": (17, 0.790),
    "COMP": (2, 0.5696), "MORPH": (95, 0.854),
}  # fmt: skip
_TABLE_9 = {
    "TRAD": (3, 0.822), "LEX": (23, 0.821), "SYN": (26, 0.768), "MORPH": (95, 0.854), "LM": (12, 0.776),
    "SYN & MORPH": (120, 0.867), "LEX & LM & MORPH": (130, 0.894), "ALL": (155, 0.897), _TOP: (10, 0.843),
}  # fmt: skip
_TABLE_8 = (
    "word length", "2nd person per finite verb", "syllables per word", "3rd person per finite verb",
    "T-unit length", "sentence length", "complex nominals per clause", "complex nominals per T-unit",
    "PPs per sentence", "clause length",
)  # fmt: skip
_SUBSTITUTE = (
    "The paper's corpus, GEO against GEOlino, is not public. Klexikon against Wikipedia is an easier task, "
    "so the two columns of accuracies do not show which system is better."
)


def evaluate_documents(data: Path, parser: Parser) -> Report:
    excerpts = measure_excerpts(data, parser)
    sets = {name: _cross_validate(excerpts, name) for name in _TABLE_7 | _TABLE_9}
    top = [PAPER_FEATURES[column].name for column in _most_informative(excerpts)]
    calibration = _calibration(excerpts)
    deplain = _on_deplain(fit_audience_model(excerpts), data, parser)
    words = {
        "children": float(excerpts.words[~excerpts.is_adult].mean()),
        "adult": float(excerpts.words[excerpts.is_adult].mean()),
    }
    method = (
        f"{len(excerpts.words) // 2} topics in {_FOLDS} folds, each topic held out whole. Excerpts average "
        f"{words['children']:.0f} words for children and {words['adult']:.0f} for adults. {_SUBSTITUTE}"
    )
    tables = [
        _accuracy_table("Table 7: morphological features", _TABLE_7, sets),
        Table(
            "Table 8: the ten features with the highest information gain",
            ["Rank", "Lesbar", "Paper"],
            [[str(rank), *names] for rank, names in enumerate(zip(top, _TABLE_8, strict=True), 1)],
        ),
        _accuracy_table("Table 9: feature groups", _TABLE_9, sets, method),
        Table(
            "p_adult out of fold",
            ["p_adult", "Excerpts", "Mean p_adult", "Written for adults"],
            [
                [band["band"], str(band["excerpts"]), percent(band["predicted"]), percent(band["observed"])]
                for band in calibration["bands"]
            ],
            f"Brier score: {number(calibration['brier'], 4)}.",
        ),
        Table(
            "The same model on DEplain",
            ["Texts", "Pairs", "Original above its simplification", "On the right side of 0.5"],
            [
                [kind, str(row["pairs"]), percent(row["ordered"]), percent(row["accuracy"])]
                for kind, row in deplain.items()
            ],
        ),
    ]
    figures = {
        "accuracy": sets["ALL"]["accuracy"],
        "topics": len(excerpts.words) // 2,
        "mean_words": words,
        "feature_sets": sets,
        "top_features": top,
        "calibration": calibration,
        "deplain": deplain,
    }
    return Report(figures, tables)


def _columns(name: str, train: Excerpts) -> Columns:
    if name == _TOP:
        return _most_informative(train)
    groups = {group for part in name.split(" & ") for group in (_MORPH if part == "MORPH" else [part])}
    return np.flatnonzero([name == "ALL" or bool(groups & set(feature.groups)) for feature in PAPER_FEATURES])


def _most_informative(excerpts: Excerpts) -> Columns:
    names = [feature.name for feature in PAPER_FEATURES]
    values = fit_scaling(excerpts.values, names, [False] * len(names)).z_scores(excerpts.values)
    return np.argsort(-mutual_info_classif(values, excerpts.is_adult, random_state=0))[:10]


def _cross_validate(excerpts: Excerpts, name: str) -> dict[str, float]:
    right = np.empty(len(excerpts.values), np.bool_)
    for train, test in excerpts.folds(_FOLDS):
        columns = _columns(name, excerpts.take(train))
        margins = fit_svm(excerpts.take(train), columns).predict(excerpts.values[np.ix_(test, columns)])
        right[test] = (margins > 0) == excerpts.is_adult[test]
    return {"features": len(columns), "accuracy": float(right.mean())}


def _calibration(excerpts: Excerpts) -> dict[str, Any]:
    predicted = np.empty(len(excerpts.values))
    for train, test in excerpts.folds(_FOLDS):
        predicted[test] = expit(fit_audience_model(excerpts.take(train)).predict(excerpts.values[test]))
    edges = (0, 0.05, 0.5, 0.95, 1)
    positions = np.digitize(predicted, edges[1:-1])
    bands = [
        {
            "band": f"{edges[band]} to {edges[band + 1]}",
            "excerpts": int((positions == band).sum()),
            "predicted": float(predicted[positions == band].mean()),
            "observed": float(excerpts.is_adult[positions == band].mean()),
        }
        for band in np.unique(positions)
    ]
    return {"brier": float(np.mean((predicted - excerpts.is_adult) ** 2)), "bands": bands}


def _on_deplain(model: LinearModel, data: Path, parser: Parser) -> dict[str, dict[str, float]]:
    by_kind: dict[str, list[list[float]]] = {}
    for pair in with_progress(deplain_pairs(data), "DEplain"):
        documents = [sentences_of(text, parser) for text in (pair.original, pair.simplified)]
        # A text without prose has no p_adult, and its pair counts as wrong.
        chances = [p_adult(model, Bundle(sentences)) if sentences else np.nan for sentences in documents]
        by_kind.setdefault(pair.kind, []).append(chances)
    figures = {}
    for kind, rows in by_kind.items():
        original, simplified = np.array(rows).T
        figures[kind] = {
            "pairs": len(rows),
            "ordered": float(np.mean(original > simplified)),
            "accuracy": float(np.mean([original > 0.5, simplified <= 0.5])),
        }
    return figures


def _accuracy_table(
    title: str, published: dict[str, tuple[int, float]], sets: dict[str, dict[str, float]], note: str = ""
) -> Table:
    rows = [
        [name, str(sets[name]["features"]), percent(sets[name]["accuracy"]), str(size), percent(accuracy)]
        for name, (size, accuracy) in published.items()
    ]
    return Table(
        title, ["Feature set", "Features", "Accuracy", "Paper's features", "Paper's accuracy"], rows, note
    )
