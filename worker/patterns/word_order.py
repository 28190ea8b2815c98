"""The length of a sentence and the order of its parts."""

from collections.abc import Iterator

from worker.german.tags import NOUNS, W_WORDS
from worker.grammar.clauses import (
    DEPENDENT,
    Clause,
    bracket_width,
    has_non_subject_prefield,
    interrupts,
    prefield_span,
)
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.parse.sentence import Token
from worker.patterns.ranges import Ranges, joined, of_tokens

LONG_SENTENCE_WORDS = 21
LONG_INTERRUPTION_WORDS = 10
WIDE_BRACKET_WORDS = 7


def long_sentence(structure: Structure) -> Iterator[Ranges]:
    tree = structure.tree
    if tree.words >= LONG_SENTENCE_WORDS:
        yield ((0, len(tree.tokens)),)


def nested_clauses(structure: Structure) -> Iterator[Ranges]:
    """Subordinate clauses one inside the other; two that interrupt one clause; or one that does at length."""
    tree = structure.tree
    outermost: dict[Clause | None, Clause | None] = {None: None}
    nests: dict[Clause, None] = {}
    insertions: dict[Clause | None, list[Clause]] = {}
    for clause in structure.clauses:
        outer = outermost[clause.parent] if clause.kind != "main" else None
        if _is_marked_subordinate(clause):
            inserted = interrupts(clause, tree)
            if not outer:
                outer = clause
                if inserted:
                    insertions.setdefault(clause.parent, []).append(clause)
            elif clause.finite or inserted:
                nests[outer] = None
        outermost[clause] = outer
    for clauses in insertions.values():
        if len(clauses) > 1 or tree.size[clauses[0].head.index] >= LONG_INTERRUPTION_WORDS:
            for clause in clauses:
                nests.pop(clause, None)
            yield joined(tree.span(clause.head) for clause in clauses)
    for clause in nests:
        yield (tree.span(clause.head),)


def _is_marked_subordinate(clause: Clause) -> bool:
    """Reported speech in the order of a main clause ('Er sagt, er kommt') adds no level for the reader."""
    return not clause.coordinated and (
        clause.kind == "infinitive" or (clause.kind in DEPENDENT and clause.verb_final)
    )


def wide_verb_bracket(structure: Structure) -> Iterator[Ranges]:
    for clause in structure.clauses:
        if clause.finite and bracket_width(clause, structure.tree) >= WIDE_BRACKET_WORDS:
            yield of_tokens([clause.finite, *clause.right_bracket])


def non_subject_prefield(structure: Structure) -> Iterator[Ranges]:
    """Where the subject could have stood first: not in 'Wo wohnst du?', 'Mir ist kalt' or after a quote."""
    tree = structure.tree
    for clause in structure.clauses:
        if not clause.subject or not has_non_subject_prefield(clause, tree):
            continue
        is_question = clause.opener is not None and clause.opener.tag in W_WORDS
        is_quoted = any(_is_quotation(head, structure) for head in clause.prefield)
        if not (is_question or is_quoted or _could_be_subject(clause.prefield[-1], clause.subject, tree)):
            yield (prefield_span(clause, tree),)


def _is_quotation(head: Token, structure: Structure) -> bool:
    """'[Ich komme mit], sagt Lena.'"""
    clause = structure.clause_of[head.index]
    return head.relation in ("ccomp", "parataxis") and not (
        clause and clause.head is head and clause.verb_final
    )


def _could_be_subject(head: Token, subject: Token, tree: Tree) -> bool:
    """In 'Die Katze jagt die Maus' no form tells object from subject, and a parser only guesses."""
    if head.relation != "obj" or head.tag not in NOUNS or subject.tag not in NOUNS:
        return False
    return not (_is_marked(head, "en", tree) or _is_marked(subject, "er", tree))


def _is_marked(noun: Token, ending: str, tree: Tree) -> bool:
    """Only masculine singulars tell the two cases apart: 'den Hund', 'der Vater'."""
    determiner = tree.dependent(noun, "det")
    return determiner is not None and determiner.form.endswith(ending)
