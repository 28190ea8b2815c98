"""Courses. One exists as long as a document names it."""

from collections import Counter
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import ColumnElement, Connection, Row, Select, exists, func, select

from shared.records import UNFINISHED, Counts, Course, CourseDocument, CourseSummary, Page
from shared.refusals import not_found
from shared.result import LEVELS, Level
from shared.storage.history import DOCUMENTS, IN_COURSE
from shared.storage.jobs import failure
from shared.storage.paging import Window, decode_cursor, encode_cursor
from shared.storage.results import judge, model_of
from shared.storage.scope import Scope
from shared.storage.tables import courses, documents, jobs


def list_courses(connection: Connection, scope: Scope, window: Window) -> Page[Course]:
    after = ""
    if window.cursor is not None:
        (after,) = decode_cursor(window.cursor, Annotated[str, Field(pattern=r"^[^\x00]*$")])

    def course_after(previous: str | ColumnElement[Any]) -> Select[Any]:
        return select(func.min(documents.c.course_id).label("id")).where(
            scope.covers(documents), documents.c.course_id > previous
        )

    # One step through the index for each course, where DISTINCT would read every document.
    found = course_after(after).cte(recursive=True)
    found = found.union_all(select(course_after(found.c.id).scalar_subquery()).where(found.c.id.is_not(None)))
    title = select(courses.c.title).where(courses.c.tenant_id == scope.tenant_id, courses.c.id == found.c.id)
    query = select(found.c.id, title.scalar_subquery()).where(found.c.id.is_not(None))
    listed = [Course(id=key, title=name) for key, name in connection.execute(query.limit(window.limit + 1))]
    cursor = encode_cursor(listed[-2].id) if len(listed) > window.limit else None
    return Page[Course](items=listed[: window.limit], next=cursor)


def summarise_course(
    connection: Connection, scope: Scope, course_id: str, level: Level | None = None, *, scores: bool = False
) -> CourseSummary:
    """Each document is judged for `level` or, without one, for its own target level."""
    # Read first: once no archive is under way, no document can be missing below.
    archives = scope.covers(jobs) & jobs.c.batch_id.is_not(None) & (jobs.c.course_id == course_id)
    importing = connection.scalar(select(exists().where(archives, jobs.c.state.in_(UNFINISHED))))
    in_course = scope.covers(documents) & (documents.c.course_id == course_id)
    query = DOCUMENTS.where(in_course, IN_COURSE)
    members = [_as_member(row, level or row.target_level, scores) for row in connection.execute(query)]
    if not members and not connection.scalar(select(exists().where(in_course))):
        raise not_found("course")
    course = course_row(connection, scope.tenant_id, course_id)
    members.sort(key=lambda member: (-member.score.mean if member.score else 0, member.id))
    levels = Counter(member.level for member in members)
    weighted = [(member.score.mean, member.sentences or 0) for member in members if member.score]
    sentences = sum(count for _, count in weighted)
    return CourseSummary(
        id=course_id,
        title=course.title if course else None,
        last_import=course.import_id if course else None,
        importing=bool(importing),
        target_level=level,
        counts=Counts.model_validate(Counter(member.state for member in members)),
        levels={name: levels[name] for name in LEVELS},
        too_hard=sum(member.fits is False for member in members),
        score_mean=round(sum(mean * count for mean, count in weighted) / sentences, 4) if sentences else None,
        documents=members,
    )


def course_row(connection: Connection, tenant_id: int, course_id: str) -> Row[Any] | None:
    query = select(courses).where(courses.c.tenant_id == tenant_id, courses.c.id == course_id)
    return connection.execute(query).first()


def _as_member(row: Row[Any], level: Level | None, scores: bool) -> CourseDocument:
    values = row._asdict() | {"error": failure(row), "target_level": level, "scores": None}
    values |= {"path": row.import_path, "level": None}
    if row.summary is not None and row.state != "failed":
        summary, verdicts = judge(row, level)
        values |= {
            "model": model_of(row),
            "sentences": summary.sentences,
            "words": summary.words,
            "score": summary.score,
            "level": summary.level,
            "fits": summary.fits,
            "barriers": None if level is None else len(summary.barriers),
            "scores": [verdict.score for verdict in verdicts] if scores else None,
        }
    return CourseDocument(**values)
