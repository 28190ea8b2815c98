"""Infinitives with 'zu', and 'lassen' with a bare one."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal

from worker.german.negation import NEAR_NEGATIONS
from worker.german.tags import INFINITIVES, NOUNS
from worker.german.word_set import word_set
from worker.grammar.clauses import Clause
from worker.grammar.structure import Structure
from worker.grammar.verb_forms import particle_of
from worker.parse.sentence import Token
from worker.patterns.cues import needs
from worker.patterns.ranges import Ranges, of_tokens

_Use = Literal["plain", "formula", "um", "ohne", "sein", "haben", "brauchen", "half_modal"]

_ZU = word_set("PTKZU VVIZU")
_BY_CONJUNCTION: dict[str, _Use] = {"um": "um", "ohne": "ohne", "statt": "ohne", "anstatt": "ohne"}
_HALF_MODALS = word_set("scheinen drohen pflegen bleiben vermögen")
_LONGEST_FORMULA = 6
_OF_GREETINGS = word_set("sehen hören treffen kennenzulernen wiederzusehen")
_OF_ADS = word_set("vermieten verkaufen verschenken")
_EVERYDAY_INFINITIVES = word_set("tun essen trinken")
# 'Er hat nichts zu verlieren' states no duty.
_AMOUNTS = word_set("etwas was nichts viel wenig mehr einiges genug allerhand")
_WITHOUT_DUTY = word_set("""
    bieten danken verdanken kämpfen leiden verzeichnen beklagen bedeuten fürchten befürchten erwarten erzählen
""")
# 'brauchen zu' needs one of these.
_RESTRICTIONS = NEAR_NEGATIONS | word_set("nur bloß lediglich")
_EASE = word_set("schwer leicht gut schlecht deutlich")
# Parsers make these the predicate of 'Hier sind [häufig] Rehe zu sehen'.
_ADVERBS_OF_SEIN_ZU = _EASE | word_set("häufig selten regelmäßig vereinzelt einfach eindeutig")
_KINDS = word_set("Art Arten Methode Methoden")
# Where the comma is left out, parsers give their infinitive to the verb: 'Ich bin bereit zu helfen'.
_WITH_OWN_INFINITIVE = word_set("""
    bereit wichtig schön möglich nötig notwendig verboten erlaubt froh fähig gezwungen verpflichtet
    besser interessant Lage Lust Zeit Angst Möglichkeit Gelegenheit Absicht Recht Interesse Probleme
    Ziel Wunsch Wünsche Traum Plan Idee Hobby Spaß Schwierigkeiten Mühe Grund Pflicht Aufgabe um ohne
    verdammt entschlossen imstande unmöglich üblich
""")
# The same for nouns, also as the end of a compound: 'Er hat gute Erfolgschancen zu gewinnen'.
_NOUNS_OF_ABILITY = (
    "zeit", "chance", "chancen", "möglichkeiten", "freiheit", "fähigkeit", "tendenz", "neigung", "erlaubnis",
    "kraft", "mut", "eigenschaft", "gewohnheit", "hoffnung", "bedürfnis", "gefühl", "auftrag",
)  # fmt: skip
# With these, 'sich lassen' means to have it done to oneself.
_DONE_TO_PEOPLE = word_set("""
    scheiden beraten helfen taufen impfen operieren untersuchen behandeln krönen fotografieren feiern gefallen
    überraschen überreden inspirieren fallen treiben bezahlen bestechen ausbilden tätowieren verwöhnen wählen
    gehen schmecken einfallen vorlesen begeistern sehen blicken
""")
# A pronoun stands among the first words of its clause.
_NEAR_THE_START = 20


def _zu_infinitives(structure: Structure, use: _Use) -> Iterator[Ranges]:
    # A verb governs one infinitive, so each is examined once.
    governors: set[Clause] = set()
    for clause in structure.clauses:
        if clause.has_zu and (words := _zu_and_verb(clause, structure)):
            its_use, marker = _own_use(clause, structure)
            if its_use == "plain" and clause.parent and clause.parent not in governors:
                governors.add(clause.parent)
                its_use = _governed_use(clause, clause.parent, structure)
                governor = clause.parent.finite if its_use == "sein" else clause.parent.head
                marker = None if its_use == "plain" else governor
            if its_use == use:
                yield of_tokens([*words, marker] if marker else words)


def _zu_and_verb(clause: Clause, structure: Structure) -> list[Token]:
    tokens = structure.tree.tokens
    for verb in reversed(clause.verbs):
        if verb.tag == "VVIZU":
            return [verb]
        if verb.index and tokens[verb.index - 1].tag == "PTKZU" and verb.form.endswith("n"):
            return [tokens[verb.index - 1], verb]
    return []


def _own_use(clause: Clause, structure: Structure) -> tuple[_Use, Token | None]:
    """What the clause's own words show, with the word that does."""
    head = clause.head
    # In 'Ich versuche, ohne Auto zu leben' the infinitive is an object, and 'ohne' a preposition.
    if head.relation != "xcomp" or clause.kind != "infinitive":
        for word in clause.words:
            if (use := _BY_CONJUNCTION.get(word.form.lower())) and _opens(word, clause):
                return use, word
    if _is_formula(clause, structure):
        return "formula", None
    if clause.finite and _is_sein_zu(clause, structure):
        return "sein", clause.finite
    return "plain", None


