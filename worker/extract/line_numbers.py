"""Takes the line numbers out of a reading text, whether they are typed or stand in a table's column."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from worker.extract.blocks import PROSE_KINDS
from worker.extract.lines import Ending, Line, runs_through

_IN_FRONT = re.compile(r"\s*(?:Z\. ?)?[(\[]?(\d{1,3})[)\]|]?\s+(?=\S)")
_BEHIND = re.compile(r"(?:\t|(?<=\S)  ) {0,80}+\(?(\d{1,3})\)?\s{0,9}$")
_ALONE = re.compile(r"\s*(?:Z\. ?|Zeile )?\(?(\d{1,3})[.)]?\s*")
_MOST_COLUMNS = 4

_Cell = list[Line]


def drop_line_numbers(lines: Sequence[Line]) -> list[Line]:
    kept: list[Line] = []
    for in_table, group in groupby(lines, key=lambda line: line.kind == "table_cell"):
        own = list(group)
        kept += _unpacked(own) if in_table else own
    written = [line for line in kept if line.kind in PROSE_KINDS and line.text.strip()]
    for line, start in _numbered_in_front(written):
        shift = start - (len(line.text) - len(line.text.lstrip()))
        line.text, line.span = line.text[start:], (line.span[0] + shift, line.span[1])
    ends = (line.text[-100:] for line in written)
    behind = [
        (index, match)
        for index, end in enumerate(ends)
        if ("\t" in end or "  " in end) and (match := _BEHIND.search(end))
    ]
    for index, match in _every_fifth(behind):
        line, length = written[index], len(match[0])
        line.text, line.span = line.text[:-length], (line.span[0], line.span[1] - length)
    return kept


def _numbered_in_front(lines: Sequence[Line]) -> Iterator[tuple[Line, int]]:
    """Each with where its text starts. Only prose that runs through tells 1, 2, 3 from a list's numbers."""
    numbered = [(index, match) for index, line in enumerate(lines) if (match := _IN_FRONT.match(line.text))]
    found = dict(_every_fifth(numbered))
    for _, group in groupby(numbered, key=lambda entry: int(entry[1][1]) - entry[0]):
        run = list(group)
        is_list = any(match[0].rstrip().endswith(")") and "(" not in match[0] for _, match in run)
        if not is_list and runs_through([lines[index].text[match.end() :].strip() for index, match in run]):
            found.update(run)
    return ((lines[index], match.end()) for index, match in found.items())


def _every_fifth(numbered: list[tuple[int, re.Match[str]]]) -> list[tuple[int, re.Match[str]]]:
    """5, 10, 15, of which the writer may have counted a blank line."""
    fifths = [entry for entry in numbered if int(entry[1][1]) % 5 == 0]
    confirmed = {
        index: match
        for first, second in pairwise(fifths)
        if int(second[1][1]) - int(first[1][1]) == 5 and 4 <= second[0] - first[0] <= 5
        for index, match in (first, second)
    }
    return list(confirmed.items())


def _unpacked(table: list[Line]) -> list[Line]:
    """A table of numbers and lines becomes its text, followed by the numbers and any glosses."""
    cells: list[_Cell] = [[]]
    for line in table:
        cells[-1].append(line)
        if line.ending is Ending.STOP and line is not table[-1]:
            cells.append([])
    numbers = {index: int(m[1]) for index, cell in enumerate(cells) if (m := _ALONE.fullmatch(_text(cell)))}
    if not numbers or any(second <= first for first, second in pairwise(numbers.values())):
        return table
    column = _text_column(cells, numbers)
    text = [line for index in column for line in cells[index]]
    if not runs_through([line.text.strip() for line in text if line.text.strip()]):
        return table
    for index in column:
        cells[index][-1].ending = Ending.BREAK
    text[-1].ending = Ending.STOP
    for line in text:
        line.kind = "paragraph"
    for index, cell in enumerate(cells):
        for line in cell:
            if line.kind != "paragraph":
                line.kind = "line_number" if index in numbers else "margin"
    return text + [line for line in table if line.kind != "paragraph"]


def _text(cell: _Cell) -> str:
    return " ".join(line.text for line in cell).strip()


def _text_column(cells: Sequence[_Cell], numbers: dict[int, int]) -> Sequence[int]:
    """The fullest column, in a grid in which one column holds only numbers below its head."""
    first = min(numbers)
    for width in range(2, _MOST_COLUMNS + 1):
        own = range(first % width, len(cells), width)
        if all(index in own for index in numbers) and all(
            index in numbers or not _text(cells[index]) for index in own[1:]
        ):
            head = width * (own[0] not in numbers and bool(_text(cells[own[0]])))
            columns = [range(head + start, len(cells), width) for start in range(width)]
            return max(columns, key=lambda column: sum(len(_text(cells[index])) for index in column))
    # HTML leaves its empty cells out.
    if all(number % 5 == 0 or number == 1 for number in numbers.values()):
        return [index for index in range(len(cells)) if index not in numbers]
    return []
