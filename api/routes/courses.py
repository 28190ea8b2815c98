"""Courses: which of their pages are too hard."""

from io import BytesIO

from apiflask import APIBlueprint
from flask import Response, send_file
from werkzeug.utils import secure_filename

from api.auth import current_scope
from api.context import backend
from api.course_sheet import course_csv
from api.openapi import NO_CONTENT, download
from api.requests import CourseQuery, Paging, Target
from shared.records import Course, CourseSummary, Page
from shared.storage import courses, erasure

blueprint = APIBlueprint("courses", __name__)


@blueprint.get("/courses")
@blueprint.input(Paging, location="query", arg_name="query")
@blueprint.output(Page[Course])
def list_courses(query: Paging) -> Page[Course]:
    """List the courses that have documents."""
    with backend().database.read() as connection:
        return courses.list_courses(connection, current_scope(), query.window)


@blueprint.get("/courses/<course:course_id>/summary")
@blueprint.input(CourseQuery, location="query", arg_name="query")
@blueprint.output(CourseSummary)
def summarise_course(course_id: str, query: CourseQuery) -> CourseSummary:
    """Get a course's documents, hardest first, and its totals."""
    with backend().database.read() as connection:
        return courses.summarise_course(
            connection, current_scope(), course_id, query.target_level, scores=query.scores
        )


@blueprint.get("/courses/<course:course_id>/summary.csv")
@blueprint.input(Target, location="query", arg_name="query")
@blueprint.doc(responses=download("text/csv", "One row a document, with semicolons and decimal commas."))
def download_course(course_id: str, query: Target) -> Response:
    """Download the summary for a German Excel."""
    with backend().database.read() as connection:
        summary = courses.summarise_course(connection, current_scope(), course_id, query.target_level)
    name = f"{secure_filename(course_id) or 'course'}.csv"
    return send_file(BytesIO(course_csv(summary)), "text/csv", True, name, conditional=False)


@blueprint.delete("/courses/<course:course_id>")
@blueprint.doc(responses=NO_CONTENT)
def erase_course(course_id: str) -> Response:
    """Erase a course's documents, drafts and imports."""
    erasure.erase_course(backend().database, current_scope(), course_id)
    return Response(status=204)
