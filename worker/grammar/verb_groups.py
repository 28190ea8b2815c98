"""The tense and mood of each finite clause, from all its verbs together."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from worker.german.conjugation import AUXILIARY_LEMMAS, MODAL_LEMMAS, verbs
from worker.german.perfect import takes_sein
from worker.german.spelling import LONGEST_WORD
from worker.german.tags import INFINITIVES, OBJECTS, PARTICIPLES
from worker.grammar.clauses import Clause
from worker.grammar.tree import Tree
from worker.parse.sentence import Token

# Of the form: 'hätte gesagt' is a pluperfect and 'würde sagen' a future, both in the second subjunctive.
Tense = Literal["present", "past", "perfect", "pluperfect", "future", "future_perfect"]
Mood = Literal["indicative", "imperative", "subjunctive_1", "subjunctive_2"]

_HELPING_VERBS = AUXILIARY_LEMMAS | MODAL_LEMMAS
# Their perfect has an infinitive for the participle: 'hat kommen müssen', 'hat warten lassen'.
_WITH_DOUBLE_INFINITIVE = MODAL_LEMMAS | {"lassen"}


@dataclass(slots=True, eq=False)
class VerbGroup:
    """The verbs of a clause that has a finite one."""

    clause: Clause
    finite: Token
    # In lower case.
    form: str
    # The finite verb's lemma if it is sein, haben, werden or a modal, whatever its role. Else empty.
    helper: str
    # None if the forms leave it open.
    tense: Tense | None
    mood: Mood
    # The modal verb, finite or not.
    modal: Token | None = None
    # 'gesagt haben' or 'gekommen sein' stands under the finite verb.
    has_perfect_infinitive: bool = False
    # 'hat kommen müssen'
    has_double_infinitive: bool = False
    # 'ist gebaut'
    is_state: bool = False


def find_verb_groups(
    clauses: list[Clause], passives: list[Clause], subjunctives: list[Clause], tree: Tree
) -> list[VerbGroup]:
    passive, subjunctive = set(passives), set(subjunctives)
    return [
        _group(clause, clause.finite, clause in passive, clause in subjunctive, tree)
        for clause in clauses
        if clause.finite
    ]


def _group(clause: Clause, finite: Token, is_passive: bool, is_subjunctive: bool, tree: Tree) -> VerbGroup:
    form = finite.form[-LONGEST_WORD:].lower()
    helper, tense = _describe(form, finite.morph.get("Tense"))
    mood: Mood = "indicative"
    if is_subjunctive:
        mood = "subjunctive_2" if tense == "past" else "subjunctive_1"
    elif form.startswith("möcht"):
        tense = "present"
    elif finite.morph.get("Mood") == "Imp" or finite.tag.endswith("IMP"):
        mood, tense = "imperative", None
    group = VerbGroup(clause, finite, form, helper, tense, mood, finite if helper in MODAL_LEMMAS else None)
    if helper and tense and len(clause.verbs) > 1:
        _read_other_verbs(group, is_passive, tree)
    return group


@lru_cache(maxsize=1 << 14)
def _describe(form: str, tagged_tense: str | None) -> tuple[str, Tense | None]:
    """The form's helping verb and tense. The tagger decides only what the form leaves open."""
    readings = [reading for reading in verbs().readings(form) if reading.tense]
    helper = readings[0].lemma if readings and readings[0].lemma in _HELPING_VERBS else ""
    tenses = {reading.tense for reading in readings}
    if not tenses and not form.endswith(("te", "ten")):
        return "", "present" if tagged_tense == "Pres" else None
    tense = tenses.pop() if len(tenses) == 1 else tagged_tense
    return helper, "past" if tense == "Past" else "present" if tense == "Pres" else None


def _read_other_verbs(group: VerbGroup, is_passive: bool, tree: Tree) -> None:
    clause, helper = group.clause, group.helper
    others = {verb.form.lower(): verb for verb in clause.verbs if verb is not group.finite}
    head = clause.head
    group.modal = group.modal or next((others[form] for form in others if form in MODAL_LEMMAS), None)
    has_participle = any(verb.tag in PARTICIPLES for verb in others.values())
    completed: Tense = "pluperfect" if group.tense == "past" else "perfect"
    if clause.has_zu and "gewesen" not in others:
        return
    if helper == "haben":
        group.has_double_infinitive = not _WITH_DOUBLE_INFINITIVE.isdisjoint(others) and (
            len(others) > 1 or head.form == "lassen"
        )
        is_perfect = group.has_double_infinitive or has_participle or _can_be(head, "Part")
        group.tense = completed if is_perfect else None
    elif helper == "sein":
        if (with_sein := _is_perfect_with_sein(head, others)) is False:
            group.is_state = len(others) == 1
        else:
            group.tense = completed if with_sein else None
    else:
        group.has_perfect_infinitive = has_participle and (
            "haben" in others or ("sein" in others and bool(_is_perfect_with_sein(head, others)))
        )
        if helper == "werden" and (group.tense == "present" or group.mood == "subjunctive_2"):
            if group.has_perfect_infinitive:
                group.tense = "future_perfect"
            elif not _HELPING_VERBS.isdisjoint(others) or (not is_passive and _is_infinitive(head, tree)):
                group.tense = "future"


def _is_perfect_with_sein(head: Token, others: dict[str, Token]) -> bool | None:
    if "worden" in others or "gewesen" in others or "geworden" in others:
        return True
    return takes_sein(head.form[-LONGEST_WORD:].lower(), head.lemma) if head.tag in PARTICIPLES else None


def _is_infinitive(verb: Token, tree: Tree) -> bool:
    """'Du wirst es vergessen' has one, by its object. 'Der Fluss wird befahren' has a participle."""
    if _can_be(verb, "Part"):
        has_object = any(tree.relations[child.index] in OBJECTS for child in tree.children[verb.index])
        return has_object and _can_be(verb, "Inf")
    return _can_be(verb, "Inf") or (verb.tag in INFINITIVES and verb.form == verb.lemma)


def _can_be(verb: Token, mood: str) -> bool:
    return any(reading.mood == mood for reading in verbs().readings(verb.form[-LONGEST_WORD:].lower()))
