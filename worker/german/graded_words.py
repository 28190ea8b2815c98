"""The level of a word: listed in models/graded_words.tsv, derived from listed words, or estimated."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from shared.errors import SetupError
from shared.model_files import MODELS
from shared.result import RANKS
from worker.german.conjugation import verbs
from worker.german.nouns import nouns
from worker.german.prefixes import SEPARABLE
from worker.german.spelling import WITHOUT_UMLAUTS
from worker.german.word_set import word_set
from worker.german.word_table import modifier_stems, word_table

FILE = "graded_words.tsv"

A1, A2, B1, B2, C1 = RANKS.values()
# An unlisted word of this Zipf value, in hundredths, is as frequent as the usual listed word of B2.
_ZIPF_OF_B2 = 350
_CONTENT = ("noun", "verb", "adjective", "adverb")
_SHORTEST_PART = 4
_NOUN_ENDINGS = ("n", "en", "e", "s", "es", "er", "ern")
# These only add a direction or company: 'zurückfahren', 'mitspielen'. Other prefixes make a new word.
_PLAIN_PREFIXES = word_set("""
    zurück weiter weg mit los hoch raus rein runter rüber rauf hinaus hinein hinauf hinunter hinüber herein
    herunter herum vorbei zusammen wieder da dazu hin her hierher heim
""")
_DEGREE = re.compile(r"(?:e?st|er)?(?:e[mnrs]?)?$")


class Grade(NamedTuple):
    lemma: str
    # The level's place in LEVELS.
    rank: int


@cache
def _lexicon() -> dict[str, dict[str, Grade]]:
    """By casefolded lemma and part of speech."""
    lexicon: dict[str, dict[str, Grade]] = {}
    for number, line in enumerate((MODELS / FILE).read_text("utf-8-sig").splitlines()[1:], 2):
        match line.split():
            case [*words, pos, level] if words and level in RANKS:
                lemma = " ".join(words)
                lexicon.setdefault(lemma.casefold(), {})[pos] = Grade(lemma, RANKS[level])
            case [_, *_]:
                raise SetupError(
                    f"Line {number} of {MODELS / FILE} needs a lemma, a part of speech and a level."
                )
    return lexicon


def listed(lemma: str, pos: str) -> Grade | None:
    return _lexicon().get(lemma.casefold(), {}).get(pos)


def known_grade(form: str, lemma: str, pos: str) -> Grade | None:
    """From the list alone. `lemma` and `pos` are a tagger's, and may be wrong."""
    return next(filter(None, _candidates(form.casefold(), lemma, pos)), None)


def separable_grade(lemma: str) -> Grade | None:
    return listed(lemma, "verb") or _prefixed_verb(lemma)


def much_easier(grade: Grade, form: str, *, any_class: bool) -> Grade:
    """The word two levels down that has the same form, since that is what is usually meant.

    'fällt' is seldom a form of 'fällen', and 'geboren' is learnt long before 'gebären'.
    """
    if grade.rank < B1:
        return grade
    others = [listed(reading.lemma, "verb") for reading in verbs().readings(form)]
    others.append(_any_listed(form.casefold(), besides="noun") if any_class else None)
    easiest = min(filter(None, others), key=lambda other: other.rank, default=grade)
    return easiest if easiest.rank <= grade.rank - 2 else grade


def estimated_grade(lemma: str, zipf: int) -> Grade:
    return Grade(lemma, B2 if zipf >= _ZIPF_OF_B2 else C1)


def _candidates(key: str, lemma: str, pos: str) -> Iterator[Grade | None]:
    """From the surest to the least sure."""
    lemma_key = lemma.casefold()
    yield listed(lemma, pos) or listed(key, pos)
    if pos == "noun":
        yield _feminine_or_small(lemma)
    else:
        yield _any_listed(key, besides="noun") or _any_listed(lemma_key, besides="noun")
    yield _any_listed(key) or (_any_listed(lemma_key) if pos != "verb" else None)
    if pos == "noun":
        yield _compound_noun(lemma, key)
        # A noun of its own is no form of another word: 'Wucher' of 'wuchern', 'Ödem' of 'Odem'.
        if key in nouns() and (noun := nouns().noun(lemma)) and not noun.is_adjectival:
            return
    yield _verb_form(lemma.lower()) or _verb_form(key) if pos != "noun" else None
    yield _inflected(key, pos)
    if pos == "verb":
        yield _prefixed_verb(lemma) or _participle_after_any_particle(key)
    elif pos != "noun":
        yield _participle_after_any_particle(key) or _derived_adjective(lemma)
    elif not word_table().is_noun(lemma_key):
        # 'Kreuze', 'Gestrichenes'
        yield _verb_form(key)


def _any_listed(key: str, besides: str = "") -> Grade | None:
    grades = [grade for pos, grade in _lexicon().get(key, {}).items() if pos != besides]
    return min(grades, key=lambda grade: grade.rank, default=None)


def _verb_form(form: str) -> Grade | None:
    """Also a participle that is used as an adjective: 'gekocht', 'lachend'."""
    form = form[:-1] if form.endswith("nd") else form
    return next(filter(None, (listed(reading.lemma, "verb") for reading in verbs().readings(form))), None)


def _participle_after_any_particle(key: str) -> Grade | None:
    """'leidgetan'"""
    particle, ge, rest = key.partition("ge")
    readings = verbs().readings(ge + rest) if particle and rest else ()
    return next(filter(None, (listed(particle + reading.lemma, "verb") for reading in readings)), None)


