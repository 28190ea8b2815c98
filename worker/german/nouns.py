"""Nouns: gender, plural and case forms, and the nouns that a form can belong to."""

import gzip
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from shared.model_files import MODELS
from worker.german.conjugation import UNKNOWN, Rank
from worker.german.sharp_s import other_s_spellings
from worker.german.spelling import LONGEST_WORD
from worker.german.word_table import SHORTEST_PART, modifier_stems, word_table

NOUNS_FILE = "nouns.txt.gz"
_ARTICLES = {"Masc": "der", "Fem": "die", "Neut": "das", "": "die"}
# Nouns that end many words by chance: 'Studenten' has no 'Enten', 'Tabellen' no 'Ellen'.
_NO_LAST_PARTS = frozenset({"ente", "elle", "ion", "ern", "ren", "gen", "ger", "ale", "inne", "ester", "ade"})
_SUFFIXES = dict.fromkeys(["ung", "heit", "keit", "schaft", "ion", "tät"], "en") | {"erin": "nen"}


class Noun(NamedTuple):
    """A noun's forms after the definite article. A form that it lacks is empty.

    A noun without a singular, such as 'Eltern', has no gender, and its plural is its lemma.
    """

    gender: str
    lemma: str
    genitive: str
    dative: str
    accusative: str
    plural: str
    # Declined like an adjective: 'der Angestellte', 'ein Angestellter'.
    is_adjectival: bool = False

    @property
    def article(self) -> str:
        return _ARTICLES[self.gender]

    def form(self, case: str, number: str = "Sing") -> str:
        """`case` is Nom, Gen, Dat or Acc, and `number` Sing or Plur."""
        if number == "Plur":
            takes_n = case == "Dat" and self.plural.endswith(("e", "er", "el")) and self.plural[-2:] != "ae"
            return self.plural + "n" * takes_n
        nominative = self.lemma if self.gender else ""
        return {"Nom": nominative, "Gen": self.genitive, "Dat": self.dative, "Acc": self.accusative}[case]

    @property
    def plural_ending(self) -> str:
        """As dictionaries print it: '-n', '-' for no change, or the whole plural if the stem changes."""
        return "-" + self.plural[len(self.lemma) :] if self.plural.startswith(self.lemma) else self.plural


class Reading(NamedTuple):
    noun: Noun
    # Sing, Plur or both: what the form can be.
    numbers: tuple[str, ...]
    # The lemma of a compound's last part, or of the whole word if the table has it.
    head: str


