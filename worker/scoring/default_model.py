"""The served model: a Gaussian process with a linear kernel and an RBF kernel on the sketch."""

from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from worker.features.declaration import Floats
from worker.features.tally import Bundle
from worker.scoring.scale import HIGHEST, LOWEST, onto_scale
from worker.scoring.sketch import Sketch

FILE = "sentence-default.npz"


@dataclass(frozen=True, slots=True)
class Inputs:
    """A bundle as the model sees it. Column 0 of a vector is the linear part, and the rest is the sketch."""

    z_scores: Floats
    # The vectors of the bundle's pieces, each weighed by its share, and where each token's begin.
    pieces: NDArray[np.float32]
    token_bounds: NDArray[np.intp]
    vectors: Floats


@dataclass(frozen=True)
class Weights:
    intercept: Floats
    features: Floats
    pieces: NDArray[np.float32]
    # The sketches of the training sentences. `pulls` are their kernel weights.
    anchors: NDArray[np.float32]
    pulls: Floats
    # Half the width of the 80% interval at a few scores: errors are smaller among easy sentences.
    interval_scores: Floats
    interval_half_widths: Floats


@dataclass(frozen=True)
class DefaultModel:
    sketch: Sketch
    weights: Weights

    @cached_property
    def feature_vectors(self) -> Floats:
        return np.column_stack([self.weights.features, self.sketch.feature_vectors])

    @cached_property
    def _piece_vectors(self) -> NDArray[np.float32]:
        return np.column_stack([self.weights.pieces, self.sketch.piece_vectors])

    @cached_property
    def _anchors(self) -> tuple[Floats, Floats]:
        # exp(-|a - b|²) is exp(2ab - |a|²) exp(-|b|²), and the last factor is the same for every sentence.
        anchors = self.weights.anchors.astype(np.float64)
        return (2 * anchors).T.copy(), self.weights.pulls * np.exp(-(anchors**2).sum(axis=1))

    def read(self, bundle: Bundle) -> Inputs:
        scaling = self.sketch.scaling
        z_scores = scaling.z_scores(scaling.formulary.of_sentences(bundle))
        pieces = bundle.view(self.sketch.vocabulary.pieces_of)
        # One row more, for a last sentence that has no piece.
        rows = np.zeros((len(pieces.numbers) + 1, self.feature_vectors.shape[1]), np.float32)
        np.multiply(
            self._piece_vectors.take(pieces.numbers, axis=0), pieces.shares[:, np.newaxis], out=rows[:-1]
        )
        sums = np.add.reduceat(rows, pieces.sentence_bounds[:-1], dtype=np.float64)
        # For an empty stretch reduceat gives the next row.
        sums[np.diff(pieces.sentence_bounds) == 0] = 0
        return Inputs(z_scores, rows, pieces.token_bounds, z_scores @ self.feature_vectors + sums)

    def score(self, vectors: Floats) -> Floats:
        sketches = vectors[:, 1:]
        doubled, pulls = self._anchors
        nearness = sketches @ doubled
        nearness -= (sketches**2).sum(axis=1, keepdims=True)
        return onto_scale(self.weights.intercept + vectors[:, 0] + np.exp(nearness, out=nearness) @ pulls)

    def scores(self, bundle: Bundle) -> Floats:
        return self.score(self.read(bundle).vectors)

    def intervals(self, scores: Floats) -> tuple[Floats, Floats]:
        half_widths = np.interp(scores, self.weights.interval_scores, self.weights.interval_half_widths)
        return np.maximum(scores - half_widths, LOWEST), np.minimum(scores + half_widths, HIGHEST)

    def save(self, folder: Path) -> None:
        np.savez_compressed(folder / FILE, **vars(self.weights))

    @classmethod
    def load(cls, folder: Path) -> Self:
        with np.load(folder / FILE) as stored:
            return cls(Sketch.load(folder), Weights(*(stored[field.name] for field in fields(Weights))))
