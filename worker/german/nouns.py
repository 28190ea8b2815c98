"""Nouns: gender, plural and case forms, and the nouns that a form can belong to."""

import gzip
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from shared.model_files import MODELS
from worker.derived import Arrays, derived_arrays
from worker.german import word_index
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


# How many letters to drop from the end of a form, and what to add. None for a form that the noun lacks.
_Edit = tuple[int, str] | None


class _Paradigm(NamedTuple):
    """What one form is of one noun, and the edits that give the noun's other forms."""

    numbers: tuple[str, ...]
    gender: str
    lemma: _Edit
    others: list[_Edit]
    is_adjectival: bool


class Nouns:
    """The table of models/nouns.md."""

    def __init__(self, rank: Rank, file: Path = MODELS / NOUNS_FILE) -> None:
        self._rank = rank
        table = noun_table(file)
        self._place, self._paradigms = table.place, table.paradigms

    def noun(self, lemma: str, gender: str = "") -> Noun | None:
        """The noun with this lemma; `gender` tells 'der See' from 'die See'. None if it is unknown."""
        readings = self.readings(lemma, as_lemma=True)
        for reading in readings:
            if reading.noun.gender == gender:
                return reading.noun
        return readings[0].noun if readings else None

    def __contains__(self, form: str) -> bool:
        return self._place(form.lower()) > 0

    def only_lemma(self, form: str) -> str | None:
        """The lemma, if the table has the whole form and all its nouns agree. Faster than `readings`."""
        edits = {paradigm.lemma for paradigm in self._paradigms(self._place(form.lower()))}
        return _edit(form, edits.pop()) if len(edits) == 1 else None

    def readings(self, word: str, *, as_lemma: bool = False) -> list[Reading]:
        """The nouns that have this form. A compound that the table lacks goes by its last part."""
        for start, last, place in self._last_parts(word):
            whole, found = start + last, []
            if start and last in ("ende", "enden") and self._rank(start.lower() + "en"):
                # 'Teilnehmende' is a participle, and no kind of 'Ende'.
                lemma, other = start + "ende", start + "enden"
                if as_lemma and lemma != whole:
                    continue
                noun = Noun("Masc", lemma, other, other, other, other, is_adjectival=True)
                return [Reading(noun, ("Sing", "Plur"), lemma)]
            for numbers, gender, to_lemma, to_others, is_adjectival in self._paradigms(place):
                lemma = _edit(whole, to_lemma)
                head = _edit(last, to_lemma) if start else lemma
                if (as_lemma and lemma != whole) or (start[-1:].isalpha() and head.lower() in _NO_LAST_PARTS):
                    continue
                genitive, dative, accusative, plural = [_edit(whole, edit) for edit in to_others]
                noun = Noun(gender, lemma, genitive, dative, accusative, plural, is_adjectival)
                found.append(Reading(noun, numbers, head))
            if found:
                return found
        return list(_by_suffix(word, as_lemma))

    def _last_parts(self, word: str) -> Iterator[tuple[str, str, int]]:
        """The whole word, then ever shorter last parts, each with what stands before it and its place."""
        cut = word.rfind("-") + 1
        start, word, place_of = word[:cut], word[cut:], self._place
        if not word or len(word) > 2 * LONGEST_WORD:
            return
        yield start, word, place_of(word.lower())
        for spelling in other_s_spellings(word):
            yield start, spelling, place_of(spelling.lower())
        has_sharp_s = "ss" in word or "ß" in word
        for cut in range(SHORTEST_PART - 1, len(word) - SHORTEST_PART + 1):
            for last in (word[cut:], *other_s_spellings(word[cut:])) if has_sharp_s else (word[cut:],):
                if (place := place_of(last.lower())) and self._opens_compound(word[:cut], last):
                    yield start + word[:cut], last, place

    def _opens_compound(self, modifier: str, last: str) -> bool:
        if (self._rank(last.capitalize()) or UNKNOWN) > (300_000 if len(last) > 5 else 30_000):
            return False
        if len(modifier) < SHORTEST_PART:
            return modifier.lower() in ("ab", "an", "um", "un", "ur", "zu", "öl", "ei")
        stems = (*modifier_stems(modifier), modifier.lower(), modifier.lower() + "en")
        return len(last) > 6 or len(modifier) > 9 or any(map(self._rank, stems))


class _Table:
    """A paradigm is parsed when it is first needed."""

    def __init__(self, arrays: Arrays) -> None:
        self.place = word_index.WordIndex(arrays).place
        self._groups = arrays["groups"].data
        self._lines = arrays["paradigms"].tobytes().decode().split("\n")
        self._parsed: dict[int, list[_Paradigm]] = {0: []}

    def paradigms(self, place: int) -> list[_Paradigm]:
        """Of the form in this place."""
        group = self._groups[place]
        if group not in self._parsed:
            self._parsed[group] = list(map(_parse, self._lines[group].split("\t")))
        return self._parsed[group]


@cache
def noun_table(file: Path = MODELS / NOUNS_FILE) -> _Table:
    sources = [file, Path(__file__), Path(word_index.__file__)]
    return _Table(derived_arrays("nouns", sources, lambda: _read(file)))


def _read(file: Path) -> Arrays:
    """Forms with the same paradigms make a group, which has one line."""
    first, _, rest = gzip.decompress(file.read_bytes()).decode("latin-1").partition("\f")
    paradigms = first.split("\n")
    forms, groups, group_of = [""], [0], {"": 0}
    for line in rest.split("\n"):
        form, _, rows = line.partition("\t")
        if rows:
            forms.append(form)
            groups.append(group_of.setdefault(rows, len(group_of)))
    lines = "\n".join("\t".join(paradigms[int(row)] for row in rows.split()) for rows in group_of)
    return word_index.index_words(forms) | {
        "groups": np.array(groups, np.uint16),
        "paradigms": np.frombuffer(lines.encode(), np.uint8),
    }


@cache
def _parse(paradigm: str) -> _Paradigm:
    """The edit '4ume' drops four letters and adds 'ume'."""
    numbers, gender, *edits, adjectival = paradigm.split(",")
    lemma, *others = [(int(edit[0], 36), edit[1:]) if edit else None for edit in edits]
    return _Paradigm(tuple(numbers.split()), gender, lemma, others, bool(adjectival))


def _edit(word: str, edit: _Edit) -> str:
    if edit is None:
        return ""
    dropped, added = edit
    if not dropped:
        return word + added
    kept = word[:-dropped]
    is_capital = kept[-1] == "-" if kept else word[0].isupper()
    return kept + (added.capitalize() if is_capital else added)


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
