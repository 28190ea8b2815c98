"""A course summary as CSV that a German Excel opens rightly on a double click."""

import re

from shared.patterns import PATTERNS
from shared.records import CourseDocument, CourseSummary
from shared.report.phrases import Language, Phrases
from shared.spreadsheet import as_text, excel_csv

# Excel would turn '1.2' and '3/4' into dates, and drop the zeros of '007'.
_NUMBER_OR_DATE = re.compile(r"\d[\d.,:/eE+ -]*")

# By column, in German and English.
_HEADERS = {
    "title": ("Titel", "Title"),
    "external_id": ("Kennung im LMS", "Id in the LMS"),
    "level": ("Niveau", "Level"),
    "target_level": ("Zielniveau", "Target level"),
    "fits": ("Passt", "Fits"),
    "barriers": ("Hürden", "Barriers"),
    "score_mean": ("Mittlerer Wert", "Mean score"),
    "score_p80": ("Wert am 80. Perzentil", "Score at the 80th percentile"),
    "score_max": ("Höchster Wert", "Highest score"),
    "sentences": ("Sätze", "Sentences"),
    "words": ("Wörter", "Words"),
    "version": ("Fassung", "Version"),
    "updated_utc": ("Geändert (UTC)", "Changed (UTC)"),
    "state": ("Stand", "State"),
    "error": ("Fehler", "Error"),
    "model": ("Modell", "Model"),
    "document_id": ("Kennung in Lesbar", "Id in Lesbar"),
    "path": ("Pfad", "Path"),
    "not_yet_in_lms": ("Noch nicht im LMS", "Not yet in the LMS"),
    "section": ("Abschnitt", "Section"),
    "item_type": ("Art", "Type"),
    "visible": ("Sichtbar", "Visible"),
    "url": ("Adresse", "Address"),
    "profile": ("Klasse", "Class"),
    "known": ("Anteil bekannter Wörter", "Share of known words"),
    "new_words": ("Neue Wörter", "New words"),
    "new_grammar": ("Neue Grammatik", "New grammar"),
}
_STATES = {
    "queued": ("wartet", "waiting"),
    "running": ("wird geprüft", "being checked"),
    "succeeded": ("geprüft", "checked"),
    "failed": ("fehlgeschlagen", "failed"),
    "cancelled": ("abgebrochen", "cancelled"),
}


def course_csv(summary: CourseSummary, language: Language | None = None) -> bytes:
    """With a language it is worded for a teacher, and without one it has field names and codes."""
    rows = [_row(member) | (_worded(member, language) if language else {}) for member in summary.documents]
    header = [both[language == "en"] if language else name for name, both in _HEADERS.items()]
    return excel_csv([header, *([_cell(row[column], language) for column in _HEADERS] for row in rows)])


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
        **member.model_dump(
            include={"section", "item_type", "visible", "url", "profile", "known", "new_words"}
        ),
        "new_grammar": " ".join(member.new_grammar),
    }


def _worded(member: CourseDocument, language: Language) -> dict[str, object]:
    titles = (PATTERNS[code].in_language(language).title for code in member.new_grammar if code in PATTERNS)
    return {
        "state": _STATES[member.state][language == "en"],
        "error": member.error and Phrases(language).cause(**dict(member.error)),
        "new_grammar": ", ".join(titles),
    }


def _cell(value: object, language: Language | None) -> str:
    match value:
        case None:
            return ""
        case bool():
            return (("no", "yes") if language == "en" else ("nein", "ja"))[value]
        case float():
            return f"{value:.2f}".replace(".", ",")
        case str():
            is_number_like = _NUMBER_OR_DATE.fullmatch(value) and not re.fullmatch(r"[1-9]\d{0,10}", value)
            return f"'{value}" if is_number_like else as_text(value)
    return str(value)
