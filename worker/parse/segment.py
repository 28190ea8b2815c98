"""Sentence boundaries by rule. Each decision reads a few words around one mark, so time is linear."""

import re
from collections.abc import Iterator

from worker.parse.abbreviations import BEFORE_NUMBER, ROMAN, is_abbreviation, is_leading

_BLANK_LINE = re.compile(r"\n[^\S\n]*+\n|\r[^\S\r\n]*+\r|\u2029")
_MARK = re.compile(r"""(?P<mark>[.!?…]++)(?P<closers>["'“”‘’«»‹›)\]]*+)(?=\s)""")
_NEXT = re.compile(r"""\s++(?P<openers>[-–—„“”‚‘"'»«›‹(\[\s]{0,8}+)(?P<word>\w{1,40}|\S?)""")
_WORD_BEFORE = re.compile(r"(?:[^\W\d_]\. ?){0,3}[\w.-]*$")
_OPENERS = frozenset(
    """
    Der Die Das Den Dem Des Ein Eine Einen Einem Einer Ich Du Er Sie Es Wir Ihr Man Dann Danach Dort Da Im In
    Am An Auf Aber Und Doch Wenn Als Wer Was Wie Wo Diese Dieser Dieses Dies Sein Seine Ihre Nach Bei Mit
""".split()
)


def split_sentences(text: str) -> list[tuple[int, int]]:
    """Start and end of each sentence, without the space around it."""
    spans, start = [], 0
    for end in sorted([*_ends(text), *(blank.start() for blank in _BLANK_LINE.finditer(text)), len(text)]):
        piece = text[start:end]
        if stripped := piece.strip():
            first = start + len(piece) - len(piece.lstrip())
            spans.append((first, first + len(stripped)))
        start = end
    return spans


def _ends(text: str) -> Iterator[int]:
    for mark in _MARK.finditer(text):
        following = _NEXT.match(text, mark.end())
        word = following["word"] if following else ""
        if not word or word[0].islower() or word in ",;:.!?":
            continue
        before = _WORD_BEFORE.search(text[max(0, mark.start() - 40) : mark.start()])
        last = before[0].replace(" ", "") if before else ""
        if mark[0] == ".":
            if is_leading(last) or (last in BEFORE_NUMBER and word[0].isdigit()):
                continue
            is_short = len(last) == 1 or (last.isdigit() and len(last) < 4) or ROMAN.fullmatch(last)
            if (is_short or is_abbreviation(last)) and word not in _OPENERS:
                continue
        yield mark.end()
