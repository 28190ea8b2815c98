"""How often each pattern occurs, and the features through which the sentence model sees each reason."""

import re
from collections.abc import Iterable

import numpy as np

from shared.patterns import PATTERNS
from worker.features.declaration import Feature, Floats, ratio
from worker.features.tally import Bundle, ColumnCounter, structures
from worker.patterns import Findings, find_patterns

_COLUMNS = {code: f"pattern.{code}" for code in PATTERNS}


def findings(bundle: Bundle) -> list[Findings]:
    """For `Bundle.view`."""
    return list(map(find_patterns, bundle.view(structures)))


def evidence_of(code: str, features: Iterable[Feature]) -> list[str]:
    wanted = re.compile("|".join(rf"(?:\w+:)?(?:{entry})" for entry in PATTERNS[code].evidence))
    return [feature.name for feature in features if wanted.fullmatch(f"{feature.domain}:{feature.name}")]


def _count(bundle: Bundle) -> Floats:
    rows = [[len(found.get(code, ())) for code in _COLUMNS] for found in bundle.view(findings)]
    return np.array(rows, dtype=np.float64).reshape(-1, len(_COLUMNS))


FEATURES = [
    Feature(
        f"pattern_{code}_per_sentence",
        "patterns",
        f"Occurrences of the pattern {code} per sentence.",
        "Lesbar",
        ratio(column, "sentences"),
    )
    for code, column in _COLUMNS.items()
]
COUNTERS = [ColumnCounter(tuple(_COLUMNS.values()), _count)]