def _opens(word: Token, clause: Clause) -> bool:
    """Without a comma before it, taggers take the conjunction for a preposition."""
    if word.tag == "KOUI":
        return True
    if clause.head.relation == "advcl":
        return word is clause.words[0] or (word.form == "um" and clause.kind != "infinitive")
    # 'Er kommt zum Essen oder um Freunde zu treffen.'
    is_joined_to_other_kind = clause.coordinated and clause.parent is not None and not clause.parent.has_zu
    return is_joined_to_other_kind and not clause.finite and word is clause.words[0]


def _is_formula(clause: Clause, structure: Structure) -> bool:
    """'Ich habe viel zu tun', 'Hast du was zu schreiben?', 'Zimmer zu vermieten', 'Schön, dich zu sehen'"""
    form, forms = clause.head.form, structure.forms
    if structure.tree.words <= _LONGEST_FORMULA:
        if form in _OF_GREETINGS and ("schön" in forms or "freut" in forms):
            return True
        follows_amount = not clause.finite and not _AMOUNTS.isdisjoint(forms)
        if form in _OF_ADS or (follows_amount and form in ("schreiben", "lesen", "sehen")):
            return clause.kind != "infinitive"
    return form in _EVERYDAY_INFINITIVES and clause.kind != "infinitive"


def _governed_use(clause: Clause, parent: Clause, structure: Structure) -> _Use:
    head, governor = clause.head, parent.head
    if clause.finite or clause.coordinated or head.head != governor.index:
        return "plain"
    if governor.lemma == "gelten" and any(word.form.lower() == "es" for word in parent.words):
        return "plain" if any(word.form == "als" for word in parent.words) else "half_modal"
    if clause.kind == "infinitive" or particle_of(governor, structure.tree):
        return "plain"
    if governor.lemma in _ADVERBS_OF_SEIN_ZU and parent.finite and parent.finite.lemma == "sein":
        is_about_a_noun = parent.subject is not None and parent.subject.tag in NOUNS
        return "sein" if is_about_a_noun and _is_sein_zu(clause, structure) else "plain"
    if governor.lemma == "brauchen" and not _RESTRICTIONS.isdisjoint(structure.forms):
        return "brauchen"
    if governor.lemma in _HALF_MODALS and (governor.lemma != "bleiben" or head.relation != "advcl"):
        return "half_modal"
    return "haben" if governor.lemma == "haben" and _is_duty(clause, parent, structure) else "plain"


def _is_sein_zu(clause: Clause, structure: Structure) -> bool:
    """Like a passive it has no object, which tells it from 'Es ist sinnvoll Deutsch zu lernen'."""
    head, tree = clause.head, structure.tree
    if head.tag not in INFINITIVES or head.tag[1] != "V" or head.relation.startswith("csubj"):
        return False
    if any(verb.lemma != "sein" and verb.tag[:2] != "VM" for verb in clause.verbs if verb is not head):
        return False
    if any(word.form in _WITH_OWN_INFINITIVE or word.tag == "PRF" for word in clause.words):
        return False
    children = tree.children[head.index]
    # Parsers take the datives 'uns' and 'euch' for objects.
    if any(child.relation == "obj" and child.form not in ("uns", "euch") for child in children):
        return False
    # A noun beside the subject is a predicate, except in 'Es ist ein Pass vorzulegen'.
    if tree.dependent(head, "xcomp") and (clause.words[0].form != "Es"):
        return False
    # 'Es ist praktisch im Zentrum zu wohnen', but 'Es ist schwer zu sagen'.
    is_about_es = any(child.form.lower() == "es" for child in children)
    return not is_about_es or all(child.tag != "ADJD" or child.lemma in _EASE for child in children)


