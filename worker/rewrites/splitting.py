"""Joined main clauses become sentences of their own."""

from worker.grammar.structure import Structure
from worker.rewrites.draft import Draft


def split(draft: Draft, structure: Structure) -> bool:
    tree = structure.tree
    for clause in structure.clauses:
        if clause.kind == "main" and clause.coordinated and clause.subject and clause.prefield:
            start = tree.start[clause.head.index]
            first = tree.tokens[start]
            if first.form in ("und", "aber", "denn", "doch"):
                draft.cut(start - (tree.tokens[start - 1].form == ","), start + (first.form == "und"))
                draft.before(first, ".")
                return True
    return False
