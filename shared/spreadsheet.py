"""Users' text in a CSV file."""

import csv
import io
from collections.abc import Iterable

_OPENS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_text(cell: str) -> str:
    """A spreadsheet would run '=1+1' or '-Liste'; behind an apostrophe it shows them."""
    return f"'{cell}" if cell.lstrip().startswith(_OPENS_A_FORMULA) or cell.startswith(("\t", "\r")) else cell


def excel_csv(rows: Iterable[Iterable[object]]) -> bytes:
    """CSV that a German Excel opens rightly on a double click."""
    sheet = io.StringIO()
    # All in quotes, so that a program that splits at commas or tabs finds no formula inside a cell.
    csv.writer(sheet, delimiter=";", quoting=csv.QUOTE_ALL).writerows(rows)
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    return sheet.getvalue().encode("utf-8-sig")
