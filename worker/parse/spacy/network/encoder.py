"""Word embeddings to vectors that know their context: the second half of spaCy's tok2vec."""

import numpy as np

from worker.derived import Arrays
from worker.parse.spacy.network.stored import StoredModel
from worker.parse.spacy.network.weights import Floats, NormedMaxout


class Encoder:
    def __init__(self, model: StoredModel) -> None:
        maxouts, norms = model.layers("tok2vec", "maxout"), model.layers("tok2vec", "layernorm")
        self._convolutions = list(map(_Convolution, maxouts[1:], norms[1:]))

    def encode(self, embeddings: Floats, lengths: list[int]) -> Floats:
        """`embeddings` has a row for each word of sentences that have these lengths."""
        # The padding between sentences is as wide as a word can see.
        padding = len(self._convolutions)
        places = np.arange(len(embeddings)) + padding * np.repeat(np.arange(1, len(lengths) + 1), lengths)
        size = len(embeddings) + padding * (len(lengths) + 1)
        rows = np.zeros((size + size % 2, embeddings.shape[1]), np.float32)
        rows[places] = embeddings
        for convolution in self._convolutions:
            convolution.add_to(rows)
        return rows.take(places, axis=0)


class _Convolution:
    """A residual layer over each word and its two neighbours.

    Winograd's F(2, 3) gives two rows from four matrix products where the plain way takes six.
    """

    def __init__(self, maxout: Arrays, norm: Arrays) -> None:
        self._maxout = NormedMaxout(maxout, norm)
        left, own, right = np.split(self._maxout.weights, 3, axis=1)
        self._weights = np.stack([left, (left + own + right) / 2, (left - own + right) / 2, right])

    def add_to(self, rows: Floats) -> None:
        """`rows` are even in number; the first and the last stay as they are."""
        a, b, c, d = rows[:-2:2], rows[1:-1:2], rows[2::2], rows[3::2]
        inputs = np.empty((4, 1, *a.shape), np.float32)
        np.subtract(a, c, out=inputs[0, 0])
        np.add(b, c, out=inputs[1, 0])
        np.subtract(c, b, out=inputs[2, 0])
        np.subtract(d, b, out=inputs[3, 0])
        products = inputs @ self._weights
        for_b, shared, signed, for_c = products
        shared += self._maxout.bias
        for_b += shared
        for_b += signed
        for_c += shared
        for_c -= signed
        result = self._maxout.activate(products[::3])
        b += result[0]
        c += result[1]
