"""A result as something to hand to a class."""

from apiflask import APIBlueprint
from flask import Response
from pydantic import Field

from api.auth import current_scope
from api.context import backend
from api.openapi import download
from api.requests import Target
from shared import media
from shared.errors import InputError
from shared.handout.glossary import word_list_csv
from shared.refusals import Refusal
from shared.report.lean import LeanResult
from shared.report.phrases import Language
from shared.storage.lean_results import for_handout

blueprint = APIBlueprint("handouts", __name__)

_NO_HANDOUT = {409: {"description": "There is no such result yet, or no handout can be made of it."}}


class HandoutQuery(Target):
    language: Language = Field(default="de", description="Of the headings.")


class WorksheetQuery(HandoutQuery):
    gaps: str | None = Field(default=None, max_length=80, description="A pattern's code, for a gap exercise.")


@blueprint.get("/jobs/<job_id>/worksheet.docx")
@blueprint.input(WorksheetQuery, location="query", arg_name="query")
@blueprint.doc(responses=download(media.DOCX, "The numbered text, glosses and grammar.") | _NO_HANDOUT)
def get_worksheet(job_id: str, query: WorksheetQuery) -> Response:
    """Get the text as a handout, with its new words and grammar."""
    # Imported here, so that an API that makes no handouts loads no library for them.
    from shared.handout.worksheet import worksheet

    result, title = _result(job_id, query)
    try:
        content = worksheet(result, query.gaps, query.language, title)
    except InputError as error:
        raise Refusal(409, error.code, error.message) from None
    return _download(content, media.DOCX, "worksheet.docx")


@blueprint.get("/jobs/<job_id>/words.csv")
@blueprint.input(HandoutQuery, location="query", arg_name="query")
@blueprint.doc(responses=download("text/csv", "One row a word, with semicolons.") | _NO_HANDOUT)
def get_word_list(job_id: str, query: HandoutQuery) -> Response:
    """Get the text's new words, for a spreadsheet or flash cards."""
    result, _ = _result(job_id, query)
    return _download(word_list_csv(result, query.language), "text/csv", "words.csv")


def _result(job_id: str, query: Target) -> tuple[LeanResult, str | None]:
    return for_handout(backend().database, current_scope(), job_id, query.asked)


def _download(content: bytes, media_type: str, name: str) -> Response:
    return Response(
        content, mimetype=media_type, headers={"Content-Disposition": f"attachment; filename={name}"}
    )
