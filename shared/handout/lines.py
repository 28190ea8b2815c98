"""The text of a handout in numbered lines.

A word processor numbers the lines that it happens to break, so a gloss could not name its line. These are
broken here, short enough for the handout's page and font.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from shared.result import Result, ScoredSentence, Skipped

# This many also fit where a wider font stands in for Arial.
LINE_CHARACTERS = 68
_NOT_TEXT = frozenset({"page_header", "page_footer", "line_number", "contents", "scanned_page"})
_WORD = re.compile(rf"\S{{1,{LINE_CHARACTERS}}}")
_MARKER = re.compile(r"(?:\w{1,2}[.)]|\(\w{1,2}\))(?=\s+$)")


@dataclass(slots=True)
class Line:
    # From 1. A heading has none.
    number: int | None
    opens_paragraph: bool
    # A list item's bullet or number, with its space.
    marker: str
    # Where each word stands in the result's text.
    words: list[tuple[int, int]]


class NumberedText:
    def __init__(self, result: Result) -> None:
        self.lines = list(_lines(result))
        self._starts = [line.words[0][0] for line in self.lines]

    def number_at(self, offset: int) -> int | None:
        return self.lines[bisect_right(self._starts, offset) - 1].number if self.lines else None


def _lines(result: Result) -> Iterator[Line]:
    passages: list[ScoredSentence | Skipped] = [*result.sentences]
    passages += [passage for passage in result.skipped if passage.kind not in _NOT_TEXT]
    passages.sort(key=lambda passage: passage.start)
    number = 0
    for _, group in groupby(passages, key=lambda passage: passage.block):
        block = list(group)
        kinds = {passage.kind if isinstance(passage, Skipped) else "" for passage in block}
        marker = _marker(result.text, block[0].start)
        rows: list[list[tuple[int, int]]] = []
        length = LINE_CHARACTERS
        for word in _WORD.finditer(result.text, block[0].start, block[-1].end):
            if length + len(word[0]) > LINE_CHARACTERS or not rows:
                length = 0 if rows else len(marker)
                rows.append([])
            rows[-1].append(word.span())
            length += len(word[0]) + 1
        for place, words in enumerate(rows):
            number += kinds != {"heading"}
            yield Line(None if kinds == {"heading"} else number, not place, "" if place else marker, words)


def _marker(text: str, start: int) -> str:
    """Plain text has it in front of the block."""
    before = text[max(start - 12, 0) : start].rpartition("\n")[2]
    if numbered := _MARKER.search(before):
        return f"{numbered[0]} "
    return "• " if before.strip() else ""
