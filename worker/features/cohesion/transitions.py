"""Implicit cohesion: how the roles of nouns change from one sentence to the next (the entity grid)."""

from itertools import pairwise, product

import numpy as np

from worker.features.cohesion.mentions import ROLES, mentions
from worker.features.declaration import Feature, Floats, ratio
from worker.features.tally import Bundle, ColumnCounter

_TRANSITIONS = tuple(product(ROLES, ROLES))
_COLUMNS = (*(f"cohesion.{before}_to_{after}" for before, after in _TRANSITIONS), "cohesion.transitions")
_WORDING = {"subject": "the subject", "object": "an object", "other": "in another role", "absent": "absent"}


def _merge(bundle: Bundle, _: Floats) -> Floats:
    sentences = bundle.view(mentions)
    counts = dict.fromkeys(_TRANSITIONS, 0)
    for first, second in pairwise(sentences):
        for noun in first.nouns | second.nouns:
            counts[first.role(noun), second.role(noun)] += 1
    # The grid is nearly empty, so its empty cells are found by subtraction.
    entities = len({noun for sentence in sentences for noun in sentence.nouns})
    total = entities * (len(sentences) - 1)
    counts["absent", "absent"] = total - sum(counts.values())
    return np.array([*counts.values(), total], dtype=np.float64)


FEATURES = [
    Feature(
        f"transitions_{before}_to_{after}",
        "cohesion",
        f"Probability that a noun lemma of the text is {_WORDING[before]} in a sentence "
        f"and {_WORDING[after]} in the next.",
        "Weiss & Meurers 2022",
        ratio(f"cohesion.{before}_to_{after}", "cohesion.transitions"),
        "The paper names repeated subjects and objects but gives no definition; ours is the entity grid.",
    )
    for before, after in _TRANSITIONS
]
COUNTERS = [ColumnCounter(_COLUMNS, lambda bundle: np.zeros((len(bundle.sentences), len(_COLUMNS))), _merge)]
