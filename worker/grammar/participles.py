"""Attributive participles and their extensions."""

import re
from functools import lru_cache

from worker.german.prefixes import INSEPARABLE, SEPARABLE, any_of
from worker.german.spelling import LONGEST_WORD
from worker.german.tags import PREPOSITIONS, VERBS
from worker.german.word_set import word_set
from worker.grammar.tree import TokenRange, Tree
from worker.parse.sentence import Token

_PARTICIPLE = re.compile(
    rf"""(
        .{{2,}}(end|elnd|ernd)                            # lachend, lächelnd
      | ({any_of(SEPARABLE)}){{0,2}}({any_of(INSEPARABLE)}).{{2,}}(t|en)  # gekocht, verkauft
      | .{{2,}}ge.{{3,}}(t|en)                            # bereitgestellt
      | .{{2,}}iert | .*getan
    )e[mnrs]?""",
    re.VERBOSE,
)
# Superlatives, and adjectives that are spelled like participles.
_LOOK_ALIKE = re.compile(
    r"""(
        .*(e|ig|ch|ar|er|am|ön|nd|en|oll|ng)st | un(?!ter).* | .*(haft|gerecht|geeignet|eigen|ligent|bewusst)
      | bereit|berühmt|bekannt|beliebt|verschieden|verwandt|verrückt|gesamt|ernst|erneut|erwachsen|elend
      | vergangen|sogenannt|.*tausend|viert
    )e[mnrs]?""",
    re.VERBOSE,
)
_DEGREE_WORDS = word_set(
    """sehr so ganz ziemlich recht besonders äußerst höchst wenig weniger mehr eher zu noch auch nur nicht
    schon immer etwas fast kaum wirklich am meisten aber doch ja sogar eben gerade wohl leider selbst ebenso
    genauso"""
)
# Participles that are learnt as adjectives of their own.
_LEXICALISED = word_set(
    """spannend anstrengend dringend folgend kommend bedeutend entscheidend hervorragend ausreichend passend
    entsprechend umfassend zunehmend überwiegend vorwiegend auffallend aufregend reizend wütend anwesend
    abwesend fließend führend wohlhabend überraschend anschließend weitgehend grundlegend ansteckend laufend
    herausragend faszinierend beeindruckend enttäuschend entspannend alleinerziehend alleinstehend leitend
    stellvertretend maßgebend vorübergehend durchgehend dauernd genügend ausschlaggebend umliegend kompliziert
    interessiert verheiratet geschieden verliebt verlobt möbliert geehrt bestimmt begabt ausgezeichnet
    begeistert entspannt aufgeregt erfahren gebraucht gemischt beschäftigt motiviert engagiert qualifiziert
    talentiert detailliert raffiniert kariert gestreift gemustert verbreitet ausgeprägt vereinigt vereint
    gekocht gebraten gebacken gegrillt gerieben gefüllt belegt entfernt geschickt gebildet behindert
    ausgedehnt angesehen gelegen vorhanden erkältet besetzt renommiert umstritten entschieden ausgewogen
    gezielt vereinzelt verstärkt benachbart bescheiden gepflegt getrennt vollkommen regelrecht bemerkenswert
    angemessen gemäßigt fortgeschritten gravierend verheerend veraltet befreundet gespannt gewohnt abgelegen
    entlegen gehoben überlegen glänzend"""
)
_ENDING = re.compile(r"e[mnrs]?$")
_INFIXED_ZU = re.compile(rf"({any_of(SEPARABLE)}){{1,2}}zu(?P<verb>.{{3,}}n)de[mnrs]?")
_BEFORE_ATTRIBUTE = PREPOSITIONS | word_set("ART PDAT PIAT PIS PPOSAT PRELAT PWAT ADJA CARD KON KOKOM KOUS")
# How far to the left of a participle its article is looked for.
_MAX_EXTENSION = 20


