"""The 2012 paper's classifier, fitted on children's and adults' articles about the same topics."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVC

from worker.features.catalogue import COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary
from worker.features.tally import Bundle
from worker.parse.sentence import Parser
from worker.scoring.linear import LinearModel
from worker.training.corpus import with_progress
from worker.training.klexikon import excerpt, is_table_topic, read_klexikon
from worker.training.scaling import Columns, by_range, fit_scaling, is_heavy_tailed

PAPER_FEATURES = tuple(feature for feature in FEATURES if feature.groups)
# The model meets texts of many lengths, so it is trained on many.
_EXCERPT_WORDS = (50, 350)
_LENGTH_TOLERANCE = 0.2


@dataclass(frozen=True)
class Excerpts:
    # By PAPER_FEATURES.
    values: Floats
    is_adult: NDArray[np.bool_]
    topics: NDArray[np.intp]
    words: NDArray[np.intp]

    def take(self, rows: NDArray[np.intp]) -> Self:
        return type(self)(self.values[rows], self.is_adult[rows], self.topics[rows], self.words[rows])

    def folds(self, number: int) -> list[tuple[NDArray[np.intp], NDArray[np.intp]]]:
        """Training and test rows. Both articles of a topic are on one side."""
        return list(GroupKFold(number, shuffle=True, random_state=0).split(self.values, groups=self.topics))


def measure_excerpts(data: Path, parser: Parser) -> Excerpts:
    """The openings of both articles, cut to like length, for each topic that feeds no table."""
    formulary = Formulary(PAPER_FEATURES, COUNTERS)
    values: list[Floats] = []
    words: list[int] = []
    topics = [topic for topic in read_klexikon(data) if not is_table_topic(topic.title)]
    for topic in with_progress(topics, "Measuring"):
        # Adults' sentences are longer, so their excerpt sets the length that the other must reach.
        children = topic.children
        available = _words(excerpt(children, _EXCERPT_WORDS[1]))
        adult = excerpt(topic.adult, min(random.Random(topic.title).randint(*_EXCERPT_WORDS), available - 20))
        pair = excerpt(children, _words(adult) - 5), adult
        shorter, longer = sorted(map(_words, pair))
        if shorter >= _EXCERPT_WORDS[0] and longer - shorter <= _LENGTH_TOLERANCE * longer:
            values += [formulary.of_document(Bundle(parser.parse(sentences))) for sentences in pair]
            words += map(_words, pair)
    rows = np.arange(len(values))
    return Excerpts(np.array(values), rows % 2 == 1, rows // 2, np.array(words))


def _words(sentences: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)


def fit_svm(excerpts: Excerpts, columns: Columns | None = None) -> LinearModel:
    """A linear support vector machine with WEKA's defaults, which the paper used. Above 0 is adult."""
    columns = np.arange(len(PAPER_FEATURES)) if columns is None else columns
    names = [PAPER_FEATURES[column].name for column in columns]
    values = excerpts.values[:, columns]
    scaling = by_range(fit_scaling(values, names, [is_heavy_tailed(name) for name in names]))
    machine = SVC(kernel="linear", C=1).fit(scaling.z_scores(values), excerpts.is_adult)
    return LinearModel(scaling, machine.coef_[0].copy(), float(machine.intercept_[0]))


def fit_audience_model(excerpts: Excerpts) -> LinearModel:
    """The log-odds of adult: Platt's calibration, on the margins of topics that were held out."""
    margins = np.empty(len(excerpts.values))
    for train, test in excerpts.folds(5):
        margins[test] = fit_svm(excerpts.take(train)).predict(excerpts.values[test])
    sigmoid = LogisticRegression().fit(margins[:, np.newaxis], excerpts.is_adult)
    slope, offset = float(sigmoid.coef_[0, 0]), float(sigmoid.intercept_[0])
    machine = fit_svm(excerpts)
    return LinearModel(machine.scaling, machine.weights * slope, machine.intercept * slope + offset)
