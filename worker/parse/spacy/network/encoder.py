"""Word embeddings to vectors that know their context: the second half of spaCy's tok2vec.

Each layer is a residual convolution over a word and its two neighbours. Winograd's method computes it in
tiles: F(4, 3) gives four rows from six matrix products, where the plain way takes twelve. It evaluates rows
and weights as polynomials at a few points and at infinity, multiplies there, and interpolates.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from worker.parse.spacy.network.stored import StoredModel
from worker.parse.spacy.network.weights import Floats, NormedMaxout

# The points of F(4, 3), and those of F(2, 3), which is slower but rounds a third as much. Both start with 1.
FAST = (1, -1, 0, 2, -0.5)
PRECISE = (1, -1, 0)
_WINDOW = 3


class Encoder:
    def __init__(self, model: StoredModel, points: Sequence[float]) -> None:
        maxouts, norms = model.layers("tok2vec", "maxout"), model.layers("tok2vec", "layernorm")
        self._layers = list(map(NormedMaxout, maxouts[1:], norms[1:]))
        self._products = len(points) + 1
        self._tile = self._products - _WINDOW + 1
        self._before = np.linalg.inv(_powers(points, self._products)).T.astype(np.float32)
        self._after = _powers(points, self._tile).T.astype(np.float32)
        # Product, piece, input, unit.
        self._weights = [
            np.tensordot(_powers(points, _WINDOW), np.split(layer.weights, _WINDOW, axis=1), 1).astype(
                np.float32
            )
            for layer in self._layers
        ]

    def encode(self, embeddings: Floats, lengths: list[int]) -> Floats:
        """`embeddings` has a row for each word of sentences that have these lengths."""
        # The padding around each sentence is as wide as a word can see. Its outermost rows never change.
        padding, width = len(self._layers), embeddings.shape[1]
        places = np.arange(len(embeddings)) + np.arange(padding, padding * len(lengths) + 1, padding).repeat(
            lengths
        )
        tiles = -(-(len(embeddings) + padding * (len(lengths) + 1) - 2) // self._tile)
        rows = np.zeros((tiles * self._tile + 2, width), np.float32)
        rows[places] = embeddings
        read = np.arange(self._products)[:, None] + np.arange(0, tiles * self._tile, self._tile)
        written = rows[1:-1].reshape(tiles, self._tile, width).transpose(1, 0, 2)
        for layer, weights in zip(self._layers, self._weights, strict=True):
            inputs = self._before.dot(rows.take(read, axis=0).reshape(self._products, -1))
            products = inputs.reshape(self._products, 1, tiles, width) @ weights
            # The product at the point 1 goes into every row once.
            products[0] += layer.bias
            pieces = self._after.dot(products.reshape(self._products, -1))
            written += layer.activate(pieces.reshape(self._tile, -1, tiles, width))
        return rows.take(places, axis=0)


def _powers(points: Sequence[float], count: int) -> NDArray[np.float64]:
    """Evaluates a polynomial with this many coefficients at the points and at infinity."""
    return np.vstack([np.vander(points, count, increasing=True), np.eye(count)[-1]])
