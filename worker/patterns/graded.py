"""A sentence's vocabulary: which tokens are words to be learnt, under which lemma, and at which level."""

from enum import Enum, auto
from functools import lru_cache

from worker.german.graded_words import (
    A1,
    A2,
    Grade,
    estimated_grade,
    known_grade,
    listed,
    much_easier,
    separable_grade,
)
from worker.german.misspelling import is_misspelt
from worker.german.nouns import nouns
from worker.german.numbers import is_number_word
from worker.german.spelling import plain_form
from worker.german.tags import ADJECTIVES, ADPOSITIONS, NOUNS, UPOS, VERBS
from worker.german.word_set import word_set
from worker.german.word_table import word_table
from worker.grammar.tree import Tree
from worker.grammar.verb_forms import whole_lemma
from worker.grammar.words import Word
from worker.parse.sentence import Token


class NoGrade(Enum):
    # A name, a number, an address or a mark.
    NOT_VOCABULARY = auto()
    MISSPELT = auto()


_POS_BY_UPOS = {
    "DET": "determiner", "PRON": "pronoun", "CCONJ": "conjunction", "SCONJ": "conjunction",
    "PART": "particle", "INTJ": "interjection", "ADV": "adverb",
}  # fmt: skip
_POS = {tag: _POS_BY_UPOS.get(upos, "other") for tag, upos in UPOS.items()}
for _tags, _pos in (
    (NOUNS | {"TRUNC"}, "noun"),
    (VERBS, "verb"),
    (ADJECTIVES, "adjective"),
    (ADPOSITIONS, "preposition"),
):
    _POS |= dict.fromkeys(_tags, _pos)

_TITLES = word_set("Herr Herrn Frau Dr. Prof. Familie")
_NEVER_OF_NAMES = word_set("ung heit keit ion ität ismus schaft")
_OF_COMMON_NOUNS = word_set("det amod nummod")
_OF_ADDRESSES = ("strasse", "platz", "weg", "allee", "gasse")
_BEFORE_BARE_NOUNS = word_set("an gegen ohne unter wegen")
_LONGEST_ACRONYM = 5
_LONGEST_NAME = 14
_ZIPF_OF_NO_WORD = 150
# A form and its lemma together. This bounds the cache.
_LONGEST = 200


def grade_of(token: Token, word: Word, tree: Tree) -> Grade | NoGrade:
    form, tag = token.form, token.tag
    if not word.key or token.relation == "compound:prt" or len(form) + len(token.lemma) > _LONGEST:
        return NoGrade.NOT_VOCABULARY
    has_capital = not form.islower()
    if has_capital and tag in NOUNS and _is_plainly_name(token, word):
        return NoGrade.NOT_VOCABULARY
    grade, is_known = _grade(form, token.lemma, tag, word.lemma_zipf)
    if tag in VERBS and (lemma := whole_lemma(token, tree)) != token.lemma:
        # Parsers take many an adverb for a prefix: 'Ich bin morgen wieder da'.
        is_word = token.lemma != "sein" and word_table().rank(lemma) is not None
        estimate = estimated_grade(lemma, word_table().zipf_of(lemma.casefold())) if is_word else grade
        return (separable_grade(lemma) or estimate) if is_word else (listed(lemma, "verb") or grade)
    if not has_capital:
        return grade
    if _is_name(token, word, tree, is_known, grade is NoGrade.MISSPELT):
        return NoGrade.NOT_VOCABULARY
    # A sentence's first word has a capital anyway: 'Warte!' and 'Hast du Zeit?' have no noun.
    if isinstance(grade, Grade) and not tree.words_before[token.index] and not _is_determined(token, tree):
        # In 'Abgaben steigen' the verb is another word.
        is_argument = token.relation in ("nsubj", "obj") and token.lemma != token.form and token.tag == "NN"
        if not is_argument and not _introduces(token, tree):
            return much_easier(grade, token.form.lower(), any_class=True)
    return grade


