"""Measures that compare sentences with each other, at a cost that grows no faster than the text."""

from collections.abc import Callable

import numpy as np

from worker.features.declaration import Floats
from worker.features.tally import Bundle, ColumnCounter

# A global measure compares each sentence with this many that follow it, not with all.
REACH = 20
SCOPES = {"local": "neighbouring sentences", "global": f"sentences at most {REACH} apart"}
BOUNDED = f"All pairs in a text of up to {REACH + 1} sentences; beyond that, pairs at most {REACH} apart."


def pairs(sentences: int) -> list[tuple[int, int]]:
    """The positions of the pairs within reach. The first `sentences - 1` are the neighbours."""
    return [(first, first + gap) for gap in range(1, REACH + 1) for first in range(sentences - gap)]


def columns_of(measure: str, scope: str) -> tuple[str, str, str]:
    """The sum of a measure's values, the sum of their squares, and the number of pairs."""
    return f"{measure}.{scope}.sum", f"{measure}.{scope}.squares", f"{measure}.{scope}.pairs"


def pair_counter(measure: str, compare: Callable[[Bundle, list[tuple[int, int]]], Floats]) -> ColumnCounter:
    """A counter of a measure that `compare` gives for each pair. It is undefined for one sentence."""
    columns = tuple(column for scope in SCOPES for column in columns_of(measure, scope))

    def merge(bundle: Bundle, _: Floats) -> Floats:
        values = compare(bundle, bundle.view(_pairs))
        neighbours = values[: len(bundle.sentences) - 1]
        return np.array(
            [total for part in (neighbours, values) for total in (part.sum(), part @ part, len(part))]
        )

    return ColumnCounter(columns, lambda bundle: np.zeros((len(bundle.sentences), len(columns))), merge)


def _pairs(bundle: Bundle) -> list[tuple[int, int]]:
    return pairs(len(bundle.sentences))
