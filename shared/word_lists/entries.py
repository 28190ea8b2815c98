"""From one entry of a word list, such as 'die Umfrage, -n', to its lemmas."""

import re
from functools import cache
from typing import NamedTuple

from shared.limits import MAX_WORD_CHARACTERS
from shared.model_files import MODELS
from shared.records import LeftOutReason
from shared.target import word_key

_LONGEST_ENTRY = 50_000
# 'gehen, geht, ging, ist gegangen'. With more commas, each part is an entry.
_MOST_FORMS = 4
_ARTICLES = r"(?:der|die|das|[res])(?: ?[/,] ?(?:der|die|das|[res]))*"
ARTICLE = re.compile(_ARTICLES, re.IGNORECASE)
_LEADING_ARTICLE = re.compile(rf"^\(?{_ARTICLES}\)? (?=\w)", re.IGNORECASE)
_WORD = re.compile(r"[a-zà-öø-ÿ]{2,}(?:-[a-zà-öø-ÿ]+)*|[a-z](?:-[a-zà-öø-ÿ]+)+", re.IGNORECASE)
# 'Lehrer/in', 'Lehrer/-in', 'Lehrer(in)', 'Lehrer*innen', 'LehrerIn'
_BOTH_GENDERS = re.compile(r"(?<=\w)(?:(?:/-?|[*:_]|\(-?)in|(?<=[a-zß])In)(?:nen)?\b\)?")
# 'der Angestellte' is 'ein Angestellter'.
_ADJECTIVAL_NOUN = re.compile(r"der( ?/ ?die)? \w+(t|nd|en|ig|ch)e\b", re.IGNORECASE)
# 'gern(e)'; 'auf|stehen'; 'auf/stehen' and 'auf-stehen'
_OPTIONAL_LETTERS = re.compile(r"(?<=\w)\((\w+)\)|\((\w+)\)(?=\w)")
_PREFIX_MARK = re.compile(r"(?<=\w)[|·•](?=\w)")
_JOINT = re.compile(r"(?<=\w)[/-](?=\w)")
_ASIDE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|<[^<>]*>|\{[^{}]*\}|\+.*")
# What stands for an object or names a case, gender or number.
_NOTE = re.compile(
    r"\b(?:j[dm]+[mns]?|j-[mns]|etw|akk|dat|gen|pl|sg|adj|adv|[mfn])\b\.?(?!-)|(?<= )[-–¨\"]\S*",
    re.IGNORECASE,
)
_FRAME = re.compile(
    r"sich|etwas|jemand\w*|sein|haben|an|auf|aus|bei|für|gegen|in|mit|nach|über|um|unter|von|vor|zu|als"
    r"|d(er|ie|as|en|em|es)|ein(e[mnrs]?)?|[aiv]o?m|zu[mr]|und|oder",
    re.IGNORECASE,
)
_PLAIN_VOWELS = str.maketrans("äöü", "aou")


class Entry(NamedTuple):
    words: list[str]
    # Why there are none.
    fault: LeftOutReason = "no_word"


def is_listed(lemma: str) -> bool:
    """Whether Lesbar's tables grade it. Rarer words are taken too; this only settles what is unclear."""
    return word_key(lemma) in _graded()


def read_entry(cell: str) -> Entry:
    if len(cell) > _LONGEST_ENTRY:
        return Entry([], "too_long")
    if " " in word_key(cell) and is_listed(cell):
        return Entry([cell])
    if cell.endswith((".", "!", "?")) and any(len(_bare(part).split()) >= 4 for part in cell.split(",")):
        return Entry([], "sentence")
    head, *rest = re.split(r"[,;] ?(?![^()]{0,80}\))", _LEADING_ARTICLE.sub("die ", cell))
    words = _alternatives(head)
    if words and _ADJECTIVAL_NOUN.match(cell) and is_listed(words[0] + "r"):
        words.append(words[0] + "r")
    if len(rest) > _MOST_FORMS:
        words += [
            word for part in rest if not part.startswith(("-", "¨", '"')) for word in _alternatives(part)
        ]
    elif words and not _are_verb_forms(words[0], rest):
        for part in rest:
            more = _alternatives(part)
            is_entry = _LEADING_ARTICLE.match(part) or (len(part.split()) == 1 and is_listed(part))
            if more and is_entry and not _is_inflected(more[0], words[-1]):
                words += more
    if any(len(word) > MAX_WORD_CHARACTERS for word in words):
        return Entry([], "too_long")
    return Entry(words)


