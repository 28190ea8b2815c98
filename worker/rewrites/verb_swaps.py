"""One verb takes the place of another, in the same form."""

from typing import NamedTuple

from worker.german.easier_words import Entry
from worker.german.tags import PARTICIPLES
from worker.german.verb_generation import Verb, conjugate
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.grammar.verb_forms import particle_of
from worker.parse.sentence import Token
from worker.rewrites.draft import Draft, Edits
from worker.rewrites.verbs import bracket_end, finite_form, known, reflexive_of, shares_words, verb_of

_PREPOSITIONS = word_set("an auf aus bei für gegen in mit nach über um von vor zu")
_WITHOUT_PASSIVE = word_set("haben bekommen sein kosten wissen kennen mögen wollen dauern")
# 'die Landschaft zu erhalten' is to preserve it.
_OTHER_SENSE_AS_INFINITIVE = word_set("erhalten")
_OF_DEGREE = word_set("mehr sehr weiter so etwas um")


class Wording(NamedTuple):
    """'sich kümmern um', 'möglich machen'"""

    is_reflexive: bool
    # What stands before the verb at the end of the clause.
    complement: str
    infinitive: str
    preposition: str


def read_wording(text: str) -> Wording:
    words = text.removeprefix("sich ").split()
    preposition = words.pop() if words[-1] in _PREPOSITIONS else ""
    return Wording(text.startswith("sich "), " ".join(words[:-1]), words[-1], preposition)


def swap_verb(token: Token, entry: Entry, dropped: list[Token], draft: Draft, structure: Structure) -> bool:
    """`dropped` are the other words of a fixed phrase."""
    tree, clause = structure.tree, structure.clause_of[token.index]
    old, new = read_wording(entry.lemma), read_wording(entry.easier)
    verb, particle = conjugate(new.infinitive), particle_of(token, tree)
    if (
        not clause
        or clause.head is not token
        or not verb
        or not _has_frame(clause, entry, dropped, structure)
    ):
        return False
    edits = dict.fromkeys([*dropped, *filter(None, [particle])], "")
    reflexive = reflexive_of(clause)
    if bool(reflexive) != old.is_reflexive or any(
        word.tag == "PTKVZ" and word not in edits for word in clause.words
    ):
        return False
    if reflexive:
        edits[reflexive] = reflexive.form if new.is_reflexive else ""
    if old.preposition and not dropped:
        marks = [tree.dependent(child, "case") for child in tree.children[token.index]]
        marks = [mark for mark in marks if mark and mark.lemma == old.preposition]
        if len(marks) != 1 or not marks[0] or (new.preposition != old.preposition and marks[0].tag != "APPR"):
            return False
        if new.preposition != old.preposition:
            # 'verfügt über Öl und über Gas'
            if sum(word.lemma == old.preposition for word in clause.words) > 1:
                return False
            edits[marks[0]] = new.preposition
    closing = ""
    if token is clause.finite:
        if clause in structure.subjunctives or not (form := finite_form(clause, tree)):
            return False
        if clause.verb_final:
            edits[token] = f"{new.complement} {verb.form(*form, verb_last=True)}".strip()
        else:
            edits[token], closing = verb.finite(*form) or "", f"{new.complement} {verb.particle}".strip()
    elif more := _non_finite(clause, verb, new, structure, has_object=entry.only == "object"):
        edits |= more
    else:
        return False
    end = (particle or bracket_end(clause, structure)) if closing else None
    if (closing and not end) or not draft.is_untouched(edits):
        return False
    draft.apply(edits)
    if end:
        draft.after(end, closing)
    return True


def _has_frame(clause: Clause, entry: Entry, dropped: list[Token], structure: Structure) -> bool:
    tree = structure.tree
    relations = {
        tree.relations[child.index]
        for child in tree.children[clause.head.index]
        if child not in dropped and child.tag != "PRF"
    }
    is_passive = clause in structure.passives
    # 'Sie sammelt und veräußert Bilder': the verbs share their other words.
    if clause.words[-1] is clause.head is clause.finite and not clause.verb_final and "conj" in relations:
        return False
    if is_passive and (dropped or read_wording(entry.easier).infinitive in _WITHOUT_PASSIVE):
        return False
    # 'stark an Bedeutung verlieren' is not 'stark unwichtiger werden'.
    if read_wording(entry.easier).complement and any(
        word.tag == "ADJD" or word.form in _OF_DEGREE for word in clause.words
    ):
        return False
    if entry.only == "object":
        return "xcomp" not in relations and (is_passive or "obj" in relations)
    if entry.only == "no object":
        return not is_passive and relations.isdisjoint({"obj", "iobj", "ccomp", "xcomp"})
    if entry.only == "clause":
        return "ccomp" in relations and "obj" not in relations
    return "xcomp" not in relations


def _non_finite(
    clause: Clause, verb: Verb, new: Wording, structure: Structure, *, has_object: bool
) -> Edits | None:
    tree, token = structure.tree, clause.head
    old = verb_of(token, tree)
    edits: Edits = {}
    if not old or (clause.finite and token.index < clause.finite.index and not clause.verb_final):
        return None
    if old.infinitive in _OTHER_SENSE_AS_INFINITIVE and token.tag not in PARTICIPLES:
        return None
    if clause.has_zu:
        form, before = verb.zu_infinitive, tree.tokens[token.index - 1]
        # 'ist zu erhalten' is a passive too.
        if len(clause.verbs) > 1 or (token.tag != "VVIZU" and before.tag != "PTKZU"):
            return None
        edits = {} if token.tag == "VVIZU" else {before: ""}
    elif clause in structure.passives:
        form = verb.participle
    elif not (group := next((each for each in structure.verb_groups if each.clause is clause), None)):
        return None
    elif group.modal and len(clause.verbs) == 2 and token.form == old.infinitive:
        form = verb.infinitive
    elif group.tense in ("perfect", "pluperfect") and len(clause.verbs) == 2 and token.tag in PARTICIPLES:
        form, auxiliary = verb.participle, verb.auxiliary
        if new.is_reflexive or has_object:
            auxiliary = "haben"
        if auxiliary != group.helper:
            finite = finite_form(clause, tree)
            if not finite or shares_words(clause, structure):
                return None
            edits = {group.finite: known(auxiliary).finite(*finite) or ""}
    else:
        return None
    return edits | {token: f"{new.complement} {form}".strip()}
