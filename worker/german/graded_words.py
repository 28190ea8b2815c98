"""The level of a word: listed in models/graded_words.tsv, derived from listed words, or estimated."""

import re
from collections.abc import Iterable
from functools import cache
from operator import attrgetter

from msgspec import Struct

from shared.errors import SetupError
from shared.model_files import MODELS
from shared.result import RANKS
from worker.german.conjugation import Inflection, verbs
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
_ADJECTIVE_ENDING = re.compile("e[mnrs]?$")
_DEGREE = re.compile(r"(?:e?st|er)?(?:e[mnrs]?)?$")


class Grade(Struct, frozen=True, gc=False):
    lemma: str
    # The level's place in LEVELS.
    rank: int


_RANK = attrgetter("rank")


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
    grades = _lexicon().get(lemma.casefold())
    return grades.get(pos) if grades else None


def known_grade(form: str, lemma: str, pos: str) -> Grade | None:
    """From the list alone, the surest way first. `lemma` and `pos` are a tagger's, and may be wrong."""
    if grade := listed(lemma, pos):
        return grade
    key, lemma_key = form.casefold(), lemma.casefold()
    if key != lemma_key and (grade := listed(key, pos)):
        return grade
    return _noun(key, lemma, lemma_key) if pos == "noun" else _other_word(key, lemma, lemma_key, pos)


def separable_grade(lemma: str) -> Grade | None:
    return listed(lemma, "verb") or _prefixed_verb(lemma)


def much_easier(grade: Grade, form: str, *, any_class: bool) -> Grade:
    """The word two levels down that has the same form, since that is what is usually meant.

    'fällt' is seldom a form of 'fällen', and 'geboren' is learnt long before 'gebären'.
    """
    if grade.rank < B1:
        return grade
    readings = verbs().readings(form)
    others = _listed_verbs(readings) if readings else []
    if any_class and (other := _any_listed(form.casefold(), besides="noun")):
        others.append(other)
    easiest = min(others, key=_RANK) if others else grade
    return easiest if easiest.rank <= grade.rank - 2 else grade


def estimated_grade(lemma: str, zipf: int) -> Grade:
    return Grade(lemma, B2 if zipf >= _ZIPF_OF_B2 else C1)


def _noun(key: str, lemma: str, lemma_key: str) -> Grade | None:
    grade = (
        _feminine_or_small(lemma) or _any_listed(key) or _any_listed(lemma_key) or _compound_noun(lemma, key)
    )
    # A noun of its own is no form of another word: 'Wucher' of 'wuchern', 'Ödem' of 'Odem'.
    if grade or (key in nouns() and (noun := nouns().noun(lemma)) and not noun.is_adjectival):
        return grade
    # 'Kreuze' and 'Gestrichenes' are verbs.
    return _inflected_noun(key) or (None if word_table().is_noun(lemma_key) else _verb_form(key))


def _other_word(key: str, lemma: str, lemma_key: str, pos: str) -> Grade | None:
    grade = (
        _any_listed(key, besides="noun")
        or _any_listed(lemma_key, besides="noun")
        or _any_listed(key)
        or (_any_listed(lemma_key) if pos != "verb" else None)
        or _verb_form(lemma.lower())
        or _verb_form(key)
        or _inflected(key, pos)
    )
    if pos == "verb":
        return grade or _prefixed_verb(lemma) or _participle_after_any_particle(key)
    return grade or _participle_after_any_particle(key) or _derived_adjective(lemma)


def _any_listed(key: str, besides: str = "") -> Grade | None:
    if not (grades := _lexicon().get(key)):
        return None
    return min([grade for pos, grade in grades.items() if pos != besides], key=_RANK, default=None)


def _first_listed(keys: Iterable[str], pos: str) -> Grade | None:
    for grades in map(_lexicon().get, keys):
        if grades and pos in grades:
            return grades[pos]
    return None


def _listed_verbs(readings: Iterable[Inflection], particle: str = "") -> list[Grade]:
    lemmas = dict.fromkeys([reading.lemma for reading in readings])
    return [grade for lemma in lemmas if (grade := listed(particle + lemma, "verb"))]


def _verb_form(form: str) -> Grade | None:
    """Also a participle that is used as an adjective: 'gekocht', 'lachend'."""
    readings = verbs().readings(form[:-1] if form.endswith("nd") else form)
    return next(iter(_listed_verbs(readings)), None) if readings else None


def _participle_after_any_particle(key: str) -> Grade | None:
    """'leidgetan'"""
    particle, ge, rest = key.partition("ge")
    return (
        next(iter(_listed_verbs(verbs().readings(ge + rest), particle)), None) if particle and rest else None
    )


