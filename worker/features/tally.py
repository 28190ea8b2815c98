"""Counting: each sentence is counted once into a row, and a document merges its sentences' rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from worker.features.declaration import Floats
from worker.parse.sentence import Sentence

View = TypeVar("View")


class Batch:
    """Sentences, with the views of them that several counters share."""

    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        self._views: dict[Callable[[Batch], Any], Any] = {}

    def view(self, build: Callable[["Batch"], View]) -> View:
        """`build(self)`, worked out once for this batch."""
        if build not in self._views:
            self._views[build] = build(self)
        view: View = self._views[build]
        return view


# From the sentences of a whole document and their rows, to the document's row.
Merge = Callable[[Batch, Floats], Floats]


def summed(_: Batch, rows: Floats) -> Floats:
    return np.asarray(rows.sum(axis=0))


def largest(_: Batch, rows: Floats) -> Floats:
    return np.asarray(np.fmax.reduce(rows, axis=0))


@dataclass(frozen=True, slots=True, eq=False)
class Counter:
    """Fills some columns of the tally. It runs only when a wanted feature reads one of them."""

    columns: tuple[str, ...]
    # A row for each sentence, which depends on that sentence alone.
    count: Callable[[Batch], Floats]
    # Types, MTLD and overlap do not add up: their merge reads the sentences again.
    merge: Merge = summed
