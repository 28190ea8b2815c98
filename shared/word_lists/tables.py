"""From a word list's bytes to its rows and cells."""

import codecs
import csv
import io
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from typing import NamedTuple

from shared.errors import InputError
from shared.limits import MAX_WORD_LIST_BYTES, MAX_WORD_LIST_LINES

_MOST_COLUMNS = 30
_MOST_UNPACKED_BYTES = 4 * MAX_WORD_LIST_BYTES
_NUMBERING = re.compile(r"^(?:\(?\d+(?:\.\d+)*[.):]?\s+|\d+[.)]|[a-z]\)\s*|[-–•*·▪□☐✓]\s+|•)")
# What people type between a word and its translation. In 'der Lehrer, - teacher' the dash is the plural.
_TYPED_GAP = re.compile(r"(?<!,) [-–—|] | ?(?:=>?|→|->) ?|: (?=\S)|(?<=[^\s,]) {3,}")
# An article, or a quoted cell, between commas that spaces follow.
_SPACED_CSV = re.compile(r'^d(?:er|ie|as), "?[A-ZÄÖÜ]|, "\w[^"]*"(?:,|$)')
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"))


class Row(NamedTuple):
    # The line of the file or the row of the sheet, from 1.
    number: int
    cells: list[str]
    # Its cells are those of a spreadsheet, and not the parts of a typed line.
    is_of_sheet: bool

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""


def read_tables(content: bytes | str) -> list[list[Row]]:
    """One for a text, and one for each visible sheet of a workbook. Empty rows are dropped."""
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return _workbook(content)
    text = content if isinstance(content, str) else _decoded(content)
    if "\0" in text or text.startswith(("%PDF", "{\\rtf")):
        raise _unreadable("It is not text, CSV or XLSX. Save it as one of these.")
    rows = list(islice(_filled(_text_rows(text.translate(_INVISIBLE))), MAX_WORD_LIST_LINES + 1))
    if len(rows) > MAX_WORD_LIST_LINES:
        raise _too_many_lines()
    return [rows]


def _decoded(content: bytes) -> str:
    """Excel saves UTF-8, UTF-16 with a byte order mark, or Windows-1252."""
    try:
        return content.decode("utf-16" if content[:2] in (codecs.BOM_LE, codecs.BOM_BE) else "utf-8")
    except UnicodeDecodeError:
        return content.decode("cp1252", errors="replace")


def _text_rows(text: str) -> Iterator[Row]:
    lines = text.splitlines()
    if lines and re.fullmatch(r"sep=.", lines[0]):
        lines[0] = ""
    if (delimiter := _delimiter([line for line in lines if line.strip()])) is None:
        for number, line in enumerate(lines, 1):
            line = line.strip()
            is_quoted = line.startswith('"') and line.endswith('"')
            cells = _TYPED_GAP.split(_NUMBERING.sub("", line.strip('"') if is_quoted else line))
            yield Row(number, cells, is_of_sheet=False)
        return
    reader, number = (
        csv.reader((line + "\n" for line in lines), delimiter=delimiter, skipinitialspace=True),
        1,
    )
    try:
        for cells in reader:
            if any(cell.count("\n") > 3 for cell in cells):
                raise csv.Error
            yield Row(number, cells, is_of_sheet=True)
            number = reader.line_num + 1
    except csv.Error:
        raise _unreadable(f"Line {number} opens a quotation that does not end, or is far too long.") from None


def _delimiter(lines: list[str]) -> str | None:
    """A comma that a space follows is typed, as in 'die Umfrage, -n', unless a line shows a table."""
    unquoted = [re.sub(r'"[^"]*"', "x", line) for line in lines]
    for delimiter, mark in (("\t", "\t"), (";", ";"), (",", r",(?! )")):
        if lines and 2 * sum(bool(re.search(mark, line)) for line in unquoted) >= len(lines):
            return delimiter
    return "," if any(_SPACED_CSV.search(line) for line in lines) else None


def _workbook(content: bytes) -> list[list[Row]]:
    # Only now, since it loads numpy into the API.
    import openpyxl

    # Its warnings are about styles and names that it passes over, and may quote them.
    warnings.filterwarnings("ignore", module="openpyxl")
    tables, room = [], MAX_WORD_LIST_LINES
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as package:
            if sum(member.file_size for member in package.infolist()) > _MOST_UNPACKED_BYTES:
                raise _unreadable("The workbook is too large. Save the word list alone.")
        with closing(openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)) as book:
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                # Some programs state a wrong size.
                sheet.reset_dimensions()
                values = enumerate(sheet.iter_rows(max_col=_MOST_COLUMNS, values_only=True), 1)
                rows = (
                    Row(number, [cell if isinstance(cell, str) else "" for cell in row], is_of_sheet=True)
                    for number, row in islice(values, 2**20)
                    if any(row)
                )
                tables.append(list(islice(_filled(rows), room + 1)))
                if (room := room - len(tables[-1])) < 0:
                    raise _too_many_lines()
    except InputError:
        raise
    except Exception:  # openpyxl passes on whatever a damaged part raises
        raise _unreadable("It is not an XLSX workbook, or it is damaged. Save it as XLSX or CSV.") from None
    return tables


def _filled(rows: Iterable[Row]) -> Iterator[Row]:
    for row in rows:
        cells = [cell and _NUMBERING.sub("", _tidied(cell)) for cell in row.cells]
        while cells and not cells[-1]:
            cells.pop()
        if len(cells) > _MOST_COLUMNS:
            # No table is so wide: these are words in one long line.
            yield from (row._replace(cells=[cell]) for cell in cells if cell)
        elif cells:
            yield row._replace(cells=cells)


def _tidied(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.translate(_INVISIBLE).split()))


def _too_many_lines() -> InputError:
    return _unreadable(f"It has more than {MAX_WORD_LIST_LINES:,} lines.")


def _unreadable(cause: str) -> InputError:
    return InputError("unreadable_word_list", f"The word list cannot be read. {cause}")
