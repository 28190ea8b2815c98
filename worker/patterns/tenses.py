"""The tenses of the indicative, and separable and reflexive verbs."""

from collections.abc import Iterator
from itertools import pairwise

from worker.german.conjugation import MODAL_LEMMAS
from worker.german.declension import OWN_REFLEXIVES, REFLEXIVES
from worker.german.prefixes import SEPARABLE
from worker.german.word_set import word_set
from worker.grammar.structure import Structure
from worker.grammar.verb_forms import particle_of
from worker.grammar.verb_groups import Tense, VerbGroup
from worker.patterns.cues import needs
from worker.patterns.ranges import Ranges, of_tokens

# Speech prefers these to their perfect: 'Ich dachte, du kommst', 'Das wusste ich nicht'.
_SPOKEN_IN_THE_PAST = word_set("denken wissen finden")


def _indicatives(structure: Structure, tense: Tense) -> list[VerbGroup]:
    return [group for group in structure.verb_groups if group.tense == tense and group.mood == "indicative"]


@needs("present")
def present_tense(structure: Structure) -> Iterator[Ranges]:
    for group in _indicatives(structure, "present"):
        if len(group.clause.verbs) == 1 and not group.modal:
            yield of_tokens([group.finite])


@needs("perfect")
def perfect_tense(structure: Structure) -> Iterator[Ranges]:
    for group in _indicatives(structure, "perfect"):
        yield of_tokens(group.clause.verbs)


@needs("past")
def past_of_sein_haben(structure: Structure) -> Iterator[Ranges]:
    for group in _indicatives(structure, "past"):
        if group.helper in ("sein", "haben"):
            yield of_tokens([group.finite])


@needs("past")
def past_of_modals(structure: Structure) -> Iterator[Ranges]:
    """'sollte' is left out: it is more often advice than a past."""
    for group in _indicatives(structure, "past"):
        if group.helper in MODAL_LEMMAS and group.helper != "sollen":
            yield of_tokens([group.finite])


@needs("past")
def everyday_past(structure: Structure) -> Iterator[Ranges]:
    for group in _indicatives(structure, "past"):
        if _is_everyday(group, structure):
            yield of_tokens([group.finite])


def _is_everyday(group: VerbGroup, structure: Structure) -> bool:
    """'Es gab Kuchen', 'Er wurde krank', 'Das wusste ich nicht'"""
    clause = group.clause
    if group.helper:
        # With no predicate it is a passive whose participle the parser has lost.
        is_copula = len(clause.verbs) == 1 and structure.tree.dependent(clause.head, "xcomp") is not None
        return is_copula and group.form.startswith("wurde")
    if particle_of(group.finite, structure.tree):
        return False
    if group.form == "gab":
        return any(word.form.lower() in ("es", "'s", "’s") for word in clause.words)
    subject = clause.subject.form.lower() if clause.subject else ""
    return group.finite.lemma in _SPOKEN_IN_THE_PAST and subject in ("ich", "du", "wir")


@needs("past")
def narrative_past(structure: Structure) -> Iterator[Ranges]:
    for group in _indicatives(structure, "past"):
        clause = group.clause
        # Without a subject it is more likely an adjective: 'Sehr geehrte Damen und Herren'.
        has_subject = clause.subject is not None or clause.coordinated
        if not group.helper and has_subject and not _is_everyday(group, structure):
            yield of_tokens([group.finite])


@needs("pluperfect")
def pluperfect(structure: Structure) -> Iterator[Ranges]:
    for group in _indicatives(structure, "pluperfect"):
        # 'Der Laden hatte geöffnet' is a state.
        if group.clause.head.form not in ("geöffnet", "geschlossen") or _has_object(group, structure):
            yield of_tokens(group.clause.verbs)


def _has_object(group: VerbGroup, structure: Structure) -> bool:
    return structure.tree.dependent(group.clause.head, "obj") is not None


@needs("future")
def future_tense(structure: Structure) -> Iterator[Ranges]:
    for group in _indicatives(structure, "future"):
        yield of_tokens(group.clause.verbs)


@needs("future_perfect")
def future_perfect(structure: Structure) -> Iterator[Ranges]:
    for group in _indicatives(structure, "future_perfect"):
        yield of_tokens(group.clause.verbs)


def double_infinitive(structure: Structure) -> Iterator[Ranges]:
    for group in structure.verb_groups:
        if group.has_double_infinitive and group.modal and group.mood != "subjunctive_2":
            yield of_tokens(group.clause.verbs)


@needs("ward")
def archaic_verb_form(structure: Structure) -> Iterator[Ranges]:
    for token, following in pairwise(structure.tree.tokens):
        # 'Ward' is a name, '(englisch ward)' a gloss, and 'ward ihr' a common misspelling of 'wart ihr'.
        if token.form == "ward" and following.form not in ("ihr", ")"):
            yield of_tokens([token])


@needs("PTKVZ")
def separable_verb(structure: Structure) -> Iterator[Ranges]:
    if "PTKVZ" in structure.tags:
        for group in structure.verb_groups:
            particle = particle_of(group.finite, structure.tree)
            if particle and particle.form in SEPARABLE and group.helper != "sein":
                yield of_tokens([group.finite, particle])


@needs(REFLEXIVES)
def reflexive_verb(structure: Structure) -> Iterator[Ranges]:
    """Taggers confuse 'mich' the reflexive with 'mich' the object, so the subject decides."""
    for clause in structure.clauses:
        if not clause.head.tag.startswith("V"):
            continue
        subject = clause.subject.form.lower() if clause.subject else ""
        for child in structure.tree.children[clause.head.index]:
            is_reflexive = (
                child.form == "sich"
                or child.form in OWN_REFLEXIVES.get(subject, ())
                or (clause.head.tag == "VVIMP" and child.form in ("dich", "dir", "euch"))
            )
            if is_reflexive and not structure.tree.dependent(child, "case"):
                yield of_tokens([clause.head, child])
                break
