"""Whether the noun phrase before the verb is an object. Parsers lean towards calling it the subject."""

from worker.german.tags import NOMINALS, NOUNS
from worker.german.word_set import word_set
from worker.german.word_table import word_table
from worker.grammar.clauses import Clause
from worker.grammar.tree import Tree
from worker.parse.sentence import Token

_NOMINATIVE_PRONOUNS = word_set("ich du er wir man")
_WITHOUT_OBJECT = word_set("sein werden bleiben heißen")
# 'Jeden Tag lerne ich' begins with an adverbial in the accusative.
_TIMES = word_set(
    """tag woche monat jahr morgen vormittag mittag nachmittag abend nacht wochenende stunde minute zeit mal
    weile moment augenblick montag dienstag mittwoch donnerstag freitag samstag sonntag frühling sommer herbst
    winter anfang mitte ende leben semester jahrhundert jahrzehnt"""
)
# These need someone who acts, and seldom have a person as their direct object.
_DONE_BY_PEOPLE = word_set(
    """schaffen schenken sagen wissen glauben denken behaupten erzählen erklären versprechen kaufen bezahlen
    schreiben lesen essen trinken kochen backen bauen reparieren erfinden entscheiden lernen versuchen tun"""
)
_PEOPLE = word_set(
    """mutter vater eltern schwester bruder geschwister tochter sohn kind oma opa großmutter großvater
    großeltern tante onkel frau mann mädchen junge freund freundin chef chefin kollege kollegin nachbar
    nachbarin arzt ärztin lehrer schüler mensch leute niemand jemand"""
)


def fronted_object(clause: Clause, tree: Tree) -> tuple[Token, Token] | None:
    """The object in the prefield and the subject after the verb, where case, number or sense shows them."""
    finite = clause.finite
    if not finite or len(clause.prefield) != 1 or clause.head.lemma in _WITHOUT_OBJECT:
        return None
    front = clause.prefield[0]
    relation = tree.relations[front.index]
    if relation not in ("obj", "iobj", "nsubj") or not _is_bare(front, tree) or front is clause.head:
        return None
    if front.form.lower() in _NOMINATIVE_PRONOUNS or front.lemma.lower() in _TIMES:
        return None
    # A lone name may be a call, 'Nico hast du Zeit?', and a lone unknown word a misspelt adverb.
    if front.tag in NOUNS and tree.size[front.index] == 1 and not _is_common_noun(front):
        return None
    later = [
        child
        for child in tree.children[clause.head.index]
        if child.index > finite.index
        and tree.relations[child.index] in ("nsubj", "obj")
        and _is_bare(child, tree)
    ]
    subject = next((child for child in later if tree.relations[child.index] == "nsubj"), None)
    if relation != "nsubj" and subject:
        if subject.tag == "PPER" or _is_oblique(front, tree) or _is_nominative(subject, tree):
            return front, subject
        if _only_second_agrees(front, subject, finite, tree):
            return front, subject
    other = subject or next(iter(later), None)
    if other and _acts_on(other, front, clause, tree):
        return front, other
    return None


def _is_bare(word: Token, tree: Tree) -> bool:
    return word.tag in NOMINALS and word.tag not in ("PWS", "PRELS") and not tree.dependent(word, "case")


def _is_common_noun(word: Token) -> bool:
    table = word_table()
    return word.tag == "NN" and table.is_noun(table.parts(word.form.casefold())[-1])


def _determiner(noun: Token, tree: Tree) -> str:
    word = tree.dependent(noun, "det") if noun.tag in NOUNS else noun
    return word.form.lower() if word else ""


def _is_oblique(word: Token, tree: Tree) -> bool:
    """'den Hund', 'dem Kind', 'ihn'"""
    return _determiner(word, tree).endswith(("en", "em", "ihn", "ihm"))


def _is_nominative(word: Token, tree: Tree) -> bool:
    """Of the nouns, only masculine singulars show it: 'der Vater'."""
    return word.form in _NOMINATIVE_PRONOUNS or _determiner(word, tree).endswith("er")


def _only_second_agrees(first: Token, second: Token, finite: Token, tree: Tree) -> bool:
    """'Diese Frage stellen viele Eltern'"""
    return _number(first, tree) != finite.morph.get("Number") == _number(second, tree)


def _number(word: Token, tree: Tree) -> str | None:
    return "Plur" if tree.dependent(word, "conj") else word.morph.get("Number")


def _acts_on(person: Token, thing: Token, clause: Clause, tree: Tree) -> bool:
    """'Das Buch hat mir meine Schwester geschenkt': books give nothing."""
    if clause.head.lemma not in _DONE_BY_PEOPLE or not clause.finite:
        return False
    is_thing = thing.form.lower() in ("das", "dies") or (thing.tag == "NN" and not _is_person(thing))
    agrees = _number(person, tree) == clause.finite.morph.get("Number")
    return is_thing and agrees and _is_person(person) and not _is_oblique(person, tree)


def _is_person(word: Token) -> bool:
    return word.lemma.lower() in _PEOPLE or word.form.endswith(("erin", "erinnen"))
