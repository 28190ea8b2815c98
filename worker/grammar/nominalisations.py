"""Nouns that stand for a verb or an adjective, and so can stand for a clause."""

import re
from functools import lru_cache

from worker.german.spelling import LONGEST_WORD
from worker.german.word_set import word_set
from worker.grammar.phrases import Phrase
from worker.grammar.tree import Tree
from worker.parse.sentence import ROOT, Token

_SUFFIXED = re.compile(r"(.{3,}(?:ung|tion|heit|keit)|.{2,}(?:nahme|gabe))(?:e?n)?")
_VERB_STEM = re.compile(
    r"""(.*(?:erhalt|versand|erwerb|verkauf|einsatz|ablauf|verzicht|verlust|nachweis|widerruf|entzug|vollzug
    |abbau|ausbau|ausfall|wegfall|gebrauch|verzehr|rückgang|anstieg|austausch|rücktritt|beitritt|ausschluss
    |verbleib|erlass))(?:e?s)?""",
    re.VERBOSE,
)
_INFINITIVE = re.compile(r"(.{3,}(?:en|eln|ern))s?")
# These name things, places or people, or are learnt as words of their own. Compounds go by their last part.
_PLAIN_NOUNS = tuple(
    word_set(
        """sprung schwung wohnung zeitung kleidung nahrung heizung kreuzung regierung bevölkerung umgebung
        siedlung festung währung richtung rechnung übung meinung ordnung ahnung achtung entschuldigung
        stimmung erfahrung erkältung bedeutung beziehung abteilung packung quittung sendung gattung rüstung
        endung leitung verfassung stiftung sammlung ausstellung veranstaltung vorlesung entfernung strahlung
        spannung mündung öffnung zeichnung erzählung bedingung voraussetzung satzung werbung
        station nation generation situation information tradition position funktion lektion portion rezeption
        institution fraktion option emotion attraktion organisation volution koalition
        aufgabe ausgabe angabe ausnahme maßnahme
        gesundheit krankheit freiheit kindheit menschheit einheit mehrheit minderheit wahrheit vergangenheit
        schönheit gelegenheit gewohnheit besonderheit möglichkeit schwierigkeit süßigkeit flüssigkeit
        würdigkeit geschwindigkeit öffentlichkeit wirklichkeit kleinigkeit neuigkeit persönlichkeit
        chen ien men wesen leben essen becken kissen wappen eisen laken fohlen küken leinen rennen treffen
        wissen schreiben darlehen vermögen vergnügen vertrauen verhalten beben ansehen aussehen fernsehen
        andenken gutachten haben anliegen verfahren ogen weihnachten ostern konzern herzen präsen rasen
        unterhalt direktion redaktion population
        allgemeinen wesentlichen folgenden einzelnen übrigen besonderen"""
    )
)
_NOMINALISATIONS_AFTER_ALL = tuple(
    word_set(
        """errichtung berechnung ausübung anordnung zuordnung beachtung beobachtung betrachtung missachtung
        zustimmung abstimmung bestimmung wendung vollendung einleitung weiterleitung eröffnung einbeziehung
        bewerbung gewährung zusendung einsendung rücksendung übersendung unterrichtung entrichtung ausrichtung
        abrechnung anrechnung verrechnung begleitung ableitung ansiedlung besiedlung unterzeichnung
        kennzeichnung aufzeichnung kombination koordination
        rauchen kochen suchen waschen löschen erreichen einreichen schwimmen"""
    )
)
# 'nach Prüfung des Antrags' stands for 'nachdem wir den Antrag geprüft haben'.
_FOR_A_SUBORDINATOR = word_set(
    "nach bei beim vor seit während wegen aufgrund infolge trotz zwecks durch mittels ohne unter zur zum"
)
# 'Die Auszahlung erfolgt', 'eine Prüfung vornehmen', 'zur Anwendung kommen'
_EMPTY_VERBS = word_set("erfolgen vornehmen durchführen tätigen bedürfen unterziehen")
_EMPTY_WITH_ZUR = word_set("kommen bringen gelangen")


def is_nominalisation(noun: Token) -> bool:
    """'Prüfung', 'Teilnahme', 'Notwendigkeit' and 'das Betreten', but not 'Wohnung' and 'Unternehmen'."""
    if noun.tag != "NN" or not (singular := _nominalised(noun.form[-LONGEST_WORD:])):
        return False
    is_infinitive = singular.endswith(("en", "eln", "ern"))
    # An infinitive's genitive ends in -s, unlike 'des Bären' and 'des Vergangenen'.
    if is_infinitive and noun.morph.get("Case") == "Gen" and not noun.form.endswith("s"):
        return False
    return not is_infinitive or (noun.morph.get("Gender") == "Neut" and noun.morph.get("Number") == "Sing")


@lru_cache(maxsize=1 << 15)
def _nominalised(noun: str) -> str | None:
    word = noun.lower()
    match = _SUFFIXED.fullmatch(word) or _VERB_STEM.fullmatch(word) or _INFINITIVE.fullmatch(word)
    if match and (match[1].endswith(_NOMINALISATIONS_AFTER_ALL) or not match[1].endswith(_PLAIN_NOUNS)):
        return match[1]
    return None


def nominal_weight(phrase: Phrase, tree: Tree) -> int:
    """How much of a clause a nominalisation stands for, from 1 to 4."""
    noun = phrase.head
    preposition = phrase.adposition.form.lower() if phrase.adposition else ""
    weight = 1
    if any(kind == "genitive" or _has_von(modifier, tree) for kind, modifier in phrase.modifiers):
        weight += 2 if preposition in _FOR_A_SUBORDINATOR else 1
    verb = "" if noun.head == ROOT else tree.tokens[noun.head].lemma
    if (verb in _EMPTY_VERBS and not preposition) or (verb in _EMPTY_WITH_ZUR and preposition == "zur"):
        weight += 1
    return weight


def _has_von(modifier: Token, tree: Tree) -> bool:
    """'die Vermeidung [von Unfällen]' stands for a genitive; 'die Einladung [von Anna]' is plain."""
    marker = tree.dependent(modifier, "case")
    return marker is not None and marker.form == "von" and modifier.tag == "NN"
