"""A sentence's vocabulary: which tokens are words to be learnt, under which lemma, and at which level."""

from enum import Enum, auto
from functools import lru_cache

from worker.german.graded_words import A1, Grade, estimated_grade, known_grade, listed
from worker.german.misspelling import is_misspelt
from worker.german.numbers import is_number_word
from worker.german.spelling import LONGEST_WORD, plain_form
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
_LONGEST_ACRONYM = 5


def grade_of(token: Token, word: Word, tree: Tree) -> Grade | NoGrade:
    if not word.key or token.relation == "compound:prt":
        return NoGrade.NOT_VOCABULARY
    lemma = whole_lemma(token, tree) if token.tag[0] == "V" else token.lemma
    grade, is_known = _grade(
        token.form[-2 * LONGEST_WORD :], lemma[-2 * LONGEST_WORD :], token.tag, word.lemma_zipf
    )
    if not is_known and lemma != token.lemma:
        # Parsers take many an adverb for a prefix: 'Ich bin morgen wieder da'.
        plain, is_known = _grade(
            token.form[-2 * LONGEST_WORD :], token.lemma[-2 * LONGEST_WORD :], token.tag, word.lemma_zipf
        )
        is_word = token.lemma != "sein" and word_table().rank(lemma) is not None
        grade = plain if not is_word else estimated_grade(lemma, word_table().zipf_of(lemma.casefold()))
    if not token.form.islower() and _is_name(token, word, tree, is_known, grade is NoGrade.MISSPELT):
        return NoGrade.NOT_VOCABULARY
    return grade


@lru_cache(maxsize=40_000)
def _grade(form: str, lemma: str, tag: str, zipf: int) -> tuple[Grade | NoGrade, bool]:
    """With no look at the context. Also whether the list, and not frequency alone, gave the level."""
    form, lemma = (
        plain_form(word).partition("'")[0].partition("’")[0].replace(" ", "") for word in (form, lemma)
    )
    key = form.casefold()
    if not form or any(map(str.isdigit, form)) or "@" in form or "/" in form or is_number_word(key):
        return NoGrade.NOT_VOCABULARY, False
    pos = _POS.get(tag, "other")
    if pos == "noun" and form.islower():
        pos = "other"
    # 'geboren' and 'verheiratet' are learnt long before their verbs.
    adjective = listed(form, "adjective") if tag == "VVPP" else None
    known = known_grade(form.rstrip("-"), lemma.rstrip("-") or form, pos)
    if adjective and (not known or adjective.rank + 1 < known.rank):
        return adjective, True
    if known:
        return known, True
    if tag in ("ART", "PPER", "PRF", "PPOSAT", "APPRART") and zipf >= 450:
        return Grade(lemma, A1), True
    if (
        len(key) < 3
        or "." in form
        or (form.isupper() and len(form) <= _LONGEST_ACRONYM)
        or (not form.isalpha() and "-" not in form)
    ):
        return NoGrade.NOT_VOCABULARY, False
    if is_misspelt(key):
        return NoGrade.MISSPELT, False
    if tag in ("FM", "XY", "ITJ", "TRUNC", "CARD"):
        return NoGrade.NOT_VOCABULARY, False
    return estimated_grade(lemma, zipf), False


def _is_name(token: Token, word: Word, tree: Tree, is_known: bool, is_misspelt: bool) -> bool:
    """Taggers take unknown names for nouns ('aus Herat'), and unknown nouns for names ('die Präklusion')."""
    before = tree.tokens[token.index - 1] if token.index else None
    if before and before.form in _TITLES and token.form not in _TITLES:
        return True
    if token.tag not in NOUNS:
        # 'der Winterthurer Bahnhof', or a name that opens its sentence.
        return (
            not is_known
            and not is_misspelt
            and (
                (token.tag == "ADJA" and before is not None and before.is_word)
                or (word.lemma_zipf < 150 and token.tag != "ADJA")
            )
        )
    if token.tag == "NN" and is_known and token.relation != "flat":
        return False
    if word.suffix in _NEVER_OF_NAMES and len(word.key) > 7:
        return False
    is_determined = any(
        tree.relations[child.index] in _OF_COMMON_NOUNS or child.tag == "APPRART"
        for child in tree.children[token.index]
    )
    if token.tag == "NE":
        return not (is_known and is_determined and word_table().is_noun(word.key))
    is_noun = word_table().is_noun(word.key) or len(word.parts) > 1 or token.lemma != token.form
    return token.relation == "flat" or not (is_determined or is_noun or is_misspelt)
