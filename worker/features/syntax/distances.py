"""Syntactic variety: how much one sentence must be edited to get another."""

import sys
from collections.abc import Callable, Iterable
from functools import partial

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cpdist

from worker.features.declaration import Feature, Floats, deviation, ratio
from worker.features.sentence_pairs import BOUNDED, SCOPES, columns_of, pair_counter
from worker.features.tally import Bundle, structures
from worker.grammar.tree import Tree

# An edit distance takes time by the product of the two lengths.
MAX_WORDS = 100


def _relations_in_preorder(tree: Tree) -> Iterable[str]:
    waiting = tree.top_down[:1]
    while waiting:
        token = waiting.pop()
        if token.is_word:
            yield tree.relations[token.index]
        waiting += reversed(tree.children[token.index])


_SEQUENCES: dict[str, tuple[str, Callable[[Tree], Iterable[str]]]] = {
    "word": (
        "lower-cased words",
        lambda tree: (token.form.lower() for token in tree.tokens if token.is_word),
    ),
    "lemma": ("lemmas", lambda tree: (token.lemma for token in tree.tokens if token.is_word)),
    "tag": ("STTS tags", lambda tree: (token.tag for token in tree.tokens if token.is_word)),
    "parse": ("dependency relations in pre-order", _relations_in_preorder),
}


def _distances(
    sequence: Callable[[Tree], Iterable[str]], bundle: Bundle, pairs: list[tuple[int, int]]
) -> Floats:
    # With a character for each symbol, RapidFuzz compares strings and hashes nothing.
    codes: dict[str, int] = {}
    texts = [
        "".join(
            chr(codes.setdefault(symbol, len(codes)) % sys.maxunicode) for symbol in sequence(structure.tree)
        )[:MAX_WORDS]
        for structure in bundle.view(structures)
    ]
    firsts, seconds = [texts[first] for first, _ in pairs], [texts[second] for _, second in pairs]
    return np.asarray(cpdist(firsts, seconds, scorer=Levenshtein.distance), dtype=np.float64)


def _declare(name: str, symbols: str, scope: str) -> list[Feature]:
    total, squares, number = columns_of(f"syntax.{name}_distance", scope)
    measure = (
        f"Levenshtein distance between the {symbols} of {SCOPES[scope]}, over their first {MAX_WORDS} words"
    )
    departure = "The paper gives no definition; not normalised by length."
    if name == "parse":
        departure += " Dependency trees stand in for constituency trees."
    if scope == "global":
        departure += f" {BOUNDED}"
    return [
        Feature(
            f"{name}_edit_distance_{scope}_{statistic}",
            "syntax",
            f"{wording} {measure}.",
            "Weiss & Meurers 2022",
            formula,
            departure,
        )
        for statistic, wording, formula in (
            ("mean", "Mean", ratio(total, number)),
            ("sd", "Standard deviation of the", deviation(total, squares, number)),
        )
    ]


FEATURES = [
    feature
    for name, (symbols, _) in _SEQUENCES.items()
    for scope in SCOPES
    for feature in _declare(name, symbols, scope)
]
COUNTERS = [
    pair_counter(f"syntax.{name}_distance", partial(_distances, sequence))
    for name, (_, sequence) in _SEQUENCES.items()
]
