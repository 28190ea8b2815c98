"""The printable report of a text or a course."""

from collections.abc import Iterator
from typing import Self

from flask import Blueprint, Response
from pydantic import model_validator

from api.auth import current_scope, open_to_readers
from api.bodies import read_json
from api.context import backend
from api.requests import CourseId, Id, Target, Title
from api.web.policy import confine
from shared.report.phrases import Language, Phrases
from shared.report.render import render_report
from shared.storage.courses import summarise_course
from shared.storage.lean_results import for_report, previews
from shared.storage.scope import Scope

# Some 400 printed pages. A larger course has its hardest texts in the report.
MAX_COURSE_SENTENCES = 10_000
# What a text costs besides its sentences, counted in sentences.
SENTENCES_PER_PAGE = 25

blueprint = Blueprint("web_reports", __name__)


class ReportRequest(Target):
    job_id: Id | None = None
    course_id: CourseId | None = None
    title: Title
    language: Language = "de"

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if (self.job_id is None) == (self.course_id is None):
            raise ValueError("Give either job_id or course_id")
        return self


@blueprint.post("/web/report")
@open_to_readers
def report() -> Response:
    """A POST, since a title in an address would reach a proxy's log."""
    scope = current_scope()
    wanted = read_json(ReportRequest)
    if wanted.job_id is not None:
        result = for_report(backend().database, scope, wanted.job_id, wanted.asked)
        page = render_report([(wanted.title, result)], wanted.language)
    else:
        page = _course_report(scope, str(wanted.course_id), wanted)
    return confine(Response(page, mimetype="text/html"))


def _course_report(scope: Scope, course_id: str, wanted: ReportRequest) -> Iterator[str]:
    phrases = Phrases(wanted.language)
    with backend().database.read() as connection:
        course = summarise_course(connection, scope, course_id, wanted.asked)
    members = [member for member in course.documents if member.visible]
    analysed = [member for member in members if member.sentences is not None]
    names: dict[str, str] = {}
    room = MAX_COURSE_SENTENCES
    for member in analysed:
        room -= max(member.sentences or 0, SENTENCES_PER_PAGE)
        if room < 0 and names:
            break
        name = member.title or member.external_id or phrases("report.untitled")
        names[member.id] = phrases("report.not_in_lms", title=name) if member.edited else name
    found = previews(backend().database, scope, list(names), wanted.asked)
    results = [(name, found[document_id]) for document_id, name in names.items() if document_id in found]
    unchecked = [
        (
            member.path or member.title or member.external_id or phrases("report.untitled"),
            phrases.cause(**dict(member.error)) if member.error else phrases("report.waiting"),
        )
        for member in members
        if member.sentences is None
    ]
    left_out = len(analysed) - len(results)
    return render_report(results, wanted.language, title=wanted.title, left_out=left_out, unchecked=unchecked)
