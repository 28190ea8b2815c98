"""The length of a sentence and the order of its parts."""

from bisect import bisect
from collections.abc import Iterator

from worker.german.negation import NEGATIONS
from worker.german.tags import PRONOUNS, W_WORDS
from worker.german.word_set import word_set
from worker.grammar.clauses import (
    DEPENDENT,
    Clause,
    bracket_width,
    interrupts,
    prefield_span,
)
from worker.grammar.objects import fronted_object
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.parse.sentence import Token
from worker.patterns.cues import needs
from worker.patterns.lookup import form_at, starts_segment, with_form
from worker.patterns.ranges import Ranges, joined, of_tokens

LONG_SENTENCE_WORDS = 21
LONG_INTERRUPTION_WORDS = 10
WIDE_BRACKET_WORDS = 7

# 'weder ... noch' is a pattern of its own.
_NEGATIONS = NEGATIONS - {"weder"}
# These carry on from the whole sentence, wherever a parser hangs them.
_CONTINUING = word_set("weswegen weshalb wobei wodurch woraufhin wohingegen sodass")


def long_sentence(structure: Structure) -> Iterator[Ranges]:
    tree = structure.tree
    if tree.words >= LONG_SENTENCE_WORDS:
        yield ((0, len(tree.tokens)),)


def nested_clauses(structure: Structure) -> Iterator[Ranges]:
    """Subordinate clauses one inside the other; two that interrupt one clause; or one that does at length."""
    if all(clause.kind in ("main", "verb_phrase") for clause in structure.clauses):
        return
    tree = structure.tree
    outermost: dict[Clause | None, Clause | None] = {None: None}
    nests: dict[Clause, None] = {}
    insertions: dict[Clause | None, list[Clause]] = {}
    for clause in structure.clauses:
        starts_anew = clause.kind == "main" or _follows_colon(clause, structure)
        outer = None if starts_anew else outermost[clause.parent]
        if _is_marked_subordinate(clause):
            inserted = interrupts(clause, tree)
            if not outer:
                outer = clause
                if inserted:
                    insertions.setdefault(clause.parent, []).append(clause)
            elif inserted or (clause.finite and not _continues(clause) and not _repeats_opener(clause)):
                nests[outer] = None
        outermost[clause] = outer
    for clauses in insertions.values():
        if len(clauses) > 1 or tree.size[clauses[0].head.index] >= LONG_INTERRUPTION_WORDS:
            for clause in clauses:
                nests.pop(clause, None)
            yield joined(tree.span(clause.head) for clause in clauses)
    for clause in nests:
        yield (tree.span(clause.head),)


def _follows_colon(clause: Clause, structure: Structure) -> bool:
    start = structure.tree.start[clause.head.index]
    return ":" in (form_at(structure, start - 1), form_at(structure, start))


def _continues(clause: Clause) -> bool:
    """'..., um heimzufahren, weswegen sie hier wohnt', but not '..., weil er weiß, weshalb sie weint'."""
    return clause.kind != "complement" and clause.opener is not None and clause.opener.form in _CONTINUING


def _repeats_opener(clause: Clause) -> bool:
    """'ob man Kinder hat, ob man mieten will' is a list, although no 'und' joins it."""
    first = clause.parent.opener if clause.parent else None
    return bool(
        first and clause.opener and first.form.lower() == clause.opener.form in ("ob", "wenn", "weil")
    )


def _is_marked_subordinate(clause: Clause) -> bool:
    """Reported speech in the order of a main clause ('Er sagt, er kommt') adds no level for the reader."""
    if clause.coordinated or clause.kind == "infinitive":
        return not clause.coordinated
    # A main clause that a parser took for subordinate has no opener, or its subject follows the verb.
    subject, finite = clause.subject, clause.finite
    is_inverted = subject and finite and subject.relation != "csubj" and subject.index > finite.index
    return clause.kind in DEPENDENT and clause.verb_final and clause.opener is not None and not is_inverted


def wide_verb_bracket(structure: Structure) -> Iterator[Ranges]:
    for clause in structure.clauses:
        if clause.finite and bracket_width(clause, structure.tree) >= WIDE_BRACKET_WORDS:
            yield of_tokens([clause.finite, *clause.right_bracket])


def non_subject_prefield(structure: Structure) -> Iterator[Ranges]:
    """A fronted object, but not the everyday 'Das weiß ich nicht' and 'Mir gefällt das Kleid'."""
    tree = structure.tree
    for clause in structure.clauses:
        if clause.opener or not (found := fronted_object(clause, tree)):
            continue
        front, subject = found
        is_everyday = front.tag == "PPER" or (
            front.tag in PRONOUNS and (subject.tag == "PPER" or subject.form == "man")
        )
        if not is_everyday:
            yield (prefield_span(clause, tree),)


def inversion(structure: Structure) -> Iterator[Ranges]:
    """The verb and its subject in 'Heute kocht Anna', but not in 'Wo wohnst du?' or after a quote."""
    tree = structure.tree
    for clause in structure.clauses:
        subject, finite = clause.subject, clause.finite
        if not subject or not finite or subject.index < finite.index or not clause.prefield:
            continue
        last = clause.prefield[-1]
        if tree.relations[last.index] in ("advmod", "obl", "advcl") and not _question_word(clause, tree):
            yield joined([(finite.index, finite.index + 1), (tree.start[subject.index], subject.index + 1)])


def _question_word(clause: Clause, tree: Tree) -> Token | None:
    """The w-word before the finite verb, among the clause's own words."""
    for word in clause.words:
        if word is clause.finite:
            break
        if word.tag in W_WORDS:
            return word
    return None


@needs("?")
def question(structure: Structure) -> Iterator[Ranges]:
    """The w-word of 'Wo wohnst du?' and the verb of 'Wohnst du hier?'."""
    tree = structure.tree
    marks = [token for token in tree.tokens if token.tag == "$."]
    for clause in structure.clauses:
        finite = clause.finite
        if not finite or clause.verb_final:
            continue
        following = bisect(marks, finite.index, key=lambda mark: mark.index)
        if following == len(marks) or marks[following].form != "?":
            continue
        if word := _question_word(clause, tree):
            yield of_tokens([word])
        elif (
            clause.subject and clause.subject.index > finite.index and starts_segment(structure, finite.index)
        ):
            yield of_tokens([finite])


@needs(_NEGATIONS)
def negation(structure: Structure) -> Iterator[Ranges]:
    """Not 'nicht nur', which denies nothing."""
    for word in with_form(structure, _NEGATIONS):
        if word.form.lower() != "nicht" or form_at(structure, word.index + 1) != "nur":
            yield of_tokens([word])