def _alternatives(part: str) -> list[str]:
    """'der/die Lehrer/in', 'der Arzt / die Ärztin', 'auf|stehen', 'gern(e)'."""
    part = _LEADING_ARTICLE.sub("die ", part.strip())
    if _BOTH_GENDERS.search(part):
        stems = _lemmas(_bare(_BOTH_GENDERS.sub("", part)))
        return [form for stem in stems[:1] for form in (_masculine(stem), stem.removesuffix("e") + "in")]
    bare = _bare(part)
    longer = _bare(_OPTIONAL_LETTERS.sub(r"\1\2", part)) if "(" in part else bare
    bare = _PREFIX_MARK.sub("", bare)
    if not is_listed(bare) and is_listed(joined := _JOINT.sub("", bare)):
        bare = joined
    first, *others = bare.split("/")
    words = _lemmas(first) + [
        word for each in others if not _FRAME.fullmatch(each.strip()) for word in _lemmas(each)
    ]
    if longer == first:
        return words
    return words + [word for word in _lemmas(longer) if word not in words and is_listed(word)]


def _masculine(stem: str) -> str:
    """'Kolleg*in' and 'Ärzt*in' do not spell it out."""
    plain = stem.replace("Ä", "A").translate(_PLAIN_VOWELS)
    return next(filter(is_listed, (stem, stem + "e", plain, plain + "e")), stem)


def _bare(part: str) -> str:
    return " ".join(_NOTE.sub(" ", _ASIDE.sub("", part)).split())


def _lemmas(text: str) -> list[str]:
    tokens = [token.strip("\"'„“”‚‘’«».!?…:*-–") for token in text.split()]
    tokens = [token for token in tokens if _WORD.fullmatch(token)]
    if len(tokens) <= 1:
        return [token for token in tokens if not ARTICLE.fullmatch(token)]
    if " " in word_key(phrase := " ".join(tokens)) and is_listed(phrase):
        return [phrase]
    content = [token for token in tokens if not _FRAME.fullmatch(token)] or tokens[-1:]
    if ARTICLE.fullmatch(tokens[0]) and (len(content) == 1 or content[0][0].isupper()):
        return [content[0][0].upper() + content[0][1:], *filter(_is_listed_verb, content[1:])]
    # 'warten auf' teaches its verb, 'eine Umfrage machen' its words.
    return content if len(content) == 1 else list(filter(is_listed, content))


def _is_listed_verb(word: str) -> bool:
    return word.islower() and word.endswith("n") and is_listed(word)


def _are_verb_forms(head: str, rest: list[str]) -> bool:
    """'gehen, ging, ist gegangen' and 'gut, besser, am besten', but not 'gehen, laufen, schnell'."""
    return head.islower() and not all(is_listed(part) or _LEADING_ARTICLE.match(part) for part in rest)


def _is_inflected(word: str, head: str) -> bool:
    """'Häuser' after 'Haus' and 'Museen' after 'Museum', but not 'Lehrerin' after 'Lehrer'."""
    plain, stem = (each.lower().translate(_PLAIN_VOWELS) for each in (word, head))
    return plain.startswith(stem[: max(len(stem) - 2, 3)]) and not is_listed(word) and not word.endswith("in")


@cache
def _graded() -> frozenset[str]:
    tables = ((MODELS / name).read_text("utf-8") for name in ("graded_words.tsv", "fixed_phrases.tsv"))
    return frozenset(word_key(line.partition("\t")[0]) for table in tables for line in table.splitlines()[1:])
