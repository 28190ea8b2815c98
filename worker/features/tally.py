"""Counting: each sentence is counted once into a row, and a document merges its sentences' rows."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from worker.features.declaration import Floats
from worker.grammar.structure import Structure
from worker.parse.sentence import ParsedSentence

View = TypeVar("View")


class Bundle:
    """Sentences, with the views of them that several counters share."""

    def __init__(self, sentences: Sequence[ParsedSentence]) -> None:
        self.sentences = sentences
        self._views: dict[Callable[[Bundle], Any], Any] = {}

    def view(self, build: Callable[["Bundle"], View]) -> View:
        """`build(self)`, worked out once for this bundle."""
        if build not in self._views:
            self._views[build] = build(self)
        view: View = self._views[build]
        return view

    def part(self, positions: Sequence[int], keep: Iterable[Callable[["Bundle"], Any]] = ()) -> "Bundle":
        """These sentences, in order. `keep` names views with an item for each sentence, if they exist."""
        if len(positions) == len(self.sentences):
            return self
        part = Bundle([self.sentences[position] for position in positions])
        for build in keep:
            if (view := self._views.get(build)) is not None:
                is_array = isinstance(view, np.ndarray)
                part._views[build] = view[positions] if is_array else [view[at] for at in positions]
        return part


def structures(bundle: Bundle) -> list[Structure]:
    """For `Bundle.view`."""
    return [Structure(sentence) for sentence in bundle.sentences]


# From the sentences of a whole document and their rows, to the document's row.
Merge = Callable[[Bundle, Floats], Floats]


def summed(_: Bundle, rows: Floats) -> Floats:
    return np.asarray(rows.sum(axis=0))


def largest(_: Bundle, rows: Floats) -> Floats:
    return np.asarray(np.fmax.reduce(rows, axis=0))


@dataclass(frozen=True, slots=True, eq=False)
class ColumnCounter:
    """Fills some columns of the tally. It runs only when a wanted feature reads one of them."""

    columns: tuple[str, ...]
    # A row for each sentence, which depends on that sentence alone.
    count: Callable[[Bundle], Floats]
    # Types, MTLD and overlap do not add up: their merge reads the sentences again.
    merge: Merge = summed
