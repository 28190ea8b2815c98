"""Rare words and long compounds."""

import re
from collections.abc import Iterator
from functools import lru_cache

from worker.german.spelling import LONGEST_WORD
from worker.german.tags import NOUNS
from worker.german.word_set import word_set
from worker.german.word_table import word_table
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.grammar.words import Word
from worker.parse.sentence import Token
from worker.patterns.ranges import Ranges, of_tokens

# Zipf values in hundredths: 300 is once in a million words, 400 ten times.
RARE_BELOW = 300
# 'Fußballfeld' is rare as a whole, but a reader who knows its parts understands it.
COMMON_PART = 400
# Letters in the dictionary form of a compound of two parts, and of more.
LONG_COMPOUND = 16
LONG_COMPOUND_OF_THREE = 14
# A noun of this many letters is a compound, even if its parts are not found.
SURELY_COMPOUND = 23

_CONTENT_WORDS = word_set("NN ADJA ADJD ADV VVFIN VVIMP VVINF VVIZU VVPP APPR APPO PAV PROAV KOUS")
_TITLES = word_set("Herr Herrn Frau Dr. Prof. Familie")
_NEVER_OF_NAMES = word_set("ung heit keit ion ität ismus schaft")
_NUMBER_WORD = re.compile(
    r"(ein|zwei|drei|vier|fünf|sechs?|sieb(en)?|acht|neun|zehn|elf|zwölf|zwan|zig|ssig|und|hundert|tausend)+"
    r"(s?te[mnrs]?|jährige?[mnrs]?|mal|fach)?"
)
# By the first letter of the tag, longest first.
_ENDINGS = {
    "N": ("innen", "in", "es", "en", "e", "n", "s", ""),
    "A": ("em", "en", "er", "es", "e", ""),
    "V": ("test", "ten", "tet", "est", "st", "te", "en", "et", "e", "t"),
}
_SHORTEST_STEM = 4


def rare_word(structure: Structure) -> Iterator[Ranges]:
    tree = structure.tree
    for token, word in zip(tree.tokens, structure.words, strict=True):
        is_rare = word.lemma_zipf < RARE_BELOW and (len(word.parts) == 1 or word.part_zipf < COMMON_PART)
        if is_rare and _is_vocabulary(token, word, tree) and not _has_common_form(token, word, tree):
            yield of_tokens([token])


def long_compound(structure: Structure) -> Iterator[Ranges]:
    tree = structure.tree
    for token, word in zip(tree.tokens, structure.words, strict=True):
        is_long = word.letters >= LONG_COMPOUND_OF_THREE and token.tag in NOUNS and _is_long(token, word)
        if is_long and _is_vocabulary(token, word, tree):
            yield of_tokens([token])


def _is_vocabulary(token: Token, word: Word, tree: Tree) -> bool:
    """Not a name, a number, an abbreviation, an address or a contraction such as 'geht's'."""
    if token.form.isupper() and len(token.form) <= 5:
        return False
    if any(character in ".@'’" or character.isdigit() for character in token.form):
        return False
    if _NUMBER_WORD.fullmatch(word.key):
        return False
    if token.index and tree.tokens[token.index - 1].form in _TITLES:
        return False
    if token.tag == "NE":
        # Taggers take unknown nouns for names: 'die Präklusion'.
        return word.suffix in _NEVER_OF_NAMES and tree.dependent(token, "det") is not None
    if token.tag == "FM":
        return tree.dependent(token, "det") is not None
    # 'der Winterthurer Bahnhof', 'die Äolischen Inseln'
    if token.tag == "ADJA" and token.form.istitle() and tree.words_before[token.index]:
        return False
    return token.tag in _CONTENT_WORDS and tree.relations[token.index] != "flat"


def _is_long(token: Token, word: Word) -> bool:
    letters = min(len(word.key), len(token.lemma))
    return letters >= {1: SURELY_COMPOUND, 2: LONG_COMPOUND}.get(len(word.parts), LONG_COMPOUND_OF_THREE)


def _has_common_form(token: Token, word: Word, tree: Tree) -> bool:
    """Lemmatisers fail on the very forms that are rare, such as 'telefoniere' and 'Fußballerinnen'."""
    if len(word.key) > LONGEST_WORD:
        return False
    if _has_common_sibling(word.key, token.tag[0]):
        return True
    if token.tag == "VVIZU":
        return _has_common_sibling("".join(word.key.rsplit("zu", 1)), "V")
    # 'Kreuze die Antwort an.'
    return any(
        _has_common_sibling(child.form[-LONGEST_WORD:].lower() + word.key, "V")
        for child in tree.children[token.index]
        if child.tag == "PTKVZ"
    )


@lru_cache(maxsize=1 << 14)
def _has_common_sibling(key: str, word_class: str) -> bool:
    endings, zipf_of = _ENDINGS.get(word_class, ()), word_table().zipf_of
    stems = {key.removesuffix(ending) for ending in endings if key.endswith(ending)}
    return any(
        zipf_of(stem + ending) >= RARE_BELOW
        for stem in stems
        if len(stem) >= _SHORTEST_STEM
        for ending in endings
    )
