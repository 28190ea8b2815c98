"""Distilling the encoder into the sketch. No rating is used, so one sketch serves every fold."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, stats
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression, Ridge

from shared.patterns import REASONS
from worker.features import formulas
from worker.features.catalogue import COUNTERS, FEATURES
from worker.features.declaration import Floats
from worker.features.measuring import Formulary
from worker.features.patterns import evidence_of, findings
from worker.features.tally import Bundle
from worker.parse.sentence import Parser
from worker.scoring.linear import Scaling
from worker.scoring.pieces import PieceVocabulary
from worker.scoring.sketch import Sketch
from worker.training import teacher
from worker.training.corpus import parsed_in_batches
from worker.training.scaling import fit_scaling, varied_columns
from worker.training.unlabelled import unlabelled_sentences

_LENGTHS = ("words", "letters", "syllables")
# Length and rarity are copied into the sketch undistilled, and get the widest prior in the default model.
CORE_FEATURES = (
    *_LENGTHS, "letters_per_word", "lemmas_below_zipf_3", "lemmas_below_zipf_4",
    "lowest_lemma_zipf", "lexical_word_zipf_mean", "lexical_word_children_zipf_mean",
)  # fmt: skip
IMITATED_DIMENSIONS = 64
_CORE_SHARE = 0.3
# The first two cost time and gave no accuracy. Patterns stay out, so that adding one needs no training.
_UNUSED_DOMAINS = ("cohesion", "processing", "patterns")
_COMMONEST_SHARE = 0.97
_SKEWED = 1
_WIDEST_Z_SCORE = 4
_RIDGE = 100


def fit_sketch(data: Path, parser: Parser) -> Sketch:
    texts = unlabelled_sentences(data)
    encoded = teacher.sentence_embeddings(texts)
    vocabulary = PieceVocabulary(teacher.vocabulary_file().read_text("utf-8").rstrip("\n").split("\n"))
    candidates = [f for f in FEATURES if f.domain not in _UNUSED_DOMAINS and f not in formulas.FEATURES]
    formulary = Formulary(candidates, COUNTERS)
    measured, pooled, found = [], [], []
    for bundle in map(Bundle, parsed_in_batches(texts, parser)):
        measured.append(formulary.of_sentences(bundle))
        pooled.append(piece_shares(bundle, vocabulary))
        found += [[code in codes for code in REASONS] for codes in bundle.view(findings)]
    values, shares = np.vstack(measured), sparse.vstack(pooled, "csr")
    scaling = _fit_scaling(values, formulary.names)
    z_scores = scaling.z_scores(values[:, [formulary.names.index(name) for name in scaling.names]])

    embeddings = centred_embeddings(shares)
    embeddings *= np.sqrt(z_scores.var(axis=0).sum() / (shares @ embeddings).var(axis=0).sum())
    inputs = np.hstack([z_scores, shares @ embeddings])
    imitation = Ridge(_RIDGE).fit(inputs, encoded)
    components = PCA(IMITATED_DIMENSIONS, svd_solver="covariance_eigh").fit(imitation.predict(inputs))
    vectors = imitation.coef_.T @ components.components_.T
    vectors *= np.sqrt((1 - _CORE_SHARE) / components.explained_variance_.sum())

    core = np.equal.outer(scaling.names, CORE_FEATURES) * np.sqrt(_CORE_SHARE / len(CORE_FEATURES))
    feature_vectors = np.hstack([vectors[: len(scaling.names)], core])
    piece_vectors = np.pad(embeddings @ vectors[len(scaling.names) :], [(0, 0), (0, len(CORE_FEATURES))])
    lengths = z_scores[:, [scaling.names.index("words")]]
    baselines = {
        code: _baseline(z_scores[~has], lengths[~has], code)
        for code, has in zip(REASONS, np.array(found).T, strict=True)
    }
    return Sketch(
        scaling, vocabulary, feature_vectors.astype(np.float32), piece_vectors.astype(np.float32), baselines
    )


def _baseline(z_scores: Floats, lengths: Floats, code: str) -> NDArray[np.float32]:
    """A line over length. The baseline for `long_sentence` is flat: the mean of sentences under the limit."""
    line = LinearRegression().fit(lengths * (code != "long_sentence"), z_scores)
    return np.array([line.intercept_, line.coef_[:, 0]], np.float32)


def piece_shares(bundle: Bundle, vocabulary: PieceVocabulary) -> sparse.csr_array:
    """Sentences by pieces: how much each piece counts in each sentence's mean."""
    pieces = bundle.view(vocabulary.pieces_of)
    shape = len(bundle.sentences), len(vocabulary.pieces)
    return sparse.csr_array((pieces.shares, pieces.numbers, pieces.sentence_bounds), shape, copy=True)


def centred_embeddings(shares: sparse.csr_array) -> NDArray[np.float32]:
    """Each piece's input embedding at length one, less that of the average piece in these sentences."""
    embeddings = teacher.unit_piece_embeddings()
    frequencies = shares.sum(axis=0)
    return np.asarray(embeddings - frequencies @ embeddings / frequencies.sum())


def _fit_scaling(values: Floats, names: Sequence[str]) -> Scaling:
    """Rare constructions are kept, since a reason has no impact unless the model sees it."""
    evidence = np.isin(names, [name for code in REASONS for name in evidence_of(code, FEATURES)])
    varied = np.union1d(varied_columns(values, _COMMONEST_SHARE), np.flatnonzero(evidence))
    # Within one sentence, 'clauses' and 'clauses_per_sentence' are the same.
    distinct = {values[:, column].tobytes(): column for column in varied[::-1]}
    columns = sorted(distinct.values())
    values = values[:, columns]
    skewed = [abs(stats.skew(column[np.isfinite(column)])) > _SKEWED for column in values.T]
    scaling = fit_scaling(values, [names[column] for column in columns], skewed)
    # One odd word must not decide a score. Length alone has no upper bound: more is always harder.
    reach = _WIDEST_Z_SCORE * scaling.deviation
    high = np.where(np.isin(scaling.names, _LENGTHS), np.inf, np.minimum(scaling.high, scaling.mean + reach))
    return replace(scaling, low=np.maximum(scaling.low, scaling.mean - reach), high=high)
