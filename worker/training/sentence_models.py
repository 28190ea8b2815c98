"""Fitting the three sentence models on some of the rated sentences."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import BayesianRidge, LinearRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.model_selection import KFold

from worker.features import formulas
from worker.features.catalogue import COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary
from worker.features.tally import Bundle
from worker.parse.sentence import Parser
from worker.scoring.default_model import DefaultModel, Weights
from worker.scoring.linear import LinearModel, Scaling
from worker.scoring.scale import HIGHEST, LOWEST, onto_scale, slope
from worker.scoring.sentences import ModelName, PaperModel
from worker.scoring.sketch import Sketch
from worker.training.scaling import fit_scaling, is_heavy_tailed, varied_columns
from worker.training.short_sentences import short_sentences
from worker.training.sketch import CORE_FEATURES, IMITATED_DIMENSIONS, centred_embeddings, piece_shares
from worker.training.textcomplexity import RatedSentence, rated_sentences

Rows = NDArray[np.intp]

COVERAGE = 0.8
# The variance of the scores that each part of the default model is expected to explain.
_CORE = 0.3
_FEATURES = 0.07
_EMBEDDINGS = 0.05
_PIECES = 0.04
_IMITATED = 0.05
_NEIGHBOURS = 0.15
_INTERCEPT = 10
# A mean rating varies around the model by _MISFIT + _ONE_VOTE / votes, and less among easy sentences.
_MISFIT, _ONE_VOTE = 0.06, 1.3
# The rating of lexical difficulty is a second, less noisy look at the words.
_LEXICAL_SHARE = 0.15
_LINK_STEPS = 3
_LATER_DOMAINS = ("language_model", "patterns")
_POSITIONS = {feature.name: position for position, feature in enumerate(FEATURES)}


@dataclass(frozen=True)
class Ratings:
    """The rated sentences and then the model-labelled ones, parsed and measured. Nothing here is fitted."""

    sentences: list[RatedSentence]
    bundle: Bundle
    # By FEATURES.
    values: Floats
    complexity: Floats
    rated: Rows
    model_labelled: Rows

    @classmethod
    def read(cls, data: Path, parser: Parser) -> Self:
        return cls.of(rated_sentences(data), short_sentences(), parser)

    @classmethod
    def of(cls, rated: list[RatedSentence], model_labelled: list[RatedSentence], parser: Parser) -> Self:
        sentences = rated + model_labelled
        bundle = Bundle(parser.parse([sentence.text for sentence in sentences]))
        complexity = np.array([sentence.complexity for sentence in sentences])
        values = Formulary(FEATURES, COUNTERS).of_sentences(bundle)
        return cls(sentences, bundle, values, complexity, *np.split(np.arange(len(sentences)), [len(rated)]))

    def z_scores(self, scaling: Scaling, rows: Rows) -> Floats:
        return scaling.z_scores(self.values[rows][:, [_POSITIONS[name] for name in scaling.names]])


def paper_scaling(ratings: Ratings, rows: Rows, name: ModelName) -> Scaling:
    """The 2022 paper's features: its seven domains or the surface alone, less those of near-zero variance."""
    candidates = [
        position
        for position, feature in enumerate(FEATURES)
        if feature not in formulas.FEATURES
        and (feature.domain == "surface" if name == "length" else feature.domain not in _LATER_DOMAINS)
    ]
    columns = np.array(candidates)[varied_columns(ratings.values[rows][:, candidates])]
    names = [FEATURES[column].name for column in columns]
    return fit_scaling(ratings.values[np.ix_(rows, columns)], names, list(map(is_heavy_tailed, names)))


def fit_paper_model(ratings: Ratings, rows: Rows, name: ModelName) -> PaperModel:
    scaling = paper_scaling(ratings, rows, name)
    ridge = BayesianRidge().fit(ratings.z_scores(scaling, rows), ratings.complexity[rows])
    return PaperModel(LinearModel(scaling, ridge.coef_, float(ridge.intercept_)))


