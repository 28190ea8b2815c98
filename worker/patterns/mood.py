"""The subjunctive, the imperative and modal verbs."""

from collections.abc import Iterator
from itertools import pairwise

from worker.german.conjugation import MODAL_LEMMAS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.politeness import Courtesy, is_everyday
from worker.grammar.structure import Structure
from worker.grammar.verb_groups import VerbGroup
from worker.patterns.cues import needs
from worker.patterns.ranges import Ranges, of_tokens

# With any prefix: 'käme', 'bekäme', 'ankäme'.
_COMMON_STRONG_VERBS = (
    "kommen", "gehen", "geben", "lassen", "bleiben", "finden", "tun", "stehen", "liegen", "heißen", "sehen",
    "nehmen", "halten", "bringen", "fallen", "laufen", "schlafen", "denken", "scheinen",
)  # fmt: skip
# 'Man nehme', 'Man beachte'
_INSTRUCTING = word_set("nehme beachte vergleiche denke bedenke stelle betrachte wähle setze beweise zeige")
# 'Gegeben sei', 'Hier sei angemerkt'
_STIPULATED = word_set("""
    gegeben angemerkt erwähnt genannt hingewiesen verwiesen erinnert bemerkt gesagt vorausgesetzt angenommen
    dahingestellt betont hervorgehoben gedankt
""")
_CONCEDING = {("auch", "nur"), ("auch", "noch"), ("noch", "so")}
# 'Man muss den Kurs bis Mai bezahlt haben' is a duty, not a guess.
_SIGNS_OF_DUTY = word_set("man bis spätestens mindestens vorher zuvor")


@needs("subjunctive_1", "subjunctive_2")
def subjunctive(structure: Structure) -> Iterator[Ranges]:
    courtesies = _courtesies(structure)
    for clause in structure.subjunctives:
        if clause not in courtesies and not _is_look_alike(clause):
            yield of_tokens(clause.verbs)


def _is_look_alike(clause: Clause) -> bool:
    """The past tense 'er schrie', and an infinitive that is tagged as finite: 'um sie zurückzudrängen'."""
    if clause.opener and clause.opener.tag == "KOUI":
        return True
    return clause.finite is not None and clause.finite.form.endswith(("schrie", "schrien", "spie", "spien"))


def _courtesies(structure: Structure) -> dict[Clause, Courtesy]:
    """The polite forms, without those that the sentence around them shows to be plain subjunctives."""
    if not structure.courtesies:
        return {}
    # 'Wir wären schon da, hätte der Bus gewartet.'
    unreal = {
        group.clause.parent
        for group in structure.verb_groups
        if group.mood == "subjunctive_2" and group.tense == "pluperfect" and not group.clause.prefield
    }
    return {
        clause: courtesy
        for clause, courtesy in structure.courtesies.items()
        if courtesy == "formula" or (clause not in unreal and not _only_describes(clause))
    }


def _only_describes(clause: Clause) -> bool:
    """'Sie könnte krank sein' addresses nobody, and 'so teuer, wie man denken könnte' suggests nothing."""
    if clause.subject and clause.subject.form == "Sie" and clause.finite:
        return not clause.finite.form.endswith("n")
    is_comparison = clause.verb_final and clause.opener is not None and clause.opener.form == "wie"
    is_guess = clause.finite is not None and clause.finite.form.startswith("könnte")
    return is_guess and (clause.kind == "relative" or (is_comparison and clause.kind != "complement"))


@needs("imperative")
def imperative(structure: Structure) -> Iterator[Ranges]:
    for group in structure.verb_groups:
        clause = group.clause
        if group.mood != "imperative" or group.modal or clause.verb_final:
            continue
        # Notes drop 'ich': 'Freue mich sehr'.
        if [word.form.lower() for word in clause.words[:2]] != ["freue", "mich"]:
            yield of_tokens([group.finite])


@needs("present")
def modal_verb(structure: Structure) -> Iterator[Ranges]:
    for group in structure.verb_groups:
        is_present = group.tense == "present" and group.mood == "indicative"
        if is_present and group.helper in MODAL_LEMMAS and not group.form.startswith("möcht"):
            yield of_tokens(group.clause.verbs)


def polite_formula(structure: Structure) -> Iterator[Ranges]:
    for clause, courtesy in structure.courtesies.items():
        if courtesy == "formula":
            yield of_tokens(clause.verbs)


def polite_subjunctive(structure: Structure) -> Iterator[Ranges]:
    for clause, courtesy in _courtesies(structure).items():
        if courtesy == "softened":
            yield of_tokens(clause.verbs)


