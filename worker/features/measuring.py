"""From sentences to the values of chosen features."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np

from worker.features.declaration import Feature, Floats
from worker.features.tally import Bundle, ColumnCounter

# Counters hold arrays of tokens by columns, so this bounds their memory.
_BUNDLE_TOKENS = 3_000


def in_bundles(document: Bundle) -> Iterator[Bundle]:
    """The document in parts. A short one is its own only part, and keeps its views."""
    first = size = 0
    for end, sentence in enumerate(document.sentences, 1):
        size += len(sentence.tokens)
        is_last = end == len(document.sentences)
        if is_last or size >= _BUNDLE_TOKENS:
            yield document if is_last and not first else Bundle(document.sentences[first:end])
            first, size = end, 0


class Formulary:
    """The formulas of some features, laid out to run as a few array operations."""

    def __init__(self, features: Sequence[Feature], counters: Iterable[ColumnCounter]) -> None:
        self.names = tuple(feature.name for feature in features)
        needed = {column for feature in features for column in feature.formula.columns}
        self.counters = [counter for counter in counters if needed.intersection(counter.columns)]
        self.columns = [column for counter in self.counters for column in counter.columns]
        position = {column: index for index, column in enumerate(self.columns)}
        users: dict[tuple[Callable[..., Floats], int], list[int]] = defaultdict(list)
        for index, feature in enumerate(features):
            users[feature.formula.function, len(feature.formula.columns)].append(index)
        self._steps = [
            (
                function,
                np.array(indices),
                np.array([[position[column] for column in features[i].formula.columns] for i in indices]).T,
            )
            for (function, _), indices in users.items()
        ]

    def tally(self, bundle: Bundle) -> Floats:
        """A row of `columns` for each sentence."""
        return np.hstack([bundle.view(counter.count) for counter in self.counters], dtype=np.float64)

    def merged_tally(self, bundle: Bundle) -> Floats:
        """One row of `columns` for the sentences as one document."""
        rows = [counter.merge(bundle, bundle.view(counter.count)) for counter in self.counters]
        return np.concatenate(rows, dtype=np.float64)[np.newaxis]

    def apply(self, tally: Floats) -> Floats:
        """A row of the features' values for each row of the tally, with NaN for undefined."""
        values = np.empty((len(tally), len(self.names)))
        with np.errstate(all="ignore"):
            for function, indices, arguments in self._steps:
                values[:, indices] = function(*(tally[:, columns] for columns in arguments))
        values[np.isinf(values)] = np.nan
        return values

    def of_sentences(self, bundle: Bundle) -> Floats:
        return self.apply(self.tally(bundle))

    def of_document(self, bundle: Bundle) -> Floats:
        return np.asarray(self.apply(self.merged_tally(bundle))[0])
