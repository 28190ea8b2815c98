"""The table of fixed phrases, and what each dictionary form asks of a sentence.

models/fixed-phrases.md explains the columns.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from shared.model_files import MODELS
from shared.result import LEVELS, Level
from worker.german.declension import REFLEXIVES
from worker.german.negation import NEAR_NEGATIONS, NEGATIVE_ARTICLES
from worker.german.word_set import word_set

_MODES = ("", "free", "fixed")

_SLOTS = word_set("jemand jemanden jemandem jemandes etwas")
_VARYING = _SLOTS | {"sich", "nicht"}
_DEFINITE = word_set("der die das den dem des")
_INDEFINITE = word_set("ein eine einen einem einer eines")
_POSSESSIVE = frozenset("s" + article for article in _INDEFINITE)
_ARTICLES = _DEFINITE | _INDEFINITE | NEGATIVE_ARTICLES | _POSSESSIVE
_ENDINGS = ("", "e", "en", "em", "er", "es")
_ANY_POSSESSIVE = word_set("dessen deren") | {
    stem + ending for stem in ("mein", "dein", "sein", "ihr", "unser", "euer", "eur") for ending in _ENDINGS
}
_CONTRACTIONS = {
    "an": "am ans", "auf": "aufs", "bei": "beim", "durch": "durchs", "für": "fürs",
    "hinter": "hinterm hinters", "in": "im ins", "über": "überm übers", "um": "ums", "unter": "unterm unters",
    "von": "vom", "vor": "vorm vors", "zu": "zum zur",
}  # fmt: skip
_PREPOSITIONS = word_set("ab als aus ausser bis gegen mit nach neben ohne seit wider wie zwischen").union(
    _CONTRACTIONS, *map(str.split, _CONTRACTIONS.values())
)
_CONJUNCTIONS = word_set("und oder noch")
# Poor keys, since most sentences have them.
_COMMON = _PREPOSITIONS | _ARTICLES | _CONJUNCTIONS | word_set("es ist auch")
_INFINITIVE = re.compile(r"[a-zäöüß]*(?:en|eln|ern|sein|tun)")
# They end like an infinitive.
_NO_VERBS = word_set("oben unten innen außen hinten morgen gestern gern wegen sieben anderen bisschen")
_WORD = re.compile(r"[\w'’-]+")


@dataclass(frozen=True, slots=True)
class Phrase:
    # The dictionary form: 'jemandem einen Bären aufbinden'.
    lemma: str
    level: Level
    easier: tuple[str, ...]


class Part(NamedTuple):
    """Words that stay together when the phrase is reordered: '[zwei Fliegen] [mit einer Klappe] schlagen'."""

    # For each word, the case-folded forms that it may take.
    forms: tuple[frozenset[str], ...]
    # 'object' is a noun phrase without a preposition, and 'preposition' one whose noun is left open.
    kind: Literal["object", "prepositional", "preposition", "word", "formula"]
    ends_in_noun: bool = False
    has_article: bool = False


class Shape(NamedTuple):
    parts: tuple[Part, ...]
    verb: str | None
    needs_dative: bool
    # Its object may have any article and number: 'den Antrag stellen', 'Anträge stellen'.
    is_free: bool
    # 'Keine Ursache!' is a whole utterance.
    stands_alone: bool
    # A sentence that has no form of one of these words needs no closer look.
    required: tuple[frozenset[str], ...]


class Wording(NamedTuple):
    """One way to write a phrase."""

    phrase: Phrase
    text: str
    mode: str


def _has_verb(words: list[str], text: str, mode: str) -> bool:
    if mode == "fixed" or text[-1] in "!?":
        return False
    return words[-1] not in _NO_VERBS and words[-1] not in _SLOTS and bool(_INFINITIVE.fullmatch(words[-1]))


def _groups(words: list[str]) -> Iterator[list[str]]:
    """Splits the words before the verb into noun phrases, prepositional phrases and single words."""
    start = 0
    while start < len(words):
        end = start + 1
        opens = words[start].casefold() in _PREPOSITIONS or words[start] in _ARTICLES
        if opens or _is_attribute(words, start):
            while end < len(words) and (
                words[end] in _ARTICLES or words[end] in _PREPOSITIONS or _is_attribute(words, end)
            ):
                end += 1
            end = min(end + 1, len(words))
        while end + 1 < len(words) and words[end] in _CONJUNCTIONS:
            end += 2
        yield words[start:end]
        start = end


def _is_attribute(words: list[str], index: int) -> bool:
    """'kalte' in 'kalte Füße bekommen'."""
    word = words[index]
    if index + 1 == len(words) or not words[index + 1][0].isupper() or not word.islower():
        return False
    if word in ("jemandes", "zwei", "zweierlei"):
        return True
    return word.endswith(_ENDINGS[1:]) and word not in _SLOTS and word not in _PREPOSITIONS


def _declined(word: str) -> frozenset[str]:
    stem = re.sub("e[nmrs]?$", "", word.casefold())
    return frozenset(stem + ending for ending in _ENDINGS[1:])


def _forms(group: list[str], index: int, *, is_object: bool) -> frozenset[str]:
    word = group[index]
    if word == "sich":
        return REFLEXIVES
    if word == "nicht":
        return NEAR_NEGATIONS
    if index + 1 < len(group):
        if word in _POSSESSIVE or word == "jemandes":
            return _ANY_POSSESSIVE
        if is_object and (word in _INDEFINITE or word in NEGATIVE_ARTICLES):
            return _INDEFINITE | NEGATIVE_ARTICLES
        if is_object and word == "den":
            # The passive makes it the subject.
            return word_set("den der")
        if word in _INDEFINITE:
            return frozenset({word, "k" + word})
        if word not in _ARTICLES and _is_attribute(group, index):
            return _declined(word) | {word.casefold()}
    return frozenset({word.casefold()})


def _part(group: list[str], *, is_free: bool) -> Part:
    first, last = group[0].casefold(), group[-1]
    if last in _SLOTS:
        joined = ("r" if first[0] in "aiuü" else "") + first
        contracted = _CONTRACTIONS.get(first, "").split()
        return Part(
            (frozenset({first, "da" + joined, "wo" + joined, "hier" + first, *contracted}),), "preposition"
        )
    is_noun = last[0].isupper()
    is_object = is_noun and first not in _PREPOSITIONS
    if is_free and is_object and first in _ARTICLES:
        group = group[1:]
    forms = tuple(_forms(group, index, is_object=is_object) for index in range(len(group)))
    if is_object:
        return Part(forms, "object", True, group[0] in _ARTICLES)
    if len(group) > 1:
        return Part(forms, "prepositional", is_noun)
    return Part(forms, "word")


def shape_of(text: str, mode: str) -> Shape:
    words, is_free = _WORD.findall(text), mode == "free"
    verb = words.pop() if _has_verb(words, text, mode) else None
    groups = list(_groups(words)) if verb else [words]
    if verb or is_free:
        parts = tuple(_part(group, is_free=is_free) for group in groups if group[0] not in _SLOTS)
    else:
        forms = (_ANY_POSSESSIVE if word == "jemandes" else frozenset({word.casefold()}) for word in words)
        parts = (Part(tuple(forms), "formula"),)
    required = tuple(forms for part in parts for forms in (part.forms[:-1] if is_free else part.forms))
    return Shape(parts, verb, ["jemandem"] in groups, is_free, text[-1] in "!?", required)


def _possible_keys(wording: Wording) -> list[str]:
    """The words that every occurrence has in this very form: the nouns, if there are any."""
    words = _WORD.findall(wording.text)
    if wording.text[-1] in "!?":
        words[0] = words[0].lower()
    keys = [word for word in words if word[0].isupper()]
    if not keys:
        if _has_verb(words, wording.text, wording.mode):
            words.pop()
        words = [word for word in words if word not in _VARYING]
        keys = [word for word in words if word not in _COMMON] or words[:1]
    return [key.casefold() for key in keys]


def read_wordings(lines: Iterable[str]) -> Iterator[Wording]:
    for number, line in enumerate(lines, 2):
        # Editors drop the tabs at the end of a line.
        lemma, level, easier, mode, also, *rest = (*line.split("\t"), "", "", "", "")
        texts = [lemma, *map(str.strip, also.split(";"))] if also else [lemma]
        if level not in LEVELS or mode not in _MODES or any(rest) or not all(" " in text for text in texts):
            raise ValueError(
                f"fixed_phrases.tsv, line {number}: expected a phrase of several words, a level, "
                "easier words, 'free', 'fixed' or nothing, and other wordings, with tabs between them."
            )
        phrase = Phrase(lemma, level, tuple(map(str.strip, easier.split(";"))) if easier else ())
        for text in texts:
            yield Wording(phrase, text, mode)


@cache
def phrase_index() -> dict[str, list[Wording]]:
    """Each wording under the one of its words that is rarest in the table."""
    lines = (MODELS / "fixed_phrases.tsv").read_text("utf-8").splitlines()[1:]
    keyed = [(wording, _possible_keys(wording)) for wording in read_wordings(lines)]
    counts = Counter(key for _, keys in keyed for key in keys)
    index: dict[str, list[Wording]] = {}
    for wording, keys in keyed:
        key = keys[0] if len(keys) == 1 else min(keys, key=lambda key: (counts[key], -len(key)))
        index.setdefault(key, []).append(wording)
    return index


@cache
def shapes_with_key(key: str) -> list[tuple[frozenset[str], Phrase, Shape]]:
    """Worked out when a sentence first has this key of the index, which keeps loading fast.

    Each has a clue: the forms of the required word that most sentences lack, if it has one beside the key.
    """
    found = []
    for wording in phrase_index()[key]:
        shape = shape_of(wording.text, wording.mode)
        others = [forms for forms in shape.required if key not in forms]
        clue = max(
            others, key=lambda forms: (_COMMON.isdisjoint(forms), min(map(len, forms))), default=frozenset()
        )
        found.append((clue, wording.phrase, shape))
    return found
