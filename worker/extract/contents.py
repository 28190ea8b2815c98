"""Finds a table of contents that no style marks, by its page numbers."""

import re
from collections.abc import Sequence

from worker.extract.lines import Ending, Line

_TITLE = re.compile(r"(?i)Inhalt(?:sverzeichnis|sübersicht)?:?")
_LEADER = re.compile(r"(?:\.{4}|(?:\. ){3}\.|…{2}|_{3})\s*(?:S\. ?|Seite )?(\d{1,4})?$")
_PAGE = re.compile(r"(?:^|\t|\s\s)(?:S\. ?|Seite )?(\d{1,4})$")
# Lines between two entries: a chapter with no leader and its number, or the first half of a long title.
_FURTHEST = 5


def mark_contents(lines: Sequence[Line]) -> None:
    """Entries whose pages go up. Without a leader, they must stand below the title 'Inhalt'."""
    written = [line for line in lines if line.text.strip()]
    ends = [line.text[-30:].strip() for line in written]
    # The first and last line of each entry, and its page.
    run: list[tuple[int, int, int]] = []
    title = -_FURTHEST - 1
    for index, end in enumerate(ends):
        if len(end) <= 20 and _TITLE.fullmatch(end):
            title = index
        if not end[-1].isdigit():
            continue
        # In a PDF, the number may be a piece of its own.
        first = index - 1 if index and end.isdecimal() else index
        is_titled = title < first <= title + _FURTHEST
        page = _LEADER.search(" ".join(ends[first : index + 1])) or (is_titled and _PAGE.search(end))
        if not page:
            continue
        if run and (first - run[-1][1] > _FURTHEST or int(page[1]) < run[-1][2]):
            _mark(written, run)
            run = []
        run.append((first, index, int(page[1])))
        title = index if is_titled else title
    _mark(written, run)


def _mark(lines: Sequence[Line], run: Sequence[tuple[int, int, int]]) -> None:
    if len(run) >= 3 and run[0][2] < run[-1][2]:
        for line in lines[run[0][0] : run[-1][1] + 1]:
            line.kind, line.ending = "contents", Ending.STOP
