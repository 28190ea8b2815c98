"""Measures of lexical richness that need a run of words, each given as a number that stands for its type."""

import numpy as np

from worker.features.tokens import Integers

SHORTEST_RUN = 50
_MTLD_THRESHOLD = 0.72
_HDD_DRAW = 42
_SEGMENTS = 10


def mtld(words: Integers) -> float:
    """The mean length of a stretch that keeps its type-token ratio above 0.72, read in both directions."""
    forwards = words.tolist()
    return (_words_per_factor(forwards) + _words_per_factor(forwards[::-1])) / 2


def _words_per_factor(words: list[int]) -> float:
    factors, length = 0.0, 0
    seen: set[int] = set()
    for word in words:
        length += 1
        if word not in seen:
            seen.add(word)
        elif len(seen) / length <= _MTLD_THRESHOLD:
            factors, length, seen = factors + 1, 0, set()
    if length:
        factors += (1 - len(seen) / length) / (1 - _MTLD_THRESHOLD)
    return len(words) / factors if factors else np.nan


def hdd(words: Integers) -> float:
    """The expected type-token ratio of 42 words drawn without replacement."""
    frequencies, types = np.unique(np.unique(words, return_counts=True)[1], return_counts=True)
    remaining = len(words) - np.arange(_HDD_DRAW)
    never_drawn = (np.maximum(remaining - frequencies[:, np.newaxis], 0) / remaining).prod(axis=1)
    return float((types * (1 - never_drawn)).sum() / _HDD_DRAW)


def segment_ratios(words: Integers) -> list[float]:
    """Mean type-token ratios: of segments of 50 words, of ten equal segments, and of every window of 50."""
    previous = _previous_occurrences(words)
    return [
        _segmental_ratio(previous, SHORTEST_RUN, len(words) // SHORTEST_RUN),
        _segmental_ratio(previous, len(words) // _SEGMENTS, _SEGMENTS),
        _moving_ratio(previous, SHORTEST_RUN),
    ]


def _previous_occurrences(words: Integers) -> Integers:
    """Where each word last occurred, or -1."""
    order = words.argsort(kind="stable")
    previous = np.full(len(words), -1)
    previous[order[1:]] = np.where(words[order[1:]] == words[order[:-1]], order[:-1], -1)
    return previous


def _segmental_ratio(previous: Integers, length: int, segments: int) -> float:
    positions = np.arange(length * segments)
    return float((previous[: len(positions)] < positions - positions % length).mean())


def _moving_ratio(previous: Integers, length: int) -> float:
    """A word is a new type in the windows that hold it but not its previous occurrence."""
    positions = np.arange(len(previous))
    windows = len(previous) - length + 1
    new_in = np.minimum(positions, windows - 1) - np.maximum(previous, positions - length)
    return float(np.maximum(new_in, 0).sum() / (windows * length))
