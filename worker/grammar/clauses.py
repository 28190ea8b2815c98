"""Clauses, with their verbs, subjects, prefields and verb brackets."""

from dataclasses import dataclass, field
from typing import Literal

from worker.german.conjugation import MODAL_LEMMAS, is_form_of
from worker.german.tags import (
    FINITE,
    INFINITIVES,
    NOMINALS,
    PREPOSITIONS,
    RELATIVE_PRONOUNS,
    SUBJECTS,
    VERBS,
    W_WORDS,
)
from worker.german.word_set import word_set
from worker.grammar.tree import TokenRange, Tree
from worker.parse.sentence import ROOT, Token

# The first four are clauses in the 2012 paper's sense: they have a finite verb, or a subject and omit it.
# An infinitive clause is set off by a comma or opened by um, ohne or statt. A verb phrase is any other
# predicate: 'Er lässt [das Auto waschen]', 'Sie hat gekocht [und gegessen]'.
Kind = Literal["main", "relative", "complement", "adverbial", "infinitive", "verb_phrase"]
DEPENDENT = frozenset({"relative", "complement", "adverbial"})

_AUXILIARIES = frozenset({"aux", "cop"})
_SIGNS_OF_PREDICATE = _AUXILIARIES | SUBJECTS
_KIND_BY_RELATION: dict[str, Kind] = {
    "acl": "relative",
    "advcl": "adverbial",
    "ccomp": "complement",
    "csubj": "complement",
    "xcomp": "complement",
}
_OPENERS = RELATIVE_PRONOUNS | W_WORDS | {"KOUS", "KOUI"}
# 'Aber Anna, ...', 'Ja, ...': these stand before the prefield.
_OUTSIDE_PREFIELD = frozenset({"cc", "punct", "vocative", "discourse", "mark"})
_GREETING_WORDS = 3
_WITH_BARE_INFINITIVE = word_set("lassen gehen fahren kommen bleiben sehen hören lernen helfen werden haben")


@dataclass(slots=True, eq=False)
class Clause:
    """A predicate with all that depends on it."""

    head: Token
    # The clause that the head depends on; for a later conjunct, the one that it is joined to.
    parent: "Clause | None"
    # Its words in order, without those of the clauses inside it and without coordinators.
    words: list[Token] = field(default_factory=list)
    kind: Kind = "verb_phrase"
    # It is a later conjunct.
    coordinated: bool = False
    # The head, if it is a verb, and its auxiliaries, in order.
    verbs: list[Token] = field(default_factory=list)
    finite: Token | None = None
    subject: Token | None = None
    has_zu: bool = False
    # The subordinator, relative pronoun or w-word that it begins with.
    opener: Token | None = None
    verb_final: bool = False
    # The number of dependent and infinitive clauses that it is or lies in.
    depth: int = 0
    # The heads of what stands before the finite verb of a verb-second clause.
    prefield: list[Token] = field(default_factory=list)
    # The particle or non-finite verbs that close the bracket opened by the finite verb.
    right_bracket: list[Token] = field(default_factory=list)


def find_clauses(tree: Tree) -> tuple[list[Clause], list[Clause | None]]:
    """The clauses, each after its parent, and for each token the innermost clause that it lies in."""
    tokens, relations = tree.tokens, tree.relations
    predicates = set()
    for token, relation in zip(tokens, relations, strict=True):
        if relation in _SIGNS_OF_PREDICATE:
            predicates.add(token.head)
        if token.tag in VERBS and relation not in _AUXILIARIES:
            predicates.add(token.index)

    clauses = []
    # The last entry, which ROOT indexes, stays None.
    clause_of: list[Clause | None] = [None] * (len(tokens) + 1)
    for token in tree.top_down:
        if token.index in predicates:
            clause_of[token.index] = found = Clause(token, clause_of[token.head])
            clauses.append(found)
        else:
            clause_of[token.index] = clause_of[token.head]
    for token, clause in zip(tokens, clause_of, strict=False):
        if clause and token.is_word and token.tag != "KON":
            clause.words.append(token)

    for clause in clauses:
        _find_parts(clause, tree)
        _classify(clause, tree)
        if clause.finite and not clause.verb_final:
            _find_fields(clause, clause.finite, tree)
    return clauses, clause_of


