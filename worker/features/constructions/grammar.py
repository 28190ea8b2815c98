"""Constructions read off a sentence's structure. Each rule yields the spans of each occurrence."""

from collections.abc import Callable, Iterable, Iterator

from shared.result import ReasonCode
from worker.german.tags import NOUNS, W_WORDS
from worker.grammar.clauses import (
    DEPENDENT,
    Clause,
    bracket_width,
    has_non_subject_prefield,
    interrupts,
    prefield_span,
)
from worker.grammar.nominalisations import nominal_weight
from worker.grammar.phrases import Phrase
from worker.grammar.structure import Structure
from worker.grammar.tree import TokenRange, Tree
from worker.parse.sentence import Token

LONG_SENTENCE_WORDS = 21
LONG_INTERRUPTION_WORDS = 10
WIDE_BRACKET_WORDS = 7
NOMINAL_STYLE_POINTS = 3

Spans = tuple[TokenRange, ...]


def _long_sentences(structure: Structure) -> Iterator[Spans]:
    tree = structure.tree
    if tree.words >= LONG_SENTENCE_WORDS:
        yield ((0, len(tree.tokens)),)


def _nested_clauses(structure: Structure) -> Iterator[Spans]:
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
            yield _joined(tree.span(clause.head) for clause in clauses)
    for clause in nests:
        yield (tree.span(clause.head),)


def _is_marked_subordinate(clause: Clause) -> bool:
    """Reported speech in the order of a main clause ('Er sagt, er kommt') adds no level for the reader."""
    return not clause.coordinated and (
        clause.kind == "infinitive" or (clause.kind in DEPENDENT and clause.verb_final)
    )


def _wide_brackets(structure: Structure) -> Iterator[Spans]:
    for clause in structure.clauses:
        if clause.finite and bracket_width(clause, structure.tree) >= WIDE_BRACKET_WORDS:
            yield _of_tokens([clause.finite, *clause.right_bracket])


def _passives(structure: Structure) -> Iterator[Spans]:
    tree = structure.tree
    for clause in structure.passives:
        # 'Das Obst wird gewaschen und geschält.'
        sharing = [
            child
            for child in tree.children[clause.head.index]
            if child.relation == "conj" and child.tag == "VVPP" and not tree.dependent(child, "aux")
        ]
        yield _of_tokens([*clause.verbs, *sharing])


def _subjunctives(structure: Structure) -> Iterator[Spans]:
    for clause in structure.subjunctives:
        yield _of_tokens(clause.verbs)


def _genitive_chains(structure: Structure) -> Iterator[Spans]:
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


def _nominal_styles(structure: Structure) -> Iterator[Spans]:
    """The nominalisations of one clause, if they weigh enough. A list of them counts as one."""
    tree = structure.tree
    by_clause: dict[Clause | None, list[Phrase]] = {}
    for phrase in structure.nominalisations:
        by_clause.setdefault(structure.clause_of[phrase.head.index], []).append(phrase)
    for phrases in by_clause.values():
        points = sum(nominal_weight(phrase, tree) - (phrase.head.relation == "conj") for phrase in phrases)
        if points >= NOMINAL_STYLE_POINTS:
            yield _of_tokens(phrase.head for phrase in phrases)


def _participle_attributes(structure: Structure) -> Iterator[Spans]:
    for span in structure.extended_participles:
        yield (span,)


def _non_subject_prefields(structure: Structure) -> Iterator[Spans]:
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


def _of_tokens(tokens: Iterable[Token]) -> Spans:
    return _joined((token.index, token.index + 1) for token in tokens)


def _joined(spans: Iterable[TokenRange]) -> Spans:
    joined: list[TokenRange] = []
    for start, end in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return tuple(joined)


RULES: dict[ReasonCode, Callable[[Structure], Iterator[Spans]]] = {
    "long_sentence": _long_sentences,
    "nested_clauses": _nested_clauses,
    "wide_verb_bracket": _wide_brackets,
    "passive": _passives,
    "subjunctive": _subjunctives,
    "genitive_chain": _genitive_chains,
    "nominal_style": _nominal_styles,
    "participle_attribute": _participle_attributes,
    "non_subject_prefield": _non_subject_prefields,
}
