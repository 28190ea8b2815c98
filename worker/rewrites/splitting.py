"""Joined clauses become sentences of their own."""

from worker.german.declension import PERSONAL, Slot
from worker.german.tags import FINITE, NOUNS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.parse.sentence import Token
from worker.rewrites.draft import Draft, is_enclosed
from worker.rewrites.noun_phrases import is_bare_name, read_phrase
from worker.rewrites.verbs import finite_form, fronted_verb, is_negated, may_be_reported

_SHORTEST_PART = 4
_LINKS = word_set("und aber denn doch")
_PAIRED = word_set("entweder weder je desto umso sowohl teils mal kaum")
_CONTINUING = {
    "weshalb": "deshalb", "weswegen": "deswegen", "wobei": "dabei", "wodurch": "dadurch",
    "woraufhin": "danach", "sodass": "deshalb",
}  # fmt: skip


def split(draft: Draft, structure: Structure) -> bool:
    """'Es regnet, aber wir gehen', 'Anna kommt aus Bern und lernt Koch', 'Es regnet, weshalb wir bleiben'"""
    tree = structure.tree
    if (
        len(structure.verb_groups) < 2
        or tree.tokens[-1].form != "."
        or not _PAIRED.isdisjoint(structure.forms)
    ):
        return False
    start, is_split = 0, False
    for clause in sorted(
        filter(lambda each: each.finite, structure.clauses), key=lambda each: each.words[0].index
    ):
        first = clause.words[0].index
        if clause.prefield:
            first = min(
                first, *(tree.start[head.index] for head in clause.prefield if head is not clause.head), first
            )
        gap = first
        while gap and (tree.tokens[gap - 1].form in (",", ";") or tree.tokens[gap - 1].form in _LINKS):
            gap -= 1
        sizes = tree.words_before[gap] - tree.words_before[start], tree.words - tree.words_before[first]
        if gap == first or min(sizes) < _SHORTEST_PART or is_enclosed(tree.tokens[:gap]):
            continue
        before = _main_clause_between(start, gap, structure)
        if before and _detach(clause, before, tree.tokens[gap:first], draft, structure):
            start, is_split = first, True
    return is_split


def _main_clause_between(start: int, end: int, structure: Structure) -> Clause | None:
    """The last one, if the stretch is a whole statement whose words bear on nothing after it."""
    inside = [each for each in structure.clauses if each.finite and start <= each.finite.index < end]
    mains = [each for each in inside if each.kind == "main"]
    if not mains or any(each.words[-1].index >= end for each in inside):
        return None
    for each in inside:
        # 'Wenn es regnet, bleibe ich und du gehst', 'Er sagt, es regnet und wir bleiben'
        if each.kind == "adverbial" and each.head.index < mains[-1].head.index:
            return None
        if each.kind != "main" and not each.verb_final:
            return None
    if not start and not (mains[0].prefield and mains[0].subject):
        return None
    return None if any(token.form == ":" for token in structure.tree.tokens[start:end]) else mains[-1]


def _detach(clause: Clause, before: Clause, gap: list[Token], draft: Draft, structure: Structure) -> bool:
    tree, first = structure.tree, structure.tree.tokens[gap[-1].index + 1]
    if first.form in _CONTINUING and first is clause.opener:
        verb = fronted_verb(clause, structure)
        is_last = tree.end[clause.head.index] >= len(tree.tokens) - 1
        is_question = clause.kind == "complement" and first.form != "sodass"
        if not verb or not clause.finite or not is_last or is_question or gap[-1].form != ",":
            return False
        draft.apply({first: f"{_CONTINUING[first.form]} {verb[0]}", clause.finite: verb[1]})
    elif clause.kind != "main" or clause.verb_final or may_be_reported(clause, structure):
        return False
    elif first is clause.finite:
        if gap[-1].form != "und" or clause.subject or not (subject := _repeated(before, clause, structure)):
            return False
        draft.before(first, subject)
    elif (
        len(clause.prefield) != 1
        or not clause.subject
        or not _is_whole(clause, first, structure)
        or (
            gap[-1].form == ","
            and (not clause.coordinated or (first.form, clause.head.form) == ("das", "heißt"))
        )
    ):
        return False
    draft.apply({token: "" for token in gap if token.form in (",", ";", "und")})
    draft.before(gap[0], ".")
    return True


def _is_whole(clause: Clause, first: Token, structure: Structure) -> bool:
    """A mistaken tree shows in a prefield with a second verb, or in an auxiliary whose verb comes later."""
    assert clause.finite
    prefield = structure.tree.tokens[first.index : clause.finite.index]
    return not any(token.tag in FINITE or token.form == "," for token in prefield)


def _repeated(before: Clause, clause: Clause, structure: Structure) -> str | None:
    """The pronoun or name for the subject that two clauses share."""
    tree, subject = structure.tree, before.subject
    if not subject or clause.parent is not before or is_negated(before) or before.prefield != [subject]:
        return None
    # 'Sie kauft und verkauft Autos', 'Er kam, als es klingelte und alle riefen'
    if before.words[-1] is before.finite or before.words[-1].index + 2 < clause.words[0].index:
        return None
    form = finite_form(clause, tree)
    if not form or tree.dependent(subject, "conj") or "nur" in (word.form.lower() for word in before.words):
        return None
    if subject.tag == "PPER" or subject.form.lower() == "man":
        return subject.form
    if is_bare_name(subject, tree):
        return subject.form if tree.size[subject.index] == 1 else None
    phrase = read_phrase(subject, tree, "Nom") if subject.tag in NOUNS else None
    if not phrase or phrase.number != form.agreement[1:] or tree.dependent(subject, "appos"):
        return None
    if any(child.tag == "PIAT" for child in tree.children[subject.index]):
        return None
    return PERSONAL[Slot(phrase.slot.gender, "Nom")]
