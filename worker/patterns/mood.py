"""The subjunctive, the imperative and modal verbs."""

from collections.abc import Iterator

from worker.grammar.structure import Structure
from worker.patterns.ranges import Ranges, of_tokens


def subjunctive(structure: Structure) -> Iterator[Ranges]:
    for clause in structure.subjunctives:
        yield of_tokens(clause.verbs)
