"""Rare words and long compounds."""

from collections.abc import Iterator
from functools import cache, lru_cache

from worker.german.graded_words import A1, A2, B1, Grade, listed
from worker.german.spelling import HYPHENS, LONGEST_WORD
from worker.german.tags import NOUNS
from worker.german.word_table import word_table
from worker.grammar.structure import Structure
from worker.grammar.tree import Tree
from worker.grammar.words import Word
from worker.parse.sentence import Token
from worker.patterns.graded import grade_of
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

# By the first letter of the tag, longest first.
_ENDINGS = {
    "N": ("innen", "in", "es", "en", "e", "n", "s", ""),
    "A": ("em", "en", "er", "es", "e", ""),
    "V": ("test", "ten", "tet", "est", "st", "te", "en", "et", "e", "t"),
}
_SHORTEST_STEM = 4


def rare_word(structure: Structure) -> Iterator[Ranges]:
    """'Radiergummi' is rare in print, but beginners know it."""
    tree = structure.tree
    for token, word in zip(tree.tokens, structure.words, strict=True):
        is_rare = word.lemma_zipf < RARE_BELOW and (len(word.parts) == 1 or word.part_zipf < COMMON_PART)
        if is_rare and _rank(token, word, tree) > B1 and not _has_common_form(token, word, tree):
            yield of_tokens([token])


def long_compound(structure: Structure) -> Iterator[Ranges]:
    """Beginners learn 'Bushaltestelle' as one word, and the hyphen of 'Fußball-Spieler' shows the parts."""
    tree = structure.tree
    for token, word in zip(tree.tokens, structure.words, strict=True):
        if word.letters < LONG_COMPOUND_OF_THREE or token.tag not in NOUNS or not _is_long(token, word):
            continue
        rank = _rank(token, word, tree)
        is_learnt_whole = rank <= A2 and listed(token.lemma, "noun") is not None
        is_divided = rank <= B1 and max(map(len, HYPHENS.split(token.form))) < LONG_COMPOUND_OF_THREE
        if rank >= A1 and not is_learnt_whole and not is_divided:
            yield of_tokens([token])


def _rank(token: Token, word: Word, tree: Tree) -> int:
    grade = grade_of(token, word, tree)
    return grade.rank if isinstance(grade, Grade) else -1


def _is_long(token: Token, word: Word) -> bool:
    letters = min(len(word.key), len(token.lemma))
    return letters >= {1: SURELY_COMPOUND, 2: LONG_COMPOUND}.get(len(word.parts), LONG_COMPOUND_OF_THREE)


def _has_common_form(token: Token, word: Word, tree: Tree) -> bool:
    """Lemmatisers fail on the very forms that are rare, such as 'telefoniere' and 'Fußballerinnen'."""
    if len(word.key) > LONGEST_WORD:
        return False
    if _has_common_sibling(word.key, token.tag[:1]):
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
    endings = _ENDINGS.get(word_class, ())
    stems = {key.removesuffix(ending) for ending in endings if key.endswith(ending)}
    siblings = [stem + ending for stem in stems if len(stem) >= _SHORTEST_STEM for ending in endings]
    return not _common_keys().isdisjoint(siblings)


@cache
def _common_keys() -> frozenset[str]:
    return frozenset(word_table().keys_from(RARE_BELOW))