def _find_parts(clause: Clause, tree: Tree) -> None:
    head, verbs = clause.head, clause.verbs
    placeholder = None
    clause.has_zu = head.tag == "VVIZU"
    for child in tree.children[head.index]:
        relation = tree.relations[child.index]
        if relation in _AUXILIARIES:
            verbs.append(child)
            if child.tag in FINITE and not clause.finite:
                clause.finite = child
        elif relation in SUBJECTS:
            clause.subject = clause.subject or child
        elif relation == "expl" and child.tag != "PRF":
            placeholder = child
        elif child.tag == "PTKZU":
            clause.has_zu = True
    # 'Es regnet.'
    clause.subject = clause.subject or placeholder
    if head.tag in VERBS:
        verbs.insert(sum(verb.index < head.index for verb in verbs), head)
        # Taggers take the infinitive of 'Wir wollen gehen' for finite, so a finite auxiliary comes first.
        if head.tag in FINITE and not clause.finite:
            clause.finite = head

    for word in clause.words:
        # 'das Haus, in dem ich wohne'
        if word.tag not in PREPOSITIONS:
            if word.tag in _OPENERS or (word.tag == "KOKOM" and word.relation == "mark"):
                clause.opener = word
            break


def _classify(clause: Clause, tree: Tree) -> None:
    head, parent, opener = clause.head, clause.parent, clause.opener
    relation = tree.relations[head.index]
    first_conjunct = parent if relation == "conj" and parent and parent.head.index == head.head else None
    clause.coordinated = first_conjunct is not None
    # A w-word also opens a question, which is a main clause.
    subordinated = opener is not None and opener.tag not in W_WORDS

    if not clause.finite and (clause.has_zu or not clause.subject):
        set_off = subordinated or _is_set_off(clause, tree)
        if clause.has_zu and set_off and not first_conjunct:
            clause.kind = "infinitive"
    elif first_conjunct and first_conjunct.kind in DEPENDENT:
        clause.kind = first_conjunct.kind
    elif head.relation == "acl:relcl" or (opener and opener.tag in RELATIVE_PRONOUNS):
        clause.kind = "relative"
    elif relation == "acl" and (not opener or opener.tag not in W_WORDS):
        # 'die Tatsache, dass ...'
        clause.kind = "complement"
    elif relation in _KIND_BY_RELATION:
        clause.kind = _KIND_BY_RELATION[relation]
    else:
        clause.kind = "adverbial" if subordinated else "main"

    if clause.kind != "main":
        inherited = first_conjunct is not None and first_conjunct.verb_final
        clause.verb_final = (
            subordinated or inherited or clause.kind == "relative" or _is_indirect_question(clause)
        )
    if parent and clause.kind != "main":
        clause.depth = parent.depth
    shares_depth = first_conjunct is not None and first_conjunct.kind != "main"
    if clause.kind not in ("main", "verb_phrase") and not shares_depth:
        clause.depth += 1


def _is_indirect_question(clause: Clause) -> bool:
    """'Er fragt, [wie du singst]' and '[wer heute singt]', but not '„[Wie singst du]?“, fragt er'."""
    opener, finite, subject = clause.opener, clause.finite, clause.subject
    if not opener or not finite:
        return False
    if subject and subject is not opener and subject.index != opener.head and subject.index < finite.index:
        return True
    return finite is clause.words[-1]


def _is_set_off(clause: Clause, tree: Tree) -> bool:
    """'Er verspricht, zu kommen' and 'Zu kommen, ist schwer', but not 'Er scheint zu schlafen, sagt sie'."""
    if clause.head.head == ROOT:
        return False
    start, end = tree.span(clause.head)
    gap = start - 1 if clause.head.index > clause.head.head else end
    return 0 <= gap < len(tree.tokens) and not tree.tokens[gap].is_word


