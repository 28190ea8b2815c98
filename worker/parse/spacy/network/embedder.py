"""Words to embeddings, once for each word type: the first half of spaCy's tok2vec."""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import srsly

from worker.parse.spacy.network.weights import Floats, Indices, NormedMaxout, layers

if TYPE_CHECKING:
    from spacy.language import Language

# 25 MB of embeddings. When they are full, all are forgotten.
CACHED_TYPES = 65_536
_BUCKET_SHIFT = 48
_COMMON_SHAPES = re.compile(r"(?P<xxxx>[a-zäöüß]{4,99})|(?P<Xxxxx>[A-ZÄÖÜ][a-zäöüß]{4,98})")


class VectorIndex:
    """The model's half a million known words, which share the rows of one table of vectors."""

    def __init__(self, folder: Path, key: Callable[[str], int]) -> None:
        self._key = key
        self.vectors: Floats = np.asarray(np.load(folder / "vocab" / "vectors", mmap_mode="r"))
        # Sorted arrays take a tenth of the dictionary's memory.
        rows = srsly.read_msgpack(folder / "vocab" / "key2row")
        keys = np.fromiter(rows, np.uint64, len(rows))
        order = keys.argsort()
        self._rows = np.fromiter(rows.values(), np.int32, len(rows))[order].data
        self._ranks = (order + 1).astype(np.int32).data
        self._keys = keys[order].data
        buckets = keys[order] >> np.uint64(_BUCKET_SHIFT)
        self._bucket_starts = buckets.searchsorted(
            np.arange(2 ** (64 - _BUCKET_SHIFT) + 1, dtype=np.uint64)
        ).data

    def _place(self, word: str) -> int | None:
        key = self._key(word)
        bucket = key >> _BUCKET_SHIFT
        end = self._bucket_starts[bucket + 1]
        place = bisect_left(self._keys, key, self._bucket_starts[bucket], end)
        return place if place < end and self._keys[place] == key else None

    def rank(self, word: str) -> int | None:
        """The word's place, from 1, among the known words, which the model lists by frequency."""
        place = self._place(word)
        return None if place is None else self._ranks[place]

    def rows(self, words: Sequence[str]) -> Indices:
        """-1 for an unknown word."""
        return np.array([-1 if place is None else self._rows[place] for place in map(self._place, words)])


class Embedder:
    """A word comes with the space after it, if there is one, since the model reads that too."""

    def __init__(self, nlp: "Language", folder: Path) -> None:
        from spacy.attrs import NORM, SHAPE
        from spacy.strings import get_string_id

        self._key = get_string_id
        getters = nlp.vocab.lex_attr_getters  # type: ignore[attr-defined]
        self._norm, self._any_shape = getters[NORM], getters[SHAPE]
        self.index = VectorIndex(folder, get_string_id)
        self._projection: Floats = layers(nlp, "tok2vec", "static_vectors")[0].get_param("W").T.copy()
        self._hashed = [
            (layer.get_param("E"), layer.attrs["seed"], layer.ops.hash)
            for layer in layers(nlp, "tok2vec", "hashembed")
        ]
        self._mix = NormedMaxout(layers(nlp, "tok2vec", "maxout")[0], layers(nlp, "tok2vec", "layernorm")[0])
        # The fifth feature says whether a space follows; the sixth, whether the word is a space.
        norm, prefix, suffix, shape, spaced, blank, vector = np.split(self._mix.weights, 7, axis=1)
        self._weights = np.concatenate([norm, prefix, suffix, shape, vector], axis=1)
        self._bias_by_space = (
            self._mix.bias + self._feature(4, [0, 1]) @ spaced + self._feature(5, [0]) @ blank
        )
        self._embeddings = np.zeros((CACHED_TYPES, self._projection.shape[1]), np.float32)
        self._row_of: dict[str, int] = {}

    def look_up(self, words: list[str]) -> Floats:
        row_of = self._row_of
        if len(row_of) + len(words) > CACHED_TYPES:
            row_of.clear()
        if new := [word for word in dict.fromkeys(words) if word not in row_of]:
            first = len(row_of)
            self._embeddings[first : first + len(new)] = self.embed(new)
            row_of.update(zip(new, range(first, first + len(new)), strict=True))
        return self._embeddings.take([row_of[word] for word in words], axis=0)

    def embed(self, words: list[str]) -> Floats:
        key, forms = self._key, [word.removesuffix(" ") for word in words]
        rows = self.index.rows(forms)
        vectors = self.index.vectors[rows] @ self._projection
        vectors[rows < 0] = 0
        features = [
            self._feature(0, [key(self._norm(form)) for form in forms]),
            self._feature(1, [key(form[0]) for form in forms]),
            self._feature(2, [key(form[-3:]) for form in forms]),
            self._feature(3, [key(self._shape(form)) for form in forms]),
        ]
        pieces = np.concatenate([*features, vectors], axis=1) @ self._weights
        pieces += self._bias_by_space.take([word[-1] == " " for word in words], axis=1)
        return self._mix.activate(pieces)

    def _feature(self, number: int, values: list[int]) -> Floats:
        table, seed, hash_four_ways = self._hashed[number]
        hashes = hash_four_ways(np.array(values, np.uint64), seed) % len(table)
        summed: Floats = np.add.reduce(table.take(hashes.T, axis=0))
        return summed

    def _shape(self, form: str) -> str:
        common = _COMMON_SHAPES.fullmatch(form)
        return (common and common.lastgroup) or str(self._any_shape(form))
