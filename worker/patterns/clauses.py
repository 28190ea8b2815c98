"""Subordinate clauses and the words that join clauses."""

from collections.abc import Iterator

from worker.grammar.structure import Structure
from worker.patterns.ranges import Ranges, of_tokens


def final_clause(structure: Structure) -> Iterator[Ranges]:
    """'Ich spreche langsam, damit du mich verstehst', but not 'Damit ist der Kurs zu Ende'."""
    for clause in structure.clauses:
        if clause.opener and clause.opener.lemma == "damit":
            yield of_tokens([clause.opener])
