"""Lemmas and tags, checked against grammar and the model's vocabulary.

Alone, the model's lemmatizer gives 'mussen' for 'musste' and 'Mannschafte' for 'Mannschaften'.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from worker.german.conjugation import AUXILIARY_LEMMAS, MODAL_LEMMAS, UNKNOWN, Rank, Verbs
from worker.german.newspaper import ABBREVIATED, newspaper_form

CONTRACTIONS = {
    "am": "an", "ans": "an", "aufs": "auf", "beim": "bei", "durchs": "durch", "fürs": "für", "im": "in",
    "hinterm": "hinter", "hinters": "hinter", "ins": "in", "überm": "über", "übers": "über", "ums": "um",
    "unterm": "unter", "unters": "unter", "vom": "von", "vorm": "vor", "vors": "vor", "zum": "zu",
    "zur": "zu",
}  # fmt: skip
_MARK_TAGS = {",": "$,", **dict.fromkeys(".!?:;", "$."), "&": "KON", "+": "KON", "§§": "NN"}
_MARK_TAGS |= dict.fromkeys("€$£%‰§°", "NN")
_DER = frozenset({"der", "die", "das", "dem", "den", "des", "dessen", "deren", "denen", "derer"})
_PRONOUN = re.compile(
    r"(?:(?P<bare>[mdsk]ein|ihr|unser|ein|viel|wenig|jemand|niemand)|(?P<on_er>dies|jen|jed|welch|solch|manch|einig"
    r"|ander|meist)|(?P<on_e>all|beid|mehrer))(?:e[mnrs]?)?"
)
_ORDINAL = re.compile(r"\d+\.")
_WITHOUT_UMLAUTS = str.maketrans("äöüÄÖÜ", "aouAOU")
_LAST_UMLAUT = re.compile(r"[äöüÄÖÜ](?=u?[^aeiouäöü]*(?:e[lrn])?$)")
_SUFFIX_PLURAL = re.compile(r"(?:(?<=ung)|(?<=heit)|(?<=keit)|(?<=schaft)|(?<=ion)|(?<=tät))en$|(?<=in)nen$")
# Plurals on -er, -el and -en are often their own singular: 'Lehrer', 'Wagen'.
_SURE_PLURAL = re.compile(r"(?:[^e]e|[^su]s|e[lr]n)$")
_NOUN_ENDINGS = ("n", "en", "e", "er", "ern", "s", "es", "se", "sen", "ses")
_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_IRREGULAR_DEGREES = {
    "besser": "gut",
    "best": "gut",
    "höher": "hoch",
    "höchst": "hoch",
    "hoh": "hoch",
    "größt": "groß",
}
_FINITE = ("Ind", "Sub", "Imp")
_MOODS_BY_TAG_END = {"FIN": _FINITE, "IMP": _FINITE, "INF": ("Inf",), "IZU": ("ZuInf",), "PP": ("Part",)}


class Entry(NamedTuple):
    lemma: str
    tag: str
    is_word: bool


class Lemmas:
    def __init__(self, verbs: Verbs, rank: Rank) -> None:
        self._verbs, self._rank = verbs, rank
        self.entry = lru_cache(maxsize=65_536)(self._entry)

    def _entry(self, form: str, tag: str, guess: str, number: str | None) -> Entry:
        """`tag`, `guess` and `number` are the model's."""
        if not any(map(str.isalnum, form)):
            return Entry(form, "XY" if "__" in form else _MARK_TAGS.get(form, "$("), is_word=False)
        if tag[0] in "$_" or form == "[Formel]":
            return Entry(form, "NE" if form[0] == "[" else "XY", is_word=True)
        if form.endswith("."):
            lemma = "".join(form.split())
            if lemma.lower() in ABBREVIATED and tag != "NN":
                lemma = lemma[0].lower() + lemma[1:]
            return Entry(lemma, "ADJA" if _ORDINAL.fullmatch(form) else "XY" if tag[0] == "V" else tag, True)
        if form == "sodass":
            return Entry(form, "KOUS", is_word=True)
        word = newspaper_form(form)
        if tag[0] == "V":
            return self._verb(word.lower(), tag, guess.lower())
        if tag in ("NN", "NNE"):
            return Entry(self._noun(word, guess, number == "Plur"), tag, is_word=True)
        if tag == "NE":
            is_genitive = word == guess + "s" and not self._is_commoner(word, guess)
            return Entry(guess if is_genitive else word, tag, is_word=True)
        if tag in ("ADJA", "ADJD"):
            return Entry(self._adjective(word, tag, guess), tag, is_word=True)
        return Entry(word if tag in ("FM", "XY", "TRUNC") else _function_word(word.lower(), tag), tag, True)

    def _is_commoner(self, word: str, other: str) -> bool:
        return (self._rank(word) or UNKNOWN) < (self._rank(other) or UNKNOWN)

    def _verb(self, form: str, tag: str, guess: str) -> Entry:
        readings = self._verbs.readings(form)
        if not readings:
            return Entry(guess if guess.endswith("n") else _guess_infinitive(form), tag, is_word=True)
        end = tag[2:]
        fitting = [reading.lemma for reading in readings if reading.mood in _MOODS_BY_TAG_END[end]]
        if not fitting:
            # 'nickt' can be no participle, whatever the model says.
            end = next(end for end, moods in _MOODS_BY_TAG_END.items() if readings[0].mood in moods)
            fitting = [readings[0].lemma]
        # 'führen' is hardly ever the subjunctive of 'fahren'.
        is_far_fetched = all(r.mood == "Sub" for r in readings if r.lemma == guess)
        lemma = guess if guess in fitting and not is_far_fetched else fitting[0]
        kind = "VA" if lemma in AUXILIARY_LEMMAS else "VM" if lemma in MODAL_LEMMAS else "VV"
        return Entry(lemma, "VMFIN" if kind + end == "VMIMP" else kind + end, is_word=True)

    def _noun(self, word: str, guess: str, is_plural: bool) -> str:
        guess = word[0] + guess[1:] if guess[:1].lower() == word[0].lower() else guess
        if (
            len(word) > 6
            and (plural := _SUFFIX_PLURAL.search(word))
            and not word.endswith(("jungen", "ginnen"))
        ):
            return word[: plural.start()]
        is_plain = guess == word and not (is_plural and _SURE_PLURAL.search(word))
        if is_plain or (guess != word and not is_plural and word.endswith(("e", "chen"))):
            return word
        if guess != word and (self._rank(guess) or UNKNOWN) < 200_000:
            return guess
        if not is_plural and word.endswith("n"):
            return word
        # The whole word, then ever shorter last parts of a compound.
        for cut in range(max(len(word) - 4, 1)):
            head = word[cut:].capitalize()
            if (self._rank(head) or UNKNOWN) > (50_000 if cut else 500_000):
                continue
            bases = [head.removesuffix(ending) for ending in _NOUN_ENDINGS if head.endswith(ending)]
            bases += [plain for base in (*bases, head) if (plain := _without_umlaut(base)) != base]
            if known := [(rank, base) for base in bases if (rank := self._rank(base)) and rank < 200_000]:
                base = min(known)[1]
                return word[:cut] + (base if word[cut].isupper() else base.lower())
            if cut:
                return word
        return guess if self._rank(word) is None else word

    def _adjective(self, word: str, tag: str, guess: str) -> str:
        # 'Berliner' keeps its capital and its ending.
        if (
            guess == word
            and word.endswith("er")
            and word[0].isupper()
            and not self._is_commoner(word.lower(), word)
        ):
            return word
        word, guess = word.lower(), guess.lower()
        stem = _ADJECTIVE_ENDING.sub("", word) if tag == "ADJA" else word
        if stem in _IRREGULAR_DEGREES:
            return _IRREGULAR_DEGREES[stem]
        if stem in (
            "erst",
            "letzt",
            "nächst",
            "meist",
            "ander",
            "besonder",
            "inner",
            "äußer",
            "ober",
            "unter",
        ):
            return stem
        if self._rank(guess) is not None and len(guess) <= len(stem):
            return guess
        if self._rank(stem) is not None and not stem.endswith(("er", "st")):
            return stem
        positive = re.sub(r"(?:er|e?st|e?sten)$", "", stem)
        bases = [_without_umlaut(positive), positive] if positive != stem else []
        return next((base for base in bases if self._rank(base + "e") is not None), stem or word)


def _without_umlaut(word: str) -> str:
    return _LAST_UMLAUT.sub(lambda vowel: vowel[0].translate(_WITHOUT_UMLAUTS), word)


def _guess_infinitive(form: str) -> str:
    stem = re.sub(r"(?<=...)(?:e?te(?:st|n|t)?|e?st|e?t|en|e)$", "", form)
    return form if stem == form else stem + ("n" if re.search("[^i]e[lr]$", stem) else "en")


def _function_word(word: str, tag: str) -> str:
    if tag == "APPRART":
        return CONTRACTIONS.get(word, word)
    if tag == "ART" or (tag[0] == "P" and tag not in ("PPER", "PRF", "PTKVZ")):
        if word in _DER:
            return "der"
        if word.startswith(("eur", "euer")):
            return "euer"
        if pronoun := _PRONOUN.fullmatch(word):
            return pronoun["bare"] or (pronoun["on_er"] + "er" if pronoun["on_er"] else pronoun["on_e"] + "e")
    return {"daß": "dass", "wem": "wer", "wen": "wer"}.get(word, word)
