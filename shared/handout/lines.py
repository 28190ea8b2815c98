"""The text of a handout in numbered lines.

A word processor numbers the lines that it happens to break, so a gloss could not name its line. These are
broken here, short enough for the handout's page and font.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from shared.report.lean import AnyResult, AnySentence, AnySkipped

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
    # Where it stands in the result's text.
    start: int
    end: int


class NumberedText:
    def __init__(self, result: AnyResult) -> None:
        self.lines = list(_lines(result))
        self._starts = [line.start for line in self.lines]

    def number_at(self, offset: int) -> int | None:
        return self.lines[bisect_right(self._starts, offset) - 1].number if self.lines else None


def _lines(result: AnyResult) -> Iterator[Line]:
    passages: list[AnySentence | AnySkipped] = [*result.sentences]
    passages += [passage for passage in result.skipped if passage.kind not in _NOT_TEXT]
    passages.sort(key=lambda passage: passage.start)
    number = 0
    for _, group in groupby(passages, key=lambda passage: passage.block):
        block = list(group)
        is_heading = all(getattr(passage, "kind", "") == "heading" for passage in block)
        marker = _marker(result.text, block[0].start)
        for place, row in enumerate(_rows(result.text, block[0].start, block[-1].end, len(marker))):
            number += not is_heading
            yield Line(None if is_heading else number, not place, "" if place else marker, *row)


def _rows(text: str, start: int, end: int, indent: int) -> Iterator[tuple[int, int]]:
    """The start and end of each line. Any space between two words counts as one character."""
    length, first, last = indent, None, 0
    for word in _WORD.finditer(text, start, end):
        left, right = word.span()
        if first is None:
            first = left
        elif length + right - left > LINE_CHARACTERS:
            yield first, last
            length, first = 0, left
        length, last = length + right - left + 1, right
    if first is not None:
        yield first, last


def _marker(text: str, start: int) -> str:
    """Plain text has it in front of the block."""
    before = text[max(start - 12, 0) : start].rpartition("\n")[2]
    if numbered := _MARKER.search(before):
        return f"{numbered[0]} "
    return "• " if before.strip() else ""
