"""What makes a noun phrase dense."""

from collections.abc import Iterator

from worker.grammar.clauses import (
    Clause,
)
from worker.grammar.nominalisations import nominal_weight
from worker.grammar.phrases import Phrase
from worker.grammar.structure import Structure
from worker.parse.sentence import Token
from worker.patterns.ranges import Ranges, of_tokens

NOMINAL_STYLE_POINTS = 3


def genitive_chain(structure: Structure) -> Iterator[Ranges]:
    """From the noun at the top of a chain to its last genitive."""
    top: dict[int, int] = {}
    chains: dict[int, list[Token]] = {}
    for index, phrase in structure.phrases.items():
        if phrase.genitive_depth:
            top[index] = index if phrase.adposition else top.get(phrase.head.head, phrase.head.head)
            if phrase.genitive_depth > 1:
                chains.setdefault(top[index], []).append(phrase.head)
    for index, genitives in chains.items():
        places = [index, *(noun.index for noun in genitives)]
        yield ((min(places), max(places) + 1),)


def nominal_style(structure: Structure) -> Iterator[Ranges]:
    """The nominalisations of one clause, if they weigh enough. A list of them counts as one."""
    tree = structure.tree
    by_clause: dict[Clause | None, list[Phrase]] = {}
    for phrase in structure.nominalisations:
        by_clause.setdefault(structure.clause_of[phrase.head.index], []).append(phrase)
    for phrases in by_clause.values():
        points = sum(nominal_weight(phrase, tree) - (phrase.head.relation == "conj") for phrase in phrases)
        if points >= NOMINAL_STYLE_POINTS:
            yield of_tokens(phrase.head for phrase in phrases)


def participle_attribute(structure: Structure) -> Iterator[Ranges]:
    for span in structure.extended_participles:
        yield (span,)
