"""The Morphological Complexity Index (Brezina & Pallotti 2019), over the exponents of inflection."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from worker.german.spelling import base_keys

_VOWELS = re.compile("[aeiouäöüy]+")
_INFINITIVE_ENDING = re.compile("e?n$")
_INFIXES = re.compile("ge|zu")
# No real word is longer, and the search for an infix is quadratic.
LONGEST_INFLECTED = 64


@lru_cache(maxsize=20_000)
def exponent(form: str, lemma: str, is_verb: bool) -> str:
    """How a form differs from its lemma's stem.

    'sagte' has 'te', 'gesagt' 'ge_t', 'rief' 'u/ie_' and 'Häuser' 'au/äu_er'. 'war' stands for itself.
    """
    form, stem = base_keys(form)[0], base_keys(lemma)[0]
    if is_verb:
        stem = _INFINITIVE_ENDING.sub("", stem)
    if (change := _change(form, stem)) is not None:
        return change
    for infix in _INFIXES.finditer(form) if is_verb else ():
        if (change := _change(form[: infix.start()] + form[infix.end() :], stem)) is not None:
            return f"{infix[0]}_{change}"
    return form


def _change(form: str, stem: str) -> str | None:
    """An ending, with or without a change of one vowel before it."""
    if form.startswith(stem):
        return form[len(stem) :]
    for old in _VOWELS.finditer(stem):
        new = _VOWELS.match(form, old.start())
        if not new or form[: old.start()] != stem[: old.start()]:
            break
        rest = stem[old.end() :]
        if form.startswith(rest, new.end()):
            return f"{old[0]}/{new[0]}_{form[new.end() + len(rest) :]}"
    return None


def complexity_index(exponents: Iterable[str], sample: int) -> float:
    """W + B / 2 - 1, as its exact expectation over samples drawn with replacement.

    W is the number of different exponents in a sample, B the number that are in only one of two samples.
    """
    counts = Counter(exponents)
    total = counts.total()
    chances = [1 - (1 - count / total) ** sample for count in counts.values()]
    within = sum(chances)
    between = sum(2 * chance * (1 - chance) for chance in chances)
    return within + between / 2 - 1