def is_participle(adjective: Token) -> bool:
    """STTS tags 'lachende' and 'gekochte' as it does 'rote', so the spelling has to tell them apart."""
    return _is_spelt_as_participle(adjective.form[-LONGEST_WORD:])


@lru_cache(maxsize=1 << 14)
def _is_spelt_as_participle(adjective: str) -> bool:
    word = adjective.lower().rpartition("-")[2]
    return bool(_PARTICIPLE.fullmatch(word)) and not _LOOK_ALIKE.fullmatch(word)


def is_verbal(participle: Token) -> bool:
    """The attribute is still read as a form of its verb: 'lachende' is, 'spannende' is not."""
    return _ENDING.sub("", participle.form[-LONGEST_WORD:].lower()) not in _LEXICALISED


def has_infixed_zu(participle: Token) -> bool:
    """'auszufüllende', but not 'hinzukommende', whose 'zu' is part of its prefix."""
    word = participle.form[-LONGEST_WORD:].lower()
    return bool(_INFIXED_ZU.fullmatch(word)) and not re.match(r"(hin|da)zu(?!zu)", word)


def extension(participle: Token, tree: Tree) -> TokenRange | None:
    """The participle with what depends on it: 'der [am Bahnhof wartende] Mann', '[zu lösende] Aufgaben'.

    One word of manner or degree is no extension: 'frisch gebackenes Brot', 'ein sehr spannender Film'.
    """
    start, is_extended, manners = participle.index, False, 0
    for child in tree.children[participle.index]:
        relation = tree.relations[child.index]
        if child.index > participle.index or relation in ("punct", "cc", "conj", "amod", "det"):
            continue
        # Not 'manche verpackten Waren', nor 'jedes Jahr bezahlten Urlaub': a past participle has no object.
        if child.tag in ("PIS", "PIAT") or (
            relation in ("obj", "nsubj") and "nde" not in participle.form[-5:]
        ):
            continue
        start = min(start, tree.start[child.index])
        # 'die oft komplizierten Regeln'
        if relation == "advmod" and not is_verbal(participle):
            continue
        if relation == "advmod" and child.tag == "ADJD":
            manners += 1
        elif child.tag == "PTKZU" or child.form.lower() not in _DEGREE_WORDS:
            is_extended = True
    if (after_article := _preposition_after_article(participle, tree)) is not None:
        return min(start, after_article), participle.index + 1
    if (is_extended or manners > 1) and _is_enclosed(start, participle, tree):
        return start, participle.index + 1
    return None


def _is_enclosed(start: int, participle: Token, tree: Tree) -> bool:
    """The noun phrase has visibly begun, unlike in 'weil [bei niemandem bleibende] Schäden auftraten'."""
    tokens = tree.tokens
    if start and tokens[start - 1].tag in _BEFORE_ATTRIBUTE:
        return True
    # 'Nach dem Krieg annektierte Frankreich ...' has a mistagged finite verb.
    is_first = not start or not tokens[start - 1].is_word
    return tokens[participle.head].tag != "NE" and (is_first or tokens[start].form in ("von", "vom", "durch"))


def _preposition_after_article(participle: Token, tree: Tree) -> int | None:
    """Parsers often miss a long extension, but 'die in ...' gives it away: the noun is still to come."""
    tokens, last = tree.tokens, participle.index - 1
    if last < 2 or tokens[last].tag not in ("NN", "NE", "CARD", "ADV", "ADJD", "PPER"):
        return None
    for index in range(last, max(last - _MAX_EXTENSION, 0), -1):
        token, before = tokens[index], tokens[index - 1]
        if token.tag in VERBS or token.tag == "$," or (token.tag == "ADJA" and is_participle(token)):
            break
        # 'eine von zwanzig ausgebildeten Kräften' has a pronoun, whatever its tag.
        if (
            token.tag in PREPOSITIONS
            and before.tag == "ART"
            and (before.form[0] in "dD" or token.form != "von")
        ):
            return index
    return None
