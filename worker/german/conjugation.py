"""Conjugation: every lemma, mood, tense and person that a verb form can stand for."""

import re
from collections import defaultdict
from collections.abc import Callable, Container, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from typing import NamedTuple

from worker.german.prefixes import INSEPARABLE, SEPARABLE
from worker.german.sharp_s import other_s_spellings
from worker.german.word_set import word_set
from worker.german.word_table import word_table

# A word's place in a vocabulary, most frequent first, or None.
Rank = Callable[[str], int | None]
UNKNOWN = 10**6


class Inflection(NamedTuple):
    """A finite form has a person and number such as '3Sing'. The others have mood Inf, ZuInf or Part."""

    lemma: str
    mood: str
    tense: str = ""
    agreement: str = ""


AUXILIARY_LEMMAS = frozenset({"sein", "haben", "werden"})
MODAL_LEMMAS = frozenset({"dürfen", "können", "mögen", "müssen", "sollen", "wollen"})

_Slot = tuple[str, ...]
_INFINITIVE: _Slot = ("Inf",)
_PARTICIPLE: _Slot = ("Part",)
_COMMAND: _Slot = ("Imp", "", "2Sing")
_PLURAL_COMMAND: _Slot = ("Imp", "", "2Plur")


def _slots(mood: str, tense: str, agreements: str) -> list[_Slot]:
    return [(mood, tense, agreement) for agreement in agreements.split()]


def _forms_on_e(mood: str) -> dict[str, list[_Slot]]:
    """The endings after 'sagte' and 'käme'."""
    endings = {"": "3Sing 1Sing", "st": "2Sing", "n": "3Plur 1Plur", "t": "2Plur"}
    return {ending: _slots(mood, "Past", agreements) for ending, agreements in endings.items()}


_PRESENT = {
    "en": [_INFINITIVE, *_slots("Ind", "Pres", "3Plur 1Plur")],
    "t": [*_slots("Ind", "Pres", "3Sing 2Plur"), _PLURAL_COMMAND],
    "e": [*_slots("Sub", "Pres", "3Sing"), *_slots("Ind", "Pres", "1Sing"), _COMMAND],
    "st": _slots("Ind", "Pres", "2Sing"),
    "": [_COMMAND, *_slots("Ind", "Pres", "1Sing")],
}
_WEAK = _PRESENT | {"te" + ending: slots for ending, slots in _forms_on_e("Ind").items()}
_WRITTEN_ENDINGS = {ending: (ending,) for ending in _WEAK} | {"n": ("en",), "t": ("t", "st")}
_WRITTEN_ENDINGS |= {"e" + ending: (ending,) for ending in _WEAK if ending.startswith(("s", "t"))}
_ENDINGS_BY_LAST_LETTER = {
    letter: [
        (written, ending)
        for written in sorted(_WRITTEN_ENDINGS, key=len)
        if written.endswith(letter)
        for ending in _WRITTEN_ENDINGS[written]
    ]
    for letter in "ent"
}
# 'wartet' and 'atmet' need an e before the ending; 'lernt' and 'wohnt' do not.
NEEDS_E = re.compile(r"(?:[dt]|[^aeiouäöülrmnh][mn]|ch[mn])$")
# 'sammeln' and 'feiern', but 'spielen' and 'leeren'.
_INFINITIVE_ON_N = re.compile(r"^tu$|.(?:[^ie]|ei)e[lr]$(?<!schwer)(?<!scher)(?<!quer)")
_SIBILANTS = ("s", "ß", "z", "x")
_UMLAUTS = str.maketrans("aou", "äöü")
_INSEPARABLE_PREFIXES = tuple(INSEPARABLE)
_PREFIXES = SEPARABLE | INSEPARABLE
_PREFIXES_BY_START = {
    start: tuple(sorted(prefix for prefix in _PREFIXES if prefix.startswith(start)))
    for start in {prefix[:2] for prefix in _PREFIXES}
}
_AUXILIARIES_AND_MODALS = AUXILIARY_LEMMAS | MODAL_LEMMAS
_AFTER_GE = word_set("bieten denken fallen frieren raten rinnen stehen")
# Shortened in speech, or old.
_VARIANTS = {
    "worden": "geworden", "würd": "würde", "ward": "wurde", "wär": "wäre", "wärst": "wärest", "wärt": "wäret",
    "hätt": "hätte",
}  # fmt: skip
# Weak verbs whose infinitive is also a form of a strong one.
BOTH_WAYS = word_set("""
    backen bewegen bleichen erschrecken führen gären glimmen hängen hauen melken salzen saugen schaffen
    schalten scheren schleifen senden sieden spalten wachsen weben weichen wenden wiegen
""")


