"""Implicit cohesion: words that two sentences share."""

from collections.abc import Callable
from functools import partial

import numpy as np

from worker.features.cohesion.mentions import Mentions, mentions
from worker.features.declaration import Feature, Floats, Formula, deviation, ratio
from worker.features.sentence_pairs import BOUNDED, SCOPES, columns_of, pair_counter
from worker.features.tally import Bundle

Comparison = Callable[[Mentions, Mentions], float]


def _shared_content(first: Mentions, second: Mentions) -> float:
    shared = len(first.content & second.content)
    return 2 * shared / (len(first.content) + len(second.content)) if shared else 0


_OVERLAPS: dict[str, tuple[str, Comparison]] = {
    "noun": ("Share of pairs of {} that share a noun", lambda a, b: not a.nouns.isdisjoint(b.nouns)),
    "argument": (
        "Share of pairs of {} that share a noun or personal pronoun",
        lambda a, b: not a.arguments.isdisjoint(b.arguments),
    ),
    "stem": (
        "Share of pairs of {} in which the lemma of a noun in one is that of a content word in the other",
        lambda a, b: not (a.nouns.isdisjoint(b.content) and b.nouns.isdisjoint(a.content)),
    ),
    "subject": (
        "Share of pairs of {} that share a subject noun or personal pronoun",
        lambda a, b: not a.subjects.isdisjoint(b.subjects),
    ),
    "object": (
        "Share of pairs of {} that share an object noun or personal pronoun",
        lambda a, b: not a.objects.isdisjoint(b.objects),
    ),
    "content": ("Mean share of content lemmas (Dice coefficient) that {} have in common", _shared_content),
}


def _compare(comparison: Comparison, bundle: Bundle, pairs: list[tuple[int, int]]) -> Floats:
    found = bundle.view(mentions)
    return np.array([comparison(found[first], found[second]) for first, second in pairs], dtype=np.float64)


def _feature(name: str, wording: str, scope: str, formula: Formula) -> Feature:
    departure = "The paper gives no definition; ours follows Coh-Metrix."
    if scope == "global":
        departure += f" {BOUNDED}"
    definition = f"{wording.format(SCOPES[scope])}."
    return Feature(name, "cohesion", definition, "Weiss & Meurers 2022", formula, departure)


def _declare(scope: str) -> list[Feature]:
    features = []
    for name, (wording, _comparison) in _OVERLAPS.items():
        total, _, pairs = columns_of(f"cohesion.{name}_overlap", scope)
        features.append(_feature(f"{name}_overlap_{scope}", wording, scope, ratio(total, pairs)))
    wording = "Standard deviation of the share of content lemmas that {} have in common"
    spread = deviation(*columns_of("cohesion.content_overlap", scope))
    return [*features, _feature(f"content_overlap_{scope}_sd", wording, scope, spread)]


FEATURES = [feature for scope in SCOPES for feature in _declare(scope)]
COUNTERS = [
    pair_counter(f"cohesion.{name}_overlap", partial(_compare, comparison))
    for name, (_, comparison) in _OVERLAPS.items()
]
