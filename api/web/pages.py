"""The workbench's one page, its files, and signing in and out."""

from functools import cache
from pathlib import Path
from typing import Any, get_args

from flask import Blueprint, Response, make_response, render_template, request, send_from_directory
from sqlalchemy import select

from api.auth import bearer_token
from api.context import backend
from api.web.policy import confine
from api.web.sessions import close_session, open_session_with_key
from shared import limits
from shared.media import ARCHIVE_SUFFIXES, DOCUMENT_SUFFIXES
from shared.patterns import PATTERNS
from shared.report.phrases import LANGUAGES, REPORT_WORDING, read_wording
from shared.report.render import STYLES
from shared.report.scale import SHADE_BOUNDS
from shared.result import LEVELS, LineKind
from shared.rewrites import REWRITES
from shared.storage.profiles import MAX_NAME
from shared.storage.web_tables import lti_platforms

WORDING = Path(__file__).parent / "wording"

blueprint = Blueprint(
    "web", __name__, static_folder="static", static_url_path="/web/static", template_folder="templates"
)


def _wording(language: str) -> dict[str, dict[str, Any]]:
    report, own = read_wording(REPORT_WORDING, language), read_wording(WORDING, language)
    return {section: report.get(section, {}) | own.get(section, {}) for section in report | own}


@cache
def _config() -> dict[str, Any]:
    """What the page's scripts take from Python, so that it is written down once."""
    return {
        "wording": {language: _wording(language) for language in LANGUAGES},
        "patterns": {
            code: pattern.model_dump(include={"level", "is_grammar", "de", "en", "rewrite"})
            | {"example": pattern.text().examples[0]}
            for code, pattern in PATTERNS.items()
        },
        "rewrites": {code: titles._asdict() for code, titles in REWRITES.items()},
        "levels": LEVELS,
        "line_kinds": get_args(LineKind),
        "shade_bounds": SHADE_BOUNDS,
        "max_characters": limits.MAX_TEXT_CHARACTERS,
        "document": {"suffixes": list(DOCUMENT_SUFFIXES), "max_bytes": limits.MAX_FILE_BYTES},
        "archive": {"suffixes": list(ARCHIVE_SUFFIXES), "max_bytes": limits.MAX_ARCHIVE_BYTES},
        "word_list": {"suffixes": [".txt", ".csv", ".tsv", ".xlsx"], "max_bytes": limits.MAX_WORD_LIST_BYTES},
        "longest_class_name": MAX_NAME,
        "sample": (WORDING / "sample.txt").read_text(encoding="utf-8"),
    }


@blueprint.get("/")
def workbench() -> Response:
    """An LTI launch names its platform, and only that platform may frame the page."""
    origins = None
    if (platform_id := request.args.get("platform", "")).isalnum():
        with backend().database.read() as connection:
            origins = connection.scalar(
                select(lti_platforms.c.origins).where(lti_platforms.c.id == platform_id)
            )
    return confine(make_response(render_template("workbench.html", config=_config())), origins or ())


@blueprint.get("/web/theme.css")
def theme() -> Response:
    return send_from_directory(STYLES, "theme.css")


@blueprint.post("/web/session")
def sign_in() -> tuple[dict[str, str], int, dict[str, str]]:
    token = backend().database.write(open_session_with_key, bearer_token())
    return {"token": token}, 201, {"Cache-Control": "no-store"}


@blueprint.delete("/web/session")
def sign_out() -> tuple[str, int]:
    backend().database.write(close_session, bearer_token())
    return "", 204
