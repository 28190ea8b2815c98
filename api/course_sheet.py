"""A course summary as CSV that a German Excel opens rightly on a double click."""

import csv
import io
import re

from shared.records import CourseDocument, CourseSummary
from shared.spreadsheet import as_text

# Excel would turn '1.2' and '3/4' into dates, and drop the zeros of '007'.
_NUMBER_OR_DATE = re.compile(r"\d[\d.,:/eE+ -]*")


def course_csv(summary: CourseSummary) -> bytes:
    rows = [{column: _cell(value) for column, value in _row(member).items()} for member in summary.documents]
    sheet = io.StringIO()
    # All in quotes, so that a program that splits at commas or tabs finds no formula inside a title.
    writer = csv.DictWriter(sheet, list(rows[0]) if rows else [], delimiter=";", quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    # Without the byte order mark, Excel reads UTF-8 as Windows-1252.
    return sheet.getvalue().encode("utf-8-sig")


def _row(member: CourseDocument) -> dict[str, object]:
    score = member.score
    return {
        "title": member.title,
        "external_id": member.external_id,
        "level": member.level,
        "target_level": member.target_level,
        "fits": member.fits,
        "barriers": member.barriers,
        "score_mean": score and score.mean,
        "score_p80": score and score.p80,
        "score_max": score and score.max,
        "sentences": member.sentences,
        "words": member.words,
        "version": member.version,
        "updated_utc": member.updated_at.replace(tzinfo=None, microsecond=0),
        "state": member.state,
        "error": member.error and member.error.code,
        "model": member.model and member.model.version,
        "document_id": member.id,
        "path": member.path,
        "not_yet_in_lms": member.edited,
    }


def _cell(value: object) -> str:
    match value:
        case None:
            return ""
        case bool():
            return "ja" if value else "nein"
        case float():
            return f"{value:.2f}".replace(".", ",")
        case str():
            is_number_like = _NUMBER_OR_DATE.fullmatch(value) and not re.fullmatch(r"[1-9]\d{0,10}", value)
            return f"'{value}" if is_number_like else as_text(value)
    return str(value)