@lru_cache(maxsize=40_000)
def _grade(form: str, lemma: str, tag: str, zipf: int) -> tuple[Grade | NoGrade, bool]:
    """With no look at the context. Also whether the list, and not frequency alone, gave the level."""
    form, lemma = _bare(form), _bare(lemma)
    key = form.casefold()
    is_code = not form.isalpha() and (not form or any(map(str.isdigit, form)) or "@" in form or "/" in form)
    if is_code or is_number_word(key):
        return NoGrade.NOT_VOCABULARY, False
    pos = _POS.get(tag, "other")
    if pos == "noun" and form.islower():
        pos = "other"
    if known := known_grade(form.rstrip("-"), lemma.rstrip("-") or form, pos):
        return known if pos == "noun" else much_easier(known, form.lower(), any_class=tag == "VVPP"), True
    if tag in ("ART", "PPER", "PRF", "PPOSAT", "APPRART") and zipf >= 450:
        return Grade(lemma, A1), True
    if (
        len(key) < 3
        or "." in form
        or (form.isupper() and len(form) <= _LONGEST_ACRONYM)
        or (not form.isalpha() and "-" not in form)
    ):
        return NoGrade.NOT_VOCABULARY, False
    if is_misspelt(key) and not (pos == "noun" and form in nouns()):
        return NoGrade.MISSPELT, False
    if tag in ("FM", "XY", "ITJ", "TRUNC", "CARD"):
        return NoGrade.NOT_VOCABULARY, False
    return estimated_grade(lemma, zipf), False


def _bare(word: str) -> str:
    """Without what follows an apostrophe, and without the spaces of 'z. B.'"""
    word = plain_form(word)
    return word if word.isalpha() else word.partition("'")[0].partition("’")[0].replace(" ", "")


def _is_plainly_name(noun: Token, word: Word) -> bool:
    """Whatever its grade, which is slowest to find for a word that no list has."""
    if noun.relation == "flat":
        return True
    return noun.tag == "NE" and not (
        "-" in noun.form or _has_common_suffix(word) or _entry_of_name(noun, word)
    )


def _has_common_suffix(word: Word) -> bool:
    return word.suffix in _NEVER_OF_NAMES and len(word.key) > 7


def _entry_of_name(name: Token, word: Word) -> Grade | None:
    return listed(name.lemma, "noun") or listed(word.key, "interjection")


def _is_name(token: Token, word: Word, tree: Tree, is_known: bool, is_misspelt: bool) -> bool:
    """Taggers take unknown names for nouns ('aus Herat'), and unknown nouns for names ('die Präklusion')."""
    before = tree.tokens[token.index - 1] if token.index else None
    if before and before.form in _TITLES and token.form not in _TITLES:
        return True
    if token.tag == "ADJA":
        # 'der Winterthurer Bahnhof'
        return not is_known and not is_misspelt and before is not None and before.is_word
    if token.tag not in NOUNS:
        return not is_known and not is_misspelt and word.lemma_zipf < _ZIPF_OF_NO_WORD
    if not is_known and word.key.endswith(_OF_ADDRESSES):
        return True
    if (token.tag == "NN" and is_known) or _has_common_suffix(word):
        return False
    if token.tag == "NE":
        entry = _entry_of_name(token, word)
        is_everyday = entry is not None and entry.rank <= A2 and not tree.dependent(token, "flat")
        is_common = entry or (is_known and "-" in token.form)
        return not (is_everyday or (is_common and _is_determined(token, tree)))
    if is_misspelt or len(word.parts) > 1 or _is_determined(token, tree):
        return False
    # 'Rapunzel' is a plant too, but a plant would have an article.
    is_bare = token.lemma == token.form and len(word.key) <= _LONGEST_NAME and _stands_as_name(token, tree)
    return (is_bare and not word_table().is_noun(word.key)) or not nouns().readings(token.form)


def _stands_as_name(noun: Token, tree: Tree) -> bool:
    """Not an object or a list item, nor as in 'unter Rheuma', 'Gicht und Rheuma', 'Das ist Wucher'."""
    if preposition := tree.dependent(noun, "case"):
        return preposition.form.lower() not in _BEFORE_BARE_NOUNS
    if noun.relation == "conj":
        return tree.tokens[noun.head].tag != "NN"
    if noun.relation == "root":
        subject = tree.dependent(noun, "nsubj")
        return not (len(tree.tokens) == 1 or (subject and subject.tag == "PDS" and noun.form in nouns()))
    return noun.relation != "obj"


def _introduces(token: Token, tree: Tree) -> bool:
    """The tree bears out the tag: 'Da es regnet, ...' and 'Laut Polizei', but not 'Da vorne links!'"""
    head = tree.tokens[token.head]
    if token.tag in ("KOUS", "KOUI"):
        return token.relation == "mark" and head.relation != "root"
    return token.tag == "APPR" and token.relation == "case" and head.tag in NOUNS


def _is_determined(noun: Token, tree: Tree) -> bool:
    for child in tree.children[noun.index]:
        if tree.relations[child.index] in _OF_COMMON_NOUNS or child.tag == "APPRART":
            return True
    return False
