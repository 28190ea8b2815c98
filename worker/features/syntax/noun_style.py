"""Two ways to pack a clause into a noun phrase: action nouns and extended participle attributes."""

import re
from functools import lru_cache

from worker.features.syntax.phrases import Phrase
from worker.features.syntax.tags import listed
from worker.features.syntax.tree import Span, Tree
from worker.parse.sentence import Token

_ACTION_SUFFIX = re.compile(r"(.{3,}(?:ung|tion)|.{2,}(?:nahme|gabe))(?:e?n)?")
# Without a prefix, too many plain nouns look like infinitives: Kissen, Wappen, Becken.
_INFINITIVE = re.compile(
    r"((?:be|ver|er|ent|zer|ab|an|auf|aus|ein|mit|nach|vor|über|unter|durch|um).{2,}(?:en|eln|ern)|.+ieren)"
)
# These name things, places, people or states far more often than actions. Compounds go by their last part.
_NO_ACTION = tuple(
    listed(
        """sprung schwung wohnung zeitung kleidung nahrung heizung kreuzung regierung bevölkerung umgebung
        siedlung festung währung richtung rechnung übung meinung ordnung ahnung achtung entschuldigung
        stimmung erfahrung erkältung bedeutung beziehung abteilung packung quittung sendung gattung rüstung
        endung leitung verfassung stiftung sammlung ausstellung veranstaltung vorlesung entfernung strahlung
        spannung mündung öffnung zeichnung erzählung bedingung voraussetzung besatzung satzung
        station nation generation situation information tradition position funktion lektion portion rezeption
        institution fraktion option emotion attraktion organisation aufgabe ausnahme maßnahme angabe
        wesen leben essen zeichen becken vermögen unternehmen einkommen abkommen vorkommen verfahren vergnügen
        vertrauen verhalten beben ansehen aussehen andenken gutachten vorhaben anliegen verbrechen ien"""
    )
)
_ACTION_AFTER_ALL = tuple(
    listed(
        """errichtung berechnung ausübung anordnung zuordnung beachtung beobachtung betrachtung missachtung
        zustimmung abstimmung bestimmung wendung vollendung einleitung weiterleitung eröffnung einbeziehung
        kombination koordination"""
    )
)
# 'nach Prüfung des Antrags' stands for 'nachdem wir den Antrag geprüft haben'.
_FOR_A_SUBORDINATOR = listed(
    "nach bei beim vor seit während wegen aufgrund infolge trotz zwecks durch mittels ohne unter zur zum"
)
# 'Die Auszahlung erfolgt', 'zur Anwendung kommen', 'eine Prüfung vornehmen'
_EMPTY_VERBS = frozenset({"erfolgen", "vornehmen", "durchführen", "tätigen", "bedürfen", "unterziehen"})
_EMPTY_WITH_ZUR = frozenset({"kommen", "bringen", "gelangen"})
_DEGREE_WORDS = listed(
    "sehr so ganz ziemlich recht besonders äußerst höchst wenig weniger mehr eher zu noch auch nur nicht "
    "schon immer etwas fast kaum wirklich am meisten"
)


def is_action_noun(noun: Token) -> bool:
    """'Prüfung', 'Teilnahme' and 'das Betreten', but not 'Wohnung' and 'Unternehmen'."""
    if noun.tag != "NN" or not (singular := _as_action(noun.form)):
        return False
    is_infinitive = singular.endswith(("en", "eln", "ern"))
    return not is_infinitive or (noun.morph.get("Gender") == "Neut" and noun.morph.get("Number") == "Sing")


@lru_cache(maxsize=1 << 15)
def _as_action(noun: str) -> str | None:
    word = noun.lower()
    match = _ACTION_SUFFIX.fullmatch(word) or _INFINITIVE.fullmatch(word)
    if match and (match[1].endswith(_ACTION_AFTER_ALL) or not match[1].endswith(_NO_ACTION)):
        return match[1]
    return None


def nominal_weight(action: Phrase, tree: Tree) -> int:
    """How much of a clause an action noun stands for, from 1 to 4."""
    noun, adposition = action.head, action.adposition
    preposition = adposition.form.lower() if adposition else ""
    weight = 1
    if any(kind == "genitive" for kind, _ in action.modifiers):
        weight += 2 if preposition in _FOR_A_SUBORDINATOR else 1
    verb = tree.tokens[noun.head].lemma
    if (verb in _EMPTY_VERBS and not adposition) or (verb in _EMPTY_WITH_ZUR and preposition == "zur"):
        weight += 1
    return weight


def extension(participle: Token, tree: Tree) -> Span | None:
    """The participle with what depends on it: 'der [am Bahnhof wartende] Mann', '[zu lösende] Aufgaben'.

    One adverb is no extension ('frisch gebackenes Brot'), nor is a second adjective.
    """
    start, adverbs, phrases = participle.index, 0, 0
    for child in tree.children[participle.index]:
        relation = tree.relations[child.index]
        if child.index > participle.index or relation in ("punct", "cc", "conj", "amod", "det"):
            continue
        start = min(start, tree.start[child.index])
        if relation != "advmod" or child.tag == "PTKZU":
            phrases += 1
        elif child.form.lower() not in _DEGREE_WORDS:
            adverbs += 1
    return (start, participle.index + 1) if phrases or adverbs > 1 else None
