"""Whether a text came out of its file so badly that a level would describe the damage."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from shared.result import Passage, ScoredSentence, Skipped
from worker.extract.lines import is_closed
from worker.german.lost_letters import LOST, familiarity
from worker.german.numbers import is_number_word
from worker.german.respelling import with_umlauts
from worker.german.word_set import word_set
from worker.german.word_table import word_table
from worker.recall import Recall

# How many words in lower case a passage has, and which of them are unknown.
Legibility = tuple[int, list[str]]

# What a sentence that was torn apart is taken for. Lists and form fields are fragments by design.
_DEBRIS = word_set("fragment heading table_cell margin")
# Neither a sentence nor an entry in a word list ends on these.
_DANGLING = word_set("""
    der die das den dem des ein eine einen einem einer eines seine seinen seiner seinem ihre ihren ihrer ihrem
    am im ins zum zur vom beim und oder
""")
_FUNCTION_WORDS = _DANGLING | word_set(
    "ist sind hat in mit auf für von zu nicht sich er sie es weil dass aus"
)
# With no gap, digit or hyphen attached.
_WORD = re.compile(r"(?<![^\s„»\"(])[^\W\d_]++(?=[,!?“«\"]*(?:\s(?!_)|$)|\.$)")
_LOST, _SCRAPS = f"{LOST}\ue000-\uefff", r"~^\\|{}#$§¨˜ˆ¤¶"
_GARBLED = re.compile(rf"[{_LOST}]|[a-zäöü][{_SCRAPS}]+[a-zäöü]|\(cid:\d")
_MAY_BE_GARBLED = re.compile(f"[{_LOST}{_SCRAPS}]")
_SHORTEST_GLUED = 25
# Words whose spaces were lost.
_GLUED = re.compile(rf"(?<![\w/])(?=[^\W\d_]{{0,40}}[a-zäöüß][A-ZÄÖÜ])[^\W\d_]{{{_SHORTEST_GLUED},}}+")
_MOST_PASSAGES = 400

# Shares, each far above what edited text reaches.
_UNKNOWN_SHARE = 0.12
_GLUED_SHARE = 0.3
_GARBLED_SHARE = 0.04
_TORN_SHARE = 0.4
_FEWEST_BAD_WORDS = 6


def is_poorly_read(sentences: Sequence[ScoredSentence], skipped: Sequence[Skipped]) -> bool:
    """Much of it is unread, garbled or in pieces."""
    debris = [passage for passage in skipped if passage.kind in _DEBRIS]
    foreign = [passage for passage in skipped if passage.kind == "not_german"]
    return (
        _is_mostly_unread(sentences, skipped)
        or _is_garbled(_sample([*sentences, *debris, *foreign]))
        or _is_torn(sentences, debris)
        or _is_shredded(sentences, debris)
    )


def has_few_known_words(
    sentences: Sequence[ScoredSentence],
    skipped: Sequence[Skipped],
    misspelt: Collection[str],
    known: Recall[Legibility],
) -> bool:
    """Only words in lower case count, since names are often unknown, and only those in running text."""
    lines = [passage for passage in skipped if passage.kind in _DEBRIS and _is_running(passage.text)]
    texts = _sample([*sentences, *lines])
    counted = known.many(texts, lambda missing: _legibility([texts[at] for at in missing]))
    unknown = [word for _, words in counted for word in words if word.casefold() not in misspelt]
    length = sum(words for words, _ in counted)
    return len(set(unknown)) >= _FEWEST_BAD_WORDS and len(unknown) >= _UNKNOWN_SHARE * length


def _legibility(texts: Sequence[str]) -> list[Legibility]:
    by_text = [list(filter(str.islower, _WORD.findall(text))) for text in texts]
    unknown = set(filter(_is_unknown, set().union(*by_text)))
    return [(len(words), list(filter(unknown.__contains__, words))) for words in by_text]


def _sample(passages: Sequence[Passage]) -> list[str]:
    return [passage.text[:1000] for passage in passages[:: len(passages) // _MOST_PASSAGES + 1]]


def _is_running(text: str) -> bool:
    """The rows of a letter grid have no punctuation."""
    return text.count(" ") >= 12 and ("," in text or "." in text)


@lru_cache(maxsize=4096)
def _is_unknown(word: str) -> bool:
    """Frequency lists hold short scraps of words too, but as rare ones."""
    table, key = word_table(), word.casefold()
    if len(word) <= 4:
        is_unknown = len(word) == 1 or table.zipf_of(with_umlauts(word).casefold()) < 300
    else:
        is_unknown = not (table.row(key) or familiarity(word) or familiarity(with_umlauts(word)))
    return is_unknown and not is_number_word(key)


def _is_mostly_unread(sentences: Sequence[ScoredSentence], skipped: Sequence[Skipped]) -> bool:
    scans = sum(passage.kind == "scanned_page" for passage in skipped)
    endless = sum(len(passage.text) for passage in skipped if passage.kind == "too_long")
    return scans > max(1, len({sentence.page for sentence in sentences})) or endless > _length(sentences)


def _is_garbled(texts: Sequence[str]) -> bool:
    text = " ".join(texts)
    glued = _GLUED.findall(" ".join([word for word in text.split() if len(word) >= _SHORTEST_GLUED]))
    if len(glued) >= _FEWEST_BAD_WORDS and sum(map(len, glued)) > _GLUED_SHARE * len(text):
        return True
    garbled = _GARBLED.findall(text) if "(cid:" in text or _MAY_BE_GARBLED.search(text) else []
    return len(garbled) >= max(_FEWEST_BAD_WORDS, _GARBLED_SHARE * text.count(" "))


def _is_torn(sentences: Sequence[ScoredSentence], debris: Sequence[Skipped]) -> bool:
    """Lines that were not joined. Unlike the halves in a matching task, they break off anywhere."""
    pieces: list[Passage] = [
        *(passage for passage in debris if passage.text.count(" ") >= 2),
        *(s for s in sentences if s.text[0].islower() or not is_closed(s.text)),
    ]
    if _length(pieces) < _TORN_SHARE * _length([*sentences, *debris]):
        return False
    dangling = sum(
        text.count(" ") >= 3
        and (text.rpartition(" ")[2] in _DANGLING or bool(re.search("[a-z]{2}-$", text[-3:])))
        for text in (piece.text for piece in pieces)
        if "/" not in text
    )
    # A block holds the end of one sentence and the start of the next.
    tails = {s.block for s in sentences if s.text[0].islower() and is_closed(s.text)}
    straddling = {
        p.block for p in pieces if p.block in tails and p.text[0].isupper() and p.text[-1].isalpha()
    }
    return dangling + len(straddling) >= max(3, 0.12 * len(pieces))


def _is_shredded(sentences: Sequence[ScoredSentence], debris: Sequence[Skipped]) -> bool:
    """Word by word. Unlike a word list, it has all kinds of function words, and full stops."""
    scraps = [passage.text for passage in debris if passage.text.count(" ") < 2]
    stubs = sum(" " not in sentence.text for sentence in sentences)
    return (
        sum(map(len, scraps)) > 0.6 * _length([*sentences, *debris])
        and stubs >= max(3, len(sentences) / 2)
        and len(_FUNCTION_WORDS.intersection(scraps)) >= 8
    )


def _length(passages: Sequence[Passage]) -> int:
    return sum(len(passage.text) for passage in passages)
