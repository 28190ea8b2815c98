"""A finite verb's person, tense and mood, from its form and its subject.

The model takes 'komme' in 'Ich heiße Anna und komme aus Polen' for a subjunctive.
"""

from collections.abc import Mapping
from functools import lru_cache

from worker.german.conjugation import Inflection, Verbs
from worker.german.declension import PERSONS
from worker.german.newspaper import newspaper_form
from worker.german.tags import FINITE, INFINITIVES, PARTICIPLES, VERBS, amended, morphology
from worker.parse.sentence import ROOT
from worker.parse.spacy.tiger import TigerTree

_OTHER_FORMS = {
    **dict.fromkeys(INFINITIVES, morphology("VerbForm=Inf")),
    **dict.fromkeys(PARTICIPLES, morphology("VerbForm=Part")),
}
_POLITE_COMMAND = morphology("Mood=Imp|Number=Plur|Person=3|VerbForm=Fin")
_BEFORE_COMMAND = frozenset({"$(", "$,", "$.", "KON", "PTKANT", "ITJ"})


def set_verb_morphology(tree: TigerTree, verbs: Verbs) -> None:
    tags, heads = tree.tags, tree.heads
    subjects = {heads[index]: index for index, label in enumerate(tree.labels) if label in ("sb", "ep")}
    for index in [index for index, tag in enumerate(tags) if tag in VERBS]:
        tag = tags[index]
        if tag in FINITE:
            morph = tree.morphs[index] = _finite_morphology(tree, index, subjects, verbs)
            is_command = morph.get("Mood") == "Imp" and morph.get("Person") != "3" and tag[1] != "M"
            tags[index] = tag[:2] + ("IMP" if is_command else "FIN")
        else:
            tree.morphs[index] = _OTHER_FORMS[tag]


def _finite_morphology(
    tree: TigerTree, index: int, subjects: dict[int, int], verbs: Verbs
) -> Mapping[str, str]:
    # 'Ich heiße Anna und komme aus Polen': the second verb shares the first one's subject.
    first = index
    while first not in subjects and tree.labels[first] in ("cj", "cd") and tree.heads[first] != ROOT:
        first = tree.heads[first]
    subject = tree.forms[subjects[first]] if first in subjects else ""
    if subject == "Sie" and subjects[first] == first + 1 and _is_polite_command(tree, first):
        return _POLITE_COMMAND
    if tree.forms[index - 1] == "Ich" or tree.forms[index + 1 : index + 2] == ["ich"]:
        subject = "ich"
    guess = tree.morphs[index]
    role, mood = PERSONS.get(subject.lower()), guess.get("Mood", "Ind")
    if tree.tags[index][2:] == "IMP":
        mood = "Ind" if role == "1Sing" else "Imp"
    elif mood == "Sub" and not role and tree.tags[index] == "VVFIN" and index not in subjects:
        # Indirect speech has a subject or continues a subjunctive, so 'und bringe sie mit' is a command.
        continues = first != index and tree.morphs[first].get("Mood") == "Sub"
        mood = (
            "Imp" if guess.get("Tense") == "Pres" and not continues and _opens_clause(tree, index) else mood
        )
    agreement = "2" if mood == "Imp" else role or "3" + guess.get("Number", "")
    if chosen := _choose(
        verbs, tree.forms[index], tree.lemmas[index], agreement, guess.get("Tense", ""), mood
    ):
        return chosen
    form = newspaper_form(tree.forms[index]).lower()
    # A verb too rare for the vocabulary is weak, and a weak verb's only clear subjunctive ends in -e.
    if mood == "Sub" and (role or not form.endswith("e") or form.endswith("te")):
        guess = amended(guess, Mood="Ind")
    return amended(guess, Person=role[0], Number=role[1:]) if role else guess


def _opens_clause(tree: TigerTree, verb: int) -> bool:
    return verb == 0 or tree.tags[verb - 1] in _BEFORE_COMMAND or tree.lemmas[verb - 1] == "bitte"


def _is_polite_command(tree: TigerTree, verb: int) -> bool:
    """'Bitte lesen Sie den Text', but neither 'Lesen Sie gern?' nor 'Kommen Sie zu spät, warten wir'."""
    is_present = tree.forms[verb].lower() in (tree.lemmas[verb], "seien")
    is_main_clause = tree.labels[verb] != "mo" and (
        tree.tags[verb - 1] != "$," or verb == 0 or tree.labels[verb] == "cj"
    )
    return (
        _opens_clause(tree, verb)
        and is_present
        and is_main_clause
        and tree.tags[verb][1] != "M"
        and "?" not in tree.forms
    )


@lru_cache(maxsize=20_000)
def _choose(
    verbs: Verbs, form: str, lemma: str, agreement: str, tense: str, mood: str
) -> Mapping[str, str] | None:
    """The reading that suits the subject best, then the model's guess."""

    def fit(reading: Inflection) -> tuple[bool, ...]:
        return (
            (reading.mood == "Imp") == (mood == "Imp"),
            reading.agreement[0] == agreement[0],
            reading.agreement == agreement,
            reading.tense == tense,
            reading.mood == mood,
        )

    readings = verbs.readings(newspaper_form(form).lower())
    finite = [reading for reading in readings if reading.lemma == lemma and reading.agreement]
    if not finite:
        return None
    best = max(finite, key=fit)
    tense = f"Tense={best.tense}|" if best.tense else ""
    return morphology(
        f"Mood={best.mood}|Number={best.agreement[1:]}|Person={best.agreement[0]}|{tense}VerbForm=Fin"
    )
