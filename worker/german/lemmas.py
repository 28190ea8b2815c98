"""Lemmas and tags, checked against grammar, the noun table and the model's vocabulary.

Alone, the model's lemmatizer gives 'mussen' for 'musste' and 'Mannschafte' for 'Mannschaften'.
"""

import re
from functools import lru_cache
from math import log
from typing import NamedTuple

from worker.german.conjugation import AUXILIARY_LEMMAS, MODAL_LEMMAS, UNKNOWN, Rank, Verbs
from worker.german.newspaper import ABBREVIATED, newspaper_form
from worker.german.nouns import Nouns, Reading
from worker.german.sharp_s import other_s_spellings
from worker.german.spelling import WITHOUT_UMLAUTS
from worker.german.word_set import word_set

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
_LAST_UMLAUT = re.compile(r"[äöüÄÖÜ](?=u?[^aeiouäöü]*(?:e[lrn])?$)")
_ADJECTIVE_ENDING = re.compile(r"e[mnrs]?$")
_IRREGULAR_DEGREES = {
    "besser": "gut",
    "best": "gut",
    "höher": "hoch",
    "höchst": "hoch",
    "hoh": "hoch",
    "größt": "groß",
    "größer": "groß",
    "nahe": "nah",
    "näher": "nah",
    "allerbest": "gut",
}
# These only look like comparatives or superlatives, or are words of their own.
_POSITIVES = word_set("""
    erst letzt nächst meist ander besonder inner äußer ober unter vorder hinter mittler äußerst
    bitter clever düster finster hager heiser heiter lecker locker mager makaber munter sauber sauer schwer
    sicher super tapfer teuer ungeheuer wacker leer ernst fest
""")
_ON_E = word_set("""
    böse feige gerade irre leise lose marode morbide müde öde perfide prüde rege rigide rüde solide spröde
    stupide träge vage weise
""")
_COMPOUNDS_ON_E = ("müd", "weis")
_DROPPED_E = re.compile(r"(?:[bdkt]l|[ae]ur|[bt]r)$")
_ON_SUFFIX = ("iger", "ischer", "licher", "loser", "barer", "samer", "hafter", "ender", "ierter")
_TENS = word_set("zwan drei vier fünf sech sieb acht neun")
_FINITE = ("Ind", "Sub", "Imp")
_MOODS_BY_TAG_END = {"FIN": _FINITE, "IMP": _FINITE, "INF": ("Inf",), "IZU": ("ZuInf",), "PP": ("Part",)}
# A noun's number, gender and case in its sentence.
Use = tuple[str | None, str | None, str | None]
# The lemma of a noun that needs its sentence: see `Lemmas.noun`.
UNDECIDED = ""


class Entry(NamedTuple):
    lemma: str
    tag: str
    is_word: bool


