"""Passive and subjunctive, told from the written forms: taggers are unsure of lemma and mood here."""

import re
from functools import lru_cache

from worker.german.spelling import LONGEST_WORD
from worker.german.tags import NOUNS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.tree import Tree
from worker.parse.sentence import Token

_WERDEN = word_set(
    "werden werde wirst wird werdet werdest wurde wurdest wurden wurdet ward "
    "würde würdest würden würdet worden"
)
# 'Er wird bekannt' is a change of state, whatever the tagger makes of the adjective.
_ADJECTIVES = word_set(
    "bekannt berühmt beliebt bewusst verrückt erwachsen betrunken verlegen verliebt begabt gewohnt bereit "
    "kompliziert verschieden vertraut geworden gewesen"
)
_WITHOUT_PASSIVE = word_set(
    "bekommen entkommen gefallen missfallen entfallen verfallen zerfallen geschehen geraten erfahren"
)

_PREFIX = (
    "(ab|an|auf|aus|be|bei|dar|durch|ein|emp|ent|er|fest|fort|ge|her|heraus|hin|hinzu|mit|nach|statt|teil|"
    "über|um|unter|ver|vor|weg|weiter|wider|wieder|zer|zu|zurück|zusammen){0,2}"
)
# Forms that no indicative shares. 'sollte', 'wollte', 'machte' and 'gingen' are also the past tense.
_ONLY_SUBJUNCTIVE = re.compile(
    rf"""wär(e|e?st|en|e?t)? | hätt | würd | seie?st | (könn|müss|dürf|soll|woll|mög|wiss)e(st)?
    | {_PREFIX}(hätt|würd|könnt|müsst|müßt|dürft|wüsst|wüßt|bräucht|brächt|dächt|käm|gäb|nähm|fänd|tät|läg|säh
        |stünd|ständ|säß|äß|läs|träf|spräch|bräch|trät|bät|böt|zög|flög|schlöss|verlör|trüg|schlüg|wüchs|gält
        |hülf|stürb|würf|gänn|wänn|schäh|spräng|säng|schwänd|läng)(e|est|en|et)
    | {_PREFIX}(ging|ließ|blieb|hieß|fiel|hielt|lief|rief|schien|schrieb|fing|hing|schlief|stieg)e""",
    re.VERBOSE,
)
_THIRD_PERSON = frozenset({"er", "sie", "es", "man"})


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
    werden = [verb for spelling, verb in auxiliaries.items() if spelling in _WERDEN]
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
    if _is_only_subjunctive(form):
        return True
    if form in ("sei", "seien"):
        return not _is_imperative(clause, verb) and not _is_es_sei_denn(verb, tree)
    if form.startswith("sollte"):
        # The past has the same forms, but is rare in 'Sollte es regnen, ...' and 'Du solltest schlafen'.
        is_condition = clause.kind == "adverbial" and not clause.verb_final and not clause.prefield
        return is_condition or form in ("solltest", "solltet")
    return _is_present_in_e(form, verb, clause) and _has_third_person_subject(clause, verb)


@lru_cache(maxsize=1 << 14)
def _is_only_subjunctive(form: str) -> bool:
    return _ONLY_SUBJUNCTIVE.fullmatch(form) is not None


def _is_imperative(clause: Clause, verb: Token) -> bool:
    """'Sei leise!', 'Bitte seien Sie pünktlich.'"""
    if clause.verb_final:
        return False
    subject = clause.subject
    if not subject:
        return clause.kind == "main" and all(phrase.tag in ("ADV", "PTKANT") for phrase in clause.prefield)
    if subject.index < verb.index:
        return False
    return subject.form in ("Sie", "du", "wir") or not (clause.prefield or clause.parent)


def _is_es_sei_denn(verb: Token, tree: Tree) -> bool:
    return [token.form for token in tree.tokens[verb.index + 1 : verb.index + 2]] == ["denn"]


def _is_present_in_e(form: str, verb: Token, clause: Clause) -> bool:
    """'komme' and 'arbeite', but not 'sagte' and 'wurde'."""
    if not form.endswith("e") or form in ("wurde", "möchte"):
        return False
    if not form.endswith("te"):
        return True
    # The ending alone cannot tell these two apart, so two of three further signs must agree with the tense.
    signs = (verb.morph.get("Mood") == "Sub") + (verb.lemma == form + "n") + (clause.kind == "complement")
    return verb.morph.get("Tense") == "Pres" and signs >= 2


def _has_third_person_subject(clause: Clause, verb: Token) -> bool:
    """'Er komme', but not 'Ich komme', nor 'Dann ergänze den Satz' with its object taken for a subject."""
    subject = clause.subject
    if not subject or subject.tag in ("ADV", "PTKANT") or subject.form.lower() == "bitte":
        return False
    if any(word.form in ("ich", "Ich") for word in clause.words):
        return False
    if subject.form.lower() in _THIRD_PERSON and subject.index < verb.index:
        return True
    if subject.form in ("er", "man"):
        return True
    if subject.tag in NOUNS and subject.morph.get("Number") == "Plur":
        return False
    could_be_imperative = verb.tag == "VVFIN" and subject.index > verb.index
    # 'Laut Polizei gebe es ...', 'Es lebe der König.'
    has_es = any(word.relation == "expl" and word.tag == "PPER" for word in clause.words)
    return verb.morph.get("Mood") == "Sub" and (has_es or not could_be_imperative)
