"""How well the level model places texts that it was not fitted on."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import compress
from pathlib import Path

import numpy as np
from sklearn.metrics import confusion_matrix
from sklearn.model_selection import StratifiedKFold

from shared.model_files import MODELS
from shared.result import LEVELS, RANKS
from worker.features.declaration import Floats
from worker.parse.sentence import Parser
from worker.scoring.levels import BOUNDS, LevelScale
from worker.scoring.sentences import shipped_model
from worker.training.corpus import LevelledText, levelled_texts
from worker.training.klexikon import excerpt, is_table_topic, read_klexikon
from worker.training.levels import (
    ORDINARY_KINDS,
    MeasuredText,
    fit_level_scale,
    fit_ordinal,
    measure_texts,
    own_passages,
)
from worker.training.report import Report, Table, percent

TEST_CORPORA = ("cefr-reading", "dialogues")
_FOLDS = StratifiedKFold(5, shuffle=True, random_state=0)
_CHOPPED_ARTICLES, _CHOPPED_WORDS, _WORDS_BETWEEN_STOPS = 100, 250, 6


def evaluate_levels(data: Path, parser: Parser) -> Report:
    model, scale = shipped_model("default"), LevelScale.load(MODELS)
    own = measure_texts(own_passages(), parser, model)
    is_ordinary = np.isin([text.kind for text in own], ORDINARY_KINDS)
    ordinary = list(compress(own, is_ordinary))
    figures: dict[str, dict[str, float]] = {}
    confusions = []
    for name in ("own", *TEST_CORPORA):
        texts = ordinary if name == "own" else measure_texts(levelled_texts(data, name), parser, model)
        levels = np.array([text.level for text in texts])
        estimates = {
            "": cross_validated(own)[is_ordinary] if name == "own" else estimated(texts, scale),
            "letters_": _by_letters(ordinary, texts),
            "letters_refitted_": _by_letters_cross_validated(texts),
        }
        figures[name] = {"texts": len(texts)}
        for prefix, ranks in estimates.items():
            figures[name][f"{prefix}exact"] = float(np.mean(ranks == levels))
            figures[name][f"{prefix}within_one"] = float(np.mean(abs(ranks - levels) <= 1))
        counts = confusion_matrix(levels, estimates[""], labels=range(len(LEVELS)))
        rows = [[level, *map(str, row)] for level, row in zip(LEVELS, counts, strict=True) if row.any()]
        confusions.append(Table(f"{name}: labelled level (rows) against estimate", ["", *LEVELS], rows))
    accuracy = Table(
        "Exact level / within one level",
        ["Texts", "Number", "Lesbar", "Letters per sentence", "The same, fitted on these texts"],
        [
            [name, str(row["texts"])]
            + [f"{percent(row[f'{p}exact'])} / {percent(row[f'{p}within_one'])}" for p in estimates]
            for name, row in figures.items()
        ],
        "Lesbar and the first baseline are fitted on our own passages alone. Lesbar's figure for those, and "
        "the last column, are from five folds.",
    )
    articles = _adult_articles(data)
    figures["above_b1"] = {
        name: float(np.mean(estimated(measure_texts(texts, parser, model), scale) > RANKS["B1"]))
        for name, texts in (("whole", articles), ("chopped", [chopped(text) for text in articles]))
    }
    chopping = Table(
        f"{len(articles)} Wikipedia articles above B1",
        ["As written", "With a full stop every six words"],
        [list(map(percent, figures["above_b1"].values()))],
    )
    return Report(figures, [accuracy, *confusions, chopping])


def estimated(texts: Sequence[MeasuredText], scale: LevelScale) -> Floats:
    return np.searchsorted(BOUNDS, [text.position(scale) for text in texts]).astype(np.float64)


def cross_validated(texts: Sequence[MeasuredText]) -> Floats:
    levels = np.array([text.level for text in texts])
    ranks = np.empty(len(texts))
    for train, test in _FOLDS.split(levels, levels):
        ranks[test] = estimated([texts[row] for row in test], fit_level_scale([texts[row] for row in train]))
    return ranks


def chopped(text: LevelledText) -> LevelledText:
    words = re.sub(r"[.,;:!?](?= |$)", "", text.text).split()
    pieces = (
        " ".join(words[at : at + _WORDS_BETWEEN_STOPS]) for at in range(0, len(words), _WORDS_BETWEEN_STOPS)
    )
    return replace(text, text=" ".join(f"{piece[0].upper()}{piece[1:]}." for piece in pieces))


def _adult_articles(data: Path) -> list[LevelledText]:
    """From topics that gave neither a word table nor a passage."""
    topics = [topic for topic in read_klexikon(data) if not is_table_topic(topic.title)]
    chosen = topics[:: len(topics) // _CHOPPED_ARTICLES][:_CHOPPED_ARTICLES]
    return [LevelledText("C1", " ".join(excerpt(topic.adult, _CHOPPED_WORDS))) for topic in chosen]


def _by_letters(train: Sequence[MeasuredText], test: Sequence[MeasuredText]) -> Floats:
    def letters(texts: Sequence[MeasuredText]) -> Floats:
        return np.log([[text.letters_per_sentence] for text in texts])

    weights, cut_points = fit_ordinal(letters(train), np.array([text.level for text in train]))
    return np.searchsorted(cut_points, letters(test) @ weights).astype(np.float64)


def _by_letters_cross_validated(texts: Sequence[MeasuredText]) -> Floats:
    levels = np.array([text.level for text in texts])
    ranks = np.empty(len(texts))
    for train, test in _FOLDS.split(levels, levels):
        ranks[test] = _by_letters([texts[row] for row in train], [texts[row] for row in test])
    return ranks
