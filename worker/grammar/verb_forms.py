"""Passive and subjunctive, told from the written forms: taggers are unsure of lemma and mood here."""

from functools import lru_cache

from worker.german.conjugation import is_form_of, verbs
from worker.german.spelling import LONGEST_WORD
from worker.german.tags import NOUNS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.tree import Tree
from worker.parse.sentence import Token

# 'Er wird bekannt' is a change of state, whatever the tagger makes of the adjective.
_ADJECTIVES = word_set(
    "bekannt berühmt beliebt bewusst verrückt erwachsen betrunken verlegen verliebt begabt gewohnt bereit "
    "kompliziert verschieden vertraut geworden gewesen"
)
_WITHOUT_PASSIVE = word_set(
    "bekommen entkommen gefallen missfallen entfallen verfallen zerfallen geschehen geraten erfahren"
)

_THIRD_PERSON = frozenset({"er", "sie", "es", "man"})
_OF_SPEAKER_OR_HEARER = word_set("mich mir mein meine meinen du dich dir dein deine deinen euch hallo")


def is_passive(clause: Clause, tree: Tree) -> bool:
    """'wird gebaut', 'ist gebaut worden' and 'muss gebaut werden' are passives with werden.

    'wird bauen', 'wird gebaut haben', 'wird groß', 'ist gekommen' and 'ist geöffnet' are not.
    """
    if len(clause.verbs) < 2:
        return False
    head, form = clause.head, clause.head.form.lower()
    # Taggers take some participles for the present tense: 'wird verkauft'.
    if form in _ADJECTIVES or not (head.tag == "VVPP" or (head.tag == "VVFIN" and form.endswith("t"))):
        return False
    auxiliaries = {verb.form.lower(): verb for verb in clause.verbs}
    werden = [verb for spelling, verb in auxiliaries.items() if is_form_of(spelling, ("werden",))]
    if werden != [clause.finite]:
        return bool(werden)
    if "haben" in auxiliaries or "sein" in auxiliaries:
        return False
    if werden[0].form.lower().startswith("wurde"):
        return True
    # In 'Das wird dir gefallen' and 'Sie wird den Brief erhalten' the seeming participle is an infinitive.
    return form not in _WITHOUT_PASSIVE and not (form == head.lemma and tree.dependent(head, "obj"))


def is_subjunctive(clause: Clause, tree: Tree) -> bool:
    """'sie sei', 'er komme', 'wir hätten', 'ich würde'. 'Ich möchte' is learnt as a verb of its own."""
    verb = clause.finite
    if not verb:
        return False
    form = verb.form[-LONGEST_WORD:].lower()
    if verb.morph.get("Mood") == "Imp" or verb.tag.endswith("IMP") or form.startswith("möcht"):
        return False
    if form in ("sei", "seien"):
        return not _is_set_phrase(verb, tree)
    if _is_only_subjunctive(form):
        return True
    if form.startswith("sollte"):
        # The past has the same forms, but is rare in 'Sollte es regnen, ...' and 'Du solltest schlafen'.
        is_condition = clause.kind == "adverbial" and not clause.verb_final and not clause.prefield
        return is_condition or form in ("solltest", "solltet")
    return _is_present_in_e(form, verb, clause) and _has_third_person_subject(clause, verb, tree)


@lru_cache(maxsize=1 << 14)
def _is_only_subjunctive(form: str) -> bool:
    """No indicative shares the form. 'sollte', 'machte' and 'gingen' are also the past tense."""
    # The plural 'Bräuche' makes 'bräuchte' look like the past of a weak verb.
    return form.startswith("bräucht") or {reading.mood for reading in verbs().readings(form)} == {"Sub"}


def _is_set_phrase(verb: Token, tree: Tree) -> bool:
    """'es sei denn', 'Gott sei Dank', 'seien wir ehrlich'"""
    return any(
        token.form.lower() in ("denn", "dank", "wir")
        for token in tree.tokens[verb.index + 1 : verb.index + 2]
    )


def _is_present_in_e(form: str, verb: Token, clause: Clause) -> bool:
    """'komme' and 'arbeite', but not 'sagte' and 'wurde'."""
    if not form.endswith("e") or form == "wurde":
        return False
    if not form.endswith("te"):
        return True
    # The ending alone cannot tell these two apart, so two of three further signs must agree with the tense.
    signs = (verb.morph.get("Mood") == "Sub") + (verb.lemma == form + "n") + (clause.kind == "complement")
    return verb.morph.get("Tense") == "Pres" and signs >= 2


def _has_third_person_subject(clause: Clause, verb: Token, tree: Tree) -> bool:
    """'Er komme', but not 'Ich komme', nor 'Dann ergänze den Satz' with its object taken for a subject."""
    subject = clause.subject
    if not subject or subject.tag in ("ADV", "PTKANT") or subject.form.lower() == "bitte":
        return False
    forms = {word.form.lower() for word in clause.words}
    # Speech that is reported without a reporting verb has no 'mir' or 'dein': 'Alles Gute wünsche dir'.
    if "ich" in forms or (clause.kind == "main" and not _OF_SPEAKER_OR_HEARER.isdisjoint(forms)):
        return False
    if subject.form.lower() in _THIRD_PERSON and subject.index < verb.index:
        return True
    if subject.form in ("er", "man"):
        return True
    if subject.tag in NOUNS and subject.morph.get("Number") == "Plur":
        return False
    # Small ads drop 'ich': 'Suche Fahrrad, zahle 50 Euro'.
    if (
        subject.index < verb.index
        and tree.tokens[verb.index - 1].form == ","
        and tree.size[subject.index] <= 2
    ):
        return False
    could_be_imperative = verb.tag == "VVFIN" and subject.index > verb.index
    # 'Laut Polizei gebe es ...', 'Es lebe der König.'
    has_es = any(word.relation == "expl" and word.tag == "PPER" for word in clause.words)
    return verb.morph.get("Mood") == "Sub" and (has_es or not could_be_imperative)


def particle_of(verb: Token, tree: Tree) -> Token | None:
    """'ab' in 'Das hängt vom Wetter ab'."""
    for child in tree.children[verb.index]:
        if child.relation == "compound:prt":
            return child
    return None


def whole_lemma(token: Token, tree: Tree) -> str:
    """With a separated prefix put back: 'abhängen'."""
    particle = particle_of(token, tree) if token.tag.startswith("V") else None
    return particle.form.lower() + token.lemma if particle else token.lemma