def _second_subjunctives(structure: Structure) -> list[VerbGroup]:
    """Without those of politeness."""
    courtesies = _courtesies(structure)
    return [
        group
        for group in structure.verb_groups
        if group.mood == "subjunctive_2"
        and group.clause not in courtesies
        and not _is_look_alike(group.clause)
    ]


@needs("subjunctive_2")
def subjunctive_2(structure: Structure) -> Iterator[Ranges]:
    for group in _second_subjunctives(structure):
        if group.tense != "pluperfect" and is_everyday(group) and not _is_guess(group, structure):
            yield of_tokens(group.clause.verbs)


@needs("subjunctive_2")
def past_subjunctive_2(structure: Structure) -> Iterator[Ranges]:
    for group in _second_subjunctives(structure):
        if group.tense == "pluperfect" and not group.modal:
            yield of_tokens(group.clause.verbs)


@needs("subjunctive_2")
def past_subjunctive_2_with_modal(structure: Structure) -> Iterator[Ranges]:
    for group in _second_subjunctives(structure):
        if group.tense == "pluperfect" and group.modal:
            yield of_tokens(group.clause.verbs)


@needs("subjunctive_2")
def strong_subjunctive_2(structure: Structure) -> Iterator[Ranges]:
    for group in _second_subjunctives(structure):
        if not is_everyday(group) and group.finite.lemma.endswith(_COMMON_STRONG_VERBS):
            yield of_tokens([group.finite])


@needs("subjunctive_2")
def rare_subjunctive_2(structure: Structure) -> Iterator[Ranges]:
    for group in _second_subjunctives(structure):
        if not is_everyday(group) and not group.finite.lemma.endswith(_COMMON_STRONG_VERBS):
            yield of_tokens([group.finite])


@needs("subjunctive_1")
def subjunctive_1(structure: Structure) -> Iterator[Ranges]:
    for group in structure.verb_groups:
        if group.mood == "subjunctive_1" and not _is_wish(group, structure):
            yield of_tokens(group.clause.verbs)


@needs("subjunctive_1")
def optative_subjunctive(structure: Structure) -> Iterator[Ranges]:
    for group in structure.verb_groups:
        if group.mood == "subjunctive_1" and _is_wish(group, structure):
            yield of_tokens(group.clause.verbs)


def _is_wish(group: VerbGroup, structure: Structure) -> bool:
    """'Man nehme', 'Möge es gelingen', 'Es lebe der König', 'Gegeben sei ein Kreis'"""
    clause = group.clause
    if group.helper == "mögen":
        # 'möge es auch noch so klein sein' concedes.
        pairs = pairwise(word.form for word in clause.words)
        return len(clause.verbs) > 1 and _CONCEDING.isdisjoint(pairs)
    if clause.kind != "main":
        return False
    if group.helper == "sein":
        is_stipulated = clause.head.form.lower() in _STIPULATED and len(clause.verbs) <= 2
        return is_stipulated or structure.tree.tokens[0].form == "Gegeben"
    subject = clause.subject.form.lower() if clause.subject else ""
    if group.form == "lebe":
        return structure.tree.tokens[group.finite.index - 1].form.lower() in ("es", "lang", "hoch")
    return subject == "man" and group.form in _INSTRUCTING and clause.subject in clause.prefield


def subjective_modal(structure: Structure) -> Iterator[Ranges]:
    for group in structure.verb_groups:
        if group.modal and _is_guess(group, structure):
            yield of_tokens(group.clause.verbs)


def _is_guess(group: VerbGroup, structure: Structure) -> bool:
    """'Er soll reich gewesen sein', 'Das dürfte stimmen'"""
    clause = group.clause
    if group.helper not in MODAL_LEMMAS or clause in structure.courtesies:
        return False
    if group.has_perfect_infinitive:
        if group.helper == "sollen" and group.tense == "past":
            return False
        words = (word.form.lower() for word in clause.words)
        return group.helper not in ("müssen", "dürfen") or _SIGNS_OF_DUTY.isdisjoint(words)
    if not group.form.startswith("dürfte") or len(clause.verbs) < 2 or clause.verb_final:
        return False
    # 'Eigentlich dürfte man hier nicht parken' is a permission.
    subject = clause.subject.form.lower() if clause.subject else ""
    is_permission = not structure.forms.isdisjoint(("wenn", "eigentlich", "?"))
    return not is_permission and subject not in ("ich", "wir", "man")
