"""Courses: which of their pages are too hard."""

from io import BytesIO

from apiflask import APIBlueprint
from flask import Response, send_file
from werkzeug.utils import secure_filename

from api.auth import current_scope
from api.bodies import JSON, read_json
from api.context import backend
from api.course_sheet import course_csv
from api.openapi import NO_CONTENT, bodies, download
from api.requests import Activity, CourseLabels, CourseListQuery, CourseQuery, SheetQuery
from shared.records import Course, CourseSummary, Page
from shared.storage import courses, erasure, imports

blueprint = APIBlueprint("courses", __name__)


@blueprint.get("/courses")
@blueprint.input(CourseListQuery, location="query", arg_name="query")
@blueprint.output(Page[Course])
def list_courses(query: CourseListQuery) -> Page[Course]:
    """List the courses that have documents, each with how many of them are too hard."""
    with backend().database.read() as connection:
        return courses.list_courses(connection, current_scope(), query.window, query.sort)


@blueprint.get("/courses/<course:course_id>/summary")
@blueprint.input(CourseQuery, location="query", arg_name="query")
@blueprint.output(CourseSummary)
def summarise_course(course_id: str, query: CourseQuery) -> CourseSummary:
    """Get a course's documents, hardest first, and its totals."""
    with backend().database.read() as connection:
        return courses.summarise_course(
            connection, current_scope(), course_id, query.asked, scores=query.scores, sort=query.sort
        )


@blueprint.get("/courses/<course:course_id>/summary.csv")
@blueprint.input(SheetQuery, location="query", arg_name="query")
@blueprint.doc(responses=download("text/csv", "One row a document, with semicolons and decimal commas."))
def download_course(course_id: str, query: SheetQuery) -> Response:
    """Download the summary for a German Excel."""
    with backend().database.read() as connection:
        summary = courses.summarise_course(
            connection, current_scope(), course_id, query.asked, sort=query.sort
        )
    name = f"{secure_filename(course_id) or 'course'}.csv"
    return send_file(BytesIO(course_csv(summary, query.language)), "text/csv", True, name, conditional=False)


@blueprint.patch("/courses/<course:course_id>")
@blueprint.output(Course)
@blueprint.doc(extensions=bodies({JSON: CourseLabels}))
def relabel_course(course_id: str) -> Course:
    """Change a course's title, target level or class profile.

    Null clears a field.
    """
    labels = read_json(CourseLabels).model_dump(exclude_unset=True)
    return backend().database.write(courses.relabel_course, current_scope(), course_id, labels)


@blueprint.post("/courses/<course:course_id>/remove-activity")
@blueprint.doc(responses=NO_CONTENT, extensions=bodies({JSON: Activity}))
def remove_activity(course_id: str) -> Response:
    """Take an activity's items out of a course. They keep their history."""
    activity = read_json(Activity).activity
    backend().database.write(imports.remove_activity, current_scope(), course_id, activity)
    return Response(status=204)


@blueprint.delete("/courses/<course:course_id>")
@blueprint.doc(responses=NO_CONTENT)
def erase_course(course_id: str) -> Response:
    """Erase a course's documents, drafts, imports and own class profiles."""
    erasure.erase_course(backend().database, current_scope(), course_id)
    return Response(status=204)
