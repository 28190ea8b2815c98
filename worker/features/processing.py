"""Human processing: the integration cost of Dependency Locality Theory (Gibson 2000).

A finite verb costs one unit for itself, and one for each discourse referent that lies between it and
a dependent to its left. Three changes to these weights (Shain et al. 2016) give seven configurations.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

import numpy as np

from worker.features.declaration import Feature, Floats, ratio
from worker.features.tally import Bundle, ColumnCounter, structures
from worker.german.tags import INSIDE_PHRASE, NOUNS, PREPOSITIONS, RELATIVE_PRONOUNS
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.parse.sentence import Token

CONFIGURATIONS = ("original", "c", "m", "v", "cm", "cv", "cmv")
_CHANGES = {
    "c": "a noun that is a later conjunct weighs nothing",
    "m": "only the links to arguments count",
    "v": "non-finite verbs are referents and the finite verb itself costs 2",
}
_HIGH_COST = 2

_ARGUMENTS = frozenset({"nsubj", "csubj", "expl", "obj", "iobj", "ccomp", "xcomp"})
# What TIGER hangs on a finite auxiliary; the rest stays with the full verb.
_ON_THE_AUXILIARY = frozenset({"nsubj", "csubj", "expl", "mark", "advcl"})
_NO_LINK = frozenset({"punct", "cc", "aux", "cop"})


def _weights(configuration: str) -> list[int]:
    """What each of the numbers from `_crossings` adds to a verb's cost."""
    changes = "" if configuration == "original" else configuration
    on_arguments = [1, "c" not in changes, "v" in changes]
    on_others = [0, 0, 0] if "m" in changes else on_arguments
    return [2 if "v" in changes else 1, *on_arguments, *on_others]


_WEIGHTS = np.array([_weights(configuration) for configuration in CONFIGURATIONS], dtype=np.float64).T


def _left_dependents(clause: Clause, finite: Token, structure: Structure) -> Iterator[tuple[Token, bool]]:
    """The finite verb's dependents as TIGER has them, each with whether it is an argument."""
    tree, head = structure.tree, clause.head
    is_copula = finite.relation == "cop"
    for child in tree.children[head.index]:
        if child.index > finite.index:
            break
        relation = tree.relations[child.index]
        if relation in _NO_LINK:
            continue
        if head is finite or relation in _ON_THE_AUXILIARY or (is_copula and relation not in INSIDE_PHRASE):
            yield _tiger_head(child, structure), relation in _ARGUMENTS
    if is_copula and head.index < finite.index:
        yield _tiger_head(head, structure, as_clause=False), False
    elif head is not finite and (governed := [verb for verb in clause.verbs if verb.index < finite.index]):
        # 'weil es gebaut worden ist': the auxiliary governs the verb next to it.
        yield governed[-1], True


def _tiger_head(dependent: Token, structure: Structure, as_clause: bool = True) -> Token:
    """A clause is headed by its finite verb, a prepositional phrase by its preposition."""
    clause = structure.clause_of[dependent.index]
    if as_clause and clause and clause.head is dependent:
        return clause.finite or dependent
    phrase = structure.phrases.get(dependent.index)
    return phrase.adposition if phrase and phrase.adposition else dependent


def _crossings(structure: Structure) -> Iterator[tuple[int, list[int]]]:
    """For each finite verb in order, its place among the words and seven numbers.

    They are 1 for the verb; then the referents, later conjuncts and non-finite verbs that the links to its
    arguments cross; then the same three for its other links.
    """
    tree = structure.tree
    finite = {clause.finite.index: clause for clause in structure.clauses if clause.finite}
    nouns = [token.index for token in tree.tokens if token.tag in NOUNS]
    conjuncts = [noun for noun in nouns if tree.relations[noun] == "conj"]
    referents = sorted([*finite, *(noun for noun in nouns if tree.relations[noun] != "conj")])
    non_finite = sorted(
        verb.index for clause in structure.clauses for verb in clause.verbs if verb is not clause.finite
    )
    for verb in sorted(finite):
        numbers = [1, 0, 0, 0, 0, 0, 0]
        for dependent, is_argument in _left_dependents(finite[verb], tree.tokens[verb], structure):
            left = dependent.index
            if left >= verb:
                continue
            first = 1 if is_argument else 4
            for place, crossed in enumerate((referents, conjuncts, non_finite), first):
                if crossed:
                    numbers[place] += bisect_left(crossed, verb) - bisect_right(crossed, left)
            # The gap that a relative pronoun binds lies at the verb, so the link crosses the verb too.
            pronoun = tree.tokens[left + 1] if dependent.tag in PREPOSITIONS else dependent
            numbers[first] += pronoun.tag in RELATIVE_PRONOUNS
        yield tree.words_before[verb], numbers


def _count(bundle: Bundle) -> Floats:
    found = [
        (sentence, place, *numbers)
        for sentence, structure in enumerate(bundle.view(structures))
        for place, numbers in _crossings(structure)
    ]
    verbs = np.array(found, dtype=np.intp).reshape(-1, 2 + len(_WEIGHTS))
    sentence, place, costs = verbs[:, 0], verbs[:, 1], verbs[:, 2:] @ _WEIGHTS
    adjacent = (sentence[1:] == sentence[:-1]) & (place[1:] == place[:-1] + 1)
    high = costs > _HIGH_COST

    total, maximal, high_adjacent = np.zeros((3, len(bundle.sentences), len(CONFIGURATIONS)))
    np.add.at(total, sentence, costs)
    np.maximum.at(maximal, sentence, costs)
    np.add.at(high_adjacent, sentence[1:][adjacent], (high[1:] & high[:-1])[adjacent])
    finite_verbs = np.bincount(sentence, minlength=len(bundle.sentences))
    return np.column_stack([total, maximal, high_adjacent, finite_verbs])


_SUMMARIES = {
    "total": "Sum of the integration costs at finite verbs",
    "maximal": "Sum of each sentence's highest integration cost",
    "high_adjacent": f"Pairs of finite verbs with no word between them that both cost more than {_HIGH_COST}",
}


def _declare(summary: str, configuration: str) -> Feature:
    weights = (
        "Gibson's weights"
        if configuration == "original"
        else "; ".join(map(_CHANGES.__getitem__, configuration))
    )
    departure = "Computed on Universal Dependencies, with TIGER's heads restored by rule."
    if "m" in configuration:
        departure += " Dative objects are arguments, unlike in CTAP; prepositional objects are not."
    return Feature(
        f"dlt_{summary}_{configuration}",
        "processing",
        f"{_SUMMARIES[summary]}, per finite verb ({weights}).",
        "Weiss & Meurers 2022",
        ratio(f"dlt.{summary}.{configuration}", "dlt.finite_verbs"),
        departure,
    )


FEATURES = [_declare(summary, configuration) for summary in _SUMMARIES for configuration in CONFIGURATIONS]
COUNTERS = [
    ColumnCounter((*(feature.formula.columns[0] for feature in FEATURES), "dlt.finite_verbs"), _count)
]