def _is_duty(clause: Clause, parent: Clause, structure: Structure) -> bool:
    """'Er hat zu schweigen', but not 'Er hat Zeit zu lesen' or 'Er hat vor zu gehen'."""
    if clause.head.form in _WITHOUT_DUTY or structure.tree.dependent(parent.head, "obj"):
        return False
    # Duties are laid on others. After 'ich habe' it is nearly always a noun's infinitive.
    if parent.subject and parent.subject.form.lower() == "ich":
        return False
    if parent.verb_final and parent.head.index < clause.head.index:
        return False
    if any(word.form.lower().endswith(_NOUNS_OF_ABILITY) for word in clause.words):
        return False
    # 'Sie haben ihre eigene Art zu feiern.'
    if any(first.form in _KINDS and second.tag == "PTKZU" for first, second in pairwise(clause.words)):
        return False
    if any(child.tag in ("VVPP", "PTKVZ") for child in structure.tree.children[clause.head.index]):
        return False
    if any(first.form == "es" and second.form == "vor" for first, second in pairwise(clause.words)):
        return False
    return not any(word.form in _AMOUNTS or word.form in _WITH_OWN_INFINITIVE for word in clause.words)


@needs(_ZU)
def zu_infinitive(structure: Structure) -> Iterator[Ranges]:
    return _zu_infinitives(structure, "plain")


@needs(_ZU)
def um_zu(structure: Structure) -> Iterator[Ranges]:
    return _zu_infinitives(structure, "um")


@needs(_ZU)
def ohne_statt_zu(structure: Structure) -> Iterator[Ranges]:
    return _zu_infinitives(structure, "ohne")


@needs(_ZU)
def brauchen_zu(structure: Structure) -> Iterator[Ranges]:
    return _zu_infinitives(structure, "brauchen")


@needs(_ZU)
def sein_zu_infinitive(structure: Structure) -> Iterator[Ranges]:
    return _zu_infinitives(structure, "sein")


@needs(_ZU)
def haben_zu_infinitive(structure: Structure) -> Iterator[Ranges]:
    return _zu_infinitives(structure, "haben")


@needs(_ZU)
def half_modal(structure: Structure) -> Iterator[Ranges]:
    return _zu_infinitives(structure, "half_modal")


def lassen_infinitive(structure: Structure) -> Iterator[Ranges]:
    for lassen, verb, sich in _with_lassen(structure):
        if not sich:
            yield of_tokens([lassen, verb])


def sich_lassen(structure: Structure) -> Iterator[Ranges]:
    for lassen, verb, sich in _with_lassen(structure):
        if sich:
            yield of_tokens([lassen, sich, verb])


def _with_lassen(structure: Structure) -> Iterator[tuple[Token, Token, Token | None]]:
    """'lassen', its infinitive, and 'sich' if the three stand for a passive."""
    for clause in structure.clauses:
        parent = clause.parent
        if not parent or parent.head.lemma != "lassen" or clause.head.relation not in ("xcomp", "ccomp"):
            continue
        # Taggers take the infinitive of 'Sie lässt die Kinder spielen' for finite.
        is_infinitive = clause.head.tag in INFINITIVES or (
            clause.head.form == clause.head.lemma and clause.head.tag == "VVFIN" and not clause.subject
        )
        if clause.has_zu or not is_infinitive:
            continue
        children = structure.tree.children
        words = [*parent.words[:_NEAR_THE_START], *children[clause.head.index]]
        # 'Lass uns gehen', 'Lass mich mal sehen' and 'Lass es dir schmecken' are learnt whole.
        is_command = parent.head.form.lower() in ("lass", "lasst", "laß", "laßt")
        if is_command and any(word.form in ("uns", "mich", "schmecken", "hören") for word in words):
            continue
        sich = next((word for word in words if word.form == "sich"), None)
        yield (
            parent.head,
            clause.head,
            sich if sich and _is_about_a_thing(parent, clause, structure) else None,
        )


def _is_about_a_thing(parent: Clause, clause: Clause, structure: Structure) -> bool:
    """'Die Tür lässt sich öffnen', but not 'Er lässt sich beraten'."""
    subject = parent.subject or (parent.parent.subject if parent.coordinated and parent.parent else None)
    if clause.head.form in _DONE_TO_PEOPLE or parent.head is not parent.finite:
        return False
    if subject and (subject.form.lower() in ("er", "man", "wer") or subject.tag == "NE"):
        return False
    # In 'Es lassen sich Fehler finden', 'es' only holds the place of the subject.
    if subject and subject.form.lower() == "es" and parent.head.form.endswith("en"):
        return True
    children = structure.tree.children[clause.head.index]
    return not subject or not any(child.relation == "obj" and child.tag == "NN" for child in children)
