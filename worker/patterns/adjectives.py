"""Adjectives, and participles that are used as adjectives."""

import re
from collections.abc import Iterator

from worker.german.tags import ADJECTIVES
from worker.german.word_set import word_set
from worker.grammar.participles import has_infixed_zu, is_participle, is_verbal
from worker.grammar.structure import Structure
from worker.parse.sentence import Token
from worker.patterns.cues import needs
from worker.patterns.lookup import form_at, tag_at, with_form, with_tag
from worker.patterns.ranges import Ranges, of_tokens

_ATTRIBUTIVE = word_set("ADJA")
_DECLINED = re.compile(r"[^\W\d].+e[mnrs]?")
_PRESENT_PARTICIPLE = re.compile(r".+(end|elnd|ernd)e[mnrs]?")
# Greetings and wishes are learnt whole: 'Guten Tag', 'Liebe Anna', 'mit freundlichen Grüßen'.
_FORMULA_ADJECTIVES = word_set("liebe lieber geehrte geehrter")
_FORMULA_NOUNS = word_set("dank gruß grüße grüßen glückwunsch appetit besserung")
_GREETED = word_set("tag morgen abend nacht")
# These have the form of a degree, but mostly compare nothing: 'bis später', 'nächste Woche'.
_NO_COMPARISON = re.compile(
    r"(nächst|letzt|erst|weiter|später|früher|äußer|inner|ober|unter|hinter|vorder|mittler|näher|mehrer)(st)?(e[mnrs]?)?"
)
_EQUATING = word_set("so genauso ebenso")
_IRREGULAR = word_set("mehr weniger lieber")


@needs(_ATTRIBUTIVE)
def adjective_ending(structure: Structure) -> Iterator[Ranges]:
    """'ein rotes Auto', but not 'Guten Tag', 'der 3. Mai' or 'der Kölner Dom'."""
    for word in with_tag(structure, _ATTRIBUTIVE):
        form, noun = word.form.lower(), form_at(structure, word.index + 1)
        is_place = word.index > 0 and word.form[0].isupper() and form.endswith("er")
        is_formula = (
            form in _FORMULA_ADJECTIVES
            or noun in _FORMULA_NOUNS
            or (word.form.startswith("Gute") and noun in _GREETED)
        )
        if not is_place and not is_formula and _DECLINED.fullmatch(form):
            yield of_tokens([word])


@needs(ADJECTIVES, _IRREGULAR)
def comparison(structure: Structure) -> Iterator[Ranges]:
    """Comparatives, superlatives, and 'so groß wie'."""
    for word in with_tag(structure, ADJECTIVES):
        degree = word.morph.get("Degree")
        if degree == "Cmp" or degree == "Sup":
            form = word.form.lower()
            has_als = form_at(structure, word.index + 1) == "als"
            is_spelt_so = re.search(r"er(e[mnrs]?)?$" if degree == "Cmp" else r"[sß]te[mnrs]?$", form)
            if is_spelt_so and form not in _IRREGULAR and (has_als or not _NO_COMPARISON.fullmatch(form)):
                has_am = word.tag == "ADJD" and form_at(structure, word.index - 1) == "am"
                yield ((word.index - has_am, word.index + 1 + has_als),)
        elif form_at(structure, word.index + 1) == "wie" and form_at(structure, word.index - 1) in _EQUATING:
            yield ((word.index - 1, word.index + 2),)
    for word in with_form(structure, _IRREGULAR):
        if form_at(structure, word.index + 1) == "als":
            yield ((word.index, word.index + 2),)


@needs(_ATTRIBUTIVE)
def participle_adjective(structure: Structure) -> Iterator[Ranges]:
    """'das lachende Kind' and 'ein gekochtes Ei', but not 'ein spannender Film'."""
    for word in with_tag(structure, _ATTRIBUTIVE):
        if is_participle(word) and is_verbal(word) and not _is_gerundive(word, structure):
            yield of_tokens([word])


@needs(_ATTRIBUTIVE)
def gerundive(structure: Structure) -> Iterator[Ranges]:
    for word in with_tag(structure, _ATTRIBUTIVE):
        if _is_gerundive(word, structure):
            yield ((word.index - (form_at(structure, word.index - 1) == "zu"), word.index + 1),)


def _is_gerundive(word: Token, structure: Structure) -> bool:
    """'die zu lösende Aufgabe', 'das auszufüllende Formular', but not 'Das führt zu steigenden Preisen'."""
    if "nde" not in word.form or not _PRESENT_PARTICIPLE.fullmatch(word.form):
        return False
    if form_at(structure, word.index - 1) != "zu":
        return has_infixed_zu(word)
    # The preposition takes a dative, and follows no article.
    is_dative = word.form.endswith(("en", "em", "er"))
    is_particle = tag_at(structure, word.index - 1) == "PTKZU" or tag_at(structure, word.index - 2) == "ART"
    return is_verbal(word) and (is_particle or not is_dative)