class Lemmas:
    def __init__(self, verbs: Verbs, nouns: Nouns, rank: Rank) -> None:
        self._verbs, self._nouns, self._rank = verbs, nouns, rank
        self.entry = lru_cache(maxsize=65_536)(self._entry)
        self.noun = lru_cache(maxsize=16_384)(self._noun)

    def _entry(self, form: str, tag: str, guess: str) -> Entry:
        """`tag` and `guess` are the model's."""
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
            return Entry(self._sure_noun(word), tag, is_word=True)
        if tag == "NE":
            is_genitive = word == guess + "s" and not self._is_commoner(word, guess)
            return Entry(guess if is_genitive else word, tag, is_word=True)
        if tag in ("ADJA", "ADJD"):
            return Entry(self._adjective(word, tag), tag, is_word=True)
        if tag in ("FM", "XY", "TRUNC"):
            return Entry(word, tag, is_word=True)
        return Entry(_function_word(self._respelt(word.lower()), tag), tag, is_word=True)

    def _is_commoner(self, word: str, other: str) -> bool:
        return (self._rank(word) or UNKNOWN) < (self._rank(other) or UNKNOWN)

    def _verb(self, form: str, tag: str, guess: str) -> Entry:
        readings = self._verbs.readings(form)
        if not readings:
            # Learners write nouns in lower case, and 'möglichkeiten' has no infinitive.
            is_noun = self._is_commoner(form.capitalize(), form)
            noun = self._nouns.only_lemma(form.capitalize()) if is_noun else None
            return Entry(noun or (guess if guess.endswith("n") else _guess_infinitive(form)), tag, True)
        end = tag[2:]
        fitting = [reading.lemma for reading in readings if reading.mood in _MOODS_BY_TAG_END[end]]
        if not fitting:
            # 'nickt' can be no participle, whatever the model says.
            end = next(end for end, moods in _MOODS_BY_TAG_END.items() if readings[0].mood in moods)
            fitting = [readings[0].lemma]
        if end == "FIN":
            # 'er schalt' is a past, and 'schalt' of 'schalten' only a clipped form.
            pasts = [r.lemma for r in readings if r[1:] == ("Ind", "Past", "3Sing")]
            fitting = pasts if pasts and not form.endswith("te") else fitting
        elif end == "IMP":
            fitting = [r.lemma for r in readings if r.mood == "Imp"] or fitting
        # 'führen' is hardly ever the subjunctive of 'fahren', and the model keeps an old ß.
        is_far_fetched = all(r.mood == "Sub" for r in readings if r.lemma == guess) or "ß" in form
        lemma = guess if guess in fitting and not is_far_fetched else fitting[0]
        kind = "VA" if lemma in AUXILIARY_LEMMAS else "VM" if lemma in MODAL_LEMMAS else "VV"
        return Entry(lemma, "VMFIN" if kind + end == "VMIMP" else kind + end, is_word=True)

    def _sure_noun(self, word: str) -> str:
        """Most forms belong to one noun, and can be no infinitive or adjective with a capital."""
        lemma = self._nouns.only_lemma(word) if word.istitle() else None
        if lemma == word or (lemma and "ss" not in word and not self._is_common_in_lower_case(word)):
            return lemma
        return UNDECIDED

    def _is_common_in_lower_case(self, word: str) -> bool:
        return word.endswith(("n", "es")) and (self._rank(word.lower()) or UNKNOWN) < 100_000

    def _noun(self, form: str, guess: str, use: Use) -> str:
        """The lemma of a noun that `entry` left undecided. `guess` and `use` are the model's."""
        word = newspaper_form(form)
        if word.islower() and self._is_commoner(word, word.capitalize()):
            # No noun, whatever the model says: 'die richtige', 'hungert'.
            verbs = self._verbs.readings(word)
            is_adjective = self._declines(_ADJECTIVE_ENDING.sub("", word))
            return verbs[0].lemma if verbs and not is_adjective else self._adjective(word, "ADJA")
        if word.islower() or (word.isupper() and word.isalpha() and len(word) > 4):
            word = word.capitalize()
        number, gender, case = use
        readings = self._nouns.readings(word)
        if "ss" in word and all(reading.noun.lemma != word for reading in readings):
            # 'Strasse' is no plural of 'Strass'.
            readings = self._nouns.readings(word := self._respelt(word))
        is_listed = bool(readings) and readings[0].head == readings[0].noun.lemma
        # 'das Duschen' is no plural of 'Dusche'.
        is_neuter = gender == "Neut" and all("Sing" not in reading.numbers for reading in readings)
        if number != "Plur" and (is_neuter or not is_listed) and self._is_infinitive(word):
            return word
        # 'etwas Gutes' is no genitive of 'Gut'.
        is_doubtful = not is_listed or (word.endswith("es") and case != "Gen")
        if is_doubtful and (stem := self._nominalised_stem(word)):
            return stem + "e"
        if len(readings) > 1:
            return min(readings, key=lambda reading: self._cost(reading, word, guess, use)).noun.lemma
        if readings:
            return readings[0].noun.lemma
        guess = word[0] + guess[1:]
        is_inflected = number == "Plur" or word.endswith("s")
        return guess if is_inflected and word.startswith(guess) and self._rank(guess) else word

    def _is_infinitive(self, word: str) -> bool:
        return word.endswith("n") and any(r.mood == "Inf" for r in self._verbs.readings(word.lower()))

    def _cost(self, reading: Reading, word: str, guess: str, use: Use) -> float:
        """How unlikely a reading is: 'Reisen' may be 'die Reise', 'das Reisen' or 'der Reis'.

        A rare lemma costs most, on the scale of its log rank, and then what the model's features rule out.
        """
        noun, (number, gender, case) = reading.noun, use
        cost = log(self._rank(reading.head.capitalize()) or UNKNOWN) - 0.8 * (noun.lemma == guess)
        cost += 2.5 * (number not in reading.numbers) + (noun.gender not in (gender, ""))
        if word == noun.lemma:
            return cost
        if word == noun.accusative:
            # A weak noun is more often 'Namen' or 'Franzosen' than its lemma, whose rank understates it.
            return cost - 1.5
        if word.endswith("s") and word != noun.plural:
            return cost + 3 * (case != "Gen")
        is_dative = word != noun.plural or (number != "Plur" and word.endswith("e"))
        return cost + 1.5 * (is_dative and case != "Dat")

    def _nominalised_stem(self, word: str) -> str | None:
        """'Interessiert' of 'den Interessierten', if the word is an adjective with a capital."""
        stem = _ADJECTIVE_ENDING.sub("", word)
        if stem == word:
            return None
        is_participle = stem.endswith(("t", "en")) and any(
            reading.mood == "Part" for reading in self._verbs.readings(stem.lower())
        )
        is_adjective = (self._rank(stem.lower() + "em") or UNKNOWN) < 300_000
        return stem if is_participle or is_adjective or stem.endswith(("ierend", "elnd", "ernd")) else None

    def _adjective(self, word: str, tag: str) -> str:
        lower = word.lower()
        # 'Berliner' keeps its capital and its ending, as 'siebziger' does.
        is_invariant = lower.endswith("er") and not (self._declines(lower[:-2]) or self._declines(lower))
        if is_invariant and self._is_commoner(word.capitalize(), lower) and not lower.endswith(_ON_SUFFIX):
            return word.capitalize()
        if lower.endswith(("ziger", "ßiger")) and lower[:4] in _TENS:
            return lower
        is_declined = tag == "ADJA" or lower.endswith(("sten", "größten"))
        stem = lower
        if is_declined and lower not in _POSITIVES and not self._is_bare_on_en(lower):
            stem = _ADJECTIVE_ENDING.sub("", lower) or lower
        # The model takes 'besser' and 'länger' for declined forms of 'bess' and 'läng'.
        if lower in _IRREGULAR_DEGREES or (lower == stem + "er" and self._has_added_umlaut(stem)):
            stem = lower
        stem = self._respelt(self._full_stem(stem))
        if stem in _IRREGULAR_DEGREES:
            return _IRREGULAR_DEGREES[stem]
        if stem in _POSITIVES or not stem.endswith(("er", "st") if is_declined else "er"):
            return stem
        if stem.endswith(_ON_SUFFIX):
            return stem[:-2]
        cut = [stem[:-2], *[stem[:-3]] * stem.endswith("est")]
        bases = [base for short in cut for base in (short, _without_umlaut(short)) if len(base) > 2]
        known = [(rank, base) for base in bases if (rank := self._declines(base))]
        return self._respelt(self._full_stem(min(known)[1])) if known else stem

    def _declines(self, stem: str) -> int | None:
        """The rank of an adjective's form on -es or -em, which verbs lack. None for other words."""
        if self._rank(stem + "e") and self._rank(stem + "en") and self._rank(self._full_stem(stem)):
            return self._rank(stem + "es") or self._rank(stem + "em")
        return None

    def _has_added_umlaut(self, stem: str) -> bool:
        plain = _without_umlaut(stem)
        return plain != stem and (self._declines(plain) or UNKNOWN) < (self._declines(stem) or UNKNOWN)

    def _is_bare_on_en(self, word: str) -> bool:
        """'offen' and 'erfahren' have no ending."""
        return (
            word.endswith("en")
            and not word.endswith("sten")
            and bool(self._declines(word))
            and not self._declines(word[:-2])
        )

    def _full_stem(self, stem: str) -> str:
        """Puts back the e that an ending drops: 'dunkl' is 'dunkel', 'teur' 'teuer' and 'müd' 'müde'."""
        if stem + "e" in _ON_E or stem.endswith(_COMPOUNDS_ON_E):
            return stem + "e"
        return stem[:-1] + "e" + stem[-1] if _DROPPED_E.search(stem) else stem

    def _respelt(self, word: str) -> str:
        """In today's German spelling, if that is in use: 'nass' for 'naß', 'groß' for 'gross'."""
        for other in other_s_spellings(word):
            if self._is_commoner(other, word):
                return other
        return word


def _without_umlaut(word: str) -> str:
    return _LAST_UMLAUT.sub(lambda vowel: vowel[0].translate(WITHOUT_UMLAUTS), word)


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
