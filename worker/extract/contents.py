"""Finds a table of contents that no style marks, by its page numbers."""

import re
from collections.abc import Iterator, Sequence

from worker.extract.lines import Ending, Line

_TITLE = re.compile(r"(?i)Inhalt(?:sverzeichnis|sübersicht)?:?")
_LEADER = re.compile(r"(?:\.{4}|(?:\. ){3}\.|…{2}|_{3})\s*(?:S\. ?|Seite )?(\d{1,4})?$")
_PAGE = re.compile(r"(?:^|\t|\s\s)(?:S\. ?|Seite )?(\d{1,4})$")
# Lines between two entries: a chapter with no leader and its number, or the first half of a long title.
_FURTHEST = 5


def mark_contents(lines: Sequence[Line]) -> None:
    written = [line for line in lines if line.text.strip()]
    for index in find_contents([line.text for line in written]):
        written[index].kind, written[index].ending = "contents", Ending.STOP


def find_contents(lines: Sequence[str]) -> Iterator[int]:
    """Entries whose pages go up. Without a leader, they must stand below the title 'Inhalt'."""
    ends = [line.rstrip()[-30:].lstrip() for line in lines]
    # The first and last line of each entry, and its page.
    run: list[tuple[int, int, int]] = []
    title = -_FURTHEST - 1
    for index, end in enumerate(ends):
        if len(end) <= 20 and _TITLE.fullmatch(end):
            title = index
        if not end[-1:].isdigit():
            continue
        # The number may have a cell of its own.
        first = index - 1 if index and end.isdecimal() else index
        is_titled = title < first <= title + _FURTHEST
        page = _LEADER.search(" ".join(ends[first : index + 1])) or (is_titled and _PAGE.search(end))
        if not page:
            continue
        if run and (first - run[-1][1] > _FURTHEST or int(page[1]) < run[-1][2]):
            yield from _entries(run)
            run = []
        run.append((first, index, int(page[1])))
        title = index if is_titled else title
    yield from _entries(run)


def _entries(run: Sequence[tuple[int, int, int]]) -> range:
    return range(run[0][0], run[-1][1] + 1) if len(run) >= 3 and run[0][2] < run[-1][2] else range(0)
