"""A finite verb's person, tense and mood, from its form and its subject.

The model takes 'komme' in 'Ich heiße Anna und komme aus Polen' for a subjunctive.
"""

from collections.abc import Mapping
from functools import lru_cache

from worker.parse.conjugation import Inflection, Verbs
from worker.parse.sentence import ROOT
from worker.parse.stand_ins import plain_form
from worker.parse.tagset import AUXILIARIES, FINITE, amended, morphology
from worker.parse.tiger import TigerTree

_SPEECH_ROLES = {"ich": "1Sing", "du": "2Sing", "wir": "1Plur", "ihr": "2Plur"}
_OTHER_FORMS = {
    **dict.fromkeys(["VVINF", "VAINF", "VMINF", "VVIZU"], morphology("VerbForm=Inf")),
    **dict.fromkeys(["VVPP", "VAPP", "VMPP"], morphology("VerbForm=Part")),
}
_POLITE_COMMAND = morphology("Mood=Imp|Number=Plur|Person=3|VerbForm=Fin")
_BEFORE_COMMAND = frozenset({"$(", "$,", "$.", "KON", "PTKANT", "ITJ"})


def retag_verb_complements(tree: TigerTree, verbs: Verbs) -> None:
    """What an auxiliary or modal governs is an infinitive or participle, unless it has its own subject."""
    tags, heads, labels = tree.tags, tree.heads, tree.labels
    for index, label in enumerate(labels):
        if (
            label != "oc"
            or tags[index] not in ("VVFIN", "VAFIN", "VMFIN", "ADJD")
            or tags[heads[index]] not in AUXILIARIES
        ):
            continue
        if any(head == index and labels[child] in ("sb", "ep", "cp") for child, head in enumerate(heads)):
            continue
        moods = {reading.mood for reading in verbs.readings(tree.forms[index].lower())}
        if "Part" in moods and (tags[heads[index]][1] == "A" or "Inf" not in moods):
            tags[index] = "VVPP"
        elif "Inf" in moods:
            tags[index] = "VVINF"


def set_verb_morphology(tree: TigerTree, verbs: Verbs) -> None:
    tags, heads, labels, morphs = tree.tags, tree.heads, tree.labels, tree.morphs
    subjects = {heads[index]: index for index, label in enumerate(labels) if label == "sb"}
    for index, tag in enumerate(tags):
        if tag[0] != "V":
            continue
        if tag not in FINITE:
            morphs[index] = _OTHER_FORMS[tag]
            continue
        # 'Ich heiße Anna und komme aus Polen': the second verb shares the first one's subject.
        verb = index
        while verb not in subjects and labels[verb] in ("cj", "cd") and heads[verb] != ROOT:
            verb = heads[verb]
        subject = tree.forms[subjects[verb]] if verb in subjects else ""
        morph = morphs[index]
        if tag[2:] == "IMP":
            agreement, mood = "2", "Imp"
        else:
            agreement = _SPEECH_ROLES.get(subject.lower()) or "3" + morph.get("Number", "")
            mood = morph.get("Mood", "Ind")
        readings = verbs.readings(plain_form(tree.forms[index]).lower())
        chosen = _choose(readings, tree.lemmas[index], agreement, morph.get("Tense", ""), mood)
        if subject == "Sie" and subjects[verb] == verb + 1 and _is_polite_command(tree, verb):
            chosen = _POLITE_COMMAND
        elif chosen is None and subject.lower() in _SPEECH_ROLES:
            chosen = amended(morph, Person=agreement[0], Number=agreement[1:], Mood="Ind", VerbForm="Fin")
        morphs[index] = chosen or morph
        if chosen and chosen.get("Person") == "2" and tag[1] != "M":
            tags[index] = tag[:2] + ("IMP" if chosen["Mood"] == "Imp" else "FIN")


def _is_polite_command(tree: TigerTree, verb: int) -> bool:
    """'Bitte lesen Sie den Text', but neither 'Lesen Sie gern?' nor 'Kommen Sie zu spät, warten wir'."""
    opens_clause = verb == 0 or tree.tags[verb - 1] in _BEFORE_COMMAND or tree.lemmas[verb - 1] == "bitte"
    is_present = tree.forms[verb].lower() in (tree.lemmas[verb], "seien")
    is_main_clause = tree.labels[verb] != "mo" and (
        tree.tags[verb - 1] != "$," or verb == 0 or tree.labels[verb] == "cj"
    )
    return (
        opens_clause and is_present and is_main_clause and tree.tags[verb][1] != "M" and "?" not in tree.forms
    )


@lru_cache(maxsize=20_000)
def _choose(
    readings: tuple[Inflection, ...], lemma: str, agreement: str, tense: str, mood: str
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

    finite = [reading for reading in readings if reading.lemma == lemma and reading.agreement]
    if not finite:
        return None
    best = max(finite, key=fit)
    tense = f"Tense={best.tense}|" if best.tense else ""
    return morphology(
        f"Mood={best.mood}|Number={best.agreement[1:]}|Person={best.agreement[0]}|{tense}VerbForm=Fin"
    )
