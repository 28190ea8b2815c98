"""Words to vectors that know their context: spaCy's tok2vec."""

from bisect import bisect_left
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import srsly

from worker.parse.network.weights import Floats, Indices, NormedMaxout, layers

if TYPE_CHECKING:
    from spacy.language import Language

# 25 MB of embeddings. When they are full, all are forgotten.
CACHED_TYPES = 65_536


class WordVectors:
    """The model's half a million known words, which share the rows of one table."""

    def __init__(self, folder: Path) -> None:
        self.table: Floats = np.asarray(np.load(folder / "vocab" / "vectors", mmap_mode="r"))
        rows = srsly.read_msgpack(folder / "vocab" / "key2row")
        keys = np.fromiter(rows, np.uint64, len(rows))
        order = keys.argsort()
        self._keys = keys[order]
        self._rows = np.fromiter(rows.values(), np.int32, len(rows))[order]
        # A memoryview gives plain integers, which suits looking up one word.
        self._key_view, self._ranks = self._keys.data, order.astype(np.int32).data

    def rank(self, key: int) -> int | None:
        """The word's place among the known words, which the model lists by frequency."""
        place = bisect_left(self._key_view, key, hi=len(self._keys) - 1)
        return self._ranks[place] if self._key_view[place] == key else None

    def rows(self, keys: Sequence[int]) -> Indices:
        """-1 for an unknown word."""
        wanted = np.array(keys, np.uint64)
        places = np.minimum(self._keys.searchsorted(wanted), len(self._keys) - 1)
        return np.where(self._keys[places] == wanted, self._rows[places], -1)


class Encoder:
    """A word comes with the space after it, if there is one, since the model reads that too."""

    def __init__(self, nlp: "Language", folder: Path) -> None:
        from spacy.attrs import NORM, SHAPE
        from spacy.strings import get_string_id

        self._key = get_string_id
        self._norm, self._shape = (nlp.vocab.lex_attr_getters[attribute] for attribute in (NORM, SHAPE))
        self._vectors = WordVectors(folder)
        self._projection: Floats = layers(nlp, "tok2vec", "static_vectors")[0].get_param("W").T.copy()
        self._hashed = layers(nlp, "tok2vec", "hashembed")
        self._mix, *self._convolutions = map(
            NormedMaxout, layers(nlp, "tok2vec", "maxout"), layers(nlp, "tok2vec", "layernorm")
        )
        # Row 0 stays zero: it pads.
        self._embeddings = np.zeros((CACHED_TYPES + 1, self._mix.width), np.float32)
        self._row_of: dict[str, int] = {}

    def rank(self, word: str) -> int | None:
        return self._vectors.rank(self._key(word))

    def encode(self, words: list[str], lengths: list[int], *, cached: bool) -> Floats:
        """A row for each word of sentences that have these lengths."""
        # The padding between sentences is as wide as a word can see.
        padding = len(self._convolutions)
        paddings_before = np.repeat(np.arange(1, len(lengths) + 1), lengths)
        places = np.arange(len(words)) + padding * paddings_before
        width = self._mix.width
        rows = np.zeros((len(words) + padding * (len(lengths) + 1), width), np.float32)
        rows[places] = self._look_up(words) if cached else self._embed(words)
        windows = np.ndarray((len(rows) - 2, 3 * width), np.float32, rows.data, strides=rows.strides)
        for convolution in self._convolutions:
            rows[1:-1] += convolution(windows.copy())
        return rows[places]

    def _look_up(self, words: list[str]) -> Floats:
        row_of = self._row_of
        if len(row_of) + len(words) > CACHED_TYPES:
            row_of.clear()
        if new := [word for word in dict.fromkeys(words) if word not in row_of]:
            first = len(row_of) + 1
            self._embeddings[first : first + len(new)] = self._embed(new)
            row_of.update(zip(new, range(first, first + len(new)), strict=True))
        return self._embeddings.take([row_of[word] for word in words], axis=0)

    def _embed(self, words: list[str]) -> Floats:
        key, forms = self._key, [word.removesuffix(" ") for word in words]
        attributes = np.array(
            [
                [key(self._norm(form)) for form in forms],
                [key(form[0]) for form in forms],
                [key(form[-3:]) for form in forms],
                [key(self._shape(form)) for form in forms],
                [word[-1] == " " for word in words],
                [False] * len(words),
            ],
            np.uint64,
        )
        parts = []
        for layer, values in zip(self._hashed, attributes, strict=True):
            table = layer.get_param("E")
            hashes = layer.ops.hash(values, layer.attrs["seed"]) % len(table)
            parts.append(table.take(hashes.T, axis=0).sum(axis=0))
        rows = self._vectors.rows([key(form) for form in forms])
        vectors = self._vectors.table[rows] @ self._projection
        vectors[rows < 0] = 0
        return self._mix(np.concatenate([*parts, vectors], axis=1))