def _inflected(key: str, pos: str) -> Grade | None:
    """For a lemma that kept its ending: 'Angestellten', 'Äpfeln', 'kleinere'."""
    if pos == "noun":
        stems = [key.removesuffix(ending) for ending in _NOUN_ENDINGS if key.endswith(ending)]
        plain = [stem.translate(WITHOUT_UMLAUTS) for stem in (key, *stems)]
        found = (
            listed(stem, "noun") or listed(stem + "r", "noun") for stem in stems + plain if len(stem) > 2
        )
        if noun := next(filter(None, found), None):
            # 'Träger' is no plural of a 'Trag', and 'Leiter' a word of its own.
            return None if key.endswith("er") and word_table().is_noun(key + "s") else noun
    stem, positive = re.sub("e[mnrs]?$", "", key), _DEGREE.sub("", key)
    if stem == key and pos == "noun":
        return None
    bases = (stem,) if pos == "noun" else (stem, stem + "e", positive, positive.translate(WITHOUT_UMLAUTS))
    adjective = next(filter(None, (listed(base, "adjective") for base in bases)), None)
    return adjective or (_verb_form(stem) if pos == "adjective" else None)


def _feminine_or_small(lemma: str) -> Grade | None:
    """'Ärztin', 'Kollegin' and 'Häuschen' are known with 'Arzt', 'Kollege' and 'Haus'."""
    for suffix, lowest in (("in", A1), ("chen", A2), ("lein", B1)):
        if lemma.endswith(suffix) and len(stem := lemma.removesuffix(suffix).casefold()) >= _SHORTEST_PART:
            plain = stem.translate(WITHOUT_UMLAUTS)
            for base in (stem, stem + "e", plain, plain + "e"):
                if grade := listed(base, "noun") or (suffix == "in" and _compound_noun(base, base)):
                    return Grade(lemma, max(grade.rank, lowest))
    return None


def _prefixed_verb(lemma: str) -> Grade | None:
    for cut in range(len(lemma) - 3, 1, -1):
        if lemma[:cut] in _PLAIN_PREFIXES and (base := listed(lemma[cut:], "verb")):
            return Grade(lemma, max(base.rank, A2))
    return None


def _derived_adjective(lemma: str) -> Grade | None:
    """'unfreundlich', 'dunkelblau', 'montags'."""
    key = lemma.casefold()
    if key.startswith("un") and (base := listed(key[2:], "adjective") or _verb_form(key[2:])):
        return Grade(lemma, min(max(base.rank, A2) + (base.lemma != lemma[2:]), C1))
    if key.endswith("s") and (base := listed(key[:-1], "noun")) and base.rank == A1:
        return Grade(lemma, A1)
    for cut in range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 2):
        if (head := listed(key[cut:], "adjective")) and (modifier := _modifier(key[:cut])):
            # Without a noun's capital and linking letters, the parts are harder to see.
            return Grade(lemma, min(max(head.rank, modifier.rank) + 1, C1))
    return None


def _compound_noun(lemma: str, key: str) -> Grade | None:
    """As hard as its hardest part."""
    pieces = [piece for piece in lemma.casefold().split("-") if len(piece) > 1]
    parts = [part for piece in pieces for part in word_table().parts(piece)]
    if len(parts) < 2 and "-" not in lemma:
        parts = list(word_table().parts(key)) if len(word_table().parts(key)) > 1 else _listed_parts(lemma)
    if len(parts) < 2:
        return None
    rank = _rank_of_parts(tuple(parts[-5:]))
    return None if rank is None else Grade(lemma, max(rank, A2 if len(parts) > 2 else A1))


def _listed_parts(lemma: str) -> list[str]:
    """For a compound that the word table leaves whole."""
    key = lemma.casefold()
    # A shorter first part needs a longer last one: 'Teelöffel'.
    for cut in range(_SHORTEST_PART - (len(key) > 2 * _SHORTEST_PART), len(key) - _SHORTEST_PART + 1):
        if listed(key[cut:], "noun") and _modifier(key[:cut]):
            return [key[:cut], key[cut:]]
    return []


def _rank_of_parts(parts: tuple[str, ...], is_head: bool = True) -> int | None:
    """Parts that make a listed word together count as that word: 'Hauptbahnhof' has 'Bahnhof'."""
    for first in range(len(parts)):
        last = "".join(parts[first:])
        if is_head:
            grade = listed(last, "noun") or _feminine_or_small(last) if first else None
            grade = grade or (
                _any_listed(last) or _inflected(last, "noun") if first == len(parts) - 1 else None
            )
        else:
            grade = _modifier(last)
        if grade:
            rest = _rank_of_parts(parts[:first], is_head=False) if first else A1
            return None if rest is None else max(rest, grade.rank)
    return None


def _modifier(part: str) -> Grade | None:
    if part in SEPARABLE and part not in ("teil", "preis", "fest", "frei", "hoch"):
        return None
    stems = (
        *modifier_stems(part),
        part + "en",
        part + "n",
        part.translate(WITHOUT_UMLAUTS).removesuffix("er"),
    )
    grades = [grade for stem in stems for pos in _CONTENT if (grade := listed(stem, pos))]
    return min(grades, key=lambda grade: grade.rank, default=None)