class Nouns:
    """The table of models/nouns.md, which stays text and is searched block by block to save memory."""

    def __init__(self, rank: Rank, file: Path = MODELS / NOUNS_FILE) -> None:
        self._rank = rank
        self._paradigms, self._blocks, self._first_keys = _read(file)

    def noun(self, lemma: str, gender: str = "") -> Noun | None:
        """The noun with this lemma; `gender` tells 'der See' from 'die See'. None if it is unknown."""
        found = [reading.noun for reading in self.readings(lemma, as_lemma=True)]
        return next((noun for noun in found if noun.gender == gender), found[0] if found else None)

    def __contains__(self, form: str) -> bool:
        return bool(self._look_up(form.lower()))

    def only_lemma(self, form: str) -> str | None:
        """The lemma, if the table has the whole form and all its nouns agree. Faster than `readings`."""
        edits = {paradigm[2] for paradigm in self._look_up(form.lower())}
        return _edit(form, edits.pop()) if len(edits) == 1 else None

    def readings(self, word: str, *, as_lemma: bool = False) -> list[Reading]:
        """The nouns that have this form. A compound that the table lacks goes by its last part."""
        for start, last in self._last_parts(word):
            found = [
                Reading(_spell(start + last, edits), tuple(numbers.split()), _edit(last, edits[1]))
                for numbers, *edits in self._look_up(last.lower())
            ]
            if start[-1:].isalpha():
                found = [reading for reading in found if reading.head.lower() not in _NO_LAST_PARTS]
            if start and last in ("ende", "enden") and self._rank(start.lower() + "en"):
                # 'Teilnehmende' is a participle, and no kind of 'Ende'.
                lemma, other = start + "ende", start + "enden"
                noun = Noun("Masc", lemma, other, other, other, other, is_adjectival=True)
                found = [Reading(noun, ("Sing", "Plur"), lemma)]
            if as_lemma:
                found = [reading for reading in found if reading.noun.lemma == start + last]
            if found:
                return found
        return list(_by_suffix(word, as_lemma))

    def _last_parts(self, word: str) -> Iterator[tuple[str, str]]:
        """The whole word, then ever shorter last parts, each with what stands before it."""
        cut = word.rfind("-") + 1
        start, word = word[:cut], word[cut:]
        if not word or len(word) > 2 * LONGEST_WORD:
            return
        yield start, word
        for spelling in other_s_spellings(word):
            yield start, spelling
        has_sharp_s = "ss" in word or "ß" in word
        for cut in range(SHORTEST_PART - 1, len(word) - SHORTEST_PART + 1):
            for last in (word[cut:], *other_s_spellings(word[cut:])) if has_sharp_s else (word[cut:],):
                if last in self and self._opens_compound(word[:cut], last):
                    yield start + word[:cut], last

    def _opens_compound(self, modifier: str, last: str) -> bool:
        if (self._rank(last.capitalize()) or UNKNOWN) > (300_000 if len(last) > 5 else 30_000):
            return False
        if len(modifier) < SHORTEST_PART:
            return modifier.lower() in ("ab", "an", "um", "un", "ur", "zu", "öl", "ei")
        stems = (*modifier_stems(modifier), modifier.lower(), modifier.lower() + "en")
        return len(last) > 6 or len(modifier) > 9 or any(map(self._rank, stems))

    def _look_up(self, key: str) -> list[list[str]]:
        block = self._blocks[bisect(self._first_keys, key) - 1]
        start = block.find(f"\n{key}\t")
        if start < 0:
            return []
        rows = block[start + len(key) + 2 : block.index("\n", start + 1)]
        return [self._paradigms[int(row)].split(",") for row in rows.split()]


@cache
def _read(file: Path) -> tuple[list[str], list[str], list[str]]:
    paradigms, *blocks = gzip.decompress(file.read_bytes()).decode("latin-1").split("\f")
    return paradigms.split("\n"), blocks, [block[1 : block.index("\t")] for block in blocks]


def _edit(word: str, edit: str) -> str:
    """'4ume' drops four letters and adds 'ume'. The empty edit gives no form."""
    if not edit:
        return ""
    cut, added = len(word) - int(edit[0], 36), edit[1:]
    is_capital = (cut == 0 and word[0].isupper()) or word[cut - 1 : cut] == "-"
    return word[:cut] + (added.capitalize() if is_capital else added)


def _spell(word: str, edits: list[str]) -> Noun:
    gender, *forms, adjectival = edits
    lemma, genitive, dative, accusative, plural = [_edit(word, edit) for edit in forms]
    return Noun(gender, lemma, genitive, dative, accusative, plural, bool(adjectival))


def _by_suffix(word: str, as_lemma: bool) -> Iterator[Reading]:
    for suffix, ending in _SUFFIXES.items():
        lemma = word if as_lemma else word.removesuffix(ending)
        if lemma.endswith(suffix) and len(lemma) >= len(suffix) + SHORTEST_PART:
            noun = Noun("Fem", lemma, lemma, lemma, lemma, lemma + ending)
            yield Reading(noun, ("Sing" if lemma == word else "Plur",), lemma)


@cache
def nouns() -> Nouns:
    """The nouns, for stages that have no parser's vocabulary."""
    return Nouns(word_table().rank)
