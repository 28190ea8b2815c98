"""The passive and what stands in for it."""

from collections.abc import Iterator

from worker.grammar.structure import Structure
from worker.patterns.ranges import Ranges, of_tokens


def passive(structure: Structure) -> Iterator[Ranges]:
    tree = structure.tree
    for clause in structure.passives:
        # 'Das Obst wird gewaschen und geschält.'
        sharing = [
            child
            for child in tree.children[clause.head.index]
            if child.relation == "conj" and child.tag == "VVPP" and not tree.dependent(child, "aux")
        ]
        yield of_tokens([*clause.verbs, *sharing])