def _inflected_noun(key: str) -> Grade | None:
    """For a lemma that kept its ending: 'Angestellten', 'Äpfeln'."""
    stems = [key.removesuffix(ending) for ending in _NOUN_ENDINGS if key.endswith(ending)]
    stems += [key] if key.isascii() else [stem.translate(WITHOUT_UMLAUTS) for stem in (key, *stems)]
    if noun := _first_listed([stem + r for stem in stems if len(stem) > 2 for r in ("", "r")], "noun"):
        # 'Träger' is no plural of a 'Trag', and 'Leiter' a word of its own.
        return None if key.endswith("er") and word_table().is_noun(key + "s") else noun
    stem = _ADJECTIVE_ENDING.sub("", key)
    return listed(stem, "adjective") if stem != key else None


def _inflected(key: str, pos: str) -> Grade | None:
    """The same for an adjective: 'kleinere'."""
    stem, positive = _ADJECTIVE_ENDING.sub("", key), _DEGREE.sub("", key)
    adjective = _first_listed((stem, stem + "e", positive, positive.translate(WITHOUT_UMLAUTS)), "adjective")
    return adjective or (_verb_form(stem) if pos == "adjective" else None)


def _feminine_or_small(lemma: str) -> Grade | None:
    """'Ärztin', 'Kollegin' and 'Häuschen' are known with 'Arzt', 'Kollege' and 'Haus'."""
    if not lemma.endswith(("in", "chen")):
        return None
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
    for start, head in _heads(key, range(_SHORTEST_PART, len(key) - _SHORTEST_PART + 2), "adjective"):
        if modifier := _modifier(start):
            # Without a noun's capital and linking letters, the parts are harder to see.
            return Grade(lemma, min(max(head.rank, modifier.rank) + 1, C1))
    return None


def _heads(key: str, cuts: range, pos: str) -> list[tuple[str, Grade]]:
    """The listed words that `key` ends in after one of the cuts, each with what stands before it."""
    lexicon = _lexicon()
    return [(key[:cut], grades[pos]) for cut in cuts if (grades := lexicon.get(key[cut:])) and pos in grades]


def _compound_noun(lemma: str, key: str) -> Grade | None:
    """As hard as its hardest part."""
    parts_of, lemma_key = word_table().parts, lemma.casefold()
    if "-" in lemma:
        parts = tuple(part for piece in lemma_key.split("-") if len(piece) > 1 for part in parts_of(piece))
    else:
        parts = parts_of(lemma_key)
        if len(parts) < 2 and key != lemma_key:
            parts = parts_of(key)
        if len(parts) < 2:
            parts = _listed_parts(lemma_key)
    if len(parts) < 2:
        return None
    rank = _rank_of_parts(parts[-5:])
    return None if rank is None else Grade(lemma, max(rank, A2 if len(parts) > 2 else A1))


def _listed_parts(key: str) -> tuple[str, ...]:
    """For a compound that the word table leaves whole."""
    # A shorter first part needs a longer last one: 'Teelöffel'.
    cuts = range(_SHORTEST_PART - (len(key) > 2 * _SHORTEST_PART), len(key) - _SHORTEST_PART + 1)
    for start, _ in _heads(key, cuts, "noun"):
        if _modifier(start):
            return start, key[len(start) :]
    return ()


def _rank_of_parts(parts: tuple[str, ...], is_head: bool = True) -> int | None:
    """Parts that make a listed word together count as that word: 'Hauptbahnhof' has 'Bahnhof'."""
    for first in range(len(parts)):
        last = "".join(parts[first:])
        if is_head:
            grade = listed(last, "noun") or _feminine_or_small(last) if first else None
            grade = grade or (_any_listed(last) or _inflected_noun(last) if first == len(parts) - 1 else None)
        else:
            grade = _modifier(last)
        if grade:
            rest = _rank_of_parts(parts[:first], is_head=False) if first else A1
            return None if rest is None else max(rest, grade.rank)
    return None


def _modifier(part: str) -> Grade | None:
    if part in SEPARABLE and part not in ("teil", "preis", "fest", "frei", "hoch"):
        return None
    plain = part if part.isascii() else part.translate(WITHOUT_UMLAUTS)
    easiest = None
    for grades in map(
        _lexicon().get, (*modifier_stems(part), part + "en", part + "n", plain.removesuffix("er"))
    ):
        for pos, grade in grades.items() if grades else ():
            if pos in _CONTENT and (easiest is None or grade.rank < easiest.rank):
                easiest = grade
    return easiest
