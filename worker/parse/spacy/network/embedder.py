"""Words to embeddings, once for each word type: the first half of spaCy's tok2vec."""

import re
from functools import lru_cache

import numpy as np

from worker.german.word_index import WordIndex
from worker.parse.spacy.network.hashing import hash_four_ways, string_keys
from worker.parse.spacy.network.stored import StoredModel
from worker.parse.spacy.network.weights import Floats, NormedMaxout

# 25 MB of embeddings. When they are full, all are forgotten.
CACHED_TYPES = 65_536
_LONG_RUN = re.compile(r"(.)\1{4,}", re.DOTALL)
_COMMON_SHAPES = re.compile(r"(?P<xxxx>[a-zäöüß]{4,99})|(?P<Xxxxx>[A-ZÄÖÜ][a-zäöüß]{4,98})")


class VectorIndex:
    """The model's half a million known words, which share the rows of one table of vectors."""

    def __init__(self, model: StoredModel) -> None:
        self._place = WordIndex(model.arrays).place
        self._rows, self._vectors = model.arrays["rows"], model.arrays["vectors"]

    def rank(self, word: str) -> int | None:
        """The word's place, from 1, among the known words, which the model lists by frequency."""
        return self._place(word) or None

    def vectors(self, words: list[str]) -> Floats:
        """Projected to the network's width. An unknown word has zeros."""
        return self._vectors.take(self._rows.take(list(map(self._place, words))), axis=0)


class Embedder:
    """A word comes with the space after it, if there is one, since the model reads that too."""

    def __init__(self, model: StoredModel) -> None:
        self._key = string_keys(model.tables["symbols"])
        # Prefixes, suffixes and shapes recur, even among new words.
        self._recurring_key = lru_cache(maxsize=16_384)(self._key)
        self._norms: dict[str, str] = model.tables["norms"]
        self.index = VectorIndex(model)
        self._tables = [layer["E"] for layer in model.layers("tok2vec", "hashembed")]
        self._seeds = np.array(model.tables["seeds"], np.uint64)[:, None]
        self._mix = NormedMaxout(
            model.layers("tok2vec", "maxout")[0], model.layers("tok2vec", "layernorm")[0]
        )
        # The fifth feature says whether a space follows; the sixth, whether the word is a space.
        norm, prefix, suffix, shape, spaced, blank, vector = np.split(self._mix.weights, 7, axis=1)
        self._weights = np.concatenate([norm, prefix, suffix, shape, vector], axis=1)
        *_, by_space, by_blank = self._features([[0, 1]] * len(self._tables))
        self._bias_by_space = self._mix.bias + by_space @ spaced + by_blank[:1] @ blank
        self._embeddings = np.zeros((CACHED_TYPES, self._bias_by_space.shape[-1]), np.float32)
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
        forms = [word.removesuffix(" ") for word in words]
        key, recurring_key, norms = self._key, self._recurring_key, self._norms
        keys = [
            [key(norms.get(form) or form.lower()) for form in forms],
            [recurring_key(form[0]) for form in forms],
            [recurring_key(form[-3:]) for form in forms],
            [recurring_key(shape_of(form)) for form in forms],
        ]
        pieces = np.concatenate([*self._features(keys), self.index.vectors(forms)], axis=1) @ self._weights
        pieces += self._bias_by_space.take([word[-1] == " " for word in words], axis=1)
        return self._mix.activate(pieces)

    def _features(self, keys: list[list[int]]) -> list[Floats]:
        """Embeds a list of keys for each of the first features."""
        hashes = hash_four_ways(np.array(keys, np.uint64), self._seeds[: len(keys)])
        return [
            np.add.reduce(table.take(its_hashes.T % len(table), axis=0))
            for table, its_hashes in zip(self._tables, hashes, strict=False)
        ]


def shape_of(form: str) -> str:
    """spaCy's word shape: 'Xxxxx' for 'Straße', 'Xd' for 'B1'."""
    if (common := _COMMON_SHAPES.fullmatch(form)) and common.lastgroup:
        return common.lastgroup
    if len(form) >= 100:
        return "LONG"
    kinds = "".join(
        [("X" if c.isupper() else "x") if c.isalpha() else "d" if c.isdigit() else c for c in form]
    )
    return _LONG_RUN.sub(lambda run: run[1] * 4, kinds)
