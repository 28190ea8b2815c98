"""Unigram, bigram and trigram models with interpolated, modified Kneser-Ney smoothing (Chen & Goodman 1999).

The file holds whole-number counts, from which `smoothed` makes probabilities. Several corpora share one list
of n-grams, so that one search serves them all.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from worker.derived import Arrays
from worker.features.declaration import Floats

Ids = NDArray[np.int64]
Weights = NDArray[np.float32]
# Stands before a sentence's first word, and is predicted after its last.
BOUNDARY = 0
UNSEEN = 1


def smoothed(table: Mapping[str, NDArray[Any]]) -> Arrays:
    """What `Ngrams` reads, from a table of counts.

    Counts have a row for each corpus. A continuation count is the number of different words seen before.
    """
    size = table["unigram_counts"].shape[1]
    bigrams, trigrams = _keys(table["bigram_steps"]), _keys(table["trigram_steps"])
    orders = {
        "bigram": _Order.of(table["bigram_counts"], bigrams, size, size),
        "lower_bigram": _Order.of(table["bigram_continuations"], bigrams, size, size),
        "trigram": _Order.of(table["trigram_counts"], trigrams, size, len(bigrams)),
    }
    return {
        "bigrams": bigrams,
        "trigrams": trigrams,
        "unigram": _unigram_probabilities(table["unigram_counts"]),
        "lower_unigram": _unigram_probabilities(table["unigram_continuations"]),
        **{f"{name}_shares": order.shares for name, order in orders.items()},
        **{f"{name}_left_over": order.left_over for name, order in orders.items()},
    }


class Ngrams:
    """A bigram's key is first * size + second; a trigram's is its first bigram's position * size + third."""

    def __init__(self, arrays: Arrays) -> None:
        self._bigrams, self._trigrams = arrays["bigrams"], arrays["trigrams"]
        self._unigram, self._lower_unigram = arrays["unigram"], arrays["lower_unigram"]
        self._size = len(self._unigram)
        self._bigram, self._lower_bigram, self._trigram = (
            _Order(arrays[f"{name}_shares"], arrays[f"{name}_left_over"])
            for name in ("bigram", "lower_bigram", "trigram")
        )

    def probabilities(self, ids: Ids) -> Floats:
        """Orders by corpora by positions. `ids` starts with BOUNDARY, which gets no probability."""
        previous, current = ids[:-1], ids[1:]
        bigrams = _find(self._bigrams, previous * self._size + current)
        # Context does not reach across a boundary: the first word has the bigram model's probability.
        contexts = np.where(previous == BOUNDARY, -1, np.concatenate(([-1], bigrams))[:-1])
        # The search is most of the cost, and a trigram can have been seen only if both its bigrams were.
        (possible,) = (np.minimum(contexts, bigrams) >= 0).nonzero()
        trigrams = np.full(len(current), -1)
        trigrams[possible] = _find(self._trigrams, (contexts * self._size + current)[possible])
        lower_unigram = self._lower_unigram.take(current, axis=0)
        by_bigram = self._bigram.interpolate(bigrams, previous, lower_unigram)
        lower_bigram = self._lower_bigram.interpolate(bigrams, previous, lower_unigram)
        by_trigram = self._trigram.interpolate(trigrams, contexts, lower_bigram)
        opens = previous == BOUNDARY
        by_trigram[opens] = by_bigram[opens]
        return np.array([self._unigram.take(current, axis=0).T, by_bigram.T, by_trigram.T], dtype=np.float64)


@dataclass(frozen=True, slots=True)
class _Order:
    """Each n-gram's discounted share of its context, and what each context leaves to the order below.

    Both arrays end with a row for what was never seen, which position -1 reads.
    """

    shares: Weights
    left_over: Weights

    @classmethod
    def of(cls, counts: NDArray[Any], keys: Ids, size: int, context_count: int) -> Self:
        shares = np.zeros((len(keys) + 1, len(counts)), dtype=np.float32)
        left_over = np.ones((context_count + 1, len(counts)), dtype=np.float32)
        for corpus, row in enumerate(counts):
            (seen,) = row.nonzero()
            seen_counts, seen_contexts = row[seen], keys[seen] // size
            classes = np.minimum(seen_counts, 5)
            discounts = _discounts(np.bincount(classes, minlength=6))[classes]
            totals = np.bincount(seen_contexts, seen_counts, context_count)
            shares[seen, corpus] = (seen_counts - discounts) / totals[seen_contexts]
            discounted = np.bincount(seen_contexts, discounts, context_count)
            np.divide(discounted, totals, out=left_over[:-1, corpus], where=totals > 0)
        return cls(shares, left_over)

    def interpolate(self, ngrams: Ids, contexts: Ids, lower: Weights) -> Weights:
        return self.shares.take(ngrams, axis=0) + self.left_over.take(contexts, axis=0) * lower


def _discounts(counts_of_counts: Ids) -> Floats:
    """What is taken from a count of 0, 1, 2, 3, 4 or more."""
    n1, n2, n3, n4 = counts_of_counts[1:5].tolist()
    discounts = [0.75] * 3
    if n1 and n2 and n3 and n4:
        y = n1 / (n1 + 2 * n2)
        estimates = [1 - 2 * y * n2 / n1, 2 - 3 * y * n3 / n2, 3 - 4 * y * n4 / n3]
        # The estimates presume many rare n-grams; a small vocabulary can drive one below zero.
        discounts = estimates if min(estimates) > 0 else [y] * 3
    return np.array([0, *discounts, discounts[2], discounts[2]])


def _unigram_probabilities(counts: NDArray[Any]) -> Weights:
    """What the discounts free is spread evenly, which gives an unseen word the lowest probability."""
    size = counts.shape[1]
    order = _Order.of(counts, np.arange(size), size, 1)
    return np.asarray(order.shares[:-1] + order.left_over[0] / size, dtype=np.float32)


def _keys(steps: NDArray[Any]) -> Ids:
    keys = steps.astype(np.int64)
    return keys.cumsum(out=keys)


def _find(keys: Ids, wanted: Ids) -> Ids:
    """The position of each wanted key, or -1."""
    # In order, each search finds the last one's path in the processor's cache.
    order, positions = wanted.argsort(), np.empty_like(wanted)
    positions[order] = keys.searchsorted(wanted[order])
    return np.where(keys.take(positions, mode="clip") == wanted, positions, -1)