def fit_default_model(ratings: Ratings, rows: Rows, sketch: Sketch) -> DefaultModel:
    """On these rated sentences and the model-labelled ones.

    The intervals come from the errors on a fifth of `rows` at a time, fitted without that fifth.
    """
    scores = np.empty(len(rows))
    for train, test in KFold(5, shuffle=True, random_state=0).split(rows):
        model = fit_default_scores(ratings, np.append(rows[train], ratings.model_labelled), sketch)
        scores[test] = model.scores(ratings.bundle)[rows[test]]
    errors = np.abs(scores - ratings.complexity[rows])
    knots = np.linspace(LOWEST, HIGHEST, 13)
    typical = LinearRegression().fit(-1 / scores[:, np.newaxis], errors).predict(-1 / knots[:, np.newaxis])
    typical = np.maximum(typical, errors.mean() / 4)
    half_widths = typical * np.quantile(errors / np.interp(scores, knots, typical), COVERAGE)
    weights = fit_default_scores(ratings, np.append(rows, ratings.model_labelled), sketch).weights
    return DefaultModel(sketch, replace(weights, interval_scores=knots, interval_half_widths=half_widths))


def fit_default_scores(ratings: Ratings, rows: Rows, sketch: Sketch) -> DefaultModel:
    """The default model without intervals. Its linear kernels fold into weights of features and pieces."""
    z_scores = ratings.z_scores(sketch.scaling, rows)
    shares = piece_shares(ratings.bundle, sketch.vocabulary)[rows]
    sketches = z_scores @ sketch.feature_vectors + shares @ sketch.piece_vectors
    embeddings = centred_embeddings(shares)
    is_core = np.isin(sketch.scaling.names, CORE_FEATURES)
    rarity = np.log((len(rows) + 1) / ((shares > 0).sum(axis=0) + 1))

    # Each part is its inputs and the prior variance of their weights.
    feature_prior = _prior(z_scores, _FEATURES) + is_core * _prior(z_scores[:, is_core], _CORE)
    imitated, pooled = sketches[:, :IMITATED_DIMENSIONS], (shares @ embeddings).astype(np.float64)
    piece_prior = rarity**2 * _PIECES / (shares.power(2) @ rarity**2).mean()
    kernel = (
        (z_scores * feature_prior) @ z_scores.T
        + _prior(imitated, _IMITATED) * imitated @ imitated.T
        + _prior(pooled, _EMBEDDINGS) * pooled @ pooled.T
        + (shares @ sparse.diags_array(piece_prior) @ shares.T).toarray()
        + _NEIGHBOURS * rbf_kernel(sketches, gamma=1)
        + _INTERCEPT
    )
    duals = _fit_through_scale(kernel, [ratings.sentences[row] for row in rows])

    on_imitated = _prior(imitated, _IMITATED) * duals @ imitated
    on_pieces = (
        embeddings @ (_prior(pooled, _EMBEDDINGS) * duals @ pooled).astype(np.float32)
        + piece_prior * (duals @ shares)
        + sketch.piece_vectors[:, :IMITATED_DIMENSIONS] @ on_imitated
    )
    weights = Weights(
        intercept=np.array(_INTERCEPT * duals.sum()),
        features=feature_prior * (duals @ z_scores)
        + sketch.feature_vectors[:, :IMITATED_DIMENSIONS] @ on_imitated,
        pieces=on_pieces.astype(np.float32),
        anchors=sketches.astype(np.float32),
        pulls=_NEIGHBOURS * duals,
        interval_scores=np.empty(0),
        interval_half_widths=np.empty(0),
    )
    return DefaultModel(sketch, weights)


def _prior(inputs: Floats, explained: float) -> float:
    return explained / float(inputs.var(axis=0).sum())


def _fit_through_scale(kernel: Floats, sentences: list[RatedSentence]) -> Floats:
    """Gauss-Newton steps, so that ratings at the floor of the scale do not flatten the line above it."""
    complexity, lexical, votes = np.array(
        [(s.complexity, s.lexical_difficulty, s.votes) for s in sentences]
    ).T
    difference = lexical - complexity
    target = complexity + _LEXICAL_SHARE * (difference - difference.mean())
    raw = target
    for _ in range(_LINK_STEPS):
        scores, slopes = onto_scale(raw), slope(raw)
        noise = (_MISFIT + _ONE_VOTE / votes) * np.minimum(scores / 3, 1.2)
        ridge = KernelRidge(alpha=1, kernel="precomputed")
        raw = ridge.fit(kernel, raw + (target - scores) / slopes, slopes**2 / noise).predict(kernel)
    return np.asarray(ridge.dual_coef_)