def regular_form(stem: str, ending: str) -> str:
    """Joins a stem and an ending: 'wartet', 'sammeln', 'du reist'."""
    if ending == "en":
        return stem + ("n" if stem.endswith(("l", "r", "tu")) and _INFINITIVE_ON_N.search(stem) else "en")
    if stem.endswith(("d", "t", "m", "n")) and ending.startswith(("s", "t")) and NEEDS_E.search(stem[-3:]):
        return stem + "e" + ending
    return stem + ("t" if ending == "st" and stem.endswith(_SIBILANTS) else ending)


def _splits(form: str) -> list[tuple[str, str]]:
    """The stems and weak endings that would spell this form."""
    found = [(form, "")]
    for written, ending in _ENDINGS_BY_LAST_LETTER.get(form[-1:], ()):
        if form.endswith(written) and regular_form(stem := form[: -len(written)], ending) == form:
            found.append((stem, ending))
    # 'ich sammle' comes from 'sammeln'.
    if form.endswith("le"):
        found.append((form[:-2] + "el", "e"))
    return found


def paradigm(
    infinitive: str, third: str, past: str, participle: str, subjunctive: str = ""
) -> Iterator[tuple[str, list[_Slot]]]:
    """The forms that follow from a verb's principal parts, each with the slots that it fills."""
    stem = infinitive.removesuffix("n").removesuffix("e")
    changes_vowel = third != regular_form(stem, "t")
    is_modal = not third.endswith(("t", "d"))
    if infinitive == "sein":
        for form, agreements in (("bin", "1Sing"), ("bist", "2Sing"), ("ist", "3Sing"), ("seid", "2Plur")):
            yield form, _slots("Ind", "Pres", agreements)
        yield "sind", _slots("Ind", "Pres", "3Plur 1Plur")
        yield "sei", [*_slots("Sub", "Pres", "3Sing 1Sing"), _COMMAND]
        yield "seien", _slots("Sub", "Pres", "3Plur 1Plur")
        yield "seid", [_PLURAL_COMMAND]
        yield "sein", [_INFINITIVE]
    elif not changes_vowel:
        yield from ((regular_form(stem, ending), slots) for ending, slots in _PRESENT.items())
    else:
        yield infinitive, _PRESENT["en"]
        yield third, _slots("Ind", "Pres", "3Sing 1Sing" if is_modal else "3Sing")
        yield regular_form(stem, "t"), [*_slots("Ind", "Pres", "2Plur"), *[_PLURAL_COMMAND] * (not is_modal)]
        # 'hältst' keeps the t of 'hält', which belongs to the stem; 'nimmst' loses that of 'nimmt'.
        changed = third if is_modal or stem.endswith("t") else third[:-1]
        yield changed + ("t" if changed.endswith(_SIBILANTS) else "st"), _PRESENT["st"]
        if is_modal:
            yield stem + "e", _slots("Sub", "Pres", "3Sing 1Sing")
        elif "i" in third and infinitive != "werden":
            yield changed, [_COMMAND]
            yield stem + "e", _PRESENT["e"][:2]
            yield stem, _slots("Ind", "Pres", "1Sing")
        else:
            yield from ((stem + ending, _PRESENT[ending]) for ending in ("e", ""))
    if past.endswith(("te", "de")):
        yield from ((past + ending, slots) for ending, slots in _forms_on_e("Ind").items())
    else:
        yield past, _slots("Ind", "Past", "3Sing 1Sing")
        yield past.removesuffix("e") + "en", _slots("Ind", "Past", "3Plur 1Plur")
        yield (
            past + ("est" if past.endswith(("d", "t", *_SIBILANTS)) else "st"),
            _slots("Ind", "Past", "2Sing"),
        )
        yield regular_form(past, "t"), _slots("Ind", "Past", "2Plur")
    usual = past.translate(_UMLAUTS).removesuffix("e") + "e"
    for base in dict.fromkeys([subjunctive or usual, *[usual] * (infinitive == "stehen")]):
        for ending, slots in _forms_on_e("Sub").items():
            # 'gingen' counts as indicative; only 'sollte' and 'wollte' are left to the context.
            if infinitive in ("sollen", "wollen") or base + ending != past.removesuffix("e") + "en":
                yield base + ending, slots
    yield participle, [_PARTICIPLE]


@cache
def irregular_verbs() -> dict[str, list[str]]:
    """The lines of irregular_verbs.txt by their infinitive."""
    lines = files(__package__).joinpath("irregular_verbs.txt").read_text("utf-8").splitlines()[1:]
    return {parts[0]: parts for parts in map(str.split, lines)}


@cache
def _irregular_forms() -> dict[str, list[Inflection]]:
    forms: dict[str, list[Inflection]] = defaultdict(list)
    for parts in irregular_verbs().values():
        for form, slots in paradigm(*parts):
            forms[form] += [Inflection(parts[0], *slot) for slot in slots]
    for variant, form in _VARIANTS.items():
        forms[variant] = forms[form]
    # The spelling before 1996, and the Swiss one.
    for form in list(forms):
        for variant in (re.sub("ss(?![aeiou])", "ß", form), form.replace("ß", "ss")):
            forms.setdefault(variant, forms[form])
    return dict(forms)


