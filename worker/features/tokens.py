"""A bundle's tokens as arrays, and the counters that add up a value for each token."""

from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from worker.features.declaration import Floats
from worker.features.tally import Bundle, ColumnCounter, Merge, structures, summed
from worker.german.word_classes import WORD_CLASSES, membership
from worker.grammar.words import NUMBERS, Word
from worker.parse.sentence import ParsedSentence

Flags = NDArray[np.bool_]
Integers = NDArray[np.int64]
# Columns by tokens, so that each column lies together in memory.
TokenValues = NDArray[Any]

# The word classes within which types are told apart: 'Essen' and 'essen' are one word type, but also a
# noun type and a verb type.
TYPE_CLASSES = ("word", "lexical_word", "function_word", "noun", "full_verb", "adjective", "adverb")
_MEMBERSHIP = membership(WORD_CLASSES)
_CLASS_ROWS = {word_class: row for row, word_class in enumerate(WORD_CLASSES)}
_TYPE_CLASS_ROWS = [_CLASS_ROWS[word_class] for word_class in TYPE_CLASSES]


class Tokens:
    """Every token of some sentences, marks too, in order."""

    def __init__(self, sentences: Sequence[ParsedSentence], words: list[Word]) -> None:
        self.tokens = [token for sentence in sentences for token in sentence.tokens]
        self.words = words
        self.lengths = np.array([len(sentence.tokens) for sentence in sentences], dtype=np.int64)
        self.starts = self.lengths.cumsum() - self.lengths
        packed = np.frombuffer(b"".join([word.packed for word in self.words]), dtype=np.int64)
        self._numbers = dict(zip(NUMBERS, packed.reshape(-1, len(NUMBERS)).T.copy(), strict=True))
        # WORD_CLASSES by tokens.
        self.classes: Flags = _MEMBERSHIP.take(self["tag"], axis=1)
        self._firsts: dict[tuple[str, bool], Flags] = {}

    def __getitem__(self, name: str) -> Integers:
        """One of the words' NUMBERS."""
        return self._numbers[name]

    def are(self, word_class: str) -> Flags:
        flags: Flags = self.classes[_CLASS_ROWS[word_class]]
        return flags

    @cached_property
    def sentence_numbers(self) -> Integers:
        return np.arange(len(self.lengths)).repeat(self.lengths)

    def sums(self, values: TokenValues) -> Floats:
        """Sentences by columns."""
        return np.add.reduceat(values, self.starts, axis=-1, dtype=np.float64).T

    def maxima(self, values: TokenValues) -> Floats:
        """Sentences by columns. NaN counts only where a sentence has nothing else."""
        return np.fmax.reduceat(values, self.starts, axis=-1, dtype=np.float64).T

    def firsts(self, identity: str, in_document: bool) -> Flags:
        """TYPE_CLASSES by tokens: the first of each form or lemma in its sentence, or in the document."""
        if (identity, in_document) not in self._firsts:
            hashes = self[f"{identity}_hash"]
            order = hashes.argsort(kind="stable")
            opens_run = _differs_from_previous(hashes[order])
            if not in_document:
                opens_run |= _differs_from_previous(self.sentence_numbers[order])
            members = self.classes[_TYPE_CLASS_ROWS].take(order, axis=1)
            before = members.cumsum(axis=1, dtype=np.int32) - members
            run_starts = np.maximum.accumulate(np.arange(len(order)) * opens_run)
            firsts = np.empty_like(members)
            firsts[:, order] = members & (before == before.take(run_starts, axis=1))
            self._firsts[identity, in_document] = firsts
        return self._firsts[identity, in_document]


def _differs_from_previous(values: Integers) -> Flags:
    differs = np.ones(len(values), dtype=np.bool_)
    differs[1:] = values[1:] != values[:-1]
    return differs


def tokens_of(bundle: Bundle) -> Tokens:
    return Tokens(
        bundle.sentences, [word for structure in bundle.view(structures) for word in structure.words]
    )


def token_sums(
    columns: Iterable[str], values: Callable[[Bundle], TokenValues], merge: Merge = summed
) -> ColumnCounter:
    def count(bundle: Bundle) -> Floats:
        return bundle.view(tokens_of).sums(values(bundle))

    return ColumnCounter(tuple(columns), count, merge)


def type_sums(
    columns: Iterable[str], identity: str, values: Callable[[Bundle, Flags], TokenValues]
) -> ColumnCounter:
    """Sums over types, by 'form' or 'lemma'. `values` is told which tokens are the first of theirs."""

    def in_sentences(bundle: Bundle) -> TokenValues:
        return values(bundle, bundle.view(tokens_of).firsts(identity, in_document=False))

    def in_document(bundle: Bundle, _: Floats) -> Floats:
        firsts = bundle.view(tokens_of).firsts(identity, in_document=True)
        return np.asarray(values(bundle, firsts).sum(axis=1, dtype=np.float64))

    return token_sums(columns, in_sentences, in_document)


def stretch_counter(
    columns: Iterable[str], word_class: str, shortest: int, measure: Callable[[Tokens, Integers], list[float]]
) -> ColumnCounter:
    """For measures that read the positions of a class's tokens in order, and need at least `shortest`."""
    names = tuple(columns)

    def count(bundle: Bundle) -> Floats:
        tokens = bundle.view(tokens_of)
        members = tokens.are(word_class)
        rows = np.full((len(tokens.starts), len(names)), np.nan)
        for sentence in (tokens.sums(members) >= shortest).nonzero()[0]:
            start = tokens.starts[sentence]
            positions = start + members[start : start + tokens.lengths[sentence]].nonzero()[0]
            rows[sentence] = measure(tokens, positions)
        return rows

    def merge(bundle: Bundle, _: Floats) -> Floats:
        tokens = bundle.view(tokens_of)
        (positions,) = tokens.are(word_class).nonzero()
        return np.array(measure(tokens, positions) if len(positions) >= shortest else [np.nan] * len(names))

    return ColumnCounter(names, count, merge)
