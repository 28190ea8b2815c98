"""Whether a passage is German. In doubt it is: a skipped German sentence is the worse mistake.

Common words name the likeliest other language, and each word's frequency there and in German decides.
"""

import re
from enum import Enum, auto

from worker.german.word_set import word_set
from worker.segment.common_words import COMMON, LANGUAGES, RARE, zipf_values


class Language(Enum):
    GERMAN = auto()
    OTHER = auto()
    # Nothing in it speaks for German, as in 'No.' or 'Maria!'.
    UNCLEAR = auto()


# Common in German and no word of the languages that learners bring, unlike 'die', 'was', 'du' or 'in'.
_SURELY_GERMAN = word_set("""
    und ist nicht ich sie wir ein eine einen einem einer eines auf für von vom zum zur sich auch wird werden
    wurde wurden sind nach bei beim aus über oder aber dass wenn weil noch nur sehr schon haben habe hatte
    kann können muss gibt durch diese dieser dieses sein seine ihre meine mein viele mehr heute mit im das
    der dem zu wie wer wo uns euch mich dich bitte kein keine geht kommt waren
""")
_WORD = re.compile(r"[^\W\d_]+")
_LATIN = re.compile(r"[A-Za-zÀ-ɏḀ-ỿ]")
_QUOTED = re.compile(r"[„“\"»«][^„“”\"»«]{1,200}[“”\"«»]|\([^()]{1,200}\)")
_ADDRESS = re.compile(r"https?://\S+|www\.\S+|(?<!\S)[^\s@]+@\S+|\[Formel\]")

_STRONGEST_VOTE = 2.0
_UNKNOWN_VOTE = 0.6
_ENOUGH = 1.7


def identify(text: str) -> Language:
    tokens = text.lower().split()
    sure = len(_SURELY_GERMAN.intersection(tokens))
    if sure >= 3 or (
        sure and sure * 5 >= len(tokens) and not (sure == 1 and text.isascii() and len(tokens) > 3)
    ):
        return Language.GERMAN
    text = without_addresses(text, " ")
    words = _WORD.findall(text)
    latin = [word for word in words if _LATIN.match(word)]
    if sum(map(len, latin)) < 0.5 * sum(map(len, words)):
        # '„Спасибо“ heißt danke.'
        framed = sure or sum(zipf >= 5 for zipf in _zipf_in("de", list(filter(str.islower, latin)))) >= 2
        return Language.GERMAN if framed and len(latin) >= 2 else Language.OTHER
    suspect = _likeliest_language(latin)
    if suspect == "de" and (sure or len(latin) > 5):
        return Language.GERMAN
    # A German sentence may quote a title or a phrase.
    frame = _WORD.findall(_QUOTED.sub(" ", text))
    voters = _voters(frame if len(frame) >= 2 else latin)
    score = max(_against_german(voters, language) for language in {suspect, "en"})
    if score >= _ENOUGH and suspect != "de":
        return Language.OTHER
    return Language.UNCLEAR if score >= 0 and not sure else Language.GERMAN


def without_addresses(text: str, filler: str) -> str:
    """With `filler` in place of each web address, e-mail address and formula."""
    may_have_one = "[" in text or "@" in text or "/" in text or "www." in text
    return _ADDRESS.sub(filler, text) if may_have_one else text


def _likeliest_language(words: list[str]) -> str:
    """The one in which these words are most common; German if none is."""
    values = zipf_values([word.casefold() for word in words])
    return LANGUAGES[int(((values - RARE) * (values > COMMON)).sum(axis=0).argmax())]


def _zipf_in(language: str, words: list[str]) -> list[float]:
    values: list[float] = zipf_values(words)[:, LANGUAGES.index(language)].tolist()
    return values


def _voters(words: list[str]) -> list[tuple[str, float]]:
    """Each word with its weight against German. A name has none, and the first word may be a name."""
    shouted = all(word.isupper() for word in words)
    voters = []
    for index, word in enumerate(words):
        if shouted or word.islower() or word == "I":
            weight = 0.3 if not shouted and _inside_name(words, index) else 1.0
        else:
            weight = 0.0 if index else 0.6
        voters.append((word.casefold(), weight))
    return voters


def _inside_name(words: list[str], index: int) -> bool:
    """'of the' in 'Lord of the Rings'."""
    before = any(word[0].isupper() for word in words[max(1, index - 2) : index])
    return before and any(word[0].isupper() for word in words[index + 1 : index + 3])


def _against_german(voters: list[tuple[str, float]], language: str) -> float:
    words, has_list = [word for word, _ in voters], language != "de"
    others = _zipf_in(language, words) if has_list else [0.0] * len(words)
    score = 0.0
    for (word, weight), german, other in zip(voters, _zipf_in("de", words), others, strict=True):
        if not german and not other:
            score += _UNKNOWN_VOTE * weight * (weight == 1 and not _looks_german(word))
            continue
        if other:
            vote = other - (german or RARE)
        else:
            # With no list to compare, a short word may well be common in both languages.
            vote = min(0.0, (3.5 if has_list else 4.5 + (len(word) <= 3)) - german)
        vote = max(-_STRONGEST_VOTE, min(_STRONGEST_VOTE, vote))
        score += vote * (weight if vote > 0 else max(weight, 0.5))
    return score


def _looks_german(word: str) -> bool:
    return bool(
        re.search(
            r"ä|sch|^ge\w+(?:t|en)$|(?:lich|ig)e?[nmrs]?$|(?:[^aeiou]|[td]e)t$|(?:ier|el|ck|tz|ch)ten?$", word
        )
    )