def _find_fields(clause: Clause, finite: Token, tree: Tree) -> None:
    head = clause.head
    if head.index < finite.index:
        # 'Schön ist es', 'Gelesen hat er es nicht'
        clause.prefield.append(head)
    for child in tree.children[head.index]:
        relation = tree.relations[child.index]
        if child.index < finite.index:
            if relation in SUBJECTS or not (relation in _OUTSIDE_PREFIELD or _stands_apart(child, tree)):
                clause.prefield.append(child)
        elif (child.tag == "PTKVZ" and head.lemma != "sein") or (
            relation == "xcomp" and _completes(head, child, tree)
        ):
            clause.right_bracket.append(child)
    clause.right_bracket += [verb for verb in clause.verbs if verb.index > finite.index]
    clause.right_bracket.sort(key=lambda token: token.index)


def _stands_apart(head: Token, tree: Tree) -> bool:
    """'[Guten Tag], kann ich helfen?', '[Aufgabe 1]: Lesen Sie' and '[Bitte] kommen Sie' fill no prefield."""
    end = tree.end[head.index]
    mark = tree.tokens[end].form if end < len(tree.tokens) else ""
    if mark in (":", "!") or not tree.size[head.index] or head.form.lower() == "bitte":
        return True
    # A comma also closes a clause or an apposition; a greeting is short.
    is_clause = head.tag in VERBS or tree.relations[head.index] in _KIND_BY_RELATION
    return mark == "," and not is_clause and tree.size[head.index] <= _GREETING_WORDS


def _completes(governor: Token, verb: Token, tree: Tree) -> bool:
    """'Er lässt das Auto waschen', 'Wir gehen heute schwimmen'"""
    is_bare = verb.tag in INFINITIVES and verb.tag != "VVIZU" and tree.tokens[verb.index - 1].tag != "PTKZU"
    return is_bare and (governor.lemma in _WITH_BARE_INFINITIVE or is_form_of(governor.form, MODAL_LEMMAS))


def has_non_subject_prefield(clause: Clause, tree: Tree) -> bool:
    """'Heute kocht Anna' has one; 'Anna kocht heute', 'Es kommen Gäste' and 'Kocht Anna?' do not."""
    for head in clause.prefield:
        if head is clause.subject or tree.relations[head.index] == "expl":
            return False
        # In 'Mein Name ist Anna' either noun can be taken for the subject.
        if head is clause.head and head.tag in NOMINALS and not tree.dependent(head, "case"):
            return False
    return bool(clause.prefield)


def prefield_span(clause: Clause, tree: Tree) -> TokenRange:
    """From the first word of a filled prefield to its last."""
    assert clause.finite
    start = min(head.index if head is clause.head else tree.start[head.index] for head in clause.prefield)
    if start and tree.tokens[start - 1].tag == "PTKZU":
        start -= 1
    end = clause.finite.index
    return start, end - (end > start + 1 and tree.tokens[end - 1].tag == "$,")


def bracket_width(clause: Clause, tree: Tree) -> int:
    """The words between the two parts of the verb: two in 'Er holt dich morgen ab'."""
    if not clause.finite or not clause.right_bracket:
        return 0
    return tree.words_between(clause.finite.index, clause.right_bracket[0].index)


def interrupts(clause: Clause, tree: Tree) -> bool:
    """'Der Mann, der dort steht, winkt', but not 'Ich kenne den Mann, der dort steht'."""
    if clause.kind in ("main", "verb_phrase") or clause.coordinated or not clause.parent:
        return False
    around = clause.parent.words
    start, end = tree.span(clause.head)
    return bool(around) and around[0].index < start and end <= around[-1].index


def verb_cluster(clause: Clause) -> int:
    """The length of the run of adjacent verbs at the clause's end: three in 'weil es gebaut werden muss'."""
    verbs = clause.verbs
    if clause.finite and not clause.verb_final:
        # In 'Er hat geschlafen' the verbs are the two halves of a bracket.
        verbs = [verb for verb in verbs if verb is not clause.finite]
    length = 1
    while length < len(verbs) and verbs[-length].index - verbs[-length - 1].index <= 1 + clause.has_zu:
        length += 1
    return length if length > 1 else 0
