"""Syllables: vowel nuclei, counted between hyphenation points where two vowels may be said apart."""

import re
import unicodedata
from itertools import pairwise

from worker.german.hyphenation import hyphenation_points
from worker.german.spelling import HYPHENS, PLACEHOLDER

_VOWEL = "[aeiouyäöüáàâãåéèêëíìîïóòôõøúùûœæ]"
_VOWEL_RUN = re.compile(f"{_VOWEL}{_VOWEL}*")
_VOWELS_APART = re.compile("[aeiouäöü][b-df-hj-np-tv-xz]+[aeiouäöü]")
_NUCLEUS = re.compile(
    # The u of 'Quelle' and the y of 'Yoga' are consonants.
    rf"(?:(?<=q)u|^y(?=[aeou]))?(?:eau|ieu(?=[rx]|$)|aa|ee|oo|ie(?!i)|[ae][iuy]|äu|ou|oi(?=[lr])|oy|{_VOWEL})"
)
# Only here is it worth hyphenating, which takes fifty times as long as the count itself.
_MAYBE_HIATUS = re.compile(
    rf"[bg]e[eiu]|[^aeiou]e[eu]m|äums?$|ee[nl]|oo[pr]|[^sthpw]aa|ai[vk]|eis[mt]|krei|(?:ot|ff)ein"
    rf"|{_VOWEL}[^aeiouäöü]{{1,5}}ie(?:n|ll|l$|t)"
)
# Loans in which a final -ie is two syllables (Fa-mi-li-e), unlike that of Me-lo-die.
_UNSTRESSED_IE = re.compile(
    r"(?:famil|stud|lin|akt|mater|(?<!kas)ser|fol|^ar|lil|pin|mum|prem|präm|kom[öo]d|trag[öo]d|kastan|best|bakter"
    r"|immobil|petersil|fur|glor|histor|medail)ie$"
)
_LETTER_RUN = re.compile(r"[^\W\d_]+")
_NUMBER = re.compile(r"\d+")

# Capitals are read as a word when they have the shape of a German one, as NATO and HAUS do but ADAC does not.
_ONSET = r"(?:sch[lmnrw]?|[bfgkp][lr]|[dt]r|ch|kn|pf|qu|s[pt]|zw|[bcdfghjklmnprstvwz])?"
_CODA = r"(?:h?[lmnr]?(?:ch|ck|ff|ll|mm|nn|pf|rr|ss|tt|tz|[bdfgklmnpstxz])?(?:s?t|s)?)"
_WORD_SHAPED = re.compile(rf"(?:{_ONSET}(?:aa|ee|oo|ie|[ae][iu]|äu|[aeiouäöü])(?![aiou]){_CODA})+")
_SHAPED_BUT_SPELT = frozenset(
    {"EU", "USA", "ARD", "AG", "EG", "IT", "KI", "UN", "OP", "OK", "WHO", "USB", "TU"}
)
_LONGEST_SPELT = 4
_SOUNDS = re.compile(r"h*m+h*|ps+t|p?sch+t?|brr+|grr+")


def count_syllables(word: str) -> int:
    """At least one for a word, and none for a mark or a gap.

    An acronym has one for each letter (LKW), a number has one however long it is, and a gender mark adds
    none (Leh-rer:in-nen).
    """
    if word.isalpha():
        return _of_letters(word)
    word = unicodedata.normalize("NFC", word)
    if PLACEHOLDER.fullmatch(word):
        return int(word[0] != "_")
    return sum(map(_of_piece, HYPHENS.split(word)))


def has_several_syllables(key: str) -> bool:
    """Two vowels with a consonant between them spare the count."""
    return bool(_VOWELS_APART.search(key)) or count_syllables(key) > 1


def _of_piece(piece: str) -> int:
    if not any(map(str.isalnum, piece)):
        return 0
    # A soft hyphen or an apostrophe does not end a run of letters.
    runs = _LETTER_RUN.findall(re.sub("[\u00ad\u200b-\u200d\u2060'’]", "", piece))
    # Consonants after a mark close the syllable before it: jede:r, Kinder(n).
    voiced = [run for at, run in enumerate(runs) if at == 0 or not run.islower() or _NUCLEUS.search(run)]
    return max(1, sum(map(_of_letters, voiced)) + bool(_NUMBER.search(piece)))


def _of_letters(letters: str) -> int:
    word = letters.lower()
    runs = _VOWEL_RUN.findall(word)
    if not runs:
        return 1 if _SOUNDS.fullmatch(word) or not word.isascii() else len(word)
    if letters[:2].isupper() and (spelt := _spelt_letters(letters)):
        return spelt
    if len("".join(runs)) == len(runs):
        return len(runs)
    nuclei = _nuclei_within_pieces(word) if _MAYBE_HIATUS.search(word) else len(_NUCLEUS.findall(word))
    return nuclei + (word.endswith("ie") and bool(_UNSTRESSED_IE.search(word)))


def _spelt_letters(letters: str) -> int:
    """How many letters of an acronym are said one by one. The plural s of 'AGs' is not."""
    capitals = letters.removesuffix("s")
    if not capitals.isupper() or len(capitals) > _LONGEST_SPELT:
        return 0
    is_spelt = capitals in _SHAPED_BUT_SPELT or not _WORD_SHAPED.fullmatch(capitals.lower())
    return len(capitals) if is_spelt else 0


def _nuclei_within_pieces(word: str) -> int:
    cuts = [0, *hyphenation_points(word), len(word)]
    return sum(len(_NUCLEUS.findall(word[start:end])) for start, end in pairwise(cuts))