def is_form_of(form: str, lemmas: Container[str]) -> bool:
    """For irregular verbs, whatever a tagger made of the word: 'wurde' is a form of 'werden'."""
    return any(reading.lemma in lemmas for reading in _irregular_forms().get(form.lower(), ()))


class Verbs:
    def __init__(self, rank: Rank) -> None:
        self._rank = rank
        self._irregular = _irregular_forms()
        self.readings = lru_cache(maxsize=20_000)(self._readings)

    def _readings(self, form: str) -> tuple[Inflection, ...]:
        """All that a word in lower case can be, the likeliest verb first."""
        if len(form) > 40:
            return ()
        # 'küßte' is a form of 'küssen', and 'grüsst' of 'grüßen'.
        found = self._spelt_as(form)
        for spelling in other_s_spellings(form):
            found += self._spelt_as(spelling)
        if len(found) < 2:
            return tuple(found)
        found = list(dict.fromkeys(found))
        if len(lemmas := {reading.lemma for reading in found}) > 1:
            ranks = {lemma: self._rank(lemma) or UNKNOWN for lemma in lemmas}
            found.sort(key=lambda reading: ranks[reading.lemma])
        return tuple(found)

    def _spelt_as(self, form: str) -> list[Inflection]:
        found = list(self._irregular.get(form, ()))
        if found and found[0].lemma in _AUXILIARIES_AND_MODALS:
            return found
        if form.startswith("ge") and not form.endswith("iert"):
            found += [Inflection(lemma, "Part") for lemma in self._participle_of(form[2:], strong=False)]
        found += self._weak(form)
        for prefix in _PREFIXES_BY_START.get(form[:2], ()):
            if form.startswith(prefix) and len(form) - len(prefix) > 2:
                found += self._prefixed(prefix, form[len(prefix) :], known_only=bool(found))
        return found

    def _prefixed(self, prefix: str, rest: str, *, known_only: bool) -> list[Inflection]:
        found: list[Inflection] = []
        if prefix in SEPARABLE:
            if rest.startswith("zu"):
                found = [r._replace(mood="ZuInf") for r in self.readings(rest[2:]) if r.mood == "Inf"]
            found = found or list(self.readings(rest))
            # 'aufgebraucht' comes from 'aufbrauchen'.
            if any(r.mood == "Part" and not r.lemma.startswith("ge") for r in found):
                found = [r for r in found if not r.lemma.startswith("ge")]
        if prefix in INSEPARABLE:
            found += [reading for reading in self._irregular.get(rest, ()) if reading.mood != "Part"]
            found += [Inflection(lemma, "Part") for lemma in self._participle_of(rest, strong=True)]
        if prefix == "ge":
            found = [r for r in found if r.lemma in _AFTER_GE]
        if not found:
            return found
        if known_only or prefix not in SEPARABLE:
            known = {lemma for lemma in {r.lemma for r in found} if self._rank(prefix + lemma) is not None}
            found = [reading for reading in found if reading.lemma in known]
        return [Inflection(prefix + lemma, mood, tense, agreement) for lemma, mood, tense, agreement in found]

    def _participle_of(self, rest: str, *, strong: bool) -> list[str]:
        """The verbs whose participle is 'ge' and `rest`."""
        lemmas = [r.lemma for r in self._irregular.get("ge" + rest, ()) if r.mood == "Part"] if strong else []
        if rest.endswith("t"):
            lemmas += [r.lemma for r in self._weak(rest) if r.agreement == "3Sing" and r.tense == "Pres"]
        return lemmas

    def _weak(self, form: str) -> list[Inflection]:
        found = []
        for stem, ending in _splits(form):
            is_stem = (len(stem) > 2 or stem in ("üb", "öl")) and stem[-1] != "e"
            if (
                is_stem
                and self._rank(infinitive := regular_form(stem, "en"))
                and self._is_weak(stem, infinitive)
            ):
                found += [Inflection(infinitive, *slot) for slot in _WEAK[ending]]
                if ending == "t" and (form.startswith(_INSEPARABLE_PREFIXES) or form.endswith("iert")):
                    found.append(Inflection(infinitive, "Part"))
        return found

    def _is_weak(self, stem: str, infinitive: str) -> bool:
        """The vocabulary has its present and participle too, and none is a strong verb's form."""
        if infinitive in self._irregular and infinitive not in BOTH_WAYS:
            return False
        third = regular_form(stem, "t")
        if self._rank(third) is None:
            return False
        if self._rank("ge" + third) is not None:
            return True
        past = third + "e"
        # These have no 'ge' at the front of their participle.
        if stem.startswith(_PREFIXES_BY_START.get(stem[:2], ())) or stem.endswith("ier"):
            return self._rank(past) is not None
        return (self._rank(past + "n") or UNKNOWN) < 100_000


@cache
def verbs() -> Verbs:
    """The verbs of the word table, for stages that have no parser's vocabulary."""
    return Verbs(word_table().rank)
